import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { eventually, formOf, pdfOf } from '../support/command.mjs';
import { serve } from '../support/server.mjs';

const TWO_PAGES = pdfOf('First page.', 'Second page.');
const unzipped = async (response) => unzipSync(new Uint8Array(await response.arrayBuffer()));

let server;
beforeAll(async () => {
  server = await serve();
});

describe('at once', () => {
  test('converts with the options given, and keeps nothing', async () => {
    const response = await server.post('/v1/convert?to=text', { '报告.pdf': TWO_PAGES }, { pages: '2-9', hidden: '' });
    expect(await response.text()).toBe('Second page.\n');
    expect(decodeURIComponent(response.headers.get('content-disposition'))).toContain("filename*=UTF-8''报告.pdf.txt");
    expect(JSON.parse(response.headers.get('docstitch-problems'))).toMatchObject([
      { file: '报告.pdf', code: 'pages-out-of-range' },
    ]);
    await eventually(() => readdirSync(join(server.cwd, 'data/jobs')).length === 0);
  });

  test('several files give a zip, and the one that failed is named', async () => {
    const files = { '../../a.pdf': TWO_PAGES, 'empty.pdf': '', 'pack.zip': zipSync({ 'b.pdf': TWO_PAGES }) };
    const response = await server.post('/v1/convert', files);
    expect(response.headers.get('docstitch-failed')).toBe('1');
    expect(response.headers.get('docstitch-problems')).toContain('empty.pdf');
    const zip = await unzipped(response);
    expect(Object.keys(zip)).toEqual(['a.pdf.md', 'pack.zip/b.pdf.md']);
    expect(strFromU8(zip['a.pdf.md'])).toContain('Second page.');
  });

  test('extracts, with a profile sent as a file', async () => {
    const profile = new Blob(['version: 1\nkeys:\n  room: { labels: [Room] }\n']);
    const response = await server.post('/v1/extract', { 'north/a.pdf': formOf('Guest: One', 'Room: 12') }, { profile });
    const record = await response.json();
    expect(record.file).toBe('north/a.pdf');
    expect(record.fields).toContainEqual(expect.objectContaining({ key: 'room', value: '12' }));
  });

  test.each([
    [{}, { to: 'md' }, 400, 'no file'],
    [{ 'a.pdf': '' }, {}, 422, 'a.pdf: the file is empty'],
    [{ 'a.bin': new Uint8Array([0, 1, 2, 3, 0, 255]) }, {}, 415, 'a.bin'],
    [{ 'a.pdf': TWO_PAGES }, { to: 'rtf' }, 400, 'field to: give one of md, json'],
    [{ 'a.pdf': TWO_PAGES }, { 'max-tokens': '99' }, 400, 'maxTokens'],
    [{ 'a.pdf': TWO_PAGES }, { config: 'my config.yaml' }, 400, '-F config=@PATH'],
    [{ 'a.pdf': TWO_PAGES }, { pages: 'x' }, 400, 'no page range'],
    [{ 'a.pdf': TWO_PAGES }, { config: 'cleaner: [nothing]' }, 400, 'unknown module'],
    [{ 'a.pdf': TWO_PAGES }, { config: 'plugins: [./x.mjs]' }, 400, 'may not name plugins'],
    [{ 'a.pdf': TWO_PAGES }, { ocrData: 'data' }, 400, 'no field ocrData'],
    [{ 'a.pdf': TWO_PAGES }, { lang: '../data/x' }, 400, 'language codes'],
  ])('refusal %#', async (files, fields, status, message) => {
    const response = await server.post('/v1/convert', files, fields);
    expect([response.status, (await response.json()).error.message]).toEqual([
      status,
      expect.stringContaining(message),
    ]);
  });

  test.each([
    ['application/json', '{}', 415],
    ['multipart/form-data', 'x', 400],
    [
      'multipart/form-data; boundary=b',
      '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\ncut',
      400,
    ],
  ])('a body of %s that is no whole form is refused', async (type, body, status) => {
    expect((await server.get('/v1/convert', { method: 'POST', body, headers: { 'content-type': type } })).status).toBe(
      status,
    );
  });
});

test('a job is as the OpenAPI document says, and forgets its passwords', async () => {
  const id = await server.submit('convert', { 'a.pdf': TWO_PAGES, 'b.pdf': '' }, { password: ['hush-hush', 'x'] });
  const job = await server.finished(id);
  expect(job).toMatchObject({ status: 'done', progress: 1, files: [{ pages: 2 }, { error: { code: 'empty-file' } }] });
  const ajv = new Ajv({ validateFormats: false });
  ajv.validate((await server.json('/openapi.json')).components.schemas.Job, job);
  expect(ajv.errors).toBeNull();
  expect(readFileSync(join(server.cwd, 'data/jobs', id, 'job.json'), 'utf8')).not.toContain('hush-hush');
  expect(Object.keys(await unzipped(await server.get(job.result)))).toEqual(['a.pdf.md']);
  expect(await (await server.get(`/v1/jobs/${id}/outputs/a.pdf.md`)).text()).toContain('First page.');
  expect((await server.get(`/v1/jobs/${id}/outputs/..%2Fjob.json`)).status).toBe(404);
  expect((await server.get(`/v1/jobs/${id}`, { method: 'DELETE' })).status).toBe(204);
  expect((await server.get(job.result)).status).toBe(404);
});

test('every path of the OpenAPI document is a route', async () => {
  for (const [path, item] of Object.entries((await server.json('/openapi.json')).paths)) {
    for (const method of Object.keys(item).filter((key) => key !== 'parameters')) {
      const response = await server.get(path.replace(/\{\w+\}/g, 'x'), { method });
      expect(await response.text(), `${method} ${path}`).not.toContain('no such route');
    }
  }
});

test('health and metrics', async () => {
  await server.post('/v1/convert', { 'a.pdf': TWO_PAGES });
  expect(await server.json('/health')).toMatchObject({ status: 'healthy', protocol_version: 2 });
  expect(await (await server.get('/metrics')).text()).toMatch(
    /^docstitch_jobs_total\{kind="convert",status="done"\} [1-9]/m,
  );
});
