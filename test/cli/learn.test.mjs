// Learning on the command line and in the server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as XLSX from '@e965/xlsx';
import { expect, test } from 'vitest';
import { docstitch, folderWith } from '../support/command.mjs';
import { serve } from '../support/server.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const nameOf = (i) => `${String(i).padStart(3, '0')}.txt`;
const note = (i) => `Delivery note\n\nNumber: DN-${7000 + i * 13}\nOrder: PO-${300 + i}\nWeight: ${i + 2}.5 kg\n`;
const notes = (count, folder = '') =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [folder + nameOf(i), note(i)]));
const TYPED = 'File name,number,kg\n000,DN-7000,2.5\n001,DN-7013,3.5\n002,DN-7026,4.5\n';
const linesOf = (text) => text.trim().split('\n').map(JSON.parse);

test('extract fills in the table, and a saved profile gives the same records, also past the sample', async () => {
  const folder = folderWith({ ...notes(210, 'in/'), 'in/typed.csv': TYPED });
  const direct = await docstitch(folder, 'extract in --examples in/typed.csv --jobs 1');
  expect(linesOf(direct.stdout).map(({ file, fields }) => [file, fields[0].value, fields[1].parsed])).toEqual(
    Array.from({ length: 210 }, (_, i) => [nameOf(i), `DN-${7000 + i * 13}`, i + 2.5]),
  );
  expect(direct.stderr).toMatch(/9\d% +3 of 3 +number {2}kg/);
  expect((await docstitch(folder, 'learn in --examples in/typed.csv -o p.yaml --jobs 1')).code).toBe(0);
  const saved = await docstitch(folder, 'extract in --profile p.yaml --jobs 1');
  expect(saved.stdout.startsWith(direct.stdout)).toBe(true);
});

test("the workbook has the user's columns, serves as examples again, and a second run reads nothing anew", async () => {
  const folder = folderWith({ ...notes(5, 'in/'), 'typed.csv': TYPED });
  await docstitch(folder, 'extract in --examples typed.csv -o all.xlsx');
  const { SheetNames, Sheets } = XLSX.read(readFileSync(join(folder, 'all.xlsx')));
  expect(XLSX.utils.sheet_to_json(Sheets[SheetNames[0]])[4]).toEqual({
    'File name': '004.txt',
    number: 'DN-7052',
    kg: 6.5,
  });
  expect((await docstitch(folder, 'extract in --examples typed.csv -o all.xlsx')).stderr).toContain('5 unchanged');
  expect((await docstitch(folder, 'extract in --examples all.xlsx -o again.jsonl')).stderr).toContain('5 of 5');
  expect(JSON.parse((await docstitch(folder, 'evaluate again.jsonl all.xlsx --json')).stdout)).toMatchObject({
    pairs: 10,
    f1: 1,
  });
});

test.each([
  ['--examples typed.csv -o typed.csv', 'typed.csv'],
  ['--examples none.csv', 'none.csv: there is no such file'],
  ['--examples others.csv', 'no example row names a file'],
  ['--examples wrong.csv', 'no example can be used'],
  ['--pivot Test -o x.csv', 'Test=Result'],
])('extract %s is refused', async (flags, message) => {
  const tables = { 'typed.csv': TYPED, 'others.csv': 'file,x\nzz,1', 'wrong.csv': 'file,x\n000,nowhere' };
  const folder = folderWith({ ...notes(3, 'in/'), ...tables });
  expect(await docstitch(folder, `extract in ${flags}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(join(folder, 'typed.csv'), 'utf8')).toBe(TYPED);
});

test("the tutorial's rows give the other reports", async () => {
  const { stdout } = await docstitch(ROOT, 'extract examples/reports --examples examples/typed.csv');
  const keys = ['job', 'date', 'customer', 'serial'];
  const valuesOf = ({ fields }) => keys.map((key) => fields.find((field) => field.key === key)?.value ?? '');
  const [found, wanted] = [stdout, readFileSync(join(ROOT, 'examples/truth.jsonl'), 'utf8')].map((text) =>
    linesOf(text).flatMap(valuesOf),
  );
  // One label is mistyped, so that three rows need not find its value.
  const isAsWanted = (value, i) => value === wanted[i] || (value === '' && wanted[i] === 'Old Mill Theatre');
  expect(found).toHaveLength(wanted.length);
  expect(found.filter((value, i) => !isAsWanted(value, i))).toEqual([]);
});

test('the server extracts from examples, and learns a profile that gives the same', async () => {
  const server = await serve();
  const direct = await (await server.post('/v1/extract', notes(5), { examples: TYPED })).text();
  expect(linesOf(direct)[4].fields[0].value).toBe('DN-7052');
  const id = await server.submit('learn', notes(5), { examples: new File([TYPED], 'typed.csv') });
  expect((await server.finished(id)).learning.columns).toMatchObject([{ key: 'number', found: 3 }, { key: 'kg' }]);
  const profile = await (await server.get(`/v1/jobs/${id}/result`)).text();
  expect(await (await server.post('/v1/extract', notes(5), { profile })).text()).toBe(direct);
  expect((await server.post('/v1/learn', notes(1))).status).toBe(400);
});
