// Prometheus's text format. Every label comes from a fixed set, never from a client or a document.
import type { FastifyInstance } from 'fastify';
import type { ServerContext } from './context.js';

const DURATION_BUCKETS_SECONDS = [0.1, 0.5, 1, 5, 30, 120, 600, Infinity];

class Family {
  private readonly samples = new Map<string, number>();

  constructor(
    private readonly name: string,
    private readonly type: 'counter' | 'gauge' | 'histogram',
    private readonly help: string,
  ) {}

  /** `series` is what follows the family's name, such as `{status="done"}`. */
  add(series = '', amount = 1): this {
    this.samples.set(series, (this.samples.get(series) ?? 0) + amount);
    return this;
  }

  toString(): string {
    const samples = Array.from(this.samples, ([series, value]) => `${this.name}${series} ${value}\n`);
    return `# HELP ${this.name} ${this.help}\n# TYPE ${this.name} ${this.type}\n${samples.join('')}`;
  }
}

/** Counts the requests of every route that is registered after it. */
export function addMetrics(app: FastifyInstance, { queue }: ServerContext): void {
  const requests = new Family('docstitch_http_requests_total', 'counter', 'Requests answered.');
  const jobs = new Family('docstitch_jobs_total', 'counter', 'Jobs finished.');
  const files = new Family('docstitch_files_total', 'counter', 'Files finished: read, or the code of their error.');
  const pages = new Family('docstitch_pages_total', 'counter', 'Pages, sheets and slides converted.').add('', 0);
  const durations = new Family('docstitch_job_duration_seconds', 'histogram', 'From acceptance to the end of a job.');

  app.addHook('onResponse', async ({ method, routeOptions }, { statusCode }) => {
    requests.add(`{method="${method}",route="${routeOptions.url ?? ''}",status="${statusCode}"}`);
  });
  queue.onFinished = (job) => {
    jobs.add(`{kind="${job.request.kind}",status="${job.status}"}`);
    for (const file of job.files) {
      files.add(`{result="${file.error?.code ?? 'read'}"}`);
      pages.add('', file.pages ?? 0);
    }
    const seconds = (Date.now() - Date.parse(job.created)) / 1000;
    for (const bound of DURATION_BUCKETS_SECONDS) {
      durations.add(`_bucket{le="${bound === Infinity ? '+Inf' : bound}"}`, seconds <= bound ? 1 : 0);
    }
    durations.add('_sum', seconds).add('_count');
  };

  app.get('/metrics', { config: { open: true } }, async (_, reply) => {
    const unfinished = new Family('docstitch_jobs_unfinished', 'gauge', 'Jobs that wait or run.')
      .add('{status="queued"}', queue.count('queued'))
      .add('{status="running"}', queue.count('running'));
    const memory = new Family('process_resident_memory_bytes', 'gauge', 'Memory of the server and its threads.');
    const families = [requests, jobs, files, pages, durations, unfinished, memory.add('', process.memoryUsage.rss())];
    return reply.type('text/plain; version=0.0.4; charset=utf-8').send(families.join(''));
  });
}
