// What the workbench's routes share: checking a request, and answering a long one line by line.
import { PassThrough } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import type { ConvertOptions } from '../../api/convert.js';
import { optionsFor } from '../../jobs/tasks/file-task.js';
import type { ViewJob } from '../../jobs/tasks/view.js';
import { DocstitchError } from '../../model/errors.js';
import { type ServerContext, underSettings } from '../context.js';
import { clientConfig } from '../fields.js';
import { asHttpError, HttpError } from '../http-error.js';
import type { ProjectFile } from './files.js';
import type { Project } from './project.js';
import { API, type Settings, type StreamLine } from './protocol.js';

export interface WorkbenchContext extends ServerContext {
  /** The project that the route's `:id` names. */
  projectOf(request: FastifyRequest): Project;
}

const PROGRESS_EVERY_MS = 100;

export const PROJECT = `${API}/projects/:id`;

/** For a route that takes a profile, corrections or typed rows. */
export const LARGE_BODY = { bodyLimit: 32 << 20 };

export const settingsSchema = z.object({
  hidden: z.enum(['skip', 'include']).optional(),
  ocr: z.enum(['auto', 'on', 'off']).optional(),
  config: z.string().optional(),
  encodings: z.record(z.string(), z.string()).optional(),
}) satisfies z.ZodType<Settings>;

const readingSchema = settingsSchema.extend({ passwords: z.array(z.string()).optional() });

export function bodyOf<Body>({ body }: FastifyRequest, schema: z.ZodType<Body>): Body {
  const result = schema.safeParse(body ?? {});
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new DocstitchError('usage', `${path.join('.') || 'the request'}: ${message}`);
}

/** A project with its files and options as a request wants them read. */
export interface Opened {
  project: Project;
  files: ProjectFile[];
  options: ConvertOptions;
}

export async function open(request: FastifyRequest, { settings, projectOf }: WorkbenchContext): Promise<Opened> {
  const project = projectOf(request);
  const { config, encodings = {}, ...options } = bodyOf(request, readingSchema);
  return {
    project,
    files: project.files.map((file) => ({ ...file, encoding: encodings[file.id] })),
    options: underSettings({ ...options, config: config ? await clientConfig(config) : undefined }, settings),
  };
}

/** The same for the one file whose id the request has as `file`. */
export async function openFile(request: FastifyRequest, context: WorkbenchContext): Promise<ViewJob> {
  const { files, options } = await open(request, context);
  const { file: id } = bodyOf(request, z.object({ file: z.string() }));
  const found = files.find((file) => file.id === id);
  if (!found) throw new HttpError(404, 'not-found', 'the project has no such document');
  const { path, entry, name } = found;
  return { file: { path, entry, name }, options: optionsFor(found, options) };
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
