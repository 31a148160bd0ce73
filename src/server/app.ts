import type { AddressInfo } from 'node:net';
import multipart from '@fastify/multipart';
import Fastify, { type FastifyInstance } from 'fastify';
import { Pool } from '../jobs/pool/pool.js';
import { VERSION } from '../jobs/version.js';
import { DocstitchError, messageOf } from '../model/errors.js';
import type { ServerContext, ServerSettings } from './context.js';
import { docsPage } from './docs-page.js';
import { addGuards, isLoopback, trustedAddresses } from './guards.js';
import { asHttpError, HttpError } from './http-error.js';
import { DataFolder } from './jobs/data-folder.js';
import { JobQueue } from './jobs/queue.js';
import { addMetrics } from './metrics.js';
import { mineruHealth, mineruRoutes } from './mineru.js';
import { openApiDocument } from './openapi.js';
import { parsrRoutes } from './parsr/routes.js';
import { processRoute } from './process.js';
import { ownRoutes } from './routes.js';
import { MULTIPART_OPTIONS } from './upload.js';
import { workbenchRoutes } from './workbench/routes.js';

/** Each is a Fastify plugin that is given the `ServerContext`, and stands behind the guards. */
const ROUTES = [ownRoutes, parsrRoutes, mineruRoutes, processRoute, workbenchRoutes];

const UPLOAD_TIME_LIMIT_MS = 600_000;
const RETRY_AFTER_SECONDS = 2;

function answerErrors(app: FastifyInstance, { settings }: ServerContext): void {
  app.setNotFoundHandler(() => {
    throw new HttpError(404, 'not-found', 'there is no such route; /docs lists them');
  });
  app.setErrorHandler((error, request, reply) => {
    const { status, code, message } = asHttpError(error);
    if (status === 500) settings.log(`${request.method} ${request.routeOptions.url} failed: ${messageOf(error)}`);
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    if (status === 429) reply.header('retry-after', RETRY_AFTER_SECONDS);
    reply.removeHeader('content-disposition').code(status).type('application/json');
    return request.routeOptions.config.errorBody?.(message) ?? { error: { code, message } };
  });
}

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For a route whose clients expect errors in another shape. */
    errorBody?: (message: string) => unknown;
  }
}

function createApp(context: ServerContext): FastifyInstance {
  const app = Fastify({ requestTimeout: UPLOAD_TIME_LIMIT_MS, forceCloseConnections: true });
  addGuards(app, context.settings);
  addMetrics(app, context);
  answerErrors(app, context);
  app.register(multipart, MULTIPART_OPTIONS);
  app.get('/openapi.json', { config: { open: true } }, async () => openApiDocument());
  app.get('/docs', { config: { open: true } }, async (_, reply) =>
    reply.type('text/html; charset=utf-8').send(docsPage(openApiDocument())),
  );
  app.get('/health', { config: { open: true } }, async (_, reply) => {
    const isUp = context.runner.isAvailable?.() ?? true;
    reply.code(isUp ? 200 : 503);
    return { status: isUp ? 'healthy' : 'unhealthy', version: VERSION, ...mineruHealth(context) };
  });
  for (const routes of ROUTES) app.register(routes, context);
  return app;
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

export async function startServer(settings: ServerSettings): Promise<RunningServer> {
  const { host, port, redis } = settings;
  if (trustedAddresses(settings.trust).rules.length === 0 && !isLoopback(host) && !settings.token) {
    const remedy = 'give --token, set DOCSTITCH_TOKEN, or name the clients with --trust';
    throw new DocstitchError('usage', `listening on ${host} needs a token: ${remedy}`);
  }
  const data = await DataFolder.open(settings.data);
  const pool = new Pool(settings);
  const runner = redis ? await (await import('../jobs/redis/runner.js')).RedisRunner.open(redis, settings) : pool;
  const queue = new JobQueue(data, runner, settings);
  const app = createApp({ settings, pool, runner, queue });
  const close = async (): Promise<void> => {
    await queue.close();
    await app.close();
    await Promise.all(Array.from(new Set([runner, pool]), (each) => each.close()));
    data.close();
  };
  try {
    await queue.resume();
    await app.listen({ host, port });
  } catch (cause) {
    await close();
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const reason = isTaken ? `port ${port} is in use; --port chooses another` : messageOf(cause);
    throw new DocstitchError('service-unavailable', reason, { cause });
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`,
    close,
  };
}
