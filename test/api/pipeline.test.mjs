import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { planFor } from '../../src/api/modules.ts';
import { convert, defineModule, loadConfig } from '../../src/index.ts';
import { convertPages, outlineOf, prose, stack, textsOf, wrap } from '../support/layout.mjs';

const pages = [
  { texts: [{ text: 'Quays', x: 72, y: 160, size: 18, bold: true }, ...stack(wrap(prose(5)), { y: 190 })] },
];
const namesFor = async (config) => (await planFor({ config }, () => {})).map((step) => step.module.name);

describe('a config', () => {
  test("with Parsr's plain list gives plain paragraphs", async () => {
    const cleaner = [
      'out-of-page-removal',
      'whitespace-removal',
      'redundancy-detection',
      'table-detection',
      ['header-footer-detection', { maxMarginPercentage: 15 }],
      ['reading-order-detection', { minColumnWidthInPagePercent: 15 }],
      'link-detection',
      ['words-to-line-new', { modifyAvgWordsSpace: 0, modifyCommonWordsSpace: 0 }],
      'lines-to-paragraph',
      'page-number-detection',
      'hierarchy-detection',
    ];
    const document = await convertPages(pages, { config: { cleaner } });
    expect(outlineOf(document)).toEqual([
      ['paragraph', 'Quays'],
      ['paragraph', prose(5)],
    ]);
    expect(document.warnings).toEqual([]);
  });

  test('is ordered by needs, page modules first, and otherwise as written', async () => {
    const cleaner = [
      'lines-to-paragraph',
      'header-footer-detection',
      'reading-order-detection',
      'link-detection',
      'words-to-line',
    ];
    expect(await namesFor({ cleaner })).toEqual([
      'link-detection',
      'words-to-line',
      'header-footer-detection',
      'reading-order-detection',
      'lines-to-paragraph',
    ]);
  });

  test.each([
    [{ cleaner: ['words-to-lines-new'] }, /"words-to-lines-new".*"words-to-line-new"/],
    [{ cleaner: ['reading-order-detection'] }, /reading-order-detection needs lines.*line-detection/],
    [{ options: { 'words-to-line-new': { modifyAvgWordsSpace: 101 } } }, /modifyAvgWordsSpace of line-detection.*100/],
    [{ cleaner: 'link-detection' }, /cleaner must be a list/],
    [{ version: 2 }, /version is newer/],
  ])('%j is refused, naming the cause', async (config, message) => {
    await expect(convertPages(pages, { config })).rejects.toMatchObject({
      code: 'invalid-config',
      message: expect.stringMatching(message),
    });
  });

  test('may be JSON with comment lines, old line ends and a number in quotes', async () => {
    const file = join(mkdtempSync(join(tmpdir(), 'docstitch-')), 'config.json');
    writeFileSync(
      file,
      '// Tight margins\r{"options":\r{"header-footer-detection": {"maxMarginPercentage": "7.5"}}}\r',
    );
    const steps = await planFor({ config: await loadConfig(file) }, () => {});
    const { options } = steps.find((step) => step.module.name === 'header-footer-detection');
    expect(options.maxMarginPercentage).toBe(7.5);
  });

  test('with an unknown option runs, and suggests the spelling', async () => {
    const { warnings } = await convertPages(pages, { config: { options: { 'lines-to-paragraph': { tolerence: 1 } } } });
    expect(warnings).toMatchObject([
      { code: 'unknown-option', message: expect.stringMatching(/"tolerence".*"tolerance"/) },
    ]);
  });
});

describe('a plugin', () => {
  const shout = defineModule({
    name: 'shout',
    scope: 'document',
    needs: ['headings'],
    gives: [],
    options: z.object({ mark: z.string().default('!') }),
    run(document, { mark }) {
      for (const block of document.blocks) if (block.type === 'heading') block.runs.push({ text: mark });
    },
  });

  test('runs after what it needs, with its options', async () => {
    const document = await convertPages(pages, { plugins: [shout], config: { options: { shout: { mark: '?' } } } });
    expect(textsOf(document)[0]).toBe('Quays?');
  });

  test('is loaded from beside its YAML config', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'docstitch 插件-'));
    writeFileSync(
      join(folder, 'first.mjs'),
      "export default { name: 'first', scope: 'document', run(document) { document.blocks.length = 1; } };",
    );
    writeFileSync(join(folder, 'config.yaml'), '\ufeffversion: 1\r\nplugins:\r\n  - ./first.mjs\r\n');
    expect(textsOf(await convertPages(pages, { config: await loadConfig(join(folder, 'config.yaml')) }))).toEqual([
      'Quays',
    ]);
  });

  test('that throws is named, with the file and the page', async () => {
    const broken = { ...shout, scope: 'page', needs: [], run: () => JSON.parse('{') };
    await expect(convertPages(pages, { plugins: [broken], name: 'a.pdf' })).rejects.toMatchObject({
      code: 'module-failed',
      message: expect.stringMatching(/^a\.pdf: shout failed on page 1/),
    });
  });
});

describe('convert', () => {
  const three = [0, 1, 2].map((seed) => ({ texts: stack(wrap(prose(2, seed)), { y: 300 }) }));

  test('reports progress, and stops when aborted', async () => {
    const controller = new AbortController();
    const seen = [];
    const onProgress = (progress) => {
      seen.push(progress);
      if (progress.done === 2) controller.abort();
    };
    await expect(convertPages(three, { signal: controller.signal, onProgress })).rejects.toMatchObject({
      code: 'aborted',
    });
    expect(seen).toEqual([
      { done: 1, total: 3 },
      { done: 2, total: 3 },
    ]);
  });

  test('reads only the pages asked for, and says which are missing', async () => {
    const document = await convertPages(three, { pages: '1， 3 – 7' });
    expect(textsOf(document)).toEqual([prose(2, 0), prose(2, 2)]);
    expect(document.warnings.map((warning) => warning.code)).toEqual(['pages-out-of-range']);
    await expect(convertPages(three, { pages: '0-x' })).rejects.toMatchObject({ code: 'usage' });
  });

  test('names a missing file', async () => {
    await expect(convert('no/such.pdf')).rejects.toMatchObject({
      code: 'unreadable-file',
      message: 'no/such.pdf: there is no such file',
    });
  });
});
