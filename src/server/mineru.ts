// MinerU 3's HTTP API: /file_parse, and the same as a task.
import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { safeName } from '../jobs/inputs/archive.js';
import { VERSION } from '../jobs/version.js';
import { acceptJob, downloadOf, downloadsOf, type Planner, runAtOnce, type ServerContext } from './context.js';
import { parseFields } from './fields.js';
import { HttpError } from './http-error.js';
import { isFinished, type Job } from './jobs/job.js';
import { mediaTypeOf, sendZip } from './send.js';
import type { Upload } from './upload.js';

const STATUSES = { queued: 'pending', running: 'processing', done: 'completed', failed: 'failed' };
const OCR_FOR_METHOD = { auto: 'auto', txt: 'off', ocr: 'on' } as const;
/** Tesseract's code for each of MinerU's languages. Those not listed are read with the default languages. */
const LANGUAGES = new Map(
  Object.entries({
    arabic: 'ara',
    chinese_cht: 'chi_tra',
    cyrillic: 'rus',
    devanagari: 'hin',
    east_slavic: 'rus',
    el: 'ell',
    japan: 'jpn',
    ka: 'kan',
    korean: 'kor',
    ta: 'tam',
    te: 'tel',
    th: 'tha',
  }),
);

/** The version of MinerU's protocol. */
const PROTOCOL = 2;
/** Its client puts small files into one task, up to this many pages. */
const PAGES_A_TASK = 64;
const LAST_PAGE_ID = 99999;

/** What MinerU's client and router look for in /health. */
export const mineruHealth = ({ runner }: ServerContext): object => ({
  protocol_version: PROTOCOL,
  max_concurrent_requests: runner.width,
  processing_window_size: PAGES_A_TASK,
});

const flag = (usual: boolean) => z.stringbool().default(usual);
const pageId = z.coerce.number().int().min(0);

/** Other fields, such as server_url and formula_enable, choose among models that docstitch has not, and are ignored. */
const FIELDS = z.object({
  lang_list: z.array(z.string()).default([]),
  backend: z.string().default('pipeline'),
  parse_method: z.enum(['auto', 'txt', 'ocr']).default('auto'),
  start_page_id: pageId.default(0),
  end_page_id: z.coerce
    .number()
    .int()
    .default(LAST_PAGE_ID)
    .transform((id) => (id < 0 ? LAST_PAGE_ID : id)),
  return_md: flag(true),
  return_middle_json: flag(false),
  return_content_list: flag(false),
  return_images: flag(false),
  return_original_file: flag(false),
  response_format_zip: flag(false),
});
type Fields = z.infer<typeof FIELDS>;

const PARTS = [
  { key: 'md_content', field: 'return_md', pattern: /\.md$/ },
  { key: 'middle_json', field: 'return_middle_json', pattern: /_middle\.json$/ },
  { key: 'content_list', field: 'return_content_list', pattern: /_content_list\.json$/ },
  { key: 'images', field: 'return_images', pattern: /\/images\/[^/]+$/ },
] as const;

/** A client looks for a result under the name that it sent or, if that is no safe one, with each odd character replaced. */
function namesOf({ names, sentNames }: Upload): string[] {
  return names.map((name, i) => {
    const [safe, sent] = [posix.basename(name), posix.basename(sentNames[i].replaceAll('\\', '/'))];
    return safe === sent ? safe : safeName(sent.replace(/\.{2,}/g, '').replace(/[^\p{L}\p{N}_.-]/gu, '_')) || safe;
  });
}

/** MinerU names the folder of a PDF's results for the backend and the method. */
function folderOf({ backend, parse_method: method }: Fields): string {
  if (backend.startsWith('vlm')) return 'vlm';
  return backend.startsWith('hybrid') ? `hybrid_${method}` : method;
}

const plan: Planner = async (upload) => {
  const fields = parseFields(FIELDS, upload, ['lang_list']);
  const { start_page_id: first, end_page_id: last } = fields;
  if (last < first) throw new HttpError(400, 'usage', 'end_page_id is before start_page_id');
  const others = fields.lang_list.flatMap((name) => LANGUAGES.get(name) ?? []);
  const options = {
    pages: `${first + 1}-${last + 1}`,
    ocr: OCR_FOR_METHOD[fields.parse_method],
    languages: others.length ? [...new Set([...others, 'eng'])] : undefined,
    images: fields.return_images,
  };
  return {
    request: { kind: 'convert', format: 'mineru', options, writing: {} },
    uploads: namesOf(upload),
    client: { api: 'mineru', settings: fields },
  };
};

const fieldsOf = (job: Job): Fields => job.client?.settings as Fields;
const stemOf = (name: string): string => name.replace(/(?<=[^./])\.[^./]*$/, '');
/** MinerU's answer has no place for one file's fault, so any fault fails the task. */
const faultOf = (job: Job): Job['error'] => job.error ?? job.files.find((file) => file.error)?.error;

function taskOf(job: Job, { protocol, host }: FastifyRequest) {
  const fault = isFinished(job) ? faultOf(job) : undefined;
  return {
    task_id: job.id,
    status: fault ? 'failed' : STATUSES[job.status],
    backend: fieldsOf(job).backend,
    file_names: job.uploads.map(stemOf),
    created_at: job.created,
    started_at: job.started ?? null,
    completed_at: job.finished ?? null,
    error: fault?.message ?? null,
    status_url: `${protocol}://${host}/tasks/${job.id}`,
    result_url: `${protocol}://${host}/tasks/${job.id}/result`,
  };
}

async function resultsOf(context: ServerContext, job: Job): Promise<object> {
  const read = (path: string, encoding: BufferEncoding): Promise<string> =>
    readFile(downloadOf(context, job, path).path, encoding);
  const results = new Map<string, Record<string, unknown>>();
  for (const { name, outputs } of job.files) {
    const result: Record<string, unknown> = {};
    for (const { key, pattern } of PARTS.filter((part) => fieldsOf(job)[part.field])) {
      const paths = outputs.filter((path) => pattern.test(path));
      const images: Record<string, string> = {};
      for (const path of key === 'images' ? paths : []) {
        images[posix.basename(path)] = `data:${mediaTypeOf(path)};base64,${await read(path, 'base64')}`;
      }
      result[key] = key === 'images' ? images : await read(paths[0], 'utf8');
    }
    results.set(stemOf(name), result);
  }
  return Object.fromEntries(results);
}

async function sendResult(context: ServerContext, reply: FastifyReply, job: Job): Promise<FastifyReply> {
  const task = taskOf(job, reply.request);
  if (!isFinished(job)) return reply.code(202).send(task);
  if (task.error) return reply.code(409).send(task);
  const fields = fieldsOf(job);
  if (!fields.response_format_zip)
    return reply.send({ ...task, version: VERSION, results: await resultsOf(context, job) });
  reply.headers({
    'x-mineru-task-id': job.id,
    'x-mineru-task-status': task.status,
    'x-mineru-task-status-url': task.status_url,
    'x-mineru-task-result-url': task.result_url,
  });
  const paths = job.outputs.filter((path) => PARTS.some(({ field, pattern }) => fields[field] && pattern.test(path)));
  const originals = (fields.return_original_file ? job.uploads : []).flatMap((upload, i) => {
    const main = job.files.find(({ name }) => name === upload)?.outputs[0];
    const path = context.queue.data.pathOf(job.id, 'in', `${i}`);
    return main ? { path, name: `${stemOf(main)}_origin${posix.extname(upload)}` } : [];
  });
  const files = [...downloadsOf(context, job, paths), ...originals].map(({ path, name }) => ({
    path,
    name: name.replace(/\/auto\/(?=(?:images\/)?[^/]+$)/, `/${folderOf(fields)}/`),
  }));
  return sendZip(reply, files, `${job.id}.zip`);
}

export async function mineruRoutes(app: FastifyInstance, context: ServerContext): Promise<void> {
  type ById = { Params: { id: string } };
  const options = { config: { errorBody: (detail: string) => ({ detail }) } };
  const find = (id: string): Job => context.queue.find(id, 'mineru');
  app.post('/file_parse', options, async (_, reply) => {
    const job = await runAtOnce(context, reply, plan);
    const fault = faultOf(job);
    if (fault?.code === 'unsupported-format') throw new HttpError(400, fault.code, fault.message);
    return sendResult(context, reply, job);
  });
  app.post('/tasks', options, async (request, reply) =>
    reply.code(202).send(taskOf(await acceptJob(context, request, plan), request)),
  );
  app.get<ById>('/tasks/:id', options, async (request) => taskOf(find(request.params.id), request));
  app.get<ById>('/tasks/:id/result', options, async ({ params }, reply) => sendResult(context, reply, find(params.id)));
}
