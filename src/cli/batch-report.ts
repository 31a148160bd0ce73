import type { SingleBar } from 'cli-progress';
import { condensed } from '../jobs/batch/page-summary.js';
import type { Outcome } from '../jobs/batch/run.js';
import type { Inputs } from '../jobs/inputs/find.js';
import type { RecognisedPages } from '../model/recognised.js';
import type { Warning } from '../model/warnings.js';
import { count, EXIT, say, Tally, warningLine } from './messages.js';
import { PageTally } from './page-tally.js';

/** A run shorter than this shows no bar, and does not load its code. */
const BAR_DELAY_MS = 700;
const CLEAR_LINE = '\r\x1b[2K';

/** Tells the user how a batch goes: a progress bar, each fault and warning, and a summary. A `quiet` one tells only the faults. */
export class BatchReport {
  private readonly timer = setTimeout(() => this.showBar(), BAR_DELAY_MS).unref();
  private bar: SingleBar | undefined;
  private stopped = false;
  private filesDone = 0;
  private readonly counts = { done: 0, resumed: 0, failed: 0 };
  private readonly recognised = new PageTally();
  private readonly doubtful = new PageTally();

  constructor(
    private readonly inputs: Inputs,
    readonly quiet = false,
  ) {
    for (const warning of inputs.warnings) this.warn(warning.file, warning);
  }

  readonly onProgress = (files: number): void => {
    this.filesDone = files;
    this.bar?.update(files, { files: Math.floor(files + 1e-6) });
  };

  say(line: string): void {
    if (this.bar) process.stderr.write(CLEAR_LINE);
    say(line);
  }

  /** Says what is no error. */
  inform(line: string): void {
    if (!this.quiet) this.say(line);
  }

  readonly warn = (file: string, warning: Warning): void => this.inform(warningLine(file, warning));

  warnOfAll(file: string, warnings: readonly Warning[]): void {
    for (const warning of condensed(warnings)) this.warn(file, warning);
  }

  /** Notes, for the summary, which of a file's pages OCR read and which are doubtful. */
  addPages(file: string, warnings: readonly Warning[], recognised?: RecognisedPages): void {
    if (recognised) this.recognised.add(file, recognised.whole, recognised.inPart);
    const doubted = warnings.flatMap(({ code, page }) => (code === 'doubtful-page' && page !== undefined ? page : []));
    this.doubtful.add(file, [...new Set(doubted)]);
  }

  summarizePages(): void {
    for (const line of this.recognised.lines((pages) => `OCR read ${pages}`)) this.inform(line);
    for (const line of this.doubtful.lines((pages) => `${pages} doubtful, to check against the original`))
      this.inform(line);
  }

  /** Counts a file, and prints its error if it has one. */
  add(outcome: Outcome<unknown>): void {
    if (outcome.error) this.say(`error: ${outcome.error.message} [${outcome.error.code}]`);
    this.counts[outcome.error ? 'failed' : outcome.resumed ? 'resumed' : 'done']++;
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
    this.bar?.stop();
    this.bar = undefined;
  }

  /** Accounts for every file. `verb` says what was done to them. */
  summarize(verb: string): void {
    this.stop();
    this.summarizePages();
    const { done, resumed, failed } = this.counts;
    const skipped = new Tally();
    for (const name of this.inputs.skipped) skipped.add(/\.\w{1,12}$/.exec(name)?.[0].toLowerCase() ?? 'no extension');
    const parts = [
      `${count(done, 'file')} ${verb}`,
      resumed > 0 && `${resumed} unchanged`,
      `${failed} failed`,
      `${skipped.total} skipped${skipped.total ? ` (${skipped})` : ''}`,
    ];
    this.inform(`${parts.filter(Boolean).join(', ')} in ${process.uptime().toFixed(1)} s`);
  }

  get hasReadNothing(): boolean {
    return this.counts.done + this.counts.resumed === 0;
  }

  get exitCode(): number {
    return this.counts.failed ? EXIT.failed : EXIT.ok;
  }

  private async showBar(): Promise<void> {
    if (this.quiet || !process.stderr.isTTY) return;
    const { default: progress } = await import('cli-progress');
    if (this.stopped) return;
    this.bar = new progress.SingleBar({
      format: '{bar} {percentage}%  {files}/{total} files  {eta_formatted} left',
      clearOnComplete: true,
      forceRedraw: true,
      linewrap: true,
      etaBuffer: 200,
    });
    this.bar.start(this.inputs.files.length, this.filesDone, { files: Math.floor(this.filesDone) });
  }
}
