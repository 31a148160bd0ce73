import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { describe, expect, test } from 'vitest';
import {
  contentsOf,
  docstitch,
  eventually,
  folderWith,
  formOf,
  pdfOf,
  seenIn,
  start,
  TROUBLE,
} from '../support/command.mjs';
import { kill, serve, skipsRedis, startRedis, startWorker } from '../support/server.mjs';

if (skipsRedis) process.stderr.write('The Redis tests are skipped: redis-server is not installed.\n');

/** All that a Redis holds, as text. */
async function contentOfRedis(url) {
  const redis = new Redis(url);
  const readers = {
    string: (key) => redis.get(key),
    hash: (key) => redis.hgetall(key),
    stream: (key) => redis.xrange(key, '-', '+'),
    list: (key) => redis.lrange(key, 0, -1),
    zset: (key) => redis.zrange(key, 0, -1),
    set: (key) => redis.smembers(key),
    none: () => '',
  };
  const values = await Promise.all((await redis.keys('*')).map(async (key) => readers[await redis.type(key)](key)));
  redis.disconnect();
  return JSON.stringify(values);
}

describe.skipIf(skipsRedis).concurrent('with Redis', () => {
  test('convert and extract give what they give without it', async () => {
    const redis = await startRedis();
    await startWorker(redis);
    const folder = folderWith({ 'in/a.pdf': formOf('Room: 1'), 'in/b/c.pdf': formOf('Room: 2'), 'in/empty.pdf': '' });
    const run = await docstitch(folder, `convert in -o far --redis ${redis.url}`);
    expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(/empty-file.*\n2 files converted/) });
    await docstitch(folder, 'convert in -o near');
    expect(contentsOf(join(folder, 'far'))).toEqual(contentsOf(join(folder, 'near')));
    const { stdout } = await docstitch(folder, `extract in --redis ${redis.url}`);
    expect(stdout).toContain('"value":"2"');
    expect(stdout).toBe((await docstitch(folder, 'extract in')).stdout);
  });

  test('a file that kills its worker fails alone, and its neighbour is retried', async () => {
    const redis = await startRedis();
    const first = await startWorker(redis, '--jobs 2');
    const folder = folderWith({ ...TROUBLE, 'in/a.pdf': pdfOf('gate'), 'in/b.pdf': pdfOf('kill') });
    const batch = start(folder, `convert in -o out --config trouble.json --redis ${redis.url}`);
    await first.ended;
    writeFileSync(join(folder, 'gate'), '');
    const second = await startWorker(redis, '--jobs 2');
    expect(await batch.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/b\.pdf: .*\[worker-died\]/) });
    expect(contentsOf(join(folder, 'out'))).toEqual({ 'a.pdf.md': 'gate\n' });
    expect(seenIn(folder).filter(({ word }) => word === 'kill')).toHaveLength(2);
    expect((await kill(second, 'SIGTERM')).code).toBe(0);
  });

  test('a job that is running when its server is stopped is finished by the next', async () => {
    const redis = await startRedis();
    await startWorker(redis);
    const first = await serve(`--redis ${redis.url}`);
    const rows = Array.from({ length: 100_000 }, (_, i) => `${i},row ${i}`).join('\n');
    const id = await first.submit('convert', { 'a.csv': rows });
    await first.jobWhen(id, (job) => job.status !== 'queued');
    await kill(first.run, 'SIGTERM');
    const server = await serve(`--redis ${redis.url}`, first.cwd);
    expect(await server.finished(id)).toMatchObject({ status: 'done', outputs: ['a.csv.md'] });
  });

  test('passwords and records leave Redis when a task ends, is deleted or is orphaned', async () => {
    const redis = await startRedis();
    const holdsSecret = async () => /hush-hush|Guest One/.test(await contentOfRedis(redis.url));
    const folder = folderWith({ 'a.pdf': formOf('Guest: Guest One') });
    const extract = `extract a.pdf --password hush-hush --redis ${redis.url}`;

    const server = await serve(`--redis ${redis.url}`);
    const id = await server.submit('extract', { 'a.pdf': pdfOf('Alpha.') }, { password: 'hush-hush' });
    await eventually(holdsSecret);
    await server.get(`/v1/jobs/${id}`, { method: 'DELETE' });
    await eventually(async () => !(await holdsSecret()));

    const orphaned = start(folder, extract);
    await eventually(holdsSecret);
    await kill(orphaned);
    await eventually(async () => !(await holdsSecret()));

    await startWorker(redis);
    expect((await docstitch(folder, extract)).stdout).toContain('Guest One');
    expect(await holdsSecret()).toBe(false);
  });

  test("a killed server's job is finished by the next", async () => {
    const redis = await startRedis();
    const first = await serve(`--redis ${redis.url}`);
    expect(first.run.stderr).toContain('no worker is connected');
    const id = await first.submit('convert', { 'a.pdf': pdfOf('Alpha.') });
    await kill(first.run);
    await startWorker(redis);
    const server = await serve(`--redis ${redis.url}`, first.cwd);
    expect(await (await server.get((await server.finished(id)).result)).text()).toBe('Alpha.\n');
  });

  test('Ctrl-C and the time limit each free a worker', async () => {
    const redis = await startRedis();
    await startWorker(redis);
    const folder = folderWith({ ...TROUBLE, 'a.pdf': pdfOf('hang'), 'b.pdf': pdfOf('Beta.') });
    const flags = `--config trouble.json --redis ${redis.url}`;
    const hung = start(folder, `convert a.pdf ${flags}`);
    await eventually(() => seenIn(folder).length > 0);
    expect((await kill(hung, 'SIGINT')).code).toBe(130);
    expect((await docstitch(folder, `convert a.pdf ${flags} --timeout 1`)).stderr).toContain('[timeout]');
    expect((await docstitch(folder, `convert b.pdf ${flags}`)).stdout).toBe('Beta.\n');
  });

  test('a Redis that goes shows in /health, and stops no shutdown', async () => {
    const redis = await startRedis();
    const server = await serve(`--redis ${redis.url}`);
    const worker = await startWorker(redis);
    await kill(redis.run);
    await eventually(async () => (await server.get('/health')).status === 503);
    await server.submit('convert', { 'a.pdf': pdfOf('Alpha.') });
    for (const run of [server.run, worker]) expect((await kill(run, 'SIGTERM')).code).toBe(0);
    const refused = await docstitch(folderWith(), `worker --redis ${redis.url.replace('//', '//:hush-hush@')}`);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('[service-unavailable]') });
    expect(refused.stderr).not.toContain('hush-hush');
  });
});
