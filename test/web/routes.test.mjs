import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attached, eml, ofd, ofdText, textPart } from '../support/carriers.mjs';
import { pdfOf } from '../support/command.mjs';
import { formOfFiles, serve } from '../support/server.mjs';

const server = await serve('--token t --max-upload 1');
const authorization = 'Bearer t';
const call = (method, path, body, more = {}) => {
  const isJson = body && !(body instanceof FormData);
  const headers = { authorization, ...(isJson && { 'content-type': 'application/json' }), ...more };
  return server.get(`/workbench/api${path}`, { method, headers, body: isJson ? JSON.stringify(body) : body });
};
const refusalOf = async (answer) => [(await answer).status, (await (await answer).json()).error.code];

const json = async (...request) => (await call(...request)).json();
const beginDrop = async (path) => `${path}/drops/${(await json('POST', `${path}/drops`)).id}`;

async function project(kind, files) {
  const { id } = await json('POST', '/projects', { kind, name: 'x' });
  const path = `/projects/${id}`;
  if (files) {
    const drop = await beginDrop(path);
    await call('POST', drop, formOfFiles(files));
    await call('POST', `${drop}/accept`);
  }
  return { path, folder: join(server.cwd, 'data/workbench', id) };
}

test('the page needs no token and has a strict policy; its routes are guarded, and unpublished', async () => {
  const page = await server.get('/');
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(await page.text()).not.toMatch(/https?:/);
  expect(await refusalOf(server.get('/workbench/api/projects'))).toEqual([401, 'unauthorized']);
  expect(await refusalOf(call('GET', '/projects', undefined, { origin: 'null' }))).toEqual([403, 'forbidden']);
  expect(JSON.stringify(await server.json('/openapi.json'))).not.toContain('workbench');
});

test('a request can name no path and no plugin', async () => {
  const { path, folder } = await project('convert', { '../../x.pdf': pdfOf('Hello') });
  expect(readdirSync(join(folder, 'in'))).toEqual([expect.stringMatching(/^[\da-f-]{36}$/)]);
  expect(await refusalOf(server.get('/workbench/..%2Fcli.js'))).toEqual([404, 'not-found']);
  expect(await refusalOf(call('DELETE', '/projects/..%2Fjobs'))).toEqual([404, 'not-found']);
  expect(await refusalOf(call('POST', `${path}/source`, { file: join(folder, 'project.json') }))).toEqual([
    404,
    'not-found',
  ]);
  expect(await refusalOf(call('POST', `${path}/conversion`, { config: 'plugins: [./x.mjs]' }))).toEqual([
    400,
    'invalid-config',
  ]);
  const [{ id: file }] = await json('GET', `${path}/files`);
  expect(await refusalOf(call('POST', `${path}/picture`, { file, page: 2 }))).toEqual([400, 'usage']);
});

test('a drop with a part past the limit leaves nothing behind', async () => {
  const { path, folder } = await project('extract');
  const form = formOfFiles({ 'big.txt': 'x'.repeat(2 ** 20 + 1) });
  const drop = await beginDrop(path);
  await call('POST', drop, formOfFiles({ 'small.txt': 'x' }));
  expect(await refusalOf(call('POST', drop, form))).toEqual([413, 'upload-too-large']);
  expect(await refusalOf(call('POST', `${drop}/accept`))).toEqual([404, 'not-found']);
  expect(['in', 'tmp'].flatMap((part) => readdirSync(join(folder, part)))).toEqual([]);
});

test('corrections made at once are all kept, follow a renamed key, and a damaged file is never overwritten', async () => {
  const { path, folder } = await project('extract', { 'x.txt': 'Guest: Ann' });
  const correct = (key) =>
    call('PATCH', `${path}/corrections`, {
      make: [{ file: 'x.txt', stamp: '', report: 1, reports: 1, key, value: 'v' }],
    });
  await Promise.all(['a', 'b', 'c'].map(correct));
  const put = ({ revision }, yaml) => call('PUT', `${path}/profile`, { revision, yaml });
  const empty = await json('GET', `${path}/profile`);
  await put(await (await put(empty, 'keys: {a: [Guest]}')).json(), 'keys: {z: [Guest]}');
  expect(await refusalOf(put(empty, 'keys: {late: [Guest]}'))).toEqual([409, 'edit-conflict']);
  const file = join(folder, 'corrections.json');
  expect(
    JSON.parse(readFileSync(file))
      .corrections.map(({ key }) => key)
      .sort(),
  ).toEqual(['b', 'c', 'z']);
  writeFileSync(file, '{"version":1,');
  const answer = await correct('d');
  expect((await answer.json()).error).toEqual({
    code: 'invalid-records',
    message: expect.stringMatching(/^corrections\.json: /),
  });
  expect(readFileSync(file, 'utf8')).toBe('{"version":1,');
});

test('only the latest 20 converted documents are kept, and every pile; one that never arrives displaces none', async () => {
  const [pile, oldest] = [await project('extract'), await project('convert')];
  const statuses = async () => [(await call('GET', pile.path)).status, (await call('GET', oldest.path)).status];
  for (let i = 0; i < 20; i++) await project('convert');
  expect(await statuses()).toEqual([200, 200]);
  await project('convert', { 'x.txt': 'x' });
  expect(await statuses()).toEqual([200, 404]);
});

test("an e-mail's attachments are documents of the project, and an OFD page has a picture", async () => {
  const notice = ofd([ofdText('阅览室照常开放', 20, 100)]);
  const { path } = await project('convert', {
    'a.eml': eml('Notice', textPart('See this.'), attached('b.ofd', notice)),
  });
  const files = await json('GET', `${path}/files`);
  expect(files.map(({ name }) => name)).toEqual(['a.eml', 'a.eml/b.ofd']);
  const file = files[1].id;
  expect(await (await call('POST', `${path}/conversion`, { file })).text()).toContain('阅览室照常开放');
  expect((await call('POST', `${path}/picture`, { file, page: 1 })).headers.get('content-type')).toBe('image/png');
});
