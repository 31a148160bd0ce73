import { expect, test } from 'vitest';
import { OUTPUT_FORMATS } from '../../src/write/options.ts';
import { contentsOf, docstitch, folderWith } from '../support/command.mjs';

const CONTROL = /[^\P{Cc}\t\n\r]/u;
// A file with a larger share of them is not taken for text.
const csv = `Guest\x9b1m:,One\x1b[31m red\x9b2J\nRoom:,4\x07\nNote:,${'a quiet room '.repeat(30)}\n`;

test.each([
  ...OUTPUT_FORMATS.filter((format) => format !== 'mineru').map((format) => `convert a.csv --to ${format}`),
  'extract a.csv --explain',
  'discover a.csv --min-count 1',
  'inspect a.csv',
])("%s prints none of a document's control characters", async (line) => {
  const { stdout, stderr } = await docstitch(folderWith({ 'a.csv': csv }), line);
  expect(stdout).toMatch(/guest/i);
  expect(stdout + stderr).not.toMatch(CONTROL);
});

test('nor does a table of records hold them', async () => {
  const folder = folderWith({ 'a.csv': csv });
  await docstitch(folder, 'extract a.csv -o all.csv');
  expect(contentsOf(folder)['all.csv']).toContain('red');
  expect(contentsOf(folder)['all.csv']).not.toMatch(CONTROL);
});

test('a log with colour codes is text', async () => {
  const { stdout } = await docstitch(folderWith({ 'a.txt': '\x1b[32mPASS\x1b[0m one\n' }), 'convert a.txt');
  expect(stdout).toContain('PASS');
  expect(stdout).not.toMatch(CONTROL);
});
