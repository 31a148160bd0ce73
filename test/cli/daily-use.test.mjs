import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { condensed } from '../../src/jobs/batch/page-summary.js';
import { makeWarning } from '../../src/model/warnings.js';
import { contentsOf, docstitch, folderWith, pdfOf, seenIn, start, TROUBLE } from '../support/command.mjs';
import { buildPdf } from '../support/pdf.mjs';

function piped(folder, line, bytes, options) {
  const run = start(folder, line, options);
  run.child.stdin.end(bytes);
  return run.ended;
}

describe('several formats', () => {
  test('come from one reading, and a run in between leaves nothing stale', async () => {
    const folder = folderWith({ ...TROUBLE, 'a.pdf': pdfOf('Alpha.') });
    const line = 'convert a.pdf -o out --to md,JSON,chunks --config trouble.json';
    await docstitch(folder, line);
    const first = contentsOf(`${folder}/out`);
    expect(Object.keys(first)).toEqual(['a.pdf.chunks.jsonl', 'a.pdf.json', 'a.pdf.md']);
    expect(seenIn(folder)).toHaveLength(1);
    await docstitch(folder, 'convert a.pdf -o out --page-markers');
    await docstitch(folder, line);
    expect(contentsOf(`${folder}/out`)).toEqual(first);
  });

  test('need a folder', async () => {
    const run = await docstitch(folderWith({ 'a.pdf': pdfOf('Alpha.') }), 'convert a.pdf --to md,json');
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('--to md,json needs a folder') });
  });
});

test('- is standard input, of which no copy stays', async () => {
  const folder = folderWith();
  const options = { env: { ...process.env, TMPDIR: folder } };
  expect(await piped(folder, 'convert -', pdfOf('Alpha.'), options)).toMatchObject({ code: 0, stdout: 'Alpha.\n' });
  expect((await piped(folder, 'convert - --stdin-name a.csv', 'k,v\n1,2\n', options)).stdout).toContain('| 1 | 2 |');
  expect((await piped(folder, 'convert -', '', options)).stderr).toContain('stdin: the file is empty');
  expect(readdirSync(folder)).toEqual([]);
});

test('wildcards are expanded, and brackets are part of a name', async () => {
  const folder = folderWith({
    'in (1)/[a].TXT': 'A',
    'in (1)/deep/b.txt': 'B',
    'in (1)/~$c.txt': 'C',
    'in (1)/d.csv': 'D',
  });
  await docstitch(folder, ['convert', 'in (1)/**/*.txt', '-o', 'out']);
  expect(contentsOf(`${folder}/out`)).toEqual({ '[a].TXT.md': 'A\n', 'b.txt.md': 'B\n' });
  expect((await docstitch(folder, ['convert', `${folder}/in (1)/?.csv`])).stdout).toBe('D\n');
  expect(await docstitch(folder, 'convert *.pdf')).toMatchObject({ code: 1, stderr: expect.stringContaining('*.pdf') });
});

test('a folder of stored JSON is chunked again, but JSON beside documents is passed over', async () => {
  const folder = folderWith({ 'in/a.pdf': pdfOf('Alpha.'), 'out/package.json': '{"version": 1}' });
  await docstitch(folder, 'convert in -o out --to json,chunks');
  await docstitch(folder, 'convert out -o again --to chunks');
  expect(contentsOf(`${folder}/again`)).toEqual({
    'a.pdf.json.chunks.jsonl': contentsOf(`${folder}/out`)['a.pdf.chunks.jsonl'],
  });
  await docstitch(folder, 'convert . -o all');
  expect(Object.keys(contentsOf(`${folder}/all`))).toEqual(['in/a.pdf.md']);
});

describe('messages', () => {
  const folder = folderWith({
    'blank.pdf': buildPdf(Array.from({ length: 6 }, () => ({ texts: [] }))),
    'empty.pdf': '',
    'long.txt': `Remarks: ${'very '.repeat(7000)}long`,
    'doubt.json': '{"plugins": ["./doubt.mjs"], "cleaner": ["doubt", "line-detection"]}',
    'doubt.mjs': `export default { name: 'doubt', scope: 'page', run(page, _, { warn }) {
      if (page.number < 3) warn('doubtful-page', 'odd', page.number); } };`,
  });

  test('a warning of many pages is one line', async () => {
    const { stderr } = await docstitch(folder, 'convert blank.pdf --ocr off');
    expect(stderr).toBe('warning: blank.pdf: no text was found on page 1 (likewise 5 more: pages 2-6) [no-text]\n');
    const two = [1, 2].map((page) => makeWarning('page-without-text', { page }));
    expect(condensed(two)).toEqual(two);
  });

  test.each(['convert', 'extract'])('the summary of %s counts the doubtful pages', async (command) => {
    const { stderr } = await docstitch(folder, `${command} blank.pdf --ocr off --config doubt.json`);
    expect(stderr).toContain('2 pages doubtful, to check against the original: blank.pdf (pages 1-2)');
  });

  test.each(['convert -o out', 'extract -o out.csv'])('%s --quiet prints only errors', async (command) => {
    const run = await docstitch(folder, `${command} blank.pdf empty.pdf --ocr off --quiet`);
    expect(run).toMatchObject({ code: 1, stderr: 'error: empty.pdf: the file is empty [empty-file]\n' });
  });

  test('a text that Excel cannot hold gets a warning, also in the workbook', async () => {
    const cut = /a text of \d+ characters in column \w+ of sheet Fields was cut/;
    expect((await docstitch(folder, 'extract long.txt -o long.xlsx')).stderr).toMatch(cut);
    expect((await docstitch(folder, 'convert long.xlsx')).stdout).toMatch(cut);
  });
});
