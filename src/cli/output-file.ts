import { existsSync, statSync } from 'node:fs';
import { type Destination, openDestination } from '../jobs/outputs/destination.js';
import type { BatchReport } from './batch-report.js';

/** Runs `work` with the file that -o names, or with standard output. An output that is among `inputs` is refused. */
export async function withDestination(
  output: string | undefined,
  inputs: string[],
  report: BatchReport,
  work: (destination: Destination) => Promise<void>,
): Promise<void> {
  const destination = openDestination(output, { inputs, onWarning: report.warn });
  try {
    destination.refuseInputs();
    await work(destination);
  } finally {
    await destination.close();
  }
}

/** A profile that stands at the output may hold hours of edits, so it is added to and not replaced. */
export function profileAt(output: string | undefined): string | undefined {
  const stats = output && existsSync(output) ? statSync(output) : undefined;
  return stats?.isFile() && stats.size > 0 ? output : undefined;
}
