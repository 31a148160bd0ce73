import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rulesFor } from '../../src/jobs/inputs/encodings.ts';
import { contentsOf, docstitch, folderWith } from '../support/command.mjs';
import { serve } from '../support/server.mjs';

const GBK = Buffer.from('d0d5c3fb', 'hex');
const mixed = () => folderWith({ 'in/new.txt': '姓名', 'in/old/a.txt': GBK, 'in/old/b.txt': GBK });

test("the error's advice reads that file, and leaves the others as they were", async () => {
  const folder = mixed();
  const { stderr } = await docstitch(folder, 'convert in -o out');
  const advised = Array.from(stderr.matchAll(/(--encoding) "([^"]+)"/g), (match) => match.slice(1)).flat();
  const run = await docstitch(folder, ['convert', 'in', '-o', 'out', ...advised]);
  expect(run.stderr).toMatch(/^2 files converted, 1 unchanged, 0 failed/);
  expect(Object.values(contentsOf(join(folder, 'out')))).toEqual(['姓名\n', '姓名\n', '姓名\n']);
});

test('a pattern goes before a plain name, and one that matches nothing is named', async () => {
  const folder = mixed();
  const { stderr } = await docstitch(
    folder,
    'convert in -o out --encoding new.*=utf-8 --encoding gbk --encoding odl=big5',
  );
  expect(Object.values(contentsOf(join(folder, 'out')))).toEqual(['姓名\n', '姓名\n', '姓名\n']);
  expect(stderr.match(/warning: .*/g)).toEqual([expect.stringContaining('odl: this pattern')]);
});

test('UTF-8 that is read as something else gets a warning', async () => {
  const { stderr } = await docstitch(mixed(), 'convert in -o out --encoding gbk');
  expect(stderr.match(/warning: .*/g)).toEqual([expect.stringMatching(/new\.txt: .*valid UTF-8.*PATTERN=gbk/)]);
});

test.each([
  ['*.csv', 'old/A.CSV', true],
  ['old', 'old/deep/a.csv', true],
  ['./old\\*.csv', 'old/a.csv', true],
  ['20*-*.txt', '2024-01.txt', true],
  ['a.csv', 'new/a.csv', false],
  ['a*.csv', 'april/x.csv', false],
  ['ab*ba', 'aba', false],
  ['old', 'older/a.csv', false],
])('the pattern %s and %s: %s', (pattern, path, matches) => {
  expect(rulesFor([{ pattern, encoding: 'gbk' }], path)).toHaveLength(matches ? 1 : 0);
});

test('the server takes patterns too', async () => {
  const server = await serve('--jobs 1');
  const id = await server.submit('convert', { 'new.txt': '姓名', 'old.txt': GBK }, { encoding: ['old.*=gbk'] });
  const { outputs } = await server.finished(id);
  const texts = await Promise.all(
    outputs.map(async (path) => (await server.get(`/v1/jobs/${id}/outputs/${path}`)).text()),
  );
  expect(texts).toEqual(['姓名\n', '姓名\n']);
});
