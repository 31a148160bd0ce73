import { once } from 'node:events';
import { startServer } from '../server/app.js';
import type { ServerSettings } from '../server/context.js';
import { interruption } from './batch-command.js';
import { environmentAllowsTableMerge } from './environment.js';
import { type OcrFlags, ocrOptions } from './flags.js';
import { EXIT, say } from './messages.js';

export async function run(
  flags: Omit<ServerSettings, 'log' | 'fixedOptions' | 'tableMerge'> & OcrFlags,
): Promise<number> {
  // All that the server writes is its clients' documents and results.
  process.umask(0o077);
  const server = await startServer({
    ...flags,
    tableMerge: environmentAllowsTableMerge(),
    fixedOptions: ocrOptions(flags),
    log: say,
  });
  const stopped = once(interruption(), 'abort');
  say(`docstitch is listening on ${server.url}`);
  await stopped;
  await server.close();
  return EXIT.ok;
}
