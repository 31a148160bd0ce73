import { once } from 'node:events';
import { startServer } from '../server/app.js';
import type { ServerSettings } from '../server/context.js';
import { interruption } from './batch-command.js';
import { type OcrFlags, ocrOptions } from './flags.js';
import { EXIT, say } from './messages.js';

export async function run(flags: Omit<ServerSettings, 'log' | 'fixedOptions'> & OcrFlags): Promise<number> {
  const server = await startServer({ ...flags, fixedOptions: ocrOptions(flags), log: say });
  const stopped = once(interruption(), 'abort');
  say(`docstitch is listening on ${server.url}`);
  await stopped;
  await server.close();
  return EXIT.ok;
}
