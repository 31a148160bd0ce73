import type { SingleBar } from 'cli-progress';
import type { Outcome } from '../jobs/batch/run.js';
import type { Inputs } from '../jobs/inputs/find.js';
import type { Warning } from '../model/warnings.js';
import { count, EXIT, say, Tally, warningLine } from './messages.js';

/** A run shorter than this shows no bar, and does not load its code. */
const BAR_DELAY_MS = 700;
const CLEAR_LINE = '\r\x1b[2K';

/** Tells the user how a batch goes: a progress bar, each fault and warning, and a summary. */
export class BatchReport {
  private readonly timer = setTimeout(() => this.showBar(), BAR_DELAY_MS).unref();
  private bar: SingleBar | undefined;
  private stopped = false;
  private filesDone = 0;
  private readonly counts = { done: 0, resumed: 0, failed: 0 };

  constructor(private readonly inputs: Inputs) {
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

  readonly warn = (file: string, warning: Warning): void => this.say(warningLine(file, warning));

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
    const { done, resumed, failed } = this.counts;
    const skipped = new Tally();
    for (const name of this.inputs.skipped) skipped.add(/\.\w{1,12}$/.exec(name)?.[0].toLowerCase() ?? 'no extension');
    const parts = [
      `${count(done, 'file')} ${verb}`,
      resumed > 0 && `${resumed} unchanged`,
      `${failed} failed`,
      `${skipped.total} skipped${skipped.total ? ` (${skipped})` : ''}`,
    ];
    say(`${parts.filter(Boolean).join(', ')} in ${process.uptime().toFixed(1)} s`);
  }

  get hasReadNothing(): boolean {
    return this.counts.done + this.counts.resumed === 0;
  }

  get exitCode(): number {
    return this.counts.failed ? EXIT.failed : EXIT.ok;
  }

  private async showBar(): Promise<void> {
    if (!process.stderr.isTTY) return;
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
