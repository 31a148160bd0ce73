// Extraction of one document: its rows are laid out and split into reports, and each report gives a record.
import { posix } from 'node:path';
import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import type { Profile } from '../model/profile.js';
import { type Extraction, RECORD_VERSION, type ReportDetail, type ReportRecord } from '../model/records.js';
import { isCutShort } from '../model/warnings/reading.js';
import { type Warning, warnInto } from '../model/warnings.js';
import { analysisSteps, itemTableOf } from './analyse.js';
import { detailOf, type NearMiss, noteNearMisses } from './details.js';
import { layOutSteps } from './layout/index.js';
import { learnedKeysOf } from './learn/apply.js';
import { withoutLearned } from './learn/rules.js';
import { type ReportView, viewOf } from './learn/view.js';
import { vocabularyOf } from './profile/vocabulary.js';
import type { Report } from './reports/report.js';
import { splitReports } from './reports/split.js';
import { runSteps, type Steps } from './steps.js';

export interface ExtractionSettings {
  profile?: Profile;
  /** Adds each report's text, its pieces with their roles, and what each stage decided. */
  details?: boolean;
}

/** What is left of a file would give rows that look whole, though they lack fields and reports, or have half a value. */
export function refuseIfCutShort({ warnings }: Document): void {
  const reason = 'the file is cut short, so its reports would be incomplete; convert reads what is left';
  if (warnings.some(isCutShort)) throw new DocstitchError('damaged-file', reason);
}

/** The index of the first report that reaches the page; with no page, 0. */
function reportAt(page: number | undefined, reports: Report[]): number {
  if (page === undefined) return 0;
  return reports.findIndex(({ rows }, i) => i === reports.length - 1 || (rows.at(-1)?.part ?? 0) >= page);
}

/** `extractFrom`, in steps. `complete` finishes each record; by default, it adds the profile's learned keys. */
export function* extractionSteps(
  document: Document,
  file: string,
  settings: ExtractionSettings,
  complete: ((record: ReportRecord, view: ReportView) => ReportRecord) | undefined = learnedKeysOf(settings.profile),
): Steps<Extraction> {
  const started = performance.now();
  const vocabulary = vocabularyOf(settings.profile && withoutLearned(settings.profile));
  const rows = yield* layOutSteps(document, vocabulary);
  const splitMisses: NearMiss[] = [];
  const split = (): Report[] => splitReports(rows, vocabulary);
  const reports = settings.details ? noteNearMisses(splitMisses, split) : split();
  const warningsOf = reports.map((): Warning[] => []);
  for (const warning of document.warnings) warningsOf[reportAt(warning.page, reports)].push(warning);
  const missesOf = reports.map((): NearMiss[] => []);
  for (const miss of splitMisses) missesOf[reportAt(miss.page, reports)].push(miss);
  const occurrences = new Map<string | null, number>();
  const effort = { lines: 0, visits: 0, milliseconds: 0 };
  const records: ReportRecord[] = [];
  const details: ReportDetail[] = [];
  for (const [i, report] of reports.entries()) {
    const steps = analysisSteps(report, vocabulary, warnInto(warningsOf[i]));
    yield;
    const analysis = settings.details ? noteNearMisses(missesOf[i], () => runSteps(steps)) : yield* steps;
    const { type } = analysis.classification;
    const occurrence = (occurrences.get(type) ?? 0) + 1;
    occurrences.set(type, occurrence);
    effort.lines += report.rows.reduce((sum, row) => sum + row.pieces.length, 0);
    effort.visits += analysis.visits;
    if (settings.details) details.push(detailOf(analysis, missesOf[i]));
    const record: ReportRecord = {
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
    records.push(complete ? complete(record, viewOf(analysis)) : record);
  }
  effort.milliseconds = performance.now() - started;
  return settings.details ? { records, effort, details } : { records, effort };
}

/** The records of a document that was read from `file`. */
export const extractFrom = (document: Document, file: string, settings: ExtractionSettings): Extraction =>
  runSteps(extractionSteps(document, file, settings));
