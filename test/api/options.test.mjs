import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, test, vi } from 'vitest';
import { convert, extract, render } from '../../src/index.js';
import { folderWith, pdfOf } from '../support/command.mjs';
import { expectToSurviveDamage } from '../support/damage.mjs';

const PDF = pdfOf('One.', 'Two.');

describe('options', () => {
  test.each([
    ['password', 'passwords'],
    ['lang', 'languages'],
    ['hiden', 'hidden'],
  ])('%s gets a warning that names %s', async (option, nearest) => {
    const { warnings } = await convert(PDF, { [option]: 'x' });
    expect(warnings).toMatchObject([{ code: 'unknown-option', params: { option, nearest } }]);
  });

  test("null, and another function's option, pass", async () => {
    expect((await convert(PDF, { pages: null, maxTokens: 100 })).warnings).toEqual([]);
  });

  test.each([{ ocr: false }, { hidden: 'yes' }, { passwords: 'secret' }, { pages: 2 }, { profile: 'profile.yaml' }])(
    '%j is refused',
    async (options) => {
      const message = expect.stringContaining(`option ${Object.keys(options)[0]} must be`);
      await expect(extract(PDF, options)).rejects.toMatchObject({ code: 'usage', message });
    },
  );

  test('render warns through the process', async () => {
    const emit = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    await render(await convert(PDF), 'chunks', { chunkOverlap: 10 });
    expect(emit.mock.calls[0][0]).toContain('did you mean "overlap"');
    emit.mockRestore();
  });

  test('a signal stops a CSV file while it is parsed', async () => {
    const controller = new AbortController();
    // The open quotation would be warned of, and the file parsed again, if the end were reached.
    const reading = convert(Buffer.from(`${'a,b\n'.repeat(200_000)}"`), { name: 'a.csv', signal: controller.signal });
    setImmediate(() => controller.abort());
    await expect(reading).rejects.toMatchObject({ code: 'aborted' });
  });
});

describe('stored JSON', () => {
  test.each([
    'examples/ferry.pdf',
    'test/fixtures/word/sample.odt',
    'test/fixtures/sheet/form.xls',
    'test/fixtures/slides/talk.odp',
  ])('of %s gives what the original does', async (path) => {
    const original = await convert(path, { ocr: 'off' });
    const json = await render(original, 'json');
    const read = await convert(Buffer.from(json), { name: 'x.json' });
    expect(read.warnings).toEqual(original.warnings);
    for (const format of ['md', 'html', 'text', 'csv', 'chunks']) {
      const expected = await render(original, format);
      expect(await render(read, format)).toBe(expected);
      expect(await render(JSON.parse(json), format)).toBe(expected);
    }
  });

  test("of version 1 is read, and a later version's is refused", async () => {
    const json = JSON.parse(readFileSync('test/fixtures/stored/v1/document.json', 'utf8'));
    expect(await render(json, 'text')).toContain(json.blocks.find(({ layer, text }) => layer === 'body' && text).text);
    await expect(render({ ...json, version: 2 })).rejects.toMatchObject({ code: 'unsupported-format' });
    await expect(render('{}')).rejects.toMatchObject({ code: 'usage' });
  });

  test("keeps a list item's paragraphs apart", async () => {
    const items = [{ marker: '•', depth: 0, sources: [], runs: ['One.', '\n\n', 'Two.'].map((text) => ({ text })) }];
    const document = { ...(await convert(PDF)), blocks: [{ type: 'list', layer: 'body', sources: [], items }] };
    expect(await render(JSON.parse(await render(document, 'json')))).toBe(await render(document));
  });

  test('that was edited into no JSON is refused, not printed back', async () => {
    const json = await render(await convert(PDF), 'json');
    await expect(convert(Buffer.from(`// note\n${json}`), { name: 'a.json' })).rejects.toMatchObject({
      code: 'damaged-file',
    });
  });

  test('survives damage', async () => {
    const json = await render(await convert('test/fixtures/word/sample.odt', { ocr: 'off' }), 'json');
    await expectToSurviveDamage(Buffer.from(json), 'x.json');
  });
});

test('a bundle that lacks the data files says what to keep external', async () => {
  const folder = folderWith({ 'a.pdf': PDF });
  const contents = "import { convert } from './dist/index.js'; convert('a.pdf').catch((e) => console.log(e.message));";
  const outfile = join(folder, 'app.mjs');
  await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile,
    logLevel: 'silent',
  });
  const { NODE_PATH, ...env } = process.env;
  expect(execFileSync(process.execPath, [outfile], { cwd: folder, env }).toString()).toContain('--external:docstitch');
});
