import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const CLI = join(import.meta.dirname, '../../dist/cli.js');

/** Runs a Node script as a whole process. CPU time and peak memory cover all its threads. */
export function measure(script, args, env = {}) {
  const start = performance.now();
  const { status, output, error } = spawnSync(
    process.execPath,
    ['--require', join(import.meta.dirname, 'usage.cjs'), script, ...args],
    {
      env: { ...process.env, ...env, BENCH_USAGE_PIPE: '3' },
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
    },
  );
  const seconds = (performance.now() - start) / 1000;
  const [, , stderr, usage] = output ?? [];
  // Exit code 1 only says that some files failed, which the figures will show.
  if (!usage || status > 1) throw new Error(`${script} ${args.join(' ')} failed\n${stderr}`, { cause: error });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage);
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024, status, stderr };
}

export const docstitch = (...args) => measure(CLI, args);

/** Runs each of the named jobs in turn, several times over, and gives each one's run of median wall time. */
export function medianRuns(jobs, rounds = 3) {
  const entries = Object.entries(jobs);
  const runs = Array.from({ length: rounds }, () => entries.map(([, job]) => job()));
  const medianOf = (i) => runs.map((round) => round[i]).sort((a, b) => a.seconds - b.seconds)[rounds >> 1];
  return Object.fromEntries(entries.map(([name], i) => [name, medianOf(i)]));
}
