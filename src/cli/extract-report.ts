import { condensed } from '../jobs/batch/page-summary.js';
import type { Outcome } from '../jobs/batch/run.js';
import type { Extracted } from '../jobs/tasks/extract.js';
import type { WarningCode } from '../model/warnings.js';
import type { BatchReport } from './batch-report.js';
import { count, Tally } from './messages.js';

/** The records hold every warning, so a long run need not print them all. */
const MOST_WARNINGS_PRINTED = 50;

/** What `extract` tells beside its records. */
export class ExtractReport {
  private readonly formats = new Tally();
  private readonly folders = new Tally();
  private readonly types = new Tally();
  private readonly warnings = new Tally();
  private readonly effort = { lines: 0, visits: 0, milliseconds: 0 };
  private fields = 0;
  private hasTypes = false;
  private printed = 0;

  constructor(
    private readonly batch: BatchReport,
    private readonly explain = false,
    /** The warnings that the caller prints itself. */
    private readonly toldApart?: WarningCode,
  ) {}

  add(outcome: Outcome<Extracted>): void {
    this.batch.add(outcome);
    if (outcome.error) return;
    const { records, details, effort } = outcome.result;
    this.batch.addPages(
      outcome.file.shown,
      records.flatMap(({ warnings }) => warnings),
      outcome.result.recognised,
    );
    this.formats.add(records[0].format);
    this.folders.add(records[0].folder || '.');
    for (const measure of ['lines', 'visits', 'milliseconds'] as const) this.effort[measure] += effort[measure];
    records.forEach((record, i) => {
      const place = records.length > 1 ? `${outcome.file.shown}, report ${record.report}` : outcome.file.shown;
      this.types.add(record.type ?? 'unknown');
      this.hasTypes ||= record.type !== null;
      this.fields += record.fields.length;
      if (this.explain) {
        this.batch.say(place);
        for (const line of details?.[i].explanation ?? []) this.batch.say(`  ${line}`);
      }
      for (const { code } of record.warnings) this.warnings.add(code);
      for (const warning of condensed(record.warnings)) {
        if (warning.code !== this.toldApart && ++this.printed <= MOST_WARNINGS_PRINTED) this.batch.warn(place, warning);
      }
    });
  }

  summarize(): void {
    this.batch.summarize('read');
    if (this.formats.total === 0) return;
    const { lines, visits, milliseconds } = this.effort;
    this.batch.inform(`  files by format: ${this.formats}`);
    this.batch.inform(`  files by folder: ${this.folders}`);
    const types = this.hasTypes ? `: ${this.types}` : '';
    this.batch.inform(`  ${count(this.types.total, 'report')} with ${count(this.fields, 'field')}${types}`);
    if (this.warnings.total)
      this.batch.inform(`  ${count(this.warnings.total, 'warning')}, all in the output: ${this.warnings}`);
    if (lines === 0 || milliseconds === 0) return;
    const speed = Math.round((1000 * lines) / milliseconds);
    this.batch.inform(`  matching: ${speed} lines a second, ${(visits / lines).toFixed(1)} visits for each line`);
  }
}
