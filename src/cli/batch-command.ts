// What the commands that read documents have in common.
import type { BatchControl } from '../jobs/batch/run.js';
import type { Inputs } from '../jobs/inputs/find.js';
import type { Runner } from '../jobs/pool/runner.js';
import { BatchReport } from './batch-report.js';
import type { ReadingFlags } from './flags.js';
import { say } from './messages.js';

/** Aborted by the first Ctrl-C or SIGTERM. A second one ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort());
  return controller.signal;
}

async function openRunner(flags: ReadingFlags): Promise<Runner> {
  if (!flags.redis) return new (await import('../jobs/pool/pool.js')).Pool(flags);
  const { RedisRunner } = await import('../jobs/redis/runner.js');
  return RedisRunner.open(flags.redis, { timeout: flags.timeout, log: say });
}

/** Runs `work` with workers, a progress bar and Ctrl-C set up, and gives the exit code. */
export async function runBatchCommand(
  inputs: Inputs,
  flags: ReadingFlags,
  work: (control: BatchControl, report: BatchReport) => Promise<void>,
  chosen?: Runner,
): Promise<number> {
  const runner = chosen ?? (await openRunner(flags));
  const report = new BatchReport(inputs, flags.quiet);
  try {
    await work({ runner, force: flags.force, signal: interruption(), onProgress: report.onProgress }, report);
    return report.exitCode;
  } finally {
    report.stop();
    await runner.close();
  }
}

/** Every file that a run reads. No output may replace one. */
export const pathsRead = ({ files }: Inputs, flags: ReadingFlags, ...others: (string | undefined)[]): string[] =>
  [...files.map(({ path }) => path), flags.config, flags.passwordFile, ...others].filter((path) => path !== undefined);
