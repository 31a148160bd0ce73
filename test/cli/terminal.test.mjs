import { expect, test } from 'vitest';
import { OUTPUT_FORMATS } from '../../src/write/options.ts';
import { contentsOf, docstitch, folderWith } from '../support/command.mjs';

const CONTROL = /[^\P{Cc}\t\n\r]/u;
// A file with a larger share of them is not taken for text. The reader drops whole sequences, and leaves the rest.
const csv = `Guest\x9b1m:,One\x1b[31m red\x9b2J\nRoom:,4\x07\x1b!\x9b!\nNote:,${'a quiet room '.repeat(30)}\n`;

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

test.each(['a.txt', 'a.csv'])('a log loses its colour codes whole (%s)', async (name) => {
  const log = '\x1b[1;32mPASS\x1b(B\x1b[0m\x1b[K one\n';
  const { stdout } = await docstitch(folderWith({ [name]: log }), `convert ${name} --to text`);
  expect(stdout.trim()).toBe('PASS one');
  expect(stdout).not.toMatch(CONTROL);
});
