// The routes for Parsr's and MinerU's clients.

import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { eventually, pdfOf } from '../support/command.mjs';
import { buildPdf } from '../support/pdf.mjs';
import { serve } from '../support/server.mjs';

const WITH_TABLE = buildPdf([
  {
    texts: [
      { text: 'Stock at the end of March.', x: 72, y: 160 },
      ...['Item', 'Count', 'Rope', '12'].map((text, i) => ({ text, x: 80 + 100 * (i % 2), y: 214 + 20 * (i >> 1) })),
    ],
    rules: [...[200, 220, 240].map((y) => [72, y, 272, y]), ...[72, 172, 272].map((x) => [x, 200, x, 240])],
  },
]);

let server;
beforeAll(async () => {
  server = await serve();
});
const textOf = async (path) => (await server.get(path)).text();

describe('Parsr', () => {
  const settled = (path) => eventually(() => server.get(path).then((answer) => answer.status !== 200 && answer));

  test.each(['/api/v1', '/api'])('a document goes from upload to every result under %s', async (api) => {
    const config = new Blob([await textOf(`${api}/default-config`)], { type: 'application/json' });
    const accepted = await server.post(`${api}/document`, { '/home/stock.pdf': WITH_TABLE }, { config });
    const id = await accepted.text();
    expect([accepted.status, id]).toEqual([202, expect.stringMatching(/^[0-9a-f]{30}$/)]);
    const done = await settled(accepted.headers.get('location'));
    const links = await done.json();
    expect([done.status, Object.keys(links)]).toEqual([201, ['id', 'json', 'csv', 'text', 'markdown']]);
    expect((await server.json(links.json)).pages[0].elements.map(({ type }) => type)).toContain('table');
    for (const link of [links.text, links.markdown, `${api}/simple-json/${id}`])
      expect(await textOf(link)).toContain('end of March');
    expect(await textOf(links.csv)).toBe(`["${api}/csv/${id}/1/1"]`);
    expect(await textOf(`${api}/csv/${id}/1/1`)).toBe('Item;Count\r\nRope;12\r\n');
    expect(
      PNG.sync.read(Buffer.from(await (await server.get(`${api}/thumbnail/${id}/0`)).arrayBuffer())).height,
    ).toBeLessThanOrEqual(200);
    for (const path of [`csv/${id}/1/2`, `thumbnail/${id}/1`, `image/${id}/1`, 'queue/none']) {
      expect((await server.get(`${api}/${path}`)).status, path).toBe(404);
    }
  });

  test('a failure is a 500 with its cause', async () => {
    const failed = await settled((await server.post('/api/v1/document', { 'a.pdf': '' })).headers.get('location'));
    expect([failed.status, await failed.text()]).toEqual([500, 'a.pdf: the file is empty']);
  });

  test('modules are described', async () => {
    expect(await server.json('/api/v1.0/modules')).toContain('words-to-line-new');
    const { specs } = await server.json('/api/v1/module-config/words-to-line-new');
    expect(specs.modifyAvgWordsSpace).toEqual({ value: 0, range: { min: -100, max: 100 } });
  });
});

describe('MinerU', () => {
  const files = { 'a.pdf': pdfOf('First page.', 'Second page.'), 'b.pdf': pdfOf('One.', 'Two.') };

  test('/file_parse gives what is asked for, by stem', async () => {
    const fields = { start_page_id: 1, return_content_list: 'True', lang_list: ['ch', 'en'], formula_enable: false };
    const { status, file_names, results } = await (await server.post('/file_parse', files, fields, 'files')).json();
    expect([status, file_names, Object.keys(results.a)]).toEqual([
      'completed',
      ['a', 'b'],
      ['md_content', 'content_list'],
    ]);
    expect(results.a.md_content.trim()).toBe('Second page.');
    expect(JSON.parse(results.b.content_list)).toMatchObject([{ type: 'text', text: 'Two.' }]);
  });

  test('a task ends in a zip', async () => {
    const accepted = await server.post('/tasks', files, { response_format_zip: true }, 'files');
    const task = await accepted.json();
    expect(accepted.status).toBe(202);
    await eventually(async () => (await (await fetch(task.status_url)).json()).status === 'completed');
    const zip = await fetch(task.result_url);
    expect(zip.headers.get('x-mineru-task-id')).toBe(task.task_id);
    expect(Object.keys(unzipSync(new Uint8Array(await zip.arrayBuffer())))).toEqual(['a/auto/a.md', 'b/auto/b.md']);
  });

  test('faults are in its shapes', async () => {
    const wrong = await server.post('/file_parse', files, { parse_method: 'guess' }, 'files');
    expect([wrong.status, await wrong.json()]).toEqual([400, { detail: expect.stringContaining('parse_method') }]);
    const failed = await server.post('/file_parse', { 'a.pdf': '%PDF-1.7 and no more' }, {}, 'files');
    expect([failed.status, (await failed.json()).status]).toEqual([409, 'failed']);
  });
});
