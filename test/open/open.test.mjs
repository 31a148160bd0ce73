import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import officeCrypto from 'officecrypto-tool';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { render } from '../../src/api/render.js';
import { openArchive } from '../../src/jobs/inputs/archive.js';
import { warnInto } from '../../src/model/warnings.js';
import { decodeText } from '../../src/read/container/encoding.js';
import { Zip } from '../../src/read/container/zip.js';
import { identify } from '../../src/read/identify.js';
import { expectToSurviveDamage, MUTATIONS } from '../support/damage.mjs';
import { xlsx, xlsxParts, zipOf } from '../support/workbook.mjs';

const fixture = (name) => readFileSync(new URL(`../fixtures/sheet/${name}`, import.meta.url));
const SHEETS = [{ rows: [['Tea', 4]] }];
const NOISE = createHash('shake256', { outputLength: 4000 }).update('seed').digest();
const failure = (bytes, options) => convert(bytes, options).catch((error) => error);

describe('identifying', () => {
  test.each([
    ['junk\n%PDF-1.7\n1 0 obj endobj', 'scan.dat', 'pdf'],
    ['A PDF begins with %PDF-1.7 and has endobj in it.', 'notes.txt', 'txt'],
    ['{\\rtf1 Tea}', 'letter.doc', 'rtf'],
    ['\ufeff\n<!-- export --><TABLE><tr><td>1', 'list.xls', 'html'],
    ['<?xml version="1.0"?><ss:Workbook>', 'list.xls', 'spreadsheetml'],
    ['a\tb\n1\t2', 'LIST.XLS', 'tsv'],
    ['a,b\n1,2', 'list.CSV', 'csv'],
    ['Just words', undefined, 'txt'],
  ])('%j named %s is %s', async (text, name, format) => {
    expect(await identify(Buffer.from(text), name)).toBe(format);
  });

  test('a container is known by its parts', async () => {
    expect((await convert(xlsx(SHEETS), { name: 'a.docx' })).metadata.format).toBe('xlsx');
    expect((await convert(fixture('form.xls'), { name: 'a.doc' })).metadata.format).toBe('xls');
  });

  test.each([
    [Buffer.from('Not found'), 'a.pdf', 'a.pdf: the name ends in .pdf, but the content is plain text'],
    [NOISE, 'a.docx', 'in no format that docstitch knows'],
    [NOISE, 'a.txt', 'in no format that docstitch knows'],
    [Buffer.from('GIF89a\x01\0\x01\0\0\0'), 'a.png', 'image/gif'],
    [zipOf({ 'a.txt': 'Tea' }), 'a.xlsx', 'a zip archive of files'],
  ])('other content is refused, with its cause (%#)', async (bytes, name, cause) => {
    expect(await failure(bytes, { name })).toMatchObject({
      code: 'unsupported-format',
      message: expect.stringContaining(cause),
    });
  });

  test('windows-1252 has its quotes and euro sign', () => {
    expect(decodeText(Uint8Array.of(0x93, 0x80, 0x94), warnInto([]), 'windows-1252')).toBe('“€”');
  });

  test.each(['a.txt', 'a.csv', 'a.html'])('%s that is cut within a character keeps what is before it', async (name) => {
    const document = await convert(Buffer.from('茶壶').subarray(0, -1), { name });
    expect(await render(document)).toContain('茶');
    expect(document.warnings).toMatchObject([{ code: 'damaged-content' }]);
  });

  test.each(['a.txt', 'a.csv', 'a.html'])('%s with no text says so', async (name) => {
    expect((await convert(Buffer.from(' \n'), { name })).warnings).toMatchObject([{ code: 'no-text' }]);
  });
});

describe('passwords', () => {
  const locked = (options) => officeCrypto.encrypt(Buffer.from(xlsx(SHEETS)), { password: '茶壶', ...options });

  test.each([
    ['standard', () => locked({ type: 'standard' })],
    ['OpenDocument', () => fixture('locked.ods')],
  ])('with %s encryption, each is tried, and a missing one is told from a wrong one', async (_, make) => {
    const bytes = make();
    expect(await render(await convert(bytes, { passwords: ['no', '茶壶'] }))).toContain('Tea');
    expect((await failure(bytes)).code).toBe('password-required');
    expect((await failure(bytes, { passwords: ['no'] })).code).toBe('wrong-password');
  });

  test('agile encryption is opened', async () => {
    expect(await render(await convert(locked(), { passwords: ['茶壶'] }))).toContain('Tea');
  });

  test("Excel's default one is tried after those given", async () => {
    expect(await render(await convert(fixture('locked.xls'), { passwords: ['no'] }))).toContain('Tea');
  });
});

// Each try derives a key, which is slow by design, so there are fewer.
test.each([
  ['locked.ods', () => fixture('locked.ods')],
  ['locked.xls', () => fixture('locked.xls')],
  ['locked.xlsx', () => officeCrypto.encrypt(Buffer.from(xlsx(SHEETS)), { password: '茶壶', type: 'standard' })],
])('%s survives damage', (name, make) =>
  expectToSurviveDamage(make(), name, { passwords: ['茶壶'] }, Math.ceil(MUTATIONS / 4)),
);

describe('damage and limits', () => {
  const withSheet = (xml) => Buffer.from(zipOf({ ...xlsxParts(SHEETS), 'xl/worksheets/sheet1.xml': xml }));
  /** Where the directory states the inflated size of the sheet's part. */
  const sizeOffset = (zip) => zip.lastIndexOf('xl/worksheets/sheet1.xml') - 22;

  test('a zip that is cut short gives the rows before the cut, with a warning', async () => {
    const { 'xl/worksheets/sheet1.xml': sheet, ...rest } = xlsxParts([
      { rows: Array.from({ length: 2000 }, (_, i) => ['Tea', i]) },
    ]);
    const whole = zipOf({ ...rest, 'xl/worksheets/sheet1.xml': sheet });
    const { blocks, warnings } = await convert(whole.subarray(0, whole.length / 2));
    expect(blocks[0].rows[100].cells.map((cell) => cell.text)).toEqual(['Tea', '100']);
    expect(warnings[0].code).toBe('damaged-content');
  });

  test('XML that is cut short in a sound zip is warned of', async () => {
    const { blocks, warnings } = await convert(withSheet('<worksheet><row><c r="A1"><v>1</v></c><c r="B'));
    expect(blocks[0].runs).toEqual([{ text: '1' }]);
    expect(warnings).toMatchObject([{ code: 'damaged-content' }]);
  });

  test('a side part that cannot be inflated costs only itself', async () => {
    const zip = Buffer.from(xlsx(SHEETS));
    const start = zip.indexOf('xl/styles.xml') + 'xl/styles.xml'.length;
    const document = await convert(zip.fill(0xff, start, start + 9));
    expect(await render(document)).toContain('Tea');
    expect(document.warnings[0].message).toContain('xl/styles.xml');
  });

  test('a changed byte is noticed', async () => {
    const zip = Buffer.from(zipOf(xlsxParts(SHEETS), 0));
    zip.write('5', zip.indexOf('<v>4</v>') + 3);
    expect((await convert(zip)).warnings).toMatchObject([{ code: 'damaged-content' }]);
  });

  test('a part is refused if it claims to inflate past the limit, or does', async () => {
    const claiming = withSheet('<worksheet/>');
    claiming.writeUInt32LE(2 ** 31, sizeOffset(claiming));
    const lying = withSheet(Buffer.alloc(80 * 2 ** 20, ' '));
    lying.writeUInt32LE(10, sizeOffset(lying));
    for (const zip of [claiming, lying]) expect((await failure(zip)).code).toBe('limit-exceeded');
  });

  test('a part that lies about its size is measured before it is parsed', async () => {
    const lying = withSheet(`<a>${' '.repeat(80 * 2 ** 20)}`);
    lying.writeUInt32LE(10, sizeOffset(lying));
    const first = new Zip(lying, warnInto([])).stream('xl/worksheets/sheet1.xml').next();
    await expect(first).rejects.toMatchObject({ code: 'limit-exceeded' });
  });

  test('a doc that has lost the end of its directory is called damaged', async () => {
    const doc = readFileSync(new URL('../fixtures/word/sample.doc', import.meta.url));
    expect((await failure(doc.subarray(0, -700))).code).toBe('damaged-file');
  });

  test('Zip64 is read', async () => {
    const { blocks, warnings } = await convert(fixture('zip64.xlsx'));
    expect({ cells: blocks[0].rows[0].cells.length, warnings }).toEqual({ cells: 2, warnings: [] });
  });

  test('deep nesting is refused', async () => {
    expect((await failure(withSheet('<a>'.repeat(5000)))).code).toBe('limit-exceeded');
  });

  test('a compound file whose sectors form a loop ends in an error', async () => {
    const file = Buffer.from(fixture('form.xls'));
    const table = 512 * (file.readUInt32LE(76) + 1);
    for (let sector = 0; sector < 128; sector++) file.writeUInt32LE(sector, table + 4 * sector);
    expect((await failure(file)).code).toBe('damaged-file');
  });
});

describe('archives', () => {
  test('a name that is too long for Linux is shortened, and stays distinct', async () => {
    const long = '检'.repeat(100);
    const { files } = await openArchive(zipOf({ [`${long}1.pdf`]: '', [`${long}2.pdf`]: '' }), 'zip');
    expect(files.map(({ name }) => name.replace('检'.repeat(75), ''))).toEqual(['~.pdf', '~ (2).pdf']);
  });

  test('names stay inside their folder, and distinct', async () => {
    const names = [
      '../../up.txt',
      '/root.txt',
      'C:\\dir\\win.txt',
      'A.txt',
      'a.txt',
      'dir/con.txt',
      '茶/叶?.txt',
      '__MACOSX/._a.txt',
    ];
    const { files } = await openArchive(zipOf(Object.fromEntries(names.map((name) => [name, name]))), 'zip');
    expect(files.map((file) => file.name)).toEqual([
      'up.txt',
      'root.txt',
      'dir/win.txt',
      'A.txt',
      'a (2).txt',
      'dir/con_.txt',
      '茶/叶_.txt',
    ]);
    expect(Buffer.from(files[4].read()).toString()).toBe('a.txt');
  });

  test('a document is no archive', async () => {
    for (const bytes of [xlsx(SHEETS), fixture('form.ods'), NOISE])
      expect(await openArchive(bytes, 'zip')).toBeUndefined();
  });
});
