// Starts the built server, and Redis, on loopback.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { eventually, folderWith, start, startProgram } from './command.mjs';

async function untilItSays(run, stream, pattern) {
  await eventually(() => pattern.test(run[stream]) || run.child.exitCode !== null);
  if (run.child.exitCode !== null) throw new Error(`it did not start: ${run.stdout}${run.stderr}`);
  return pattern.exec(run[stream])[0];
}

/** `files` maps names to bytes. A field's value may be a list. */
export function formOfFiles(files, fields = {}, part = 'file') {
  const form = new FormData();
  for (const [name, bytes] of Object.entries(files)) form.append(part, new Blob([bytes]), name);
  for (const [name, value] of Object.entries(fields)) for (const each of [value].flat()) form.append(name, each);
  return form;
}

export async function serve(flags = '', cwd = folderWith()) {
  const run = start(cwd, `serve --port 0 --data data ${flags}`.trim());
  const url = await untilItSays(run, 'stderr', /http:\/\/\S+(?=\n)/);
  const get = (path, init) => fetch(url + path, init);
  const json = async (path) => (await get(path)).json();
  const post = (path, ...form) => get(path, { method: 'POST', body: formOfFiles(...form) });
  const submit = async (kind, ...form) => (await (await post(`/v1/jobs/${kind}`, ...form)).json()).id;
  const jobWhen = (id, test) => eventually(() => json(`/v1/jobs/${id}`).then((job) => test(job) && job));
  return { run, cwd, url, get, json, post, submit, jobWhen, finished: (id) => jobWhen(id, (job) => job.finished) };
}

export async function kill(run, signal = 'SIGKILL') {
  run.child.kill(signal);
  return run.ended;
}

/** CI must have Redis, so there the tests run, and fail, without it. */
export const skipsRedis = process.env.CI !== 'true' && Boolean(spawnSync('redis-server', ['--version']).error);

export async function startRedis() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const run = startProgram('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], {
    cwd: folderWith(),
  });
  await once(run.child, 'spawn');
  await untilItSays(run, 'stdout', /Ready to accept/);
  return { run, url: `redis://127.0.0.1:${port}` };
}

export async function startWorker(redis, flags = '--jobs 1') {
  const run = start(folderWith(), `worker --redis ${redis.url} ${flags}`);
  await untilItSays(run, 'stderr', /waiting for work/);
  return run;
}
