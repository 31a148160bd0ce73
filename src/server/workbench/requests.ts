// What the workbench's routes share: checking a request, and answering a long one line by line.
import { PassThrough } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { ConvertOptions } from '../../api/convert.js';
import { DocstitchError } from '../../model/errors.js';
import { type ServerContext, underSettings } from '../context.js';
import { clientConfig } from '../fields.js';
import { asHttpError } from '../http-error.js';
import type { Project } from './project.js';
import type { Reading, StreamLine } from './protocol.js';

export interface WorkbenchContext extends ServerContext {
  /** The project that the route's `:id` names. */
  projectOf(request: FastifyRequest): Project;
}

const PROGRESS_EVERY_MS = 100;

const readingSchema: z.ZodType<Reading> = z.object({
  passwords: z.array(z.string()).optional(),
  hidden: z.enum(['skip', 'include']).optional(),
  ocr: z.enum(['auto', 'on', 'off']).optional(),
  config: z.string().optional(),
});

export function bodyOf<Body>({ body }: FastifyRequest, schema: z.ZodType<Body>): Body {
  const result = schema.safeParse(body ?? {});
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new DocstitchError('usage', `${path.join('.') || 'the request'}: ${message}`);
}

export async function optionsOf(request: FastifyRequest, { settings }: ServerContext): Promise<ConvertOptions> {
  const { config, ...options } = bodyOf(request, readingSchema);
  return underSettings({ ...options, config: config ? await clientConfig(config) : undefined }, settings);
}

/** Aborts when the client leaves. */
export function signalOf(reply: FastifyReply): AbortSignal {
  const left = new AbortController();
  reply.raw.once('close', () => left.abort());
  return left.signal;
}

export interface LineWriter<Item> {
  signal: AbortSignal;
  progress(done: number, total: number): void;
  item(item: Item): void;
}

/** Answers with JSON Lines while `work` runs. Its status is sent first, so a failure is the last line. */
export function sendLines<Item>(reply: FastifyReply, work: (writer: LineWriter<Item>) => Promise<void>): FastifyReply {
  const lines = new PassThrough();
  const write = (line: StreamLine<Item>): unknown => lines.write(`${JSON.stringify(line)}\n`);
  let quietUntil = 0;
  const progress = (done: number, total: number): void => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + PROGRESS_EVERY_MS;
    write({ done, total });
  };
  work({ signal: signalOf(reply), progress, item: (item) => write({ item }) })
    .then(() => write({ end: true }))
    .catch((error) => {
      const { code, message } = asHttpError(error);
      write({ error: { code, message } });
    })
    .finally(() => lines.end());
  return reply.type('application/x-ndjson; charset=utf-8').send(lines);
}
