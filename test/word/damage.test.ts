import { readFileSync } from 'node:fs';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { expectToSurviveDamage } from '../support/damage.mjs';
import { docx, outline, p, read } from '../support/word.js';
import { sampleDocx } from '../support/word-sample.js';

const fixture = (format) => readFileSync(new URL(`../fixtures/word/sample.${format}`, import.meta.url));
const PAGE = `<html><style>.a{font-size:2em}</style><h1>T</h1><p class=a>x<ol><li>a<ul><li>b</ul></ol><math><mfrac><mi>a</mi><mn>2</mn></mfrac></math>
  <table><tr><td rowspan=2 colspan=2>c<td><table><tr><td>d</table><tr><td><select><option>e</select></table>`;

it.each([
  ['docx', sampleDocx()],
  ['doc', fixture('doc')],
  ['rtf', fixture('rtf')],
  ['odt', fixture('odt')],
  ['html', Buffer.from(PAGE)],
])('%s survives damage', (format, bytes) => expectToSurviveDamage(bytes, `a.${format}`));

it('reads a list item whose level is below zero', async () => {
  const { blocks } = await read('{\\rtf1{\\listtext 1.\\tab}\\ls1\\ilvl-1 Tea\\par}');
  expect(blocks).toMatchObject([{ type: 'list', items: [{ marker: '1.', depth: 0 }] }]);
});

it('gives the start of a docx that is cut short, with a warning', async () => {
  const whole = docx(Array.from({ length: 200 }, (_, i) => p(`line ${i}`)).join(''), {}, {}, 0);
  const { blocks, warnings } = await read(whole.subarray(0, whole.length / 2), 'a.docx');
  expect(outline(blocks).slice(0, 2)).toEqual(['line 0', 'line 1']);
  expect(warnings[0].code).toBe('damaged-content');
});

it.each([
  ['a formula nested without end', `<html><math>${'<mrow>'.repeat(4000)}`],
  ['spans that cover millions of cells', `<table><tr>${'<td rowspan=0>a'.repeat(1000)}${'<tr>'.repeat(3000)}`],
  [
    'rows that are each cut elsewhere',
    `<table>${Array.from({ length: 5000 }, (_, i) => `<tr><td colspan=${i + 1}>a<td>b`).join('')}`,
  ],
  ['groups that never close', `{\\rtf1 ${'{'.repeat(100_000)}`],
])('refuses %s', { timeout: 30_000 }, async (_, file) => {
  await expect(read(file)).rejects.toMatchObject({ code: 'limit-exceeded' });
});

describe('nested tables', () => {
  const nested = (open, core, close, depth) => open.repeat(depth) + core + close.repeat(depth);
  const MAKERS = {
    docx: (depth) => docx(nested('<w:tbl><w:tr><w:tc>', p('core'), '</w:tc></w:tr></w:tbl>', depth), {}, {}, 0),
    rtf: (depth) => `{\\rtf1\\intbl\\itap${depth} core\\nestcell}`,
    html: (depth) => nested('<table><tr><td>', 'core', '</td></tr></table>', depth),
    odt: (depth) =>
      zipSync({
        mimetype: strToU8('application/vnd.oasis.opendocument.text'),
        'content.xml': strToU8(
          nested(
            '<table:table><table:table-row><table:table-cell>',
            '<text:p>core</text:p>',
            '</table:table-cell></table:table-row></table:table>',
            depth,
          ),
        ),
      }),
  };

  it.each(Object.keys(MAKERS))('in %s are read 30 deep, and refused 5,000 deep', async (format) => {
    expect(outline((await read(MAKERS[format](30))).blocks)).toEqual(['row: core']);
    await expect(read(MAKERS[format](5000))).rejects.toMatchObject({ code: 'limit-exceeded' });
  });
});

it('warns of XML that is cut short in a sound zip', async () => {
  const parts = unzipSync(docx(p('kept') + p('lost')));
  parts['word/document.xml'] = parts['word/document.xml'].subarray(0, -60);
  const { blocks, warnings } = await read(zipSync(parts));
  expect(outline(blocks)).toEqual(['kept']);
  expect(warnings).toMatchObject([{ code: 'damaged-content' }]);
});
