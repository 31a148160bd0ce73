import type { Outcome } from '../jobs/batch/run.js';
import type { Extracted } from '../jobs/tasks/extract.js';
import type { WarningCode } from '../model/warnings.js';
import type { BatchReport } from './batch-report.js';
import { count, say, Tally } from './messages.js';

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
    this.formats.add(records[0].format);
    this.folders.add(records[0].folder || '.');
    for (const measure of ['lines', 'visits', 'milliseconds'] as const) this.effort[measure] += effort[measure];
    records.forEach((record, i) => {
      const place = records.length > 1 ? `${outcome.file.shown}, report ${record.report}` : outcome.file.shown;
      this.types.add(record.type ?? 'unknown');
      this.fields += record.fields.length;
      if (this.explain) {
        this.batch.say(place);
        for (const line of details?.[i].explanation ?? []) this.batch.say(`  ${line}`);
      }
      for (const warning of record.warnings) {
        this.warnings.add(warning.code);
        if (this.warnings.total <= MOST_WARNINGS_PRINTED && warning.code !== this.toldApart)
          this.batch.warn(place, warning);
      }
    });
  }

  summarize(): void {
    this.batch.summarize('read');
    if (this.formats.total === 0) return;
    const { lines, visits, milliseconds } = this.effort;
    say(`  files by format: ${this.formats}`);
    say(`  files by folder: ${this.folders}`);
    say(`  ${count(this.types.total, 'report')} with ${count(this.fields, 'field')}: ${this.types}`);
    if (this.warnings.total) say(`  ${count(this.warnings.total, 'warning')}, all in the output: ${this.warnings}`);
    if (lines === 0 || milliseconds === 0) return;
    const speed = Math.round((1000 * lines) / milliseconds);
    say(`  matching: ${speed} lines a second, ${(visits / lines).toFixed(1)} visits for each line`);
  }
}
