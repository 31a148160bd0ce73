import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { Pool } from '../jobs/pool/pool.js';
import { Folders } from '../server/mcp/folders.js';
import { createMcpServer } from '../server/mcp/tools.js';
import { type ReadingFlags, readingOptions } from './flags.js';
import { EXIT } from './messages.js';

export async function run(paths: string[], flags: ReadingFlags): Promise<number> {
  const folders = new Folders(paths.length ? paths : ['.']);
  const options = await readingOptions(flags);
  const pool = new Pool(flags);
  const server = createMcpServer(folders, pool, options);
  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
  await server.close();
  await pool.close();
  return EXIT.ok;
}
