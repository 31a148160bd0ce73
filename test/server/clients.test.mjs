// The routes for other programs, with the requests that their clients send.

import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { attached, eml, textPart } from '../support/carriers.mjs';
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

  const zipOf = async (answer) => unzipSync(new Uint8Array(await answer.arrayBuffer()));

  test('its own client accepts /health, and finds results in the folder of its backend', async () => {
    const health = await server.json('/health');
    expect(health).toMatchObject({ status: 'healthy', protocol_version: 2, processing_window_size: 64 });
    expect(health.max_concurrent_requests).toBeGreaterThan(0);
    for (const [backend, folder] of [
      ['hybrid-engine', 'hybrid_txt'],
      ['vlm-engine', 'vlm'],
      ['pipeline', 'txt'],
    ]) {
      const fields = {
        backend,
        parse_method: 'txt',
        effort: 'medium',
        end_page_id: -1,
        response_format_zip: true,
        return_original_file: true,
      };
      const zip = await zipOf(await server.post('/file_parse', { 'auto.pdf': files['a.pdf'] }, fields, 'files'));
      expect(Object.keys(zip)).toEqual([`auto/${folder}/auto.md`, `auto/${folder}/auto_origin.pdf`]);
      expect(Buffer.from(Object.values(zip)[0]).toString()).toContain('Second page.');
    }
  });

  test("Dify's plugin finds /docs, and gets its content list as a string", async () => {
    const docs = await server.get('/docs', { headers: { accept: 'application/json' } });
    const page = await docs.text();
    expect([docs.status, docs.headers.get('content-type')]).toEqual([200, 'text/html; charset=utf-8']);
    expect(page).toMatch(/PUT \/process.*X-Filename/);
    expect(page).toContain('<td>maxTokens</td>');
    expect(page).not.toMatch(/<script|(?:src|href)="(?!openapi.json)/);
    const fields = {
      return_md: 'True',
      return_model_output: 'False',
      return_content_list: 'True',
      return_images: 'True',
      lang_list: 'ch',
      server_url: '',
    };
    const { results } = await (await server.post('/file_parse', { '库存.pdf': WITH_TABLE }, fields, 'files')).json();
    expect(JSON.parse(results.库存.content_list)[1].table_body).toContain('Rope');
  });

  test('RAGFlow finds /openapi.json, and its pages under the name that it expects', async () => {
    expect((await server.get('/openapi.json', { method: 'HEAD' })).status).toBe(200);
    const fields = {
      output_dir: './output',
      return_md: 'False',
      return_content_list: 'True',
      response_format_zip: 'True',
      start_page_id: 1,
      end_page_id: 11,
    };
    for (const [sent, stem] of [
      ['报告(1)', '报告(1)'],
      ['报告(1):a', '报告_1__a'],
    ]) {
      const zip = await zipOf(await server.post('/file_parse', { [`${sent}.pdf`]: files['b.pdf'] }, fields, 'files'));
      expect(JSON.parse(Buffer.from(zip[`${stem}/auto/${stem}_content_list.json`]))).toMatchObject([
        { text: 'Two.', page_idx: 1 },
      ]);
    }
  });

  test('faults are in its shapes', async () => {
    const wrong = await server.post('/file_parse', files, { parse_method: 'guess' }, 'files');
    expect([wrong.status, await wrong.json()]).toEqual([400, { detail: expect.stringContaining('parse_method') }]);
    const failed = await server.post('/file_parse', { 'a.pdf': '%PDF-1.7 and no more' }, {}, 'files');
    expect([failed.status, (await failed.json()).status]).toEqual([409, 'failed']);
  });
});

describe('Open WebUI', () => {
  const put = (name, body, type) =>
    server.get('/process', {
      method: 'PUT',
      body,
      headers: { 'x-filename': encodeURIComponent(name), ...(type && { 'content-type': type }) },
    });

  test.each(['application/pdf', 'application/json', undefined])(
    'gets the chunks of a body of type %s',
    async (type) => {
      expect(await (await put('库存 1.pdf', WITH_TABLE, type)).json()).toEqual([
        { page_content: expect.stringContaining('| Rope | 12 |'), metadata: { source: '库存 1.pdf', page: 0 } },
      ]);
    },
  );

  test("gets plain text as it is, an e-mail's attachments, and a fault as a detail", async () => {
    expect(await (await put('a.md', '# A *b*', 'text/plain')).json()).toMatchObject([{ page_content: '# A *b*' }]);
    const loaded = await (
      await put('a.eml', eml('Stock', textPart('See this.'), attached('b.pdf', WITH_TABLE)))
    ).json();
    expect(loaded.map(({ metadata }) => metadata)).toEqual([
      { source: 'a.eml', headings: 'Stock' },
      { source: 'a.eml/b.pdf', page: 0 },
    ]);
    const failed = await put('a.pdf', Buffer.alloc(0));
    expect([failed.status, await failed.json()]).toEqual([422, { detail: 'a.pdf: the file is empty' }]);
  });
});
