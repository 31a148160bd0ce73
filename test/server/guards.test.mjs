import { once } from 'node:events';
import { request } from 'node:http';
import { beforeAll, describe, expect, test } from 'vitest';
import { docstitch, folderWith, pdfOf } from '../support/command.mjs';
import { formOfFiles, serve } from '../support/server.mjs';

describe('a local server', () => {
  let server;
  beforeAll(async () => {
    server = await serve('--max-upload 1 --allow-host docs.example');
  });

  /** fetch would not send a Host of our choosing. */
  async function statusWith(headers) {
    const [response] = await once(request(`${server.url}/api/v1/modules`, { headers }).end(), 'response');
    return response.resume().statusCode;
  }

  test.each([
    [{ host: 'localhost:1' }, 200],
    [{ host: 'localhost:1', origin: 'http://localhost:1' }, 200],
    [{ host: 'docs.example', origin: 'https://docs.example' }, 200],
    [{ host: 'other.example' }, 403],
    [{ host: '127.0.0.1.other.example' }, 403],
    [{ host: 'localhost:1', origin: 'http://localhost:2' }, 403],
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'sec-fetch-site': 'cross-site' }, 403],
  ])('answers %o with %i', async (headers, status) => {
    expect(await statusWith(headers)).toBe(status);
  });

  test('refuses a large upload, whether or not it says its length', async () => {
    const files = { 'a.pdf': new Uint8Array(700_000), 'b.pdf': new Uint8Array(3_000_000) };
    expect((await server.post('/v1/convert', files)).status).toBe(413);
    const { body, headers } = new Response(formOfFiles(files));
    expect((await server.get('/v1/convert', { method: 'POST', body, headers, duplex: 'half' })).status).toBe(413);
    const stream = new Response(files['b.pdf']).body;
    expect((await server.get('/process', { method: 'PUT', body: stream, duplex: 'half' })).status).toBe(413);
    expect((await server.post('/v1/convert', { 'a.pdf': pdfOf('Small.') })).status).toBe(200);
  });

  test('is the only one on its port and its data folder', async () => {
    const port = new URL(server.url).port;
    expect((await docstitch(folderWith(), `serve --port ${port}`)).stderr).toContain(`port ${port} is in use`);
    expect((await docstitch(server.cwd, 'serve --port 0 --data data')).stderr).toContain('another docstitch server');
  });
});

test('a token guards every route that touches documents', async () => {
  const server = await serve('--token open-sesame');
  const statusOf = async (route, token) => {
    const [method, path] = route.split(' ');
    const body = method === 'POST' ? formOfFiles({ 'a.pdf': pdfOf('Alpha.') }) : undefined;
    return (await server.get(path, { method, body, headers: token && { authorization: `Bearer ${token}` } })).status;
  };
  const posts = ['/v1/convert', '/v1/extract', '/v1/jobs/convert', '/api/document', '/file_parse', '/tasks'];
  const gets = ['/v1/jobs/x', '/v1/jobs/x/result', '/api/v1/json/x', '/tasks/x/result'];
  for (const route of [...posts.map((path) => `POST ${path}`), ...gets.map((path) => `GET ${path}`)]) {
    expect([await statusOf(route), await statusOf(route, 'open')], route).toEqual([401, 401]);
    expect([200, 202, 404], route).toContain(await statusOf(route, 'open-sesame'));
  }
  expect(await statusOf('PUT /process')).toBe(401);
  expect([await statusOf('GET /health'), await statusOf('GET /docs')]).toEqual([200, 200]);
});

describe('--trust', () => {
  async function statusAt({ url }, headers) {
    const [response] = await once(request(`${url}/api/v1/modules`, { headers }).end(), 'response');
    return response.resume().statusCode;
  }

  test('lets its addresses in without a token, but no site through them', async () => {
    const server = await serve('--token open-sesame --trust ::1 --trust 127.0.0.0/31');
    expect(await statusAt(server)).toBe(200);
    expect(await statusAt(server, { origin: 'https://other.example' })).toBe(403);
    expect(await statusAt(server, { host: 'other.example' })).toBe(403);
  });

  test.each([
    ['--token open-sesame', 401],
    ['--token=', 403],
  ])('with %s, keeps other addresses out whatever their headers claim', async (flag, status) => {
    const server = await serve(`${flag} --trust 127.0.0.2`);
    const claims = {
      'x-forwarded-for': '127.0.0.2',
      'x-real-ip': '127.0.0.2',
      forwarded: 'for=127.0.0.2',
      host: '127.0.0.2',
    };
    expect(await statusAt(server, claims)).toBe(status);
  });

  test.each(['docker', '127.0.0.1/33', '127.0.0.1/'])('refuses %s', async (entry) => {
    expect(await docstitch(folderWith(), `serve --port 0 --trust ${entry}`)).toMatchObject({ code: 2 });
  });
});

test('listening beyond loopback needs a token', async () => {
  const run = await docstitch(folderWith(), 'serve --host 0.0.0.0', { env: { ...process.env, DOCSTITCH_TOKEN: '' } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a token') });
});
