// docstitch's own routes.
import type { FastifyInstance, FastifyReply } from 'fastify';
import { acceptJob, downloadOf, downloadsOf, type Planner, runAtOnce, type ServerContext } from './context.js';
import { convertRequestOf, extractRequestOf, learnRequestOf } from './fields.js';
import { HttpError, refusalFor } from './http-error.js';
import { isFinished, isZipped, type Job } from './jobs/job.js';
import { sendFile, sendZip } from './send.js';

type ById = { Params: { id: string; '*': string } };

const PLANNERS: Record<string, Planner> = {
  convert: async (upload) => ({ request: await convertRequestOf(upload) }),
  extract: async (upload) => ({ request: await extractRequestOf(upload) }),
  learn: async (upload) => ({ request: await learnRequestOf(upload) }),
};

/** Well within what proxies allow a header. */
const MOST_HEADER_CHARACTERS = 3000;

function viewOf({ queue }: ServerContext, job: Job): object {
  const { id, status, progress, created, started, finished, error, files, skipped, warnings, outputs, learning } = job;
  const times = { created, started, finished, expires: queue.expiryOf(job) };
  const result = status === 'done' ? `/v1/jobs/${id}/result` : undefined;
  return {
    id,
    kind: job.request.kind,
    status,
    progress,
    ...times,
    error,
    files,
    skipped,
    warnings,
    outputs,
    learning,
    result,
  };
}

/** As many of the errors and warnings as a header holds, errors first, as JSON in ASCII. */
function problemsOf({ files, warnings }: Job): string {
  const problems = [
    ...files.flatMap(({ name, error }) => (error ? [{ file: name, ...error }] : [])),
    ...warnings,
    ...files.flatMap((file) => file.warnings.map((warning) => ({ file: file.name, ...warning }))),
  ];
  const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  let text = '';
  for (const problem of problems) {
    const next = JSON.stringify(problem).replace(/[^ -~]/g, asEscape);
    if (text.length + next.length > MOST_HEADER_CHARACTERS) break;
    text += text ? `,${next}` : next;
  }
  return `[${text}]`;
}

export const problemHeaders = (job: Job): Record<string, string | number> => ({
  'docstitch-failed': job.files.filter((file) => file.error).length,
  'docstitch-warnings': job.files.reduce((sum, file) => sum + file.warnings.length, job.warnings.length),
  'docstitch-problems': problemsOf(job),
});

async function sendResult(context: ServerContext, reply: FastifyReply, job: Job): Promise<FastifyReply> {
  if (!isFinished(job)) throw new HttpError(409, 'not-ready', `the job is ${job.status}`);
  if (job.error) throw refusalFor(job.error);
  reply.headers(problemHeaders(job));
  const files = downloadsOf(context, job);
  return isZipped(job) ? sendZip(reply, files, 'result.zip') : sendFile(reply, files[0]);
}

export async function ownRoutes(app: FastifyInstance, context: ServerContext): Promise<void> {
  const { queue } = context;
  for (const [kind, plan] of Object.entries(PLANNERS)) {
    app.post(`/v1/${kind}`, async (_, reply) => sendResult(context, reply, await runAtOnce(context, reply, plan)));
    app.post(`/v1/jobs/${kind}`, async (request, reply) => {
      const job = await acceptJob(context, request, plan);
      return reply.code(202).header('location', `/v1/jobs/${job.id}`).send(viewOf(context, job));
    });
  }
  app.get<ById>('/v1/jobs/:id', async ({ params }) => viewOf(context, queue.find(params.id)));
  app.delete<ById>('/v1/jobs/:id', async ({ params }, reply) => {
    await queue.remove(queue.find(params.id));
    return reply.code(204).send();
  });
  app.get<ById>('/v1/jobs/:id/result', async ({ params }, reply) => sendResult(context, reply, queue.find(params.id)));
  app.get<ById>('/v1/jobs/:id/outputs/*', async ({ params }, reply) =>
    sendFile(reply, downloadOf(context, queue.find(params.id), params['*'])),
  );
}
