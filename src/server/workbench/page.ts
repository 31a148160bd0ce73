// The page itself. It holds no document, so it needs no token; it asks its user for one.
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { HttpError } from '../http-error.js';

/** With trusted types required and none allowed, the browser itself refuses to make markup of a text. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** Only a name that the build wrote is ever opened. */
async function sendBuilt(reply: FastifyReply, name: string): Promise<FastifyReply> {
  const folder = join(dirname(createRequire(import.meta.url).resolve('#dist/build-id')), 'web');
  const names = await readdir(folder).catch(() => {
    throw new HttpError(404, 'not-found', 'this build has no workbench; `npm run build` makes it');
  });
  if (!names.includes(name)) throw new HttpError(404, 'not-found', 'there is no such file');
  reply.header('content-security-policy', POLICY).type(MEDIA_TYPES[extname(name)] ?? 'text/plain; charset=utf-8');
  return reply.send(await readFile(join(folder, name)));
}

export function pageRoutes(app: FastifyInstance): void {
  const open = { config: { open: true } };
  app.get('/', open, (_, reply) => sendBuilt(reply, 'index.html'));
  app.get<{ Params: { name: string } }>('/workbench/:name', open, ({ params }, reply) => sendBuilt(reply, params.name));
}
