import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { convert } from '../../src/index.js';
import { textOfBlock } from '../../src/model/text.js';
import { blankImage, resize, rotate, turnImage } from '../../src/read/image/raster.js';
import { fixedEngine, fixture, grayFixture, pngOf } from '../support/pictures.mjs';

const ENGLISH = [
  'Harbour Notice',
  'The north ferry will leave from the stone pier during the winter months, while the wooden landing is under repair. Tickets bought before the first of November remain valid on every crossing.',
];
const CHINESE = [
  '图书馆开放通知',
  '从下个月开始，图书馆每天上午八点开门，晚上九点关门。读者可以在一层服务台办理新的借书证，也可以通过网站预约座位。',
];
const installed = (path) => fileURLToPath(new URL(`../../node_modules/${path}`, import.meta.url));
const ENGINES = { 'pp-ocr+tesseract': {}, tesseract: { ocrEngine: 'tesseract' }, 'pp-ocr': { ocrEngine: 'pp-ocr' } };

const textsOf = (document) => document.blocks.map(textOfBlock).filter(Boolean);
const codesOf = (document) => document.warnings.map(({ code }) => code);
const english = grayFixture('english.png');
const mapped = (image, change) => ({ ...image, data: image.data.map((level, i) => change(level, i % image.width)) });

describe.each(Object.entries(ENGINES))('%s', (engine, options) => {
  test.each([
    ['english.png', ENGLISH],
    ['chinese.png', CHINESE],
  ])('reads %s as a heading and a paragraph', async (name, texts) => {
    const document = await convert(fixture(name), options);
    expect(textsOf(document)).toEqual(texts);
    expect(document.blocks.map(({ type }) => type)).toEqual(['heading', 'paragraph']);
    expect(document.pages[0].engine).toBe(engine);
    expect(document.warnings).toEqual([]);
  });

  test('reads the cells, check boxes and blanks of a skewed, ruled form', async () => {
    const document = await convert(fixture('skewed-form.jpg'), options);
    const [table, ...rest] = document.blocks;
    expect(table.rows.map((row) => row.cells.map((cell) => cell.text))).toEqual([
      ['产品名称', '电动工具', '数量', '1,250'],
      ['生产日期', '2024-03-05', '单位', '台'],
      ['Supplier', 'North Works', 'Grade', 'B'],
    ]);
    expect(rest.map(textOfBlock).join('').replace(/\s/g, '')).toBe('检查结果：☑合格☐不合格联系电话：');
  });
});

describe('before recognition', () => {
  test('each page of a fax is read in its own language', async () => {
    expect(textsOf(await convert(fixture('two-pages-g4.tif')))).toEqual([...ENGLISH, ...CHINESE]);
  });

  test.each([
    ['english.png', 1, ENGLISH],
    ['english.png', 2, ENGLISH],
    ['chinese.png', 2, CHINESE],
    ['chinese.png', 3, CHINESE],
  ])('%s, turned %i quarters, is turned back', async (name, turn, texts) => {
    const document = await convert(pngOf(turnImage(grayFixture(name), turn)));
    expect(textsOf(document)).toEqual(texts);
    const [page] = document.pages;
    expect(page.turn).toBe(4 - turn);
    expect(page.width).toBeGreaterThan(page.height);
  });

  test.each([
    ['skewed by 7°', rotate(english, (7 * Math.PI) / 180)],
    ['in a deepening shadow', mapped(english, (level, x) => (20 + level * 0.85) * (1 - (0.7 * x) / english.width))],
    ['faded', mapped(english, (level) => 150 + level * 0.35)],
    ['white on black', mapped(english, (level) => 255 - level)],
    ['at 100 dpi', resize(english, english.width / 2, english.height / 2)],
    ['at 800 dpi', resize(english, english.width * 4, english.height * 4)],
  ])('a page %s reads the same', async (_, image) => {
    expect(textsOf(await convert(pngOf(image)))).toEqual(ENGLISH);
  });

  test('text on dark and tinted panels is read, and a photograph gives no words', async () => {
    const { words, images } = (await convert(fixture('panels.jpg'))).pages[0].content;
    expect(words.text.join(' ')).toBe('Opening hours The garden closes at sunset.');
    expect(images).toHaveLength(1);
    expect(Math.abs(images[0].x1 - images[0].x0 - 142)).toBeLessThan(5);
  });

  test('a blank page gets a warning', async () => {
    expect(codesOf(await convert(pngOf(blankImage(300, 200))))).toEqual(['no-text']);
  });
});

test('words have one size for the body, a baseline a line, weight and confidence', async () => {
  const { words, fonts } = (await convert(fixture('english.png'))).pages[0].content;
  const [heading, ...body] = new Set(words.size);
  expect(body).toHaveLength(1);
  expect(Math.abs(body[0] - 10.5)).toBeLessThan(0.6);
  expect(Math.abs(heading - 16)).toBeLessThan(1);
  expect(new Set(words.y1).size).toBe(5);
  expect(words.text.filter((_, i) => fonts[words.font[i]].bold)).toEqual(['Harbour', 'Notice']);
  expect(words.confidence.every((confidence) => confidence > 0.5 && confidence <= 1)).toBe(true);
});

describe('languages and engines', () => {
  const folder = mkdtempSync(join(tmpdir(), 'docstitch-ocr-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const failureOf = (options) => convert(fixture('english.png'), options).catch((error) => error);

  test('a language can come from a folder', async () => {
    const model = readFileSync(installed('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz'));
    writeFileSync(join(folder, 'own.traineddata'), gunzipSync(model));
    expect(textsOf(await convert(fixture('english.png'), { languages: ['own'], ocrData: folder }))).toEqual(ENGLISH);
  });

  test('a spelling that is no language is refused, with no advice to install it', async () => {
    const { code, message } = await failureOf({ languages: ['xx'] });
    expect([code, message.includes('npm')]).toEqual(['usage', false]);
  });

  test('the wrong language gets a warning', async () => {
    expect(codesOf(await convert(fixture('chinese.png'), { ocrEngine: 'tesseract', languages: ['eng'] }))).toContain(
      'low-confidence',
    );
  });

  test.each([
    [{ languages: ['deu'] }, 'npm install @tesseract.js-data/deu'],
    [{ languages: ['en', 'de-AT'] }, 'npm install @tesseract.js-data/deu'],
    [{ languages: ['broken'], ocrData: folder }, 'is not a language file'],
    [{ ocrEngine: 'pp-ocr', ocrData: folder }, 'recognition model'],
    [{ ocrEngine: { name: 'mine', recognize: async () => [] } }, 'the OCR engine mine failed'],
  ])('what is missing is named (%#)', async (options, advice) => {
    writeFileSync(join(folder, 'broken.traineddata'), 'not a model');
    expect(await failureOf(options)).toMatchObject({
      code: 'ocr-unavailable',
      message: expect.stringContaining(advice),
    });
  });

  test('an engine of your own gets each line once, and its phrases become words', async () => {
    const engine = fixedEngine('some words', 0.95);
    const [page] = (await convert(fixture('english.png'), { ocrEngine: engine })).pages;
    expect(engine.seen).toHaveLength(5);
    expect(page.engine).toBe('fixed');
    expect(page.content.words.text).toEqual(new Array(5).fill(['some', 'words']).flat());
    expect(page.content.words.confidence[0]).toBeCloseTo(0.95);
  });
});
