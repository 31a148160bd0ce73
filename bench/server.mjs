// The server under load, on loopback: many clients at once, and Redis workers that are killed midway.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { documentsIn } from './lib/corpus.mjs';
import { CLI, docstitch } from './lib/process.mjs';

const UPLOADS = 500;
const CLIENTS = 32;
const JOBS = 200;
const BOUNDARY = 'docstitch-bench-boundary';
const SAMPLE_MS = 250;
const DEADLINE_MS = 600_000;

const children = [];

/** Starts a program, and waits until it prints `ready`. */
function start(program, args, ready) {
  const child = spawn(program, args);
  children.push(child);
  let text = '';
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', () => reject(new Error(`${program} ended: ${text}`)));
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        text += chunk;
        if (ready.test(text)) resolve({ child, url: ready.exec(text)[0] });
      });
    }
  });
}

const serve = (data, ...flags) =>
  start(process.execPath, [CLI, 'serve', '--port', '0', '--data', data, ...flags], /http:\S+(?=\n)/);

async function startRedis(folder) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  await start('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', folder], /Ready to/);
  return `redis://127.0.0.1:${port}`;
}

/** `count` files, and what the command line makes of them and how fast. */
function prepare(from, out, count) {
  const names = documentsIn(from);
  mkdirSync(join(out, 'input'), { recursive: true });
  const files = Array.from({ length: count }, (_, i) => {
    const file = { name: `${i}.pdf`, bytes: readFileSync(join(from, names[i % names.length])) };
    writeFileSync(join(out, 'input', file.name), file.bytes);
    return file;
  });
  const { seconds } = docstitch('convert', join(out, 'input'), '-o', join(out, 'expected'), '--ocr', 'off');
  for (const file of files) file.expected = readFileSync(join(out, 'expected', `${file.name}.md`), 'utf8');
  return { files, seconds };
}

/** With node:http, as fetch would take a fifth of the cores that the server is measured on. */
async function upload(url, { name, bytes }) {
  const headers = { 'content-type': `multipart/form-data; boundary=${BOUNDARY}` };
  const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n`;
  const body = Buffer.concat([Buffer.from(head), bytes, Buffer.from(`\r\n--${BOUNDARY}--\r\n`)]);
  const [response] = await once(request(`${url}?ocr=off`, { method: 'POST', headers }).end(body), 'response');
  return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
}

async function megabytesOf(url) {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)[1]) / 2 ** 20;
}

async function uploads(from, out) {
  const { files, seconds: commandSeconds } = prepare(from, out, UPLOADS);
  const { url } = await serve(join(out, 'data'));
  const counts = { right: 0, 429: 0, wrong: 0 };
  const peaks = [0, 0, 0, 0];
  const sampler = setInterval(async () => {
    const quarter = Math.min(3, Math.floor((4 * counts.right) / UPLOADS));
    peaks[quarter] = Math.max(peaks[quarter], await megabytesOf(url).catch(() => 0));
  }, SAMPLE_MS).unref();
  const client = async () => {
    for (let file = files.pop(); file; file = files.pop()) {
      const { status, text } = await upload(`${url}/v1/convert`, file);
      counts[status === 429 ? 429 : text === file.expected ? 'right' : 'wrong']++;
    }
  };
  const began = performance.now();
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const seconds = (performance.now() - began) / 1000;
  clearInterval(sampler);
  return {
    ...counts,
    'files a second': counts.right / seconds,
    "over the command line's": counts.right / seconds / (UPLOADS / commandSeconds),
    'peak MB, second quarter': peaks[1],
    'peak MB, last quarter': peaks[3],
  };
}

async function killedMidway(from, out) {
  const { files } = prepare(from, out, JOBS);
  const redis = await startRedis(out);
  const work = () => start(process.execPath, [CLI, 'worker', '--redis', redis, '--jobs', '1'], /waiting for work/);
  const data = join(out, 'data');
  let server = await serve(data, '--redis', redis);
  for (const file of files) file.id = JSON.parse((await upload(`${server.url}/v1/jobs/convert`, file)).text).id;
  const began = performance.now();
  const [worker] = await Promise.all([work(), work()]);
  const untilLeft = async (most) => {
    for (; performance.now() - began < DEADLINE_MS; await sleep(20)) {
      const metrics = await (await fetch(`${server.url}/metrics`)).text();
      const left = [...metrics.matchAll(/^docstitch_jobs_unfinished.* (\d+)$/gm)].reduce(
        (sum, [, n]) => sum + Number(n),
        0,
      );
      if (left <= most) return left;
    }
    throw new Error('the jobs did not finish');
  };
  const figures = { 'left when a worker was killed': await untilLeft(0.7 * JOBS) };
  worker.child.kill('SIGKILL');
  figures['left when the server was killed'] = await untilLeft(0.4 * JOBS);
  server.child.kill('SIGKILL');
  await once(server.child, 'close');
  server = await serve(data, '--redis', redis);
  await untilLeft(0);
  const seconds = (performance.now() - began) / 1000;
  let right = 0;
  for (const { id, expected } of files) {
    const text = await (await fetch(`${server.url}/v1/jobs/${id}/result`)).text();
    const results = readdirSync(join(data, 'jobs', id, 'out')).filter((name) => !name.startsWith('.'));
    if (text === expected && results.length === 1) right++;
  }
  return { jobs: JOBS, 'with one right result': right, ...figures, seconds };
}

export default async function run({ corpus, out, wanted, report }) {
  const sets = {
    [`${UPLOADS} uploads from ${CLIENTS} clients`]: uploads,
    [`${JOBS} jobs through Redis`]: killedMidway,
  };
  for (const [set, measure] of Object.entries(sets).filter(([name]) => wanted(name))) {
    try {
      report(set, { docstitch: await measure(join(corpus, 'pdf/dp-bench'), join(out, measure.name)) });
    } finally {
      for (const child of children.splice(0)) child.kill('SIGKILL');
    }
  }
}
