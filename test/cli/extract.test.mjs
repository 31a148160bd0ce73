import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { contentsOf, docstitch, folderWith, formOf } from '../support/command.mjs';

const receipt = (guest, room) => formOf('Hotel Receipt', `Guest: ${guest}`, `Room: ${room}`);
const PROFILE = `version: 1
reports:
  receipt: { titles: [Hotel Receipt] }
keys:
  guest: { labels: [Guest] }
  room: { labels: [Room] }
`;
const pile = (more) =>
  folderWith({
    'pile/north/a.pdf': receipt('Guest One', 12),
    'pile/south/b.pdf': receipt('Guest Two', 31),
    'pile/south/c.pdf': receipt('Guest Three', 7),
    'profile.yaml': PROFILE,
    ...more,
  });
const recordsOf = (text) => text.trim().split('\n').map(JSON.parse);
const roomsOf = (text) =>
  recordsOf(text).map(({ file, fields }) => [file, fields.find(({ label }) => label === 'Room').value]);

test('records come in file order, and the summary accounts for every file', async () => {
  const run = await docstitch(pile({ 'pile/empty.docx': '', 'pile/x.md': '' }), 'extract pile');
  expect(roomsOf(run.stdout)).toEqual([
    ['north/a.pdf', '12'],
    ['south/b.pdf', '31'],
    ['south/c.pdf', '7'],
  ]);
  expect(run.code).toBe(1);
  for (const part of ['3 files read, 1 failed, 1 skipped', 'by format: pdf 3', 'south 2, north 1', 'lines a second']) {
    expect(run.stderr).toContain(part);
  }
  expect(run.stderr).toMatch(/3 reports with \d+ fields\n/);
});

test('a second run reads only what changed, and still writes every record', async () => {
  const folder = pile();
  await docstitch(folder, 'extract pile -o r.jsonl');
  writeFileSync(join(folder, 'pile/south/b.pdf'), receipt('Guest Two', 99));
  expect((await docstitch(folder, 'extract pile -o r.jsonl')).stderr).toContain('1 file read, 2 unchanged');
  expect(roomsOf(readFileSync(join(folder, 'r.jsonl'), 'utf8')).map(([, room]) => room)).toEqual(['12', '99', '7']);
  expect((await docstitch(folder, 'extract pile -o r.jsonl --profile profile.yaml')).stderr).toContain('3 files read');
});

test('a workbook in the pile is no input, and names the file that failed', async () => {
  const folder = pile({ 'pile/empty.docx': '' });
  await docstitch(folder, 'extract pile -o pile/all.XLSX');
  expect((await docstitch(folder, 'extract pile -o pile/all.XLSX')).stderr).toContain(
    '0 files read, 3 unchanged, 1 failed',
  );
  const parts = Object.values(unzipSync(readFileSync(join(folder, 'pile/all.XLSX'))));
  expect(parts.map((part) => strFromU8(part)).join('')).toContain('empty.docx');
});

test('--per file, --explain and --split-to', async () => {
  const folder = pile();
  const run = await docstitch(
    folder,
    'extract pile/north --profile profile.yaml --per file --explain --split-to parts',
  );
  expect(recordsOf(run.stdout)).toMatchObject([{ file: 'a.pdf', reports: 1 }]);
  expect(run.stderr).toMatch(/a\.pdf\n( {2}.*\n)* {2}.*Room/);
  expect(contentsOf(join(folder, 'parts'))).toEqual({ 'receipt/a.pdf.1.txt': expect.stringContaining('Guest One') });
});

test('a fault in the profile is a usage error that names its line', async () => {
  const folder = pile({ 'bad.yaml': 'version: 1\nkeys:\n  a: { type: colour }\n' });
  const run = await docstitch(folder, 'extract pile --profile bad.yaml');
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(/bad\.yaml: line 3/) });
});

test("discover's profile works unedited", async () => {
  const folder = pile();
  expect((await docstitch(folder, 'discover pile -o found.yaml')).code).toBe(0);
  const [record] = recordsOf((await docstitch(folder, 'extract pile --profile found.yaml')).stdout);
  expect(record.fields.find(({ label }) => label === 'Room').key).not.toBeNull();
});

test('discover keeps the edits of a profile that it would write over', async () => {
  const folder = pile();
  writeFileSync(join(folder, 'mine.yaml'), 'keys:\n  # checked with the desk\n  chamber: { labels: [Room] }\n');
  await docstitch(folder, 'discover pile -o mine.yaml');
  const profile = readFileSync(join(folder, 'mine.yaml'), 'utf8');
  expect(profile).toContain('# checked with the desk\n  chamber: { labels: [Room] }');
  expect(profile).toContain('Guest');
});

test('evaluate gives the figures and the misses', async () => {
  const line = (room) =>
    JSON.stringify({
      file: 'a',
      fields: [
        { key: 'guest', value: 'One' },
        { key: 'room', value: room },
      ],
    });
  const folder = folderWith({ 'found.jsonl': line('13'), 'truth.jsonl': line('12') });
  const { stdout } = await docstitch(folder, 'evaluate found.jsonl truth.jsonl');
  expect(stdout).toMatch(/^f1 +0\.500$/m);
  expect(stdout).toContain('room: expected "12", found "13"');
  expect(JSON.parse((await docstitch(folder, 'evaluate found.jsonl truth.jsonl --json')).stdout).completeness).toBe(1);
});
