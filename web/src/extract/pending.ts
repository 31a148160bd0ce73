// Shows corrections at once, before the server has applied them.
import { isSameField } from '../../../src/model/corrections.js';
import { groupBy } from '../../../src/model/numbers.js';
import type { ReportRecord } from '../../../src/model/records.js';
import type { CorrectionChange, FileView, ProjectCorrection } from '../../../src/server/workbench/protocol.js';

function corrected(record: ReportRecord, correction: ProjectCorrection): ReportRecord {
  const { key, label, item, value } = correction;
  if (item) {
    const tables = structuredClone(record.tables);
    tables[item.table - 1]?.rows[item.row - 1]?.splice(item.column - 1, 1, value);
    return { ...record, tables };
  }
  const source = correction.source ?? record.fields.find((field) => isSameField(field, correction))?.source;
  const field = { key, label, value, confidence: 1, source: source ?? record.fields[0]?.source ?? { paragraph: 1 } };
  return { ...record, fields: [...record.fields.filter((other) => !isSameField(other, correction)), field] };
}

function withCorrection(file: FileView, correction: ProjectCorrection): FileView {
  const { stamp, report, key, item } = correction;
  if (stamp !== file.stamp) return file;
  return {
    ...file,
    records: file.records.map((record) => (record.report === report ? corrected(record, correction) : record)),
    corrections: [...file.corrections, { correction, target: { report, isReportFound: true, key, item } }],
  };
}

export function withPending(files: FileView[], changes: readonly CorrectionChange[]): FileView[] {
  if (changes.length === 0) return files;
  const byFile = groupBy(
    changes.flatMap(({ make }) => make),
    ({ fileId }) => fileId,
  );
  return files.map((file) => byFile.get(file.id)?.reduce(withCorrection, file) ?? file);
}
