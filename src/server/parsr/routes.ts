// Parsr's REST API, as its official clients use it.
import type { FastifyInstance, FastifyReply } from 'fastify';
import { acceptJob, downloadOf, downloadsOf, type Planner, type ServerContext } from '../context.js';
import { clientConfig } from '../fields.js';
import { HttpError } from '../http-error.js';
import type { Job } from '../jobs/job.js';
import { sendFile, sendZip } from '../send.js';
import { addModuleRoutes } from './modules.js';

type ById = { Params: { id: string; page: string; number: string }; Querystring: { download?: string } };

const PREFIXES = ['/api', '/api/v1', '/api/v1.0'];
const RESULTS = {
  json: 'document.parsr.json',
  'simple-json': 'document.simple.json',
  text: 'document.txt',
  markdown: 'document.md',
};
const THUMBNAIL_PIXELS = 200;
const TABLE = /^csv\/(\d+)-(\d+)\.csv$/;
const PICTURE = /^document\.images\//;

const plan: Planner = async ({ names, fields }) => {
  if (names.length > 1 || /\.zip$/i.test(names[0])) throw new HttpError(400, 'usage', 'send one document at a time');
  const source = fields.get('config')?.[0];
  const config = source ? await clientConfig(source) : undefined;
  const { output } = (config ?? {}) as { output?: { includeMarginals?: unknown } };
  const options = { config, images: config?.cleaner?.flat().includes('image-detection') };
  const writing = { keepFurniture: output?.includeMarginals === true };
  return { request: { kind: 'convert', task: 'parsr', format: 'parsr', options, writing }, client: { api: 'parsr' } };
};

function sendStatus(reply: FastifyReply, job: Job, prefix: string): FastifyReply {
  const { id, status, progress, created, error } = job;
  if (error) return reply.code(500).type('text/plain; charset=utf-8').send(error.message);
  if (status !== 'done') {
    const percentage = Math.round(100 * progress);
    return reply.send({
      'estimated-remaining-time': null,
      'progress-percentage': percentage,
      'start-date': created,
      status,
    });
  }
  // Clients poll for as long as the answer has a progress-percentage.
  const links = Object.fromEntries(
    ['json', 'csv', 'text', 'markdown'].map((kind) => [kind, `${prefix}/${kind}/${id}`]),
  );
  return reply
    .code(201)
    .header('location', links.json)
    .send({ id, ...links });
}

function addDocumentRoutes(app: FastifyInstance, context: ServerContext): void {
  const { prefix } = app;
  const find = (id: string): Job => context.queue.find(id, 'parsr');
  const matching = (job: Job, pattern: RegExp): string[] => job.outputs.filter((path) => pattern.test(path));

  app.post('/document', async (request, reply) => {
    const { id } = await acceptJob(context, request, plan);
    return reply.code(202).header('location', `${prefix}/queue/${id}`).send(id);
  });
  app.get<ById>('/queue/:id', async ({ params }, reply) => sendStatus(reply, find(params.id), prefix));
  for (const [route, name] of Object.entries(RESULTS)) {
    app.get<ById>(`/${route}/:id`, async ({ params, query }, reply) => {
      const job = find(params.id);
      const pictures = route === 'markdown' && query.download ? matching(job, PICTURE) : [];
      if (pictures.length) return sendZip(reply, downloadsOf(context, job, [name, ...pictures]), 'document.zip');
      return sendFile(reply, downloadOf(context, job, name), Boolean(query.download));
    });
  }
  app.get<ById>('/csv/:id', async ({ params, query }, reply) => {
    const job = find(params.id);
    if (job.status !== 'done') throw new HttpError(404, 'not-found', `the job is ${job.status}`);
    const tables = matching(job, TABLE);
    if (query.download) return sendZip(reply, downloadsOf(context, job, tables), 'tables.zip');
    return tables.map((path) => path.replace(TABLE, `${prefix}/csv/${job.id}/$1/$2`));
  });
  app.get<ById>('/csv/:id/:page/:number', async ({ params: { id, page, number } }, reply) =>
    sendFile(reply, downloadOf(context, find(id), `csv/${page}-${number}.csv`), false),
  );
  app.get<ById>('/image/:id/:number', async ({ params }, reply) => {
    const job = find(params.id);
    return sendFile(reply, downloadOf(context, job, matching(job, PICTURE)[Number(params.number) - 1]), false);
  });
  app.get<ById>('/thumbnail/:id/:page(^\\d+$)', async ({ params }, reply) => {
    const job = find(params.id);
    const png = await context.pool.run('page-picture', {
      file: { path: context.queue.data.pathOf(job.id, 'in', '0'), name: job.uploads[0] },
      options: {},
      page: Number(params.page) + 1,
      longerSidePixels: THUMBNAIL_PIXELS,
    });
    if (!png) throw new HttpError(404, 'not-found', 'there is no such page');
    return reply.type('image/png').send(Buffer.from(png));
  });
}

export async function parsrRoutes(app: FastifyInstance, context: ServerContext): Promise<void> {
  for (const prefix of PREFIXES) {
    app.register(
      async (scope) => {
        addDocumentRoutes(scope, context);
        addModuleRoutes(scope);
      },
      { prefix },
    );
  }
}
