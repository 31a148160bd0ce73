import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { docstitch, eventually, folderWith, formOf, pdfOf } from '../support/command.mjs';
import { formOfFiles, kill, serve } from '../support/server.mjs';

const STUBBORN = formOf(`Remarks: ${'a'.repeat(60)}!`, 'Room: 4');
const profile = 'version: 1\nkeys:\n  remarks: { labels: [Remarks] }\n  code: { from: remarks, pattern: "(a+)+$" }\n';
/** Each file holds a worker until its pattern is given up, so that the job outlasts any test. */
const runaway = [Object.fromEntries(Array.from({ length: 49 }, (_, i) => [`${i}.pdf`, STUBBORN])), { profile }];
const isRunning = (job) => job.status === 'running';
const storedJobs = (server) => readdirSync(join(server.cwd, 'data/jobs'));

test('a runaway pattern costs only its own job', async () => {
  const server = await serve('--jobs 1');
  const id = await server.submit('extract', { 'a.pdf': STUBBORN }, { profile });
  expect(await (await server.post('/v1/convert', { 'a.pdf': pdfOf('Alpha.') })).text()).toBe('Alpha.\n');
  expect(await server.finished(id)).toMatchObject({
    status: 'failed',
    error: { message: expect.stringContaining('pattern') },
  });
});

test('a full queue says when to come back; cancelling or leaving makes room', async () => {
  const server = await serve('--jobs 1 --max-queue 2');
  const id = await server.submit('extract', { 'a.pdf': pdfOf('Alpha.'), ...runaway[0] }, runaway[1]);
  expect((await server.jobWhen(id, (job) => job.progress > 0)).progress).toBeLessThan(1);
  expect((await server.get(`/v1/jobs/${id}/result`)).status).toBe(409);
  const leave = new AbortController();
  const waiting = server.get('/v1/extract', { method: 'POST', body: formOfFiles(...runaway), signal: leave.signal });
  await eventually(() => storedJobs(server).length === 2);
  const refused = await server.post('/v1/convert', { 'a.pdf': pdfOf('Alpha.') });
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '2']);
  leave.abort();
  await expect(waiting).rejects.toThrow();
  await server.get(`/v1/jobs/${id}`, { method: 'DELETE' });
  await eventually(() => storedJobs(server).length === 0);
  expect((await server.post('/v1/convert', { 'a.pdf': pdfOf('Alpha.') })).status).toBe(200);
});

test.each(['SIGKILL', 'SIGTERM'])('accepted jobs outlive %s', async (signal) => {
  const first = await serve('--jobs 1');
  const done = await first.submit('convert', { 'a.pdf': pdfOf('Alpha.') });
  await first.finished(done);
  const blocker = await first.submit('extract', ...runaway);
  await first.jobWhen(blocker, isRunning);
  const queued = await first.submit('convert', { 'b.pdf': pdfOf('Beta.') });
  await kill(first.run, signal);
  const second = await serve('--jobs 2', first.cwd);
  await second.jobWhen(blocker, isRunning);
  for (const [id, text] of [
    [done, 'Alpha.\n'],
    [queued, 'Beta.\n'],
  ]) {
    expect(await (await second.get((await second.finished(id)).result)).text()).toBe(text);
  }
  await kill(second.run);
});

test('a finished job expires', async () => {
  const server = await serve('--expire 0.5');
  const id = await server.submit('convert', { 'a.pdf': pdfOf('Alpha.') });
  await eventually(() => storedJobs(server).length === 0);
  expect((await server.get(`/v1/jobs/${id}`)).status).toBe(404);
});

const ID = '0123456789abcdef0123456789abcd';
const storedJob = (attempts) => ({
  'data/docstitch.json': '{"version":1}',
  [`data/jobs/${ID}/in/0`]: pdfOf('Alpha.'),
  [`data/jobs/${ID}/out/.keep`]: '',
  [`data/jobs/${ID}/tmp/.keep`]: '',
  [`data/jobs/${ID}/job.json`]: `{"version":1,"id":"${ID}","status":"running","progress":0,"attempts":${attempts},
    "created":"2026-01-01T00:00:00.000Z","request":{"kind":"convert","format":"md","options":{},"writing":{}},
    "uploads":["a.pdf"],"files":[],"skipped":[],"warnings":[],"outputs":[]}`,
});

test('a data folder of version 1 is read, and a later one refused', async () => {
  const server = await serve('', folderWith(storedJob(1)));
  expect(await server.finished(ID)).toMatchObject({ status: 'done', outputs: ['a.pdf.md'] });
  const later = await docstitch(folderWith({ 'data/docstitch.json': '{"version":2}' }), 'serve --port 0 --data data');
  expect(later).toMatchObject({ code: 1, stderr: expect.stringContaining('version 2') });
});

test('a job that servers keep dying with is given up', async () => {
  const server = await serve('', folderWith(storedJob(5)));
  expect(await server.finished(ID)).toMatchObject({ status: 'failed', error: { code: 'worker-died' } });
});

test("the data folder is its owner's alone, also one that an earlier release made", async () => {
  const server = await serve('', folderWith(storedJob(1)));
  const id = await server.submit('convert', { 'a.pdf': pdfOf('Alpha.') });
  await server.finished(id);
  const paths = ['', 'jobs', `jobs/${id}/in/0`, `jobs/${id}/out/a.pdf.md`];
  expect(paths.filter((path) => statSync(join(server.cwd, 'data', path)).mode & 0o077)).toEqual([]);
});

test('a data folder in use is refused, whatever the temporary folder', async () => {
  const { cwd } = await serve();
  const run = await docstitch(cwd, 'serve --port 0 --data data', { env: { ...process.env, TMPDIR: folderWith() } });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('another docstitch server') });
});

test("another machine's lock holds while it is touched", async () => {
  const lock = 'data/.docstitch-lock-elsewhere.7';
  const folder = folderWith({ [lock]: '' });
  const touching = setInterval(() => utimesSync(join(folder, lock), new Date(), new Date()), 200);
  const refused = await docstitch(folder, 'serve --port 0 --data data');
  clearInterval(touching);
  expect(refused.stderr).toContain('another docstitch server');
  expect((await (await serve('', folder)).get('/health')).status).toBe(200);
});
