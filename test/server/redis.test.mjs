import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
