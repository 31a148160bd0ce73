// PUT /process, as Open WebUI's external loader calls it: the body is one file, and the answer its chunks.
import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import { decodeText } from '../read/container/encoding.js';
import type { Chunk } from '../write/chunks/index.js';
import { downloadOf, type Planner, runAtOnce, type ServerContext } from './context.js';
import { convertRequestOf } from './fields.js';
import { refusalFor } from './http-error.js';
import type { FileResult, Job } from './jobs/job.js';
import { problemHeaders } from './routes.js';

/** The shape of LangChain's documents. Vector stores take only plain values as metadata. */
interface Loaded {
  page_content: string;
  metadata: Record<string, string | number | boolean | undefined>;
}

const plan: Planner = async (upload) => {
  upload.fields.set('to', ['chunks']).delete('images');
  return { request: await convertRequestOf(upload), client: { api: 'open-webui' } };
};

async function chunksOf(context: ServerContext, job: Job, { name, outputs, warnings }: FileResult): Promise<Loaded[]> {
  const doubtful = new Set(warnings.flatMap(({ code, page }) => (code === 'doubtful-page' ? page : [])));
  const lines =
    outputs.length > 0 ? (await readFile(downloadOf(context, job, outputs[0]).path, 'utf8')).split('\n') : [];
  return lines.filter(Boolean).map((line) => {
    const { text, headings, pages }: Chunk = JSON.parse(line);
    return {
      // Open WebUI joins the pieces with a space to show the whole.
      page_content: `${text}\n\n`,
      metadata: {
        source: name,
        headings: headings.join(' > ') || undefined,
        // From 0, as LangChain's PDF loaders count.
        page: pages.length > 0 ? pages[0] - 1 : undefined,
        doubtful: pages.some((page) => doubtful.has(page)) || undefined,
      },
    };
  });
}

async function loadedOf(context: ServerContext, job: Job): Promise<Loaded[]> {
  const [first] = job.files;
  // Open WebUI sends Markdown and source code too, which escaping would spoil.
  if (first.format === 'txt' && first.name === job.uploads[0]) {
    const bytes = await readFile(context.queue.data.pathOf(job.id, 'in', '0'));
    const text = decodeText(bytes, () => {}, job.request.options.encoding);
    return [{ page_content: text, metadata: { source: first.name } }];
  }
  const loaded: Loaded[][] = [];
  for (const file of job.files) loaded.push(await chunksOf(context, job, file));
  return loaded.flat();
}

export async function processRoute(app: FastifyInstance, context: ServerContext): Promise<void> {
  // Whatever its type, the body is left to be streamed to disk.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));
  const config = { isBodyTheFile: true, errorBody: (detail: string) => ({ detail }) };
  app.put('/process', { config }, async (_, reply) => {
    const job = await runAtOnce(context, reply, plan);
    if (job.error) throw refusalFor(job.error);
    return reply.headers(problemHeaders(job)).send(await loadedOf(context, job));
  });
}
