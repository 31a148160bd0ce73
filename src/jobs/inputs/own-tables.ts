// A table that `extract` wrote often stays in its pile. It is known by its content, so also when it was renamed or corrected.
import { statSync } from 'node:fs';
import { makeWarning } from '../../model/warnings.js';
import { extensionOf } from '../../read/formats.js';
import { readSource } from './file.js';
import type { FoundFile, Inputs } from './find.js';

/** Every workbook of records has these: see write/records/workbook.ts. */
const OWN_SHEETS = ['Fields', 'Problems', 'Files'];
/** The header of write/records/csv.ts, with whichever separator a spreadsheet saved it. */
const OWN_CSV_HEADER = /^"?file"?([,;\t])(?:.*\1)?"?reports?"?\1(?:.*\1)?"?problems"?\1*$/;
const LONGEST_HEADER_BYTES = 1 << 14;

export async function isOwnTable(file: FoundFile): Promise<boolean> {
  const extension = extensionOf(file.name);
  if (file.error || !['xlsx', 'csv'].includes(extension)) return false;
  try {
    // A pipe can be read only once.
    if (!statSync(file.path).isFile()) return false;
    const bytes = await readSource(file);
    if (extension === 'csv') {
      const [header] = new TextDecoder().decode(bytes.subarray(0, LONGEST_HEADER_BYTES)).split(/\r?\n/, 1);
      return OWN_CSV_HEADER.test(header);
    }
    const { Zip } = await import('../../read/container/zip.js');
    const workbook = new Zip(bytes, () => {}).read('xl/workbook.xml');
    return OWN_SHEETS.every((name) => workbook?.includes(` name="${name}"`));
  } catch {
    // Reading it as a report names its fault.
    return false;
  }
}

/** Passes over the tables of earlier runs, each with a warning. A table that is the only input is meant to be read. */
export async function withoutOwnTables(inputs: Inputs): Promise<Inputs> {
  if (inputs.files.length === 1) return inputs;
  const reports: Inputs = { files: [], skipped: [...inputs.skipped], warnings: [...inputs.warnings] };
  for (const file of inputs.files) {
    if (await isOwnTable(file)) {
      reports.skipped.push(file.name);
      reports.warnings.push({ ...makeWarning('own-table-skipped'), file: file.shown });
    } else reports.files.push(file);
  }
  return reports;
}
