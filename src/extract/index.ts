import { posix } from 'node:path';
import type { Document } from '../model/document.js';
import type { Profile } from '../model/profile.js';
import { type Extraction, RECORD_VERSION, type ReportDetail, type ReportRecord } from '../model/records.js';
import { type Warning, warnInto } from '../model/warnings.js';
import { analyse, itemTableOf } from './analyse.js';
import { detailOf } from './details.js';
import { layOut } from './layout/index.js';
import { vocabularyOf } from './profile/vocabulary.js';
import { type Report, splitReports } from './reports/split.js';

export interface ExtractionSettings {
  profile?: Profile;
  /** Adds each report's text, its pieces with their roles, and what each stage decided. */
  details?: boolean;
}

/** A warning about a page goes to the first report that reaches it, and any other to the first of all. */
function ownerOf({ page }: Warning, reports: Report[]): number {
  return page === undefined
    ? 0
    : reports.findIndex(({ rows }, i) => i === reports.length - 1 || (rows.at(-1)?.part ?? 0) >= page);
}

/** The records of a document that was read from `file`. */
export function extractFrom(document: Document, file: string, settings: ExtractionSettings): Extraction {
  const started = performance.now();
  const vocabulary = vocabularyOf(settings.profile);
  const reports = splitReports(layOut(document, vocabulary), vocabulary);
  const warningsOf = reports.map((): Warning[] => []);
  for (const warning of document.warnings) warningsOf[ownerOf(warning, reports)].push(warning);
  const occurrences = new Map<string | null, number>();
  const effort = { lines: 0, visits: 0, milliseconds: 0 };
  const details: ReportDetail[] = [];
  const records = reports.map((report, i): ReportRecord => {
    const analysis = analyse(report, vocabulary, warnInto(warningsOf[i]));
    const { type } = analysis.classification;
    const occurrence = (occurrences.get(type) ?? 0) + 1;
    occurrences.set(type, occurrence);
    effort.lines += report.rows.reduce((sum, row) => sum + row.pieces.length, 0);
    effort.visits += analysis.visits;
    if (settings.details) details.push(detailOf(analysis));
    return {
      version: RECORD_VERSION,
      file,
      folder: posix.dirname(file).replace(/^\.$/, ''),
      report: i + 1,
      type,
      occurrence,
      title: report.title?.text ?? null,
      fields: analysis.fields,
      tables: analysis.tables.filter(({ rows }) => rows.length > 0).map((table) => itemTableOf(table, vocabulary)),
      format: document.metadata.format,
      warnings: warningsOf[i],
    };
  });
  effort.milliseconds = performance.now() - started;
  return settings.details ? { records, effort, details } : { records, effort };
}
