import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { CLI, contentsOf, docstitch, folderWith, formOf, pdfOf } from '../support/command.mjs';

const receipt = (guest) => formOf('Hotel Receipt', `Guest: ${guest}`, 'Room: 4');
const pile = (more) => folderWith({ 'pile/a.pdf': receipt('Guest One'), 'pile/b.pdf': receipt('Guest Two'), ...more });
const tables = (count) => '<table><tr><td>a<td>b<tr><td>1<td>2</table><p>Between.</p>'.repeat(count);
const modeOf = (...path) => statSync(join(...path)).mode & 0o777;
const read = (...path) => readFileSync(join(...path), 'utf8');

describe('an output that is also an input is refused', () => {
  test.each([
    'inspect pile/a.pdf -o pile/a.pdf',
    'inspect pile/a.pdf -o link.html',
    'extract pile/a.pdf pile/c.csv -o pile/c.csv',
    'extract pile -o ./pile/../pile/c.csv',
    'discover pile -o pile/c.csv',
    'convert pile/a.pdf pile/a.pdf.txt --to text -o pile',
  ])('%s', async (line) => {
    const folder = pile({ 'pile/c.csv': 'Guest,Guest Three\n', 'pile/a.pdf.txt': 'My notes.\n' });
    symlinkSync('pile/a.pdf', join(folder, 'link.html'));
    const before = contentsOf(folder);
    const run = await docstitch(folder, line);
    expect(run.stderr).toContain('is also an input');
    expect(run.code).not.toBe(0);
    expect(contentsOf(folder)).toMatchObject(before);
  });
});

describe('a file that docstitch did not write, or that was edited since, is moved aside', () => {
  test.each([
    ['convert pile -o out', 'out/a.pdf', '.md'],
    ['extract pile -o all.xlsx', 'all', '.xlsx'],
    ['extract pile -o my.db', 'my', '.db'],
    ['extract pile --split-to parts', 'parts/unknown/a.pdf.1', '.txt'],
    ['inspect pile/a.pdf -o a.html', 'a', '.html'],
    ['discover pile --profile base.yaml -o b.yaml', 'b', '.yaml'],
  ])('%s', async (line, stem, extension) => {
    const folder = pile({ [stem + extension]: 'mine', 'base.yaml': 'version: 1\n' });
    const path = join(folder, stem + extension);
    chmodSync(path, 0o640);
    expect(await docstitch(folder, line)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('[file-moved-aside]'),
    });
    expect(read(folder, `${stem}.backup${extension}`)).toBe('mine');

    writeFileSync(join(folder, 'pile/a.pdf'), receipt('Guest Ten'));
    expect((await docstitch(folder, line)).stderr).not.toContain('file-moved-aside');
    expect(modeOf(path)).toBe(0o640);

    // An edit that keeps the file's size.
    const edited = readFileSync(path);
    edited[edited.length - 2] ^= 1;
    writeFileSync(path, edited);
    expect((await docstitch(folder, line)).stderr).toContain('it was edited since');
    expect(readFileSync(join(folder, `${stem}.backup-2${extension}`)).equals(edited)).toBe(true);
  });

  test("with a database's log", async () => {
    const folder = pile();
    await docstitch(folder, 'extract pile -o my.db');
    writeFileSync(join(folder, 'my.db-wal'), 'changes');
    await docstitch(folder, 'extract pile -o my.db');
    expect(readdirSync(folder)).toEqual(expect.arrayContaining(['my.backup.db', 'my.backup.db-wal', 'my.db']));
    expect(readdirSync(folder)).not.toContain('my.db-wal');
  });

  test('but not if the result is the same, though the journal is lost', async () => {
    const folder = pile();
    await docstitch(folder, 'convert pile -o out');
    rmSync(join(folder, 'out/.docstitch-resume'));
    await docstitch(folder, 'convert pile -o out');
    expect(Object.keys(contentsOf(join(folder, 'out')))).toEqual(['a.pdf.md', 'b.pdf.md']);
  });

  test("a profile that discover added to is still the user's", async () => {
    const folder = pile({ 'base.yaml': 'version: 1\n' });
    await docstitch(folder, 'discover pile -o b.yaml');
    appendFileSync(join(folder, 'b.yaml'), '# checked\n');
    expect((await docstitch(folder, 'discover pile -o b.yaml')).stderr).not.toContain('file-moved-aside');
    await docstitch(folder, 'discover pile --profile base.yaml -o b.yaml');
    expect(read(folder, 'b.backup.yaml')).toContain('# checked');
  });
});

test('a link is written through, and a pipe is written to', async () => {
  const folder = pile({ 'real/all.jsonl': '' });
  symlinkSync('real/all.jsonl', join(folder, 'all.jsonl'));
  await docstitch(folder, 'extract pile -o all.jsonl');
  expect(lstatSync(join(folder, 'all.jsonl')).isSymbolicLink()).toBe(true);
  expect(read(folder, 'real/all.jsonl')).toContain('Guest One');
  const script = 'mkfifo pipe; "$0" "$1" inspect pile/a.pdf -o pipe & cat pipe; wait';
  expect(spawnSync('sh', ['-c', script, process.execPath, CLI], { cwd: folder, encoding: 'utf8' }).stdout).toContain(
    'Guest One',
  );
  expect(lstatSync(join(folder, 'pipe')).isFIFO()).toBe(true);
});

test.each(['missing', 'empty', 'bad'])('a run that reads nothing leaves the earlier result (%s)', async (input) => {
  const folder = pile({ 'bad/x.pdf': '', 'empty/x.md': '' });
  await docstitch(folder, 'extract pile -o all.csv');
  const before = contentsOf(folder);
  expect((await docstitch(folder, `extract ${input} -o all.csv`)).stderr).toContain('left as it was');
  expect(contentsOf(folder)).toEqual(before);
});

test('a rerun removes its stale outputs, but for an edited one and those of a deleted input', async () => {
  const folder = folderWith({ 'in/a.html': tables(3), 'in/b.html': tables(1) });
  await docstitch(folder, 'convert in -o out --to csv');
  const [first, , third, other] = Object.keys(contentsOf(join(folder, 'out')));
  appendFileSync(join(folder, 'out', third), '3,4\r\n');
  writeFileSync(join(folder, 'in/a.html'), tables(1));
  rmSync(join(folder, 'in/b.html'));
  await docstitch(folder, 'convert in -o out --to csv');
  expect(Object.keys(contentsOf(join(folder, 'out')))).toEqual([first, third, other]);
});

test('a report that changes its type leaves no text in the old folder', async () => {
  const folder = pile({ 'p.yaml': 'version: 1\nreports:\n  receipt: { titles: [Hotel Receipt] }\n' });
  await docstitch(folder, 'extract pile --split-to parts');
  await docstitch(folder, 'extract pile --split-to parts --profile p.yaml');
  expect(readdirSync(join(folder, 'parts')).sort()).toEqual(['.docstitch-resume', 'receipt']);
});

test("extract's own tables are no reports, though renamed, corrected, or named by a shell's *", async () => {
  const folder = pile();
  const inPile = (name) => join(folder, 'pile', name);
  await docstitch(folder, 'extract pile -o pile/all.xlsx');
  await docstitch(folder, 'extract pile -o pile/all.csv');
  await docstitch(folder, 'extract pile -o pile/files.csv --per file');
  copyFileSync(inPile('all.xlsx'), inPile('March.xlsx'));
  const parts = unzipSync(readFileSync(inPile('all.xlsx')));
  const sheet = 'xl/worksheets/sheet1.xml';
  writeFileSync(
    inPile('all.xlsx'),
    zipSync({ ...parts, [sheet]: strToU8(strFromU8(parts[sheet]).replace('One', 'Uno')) }),
  );
  const named = await docstitch(join(folder, 'pile'), [
    'extract',
    '-o',
    'all.xlsx',
    ...readdirSync(inPile('')).filter((name) => name[0] !== '.'),
  ]);
  expect(named).toMatchObject({ code: 0, stderr: expect.stringContaining('kept as all.backup.xlsx') });
  const { stdout } = await docstitch(folder, 'extract pile');
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).file),
  ).toEqual(['a.pdf', 'b.pdf']);
});

test("the journal is its owner's alone, and forgets a deleted input", async () => {
  const folder = pile({
    'pile/c.zip': zipSync({ 'c.pdf': receipt('Guest Three'), 'd.pdf': receipt('Guest Four') }),
    '.docstitch-resume-all.csv': '',
  });
  const journal = join(folder, '.docstitch-resume-all.csv');
  await docstitch(folder, 'extract pile -o all.csv');
  expect(modeOf(journal)).toBe(0o600);
  rmSync(join(folder, 'pile/b.pdf'));
  writeFileSync(join(folder, 'pile/c.zip'), zipSync({ 'c.pdf': receipt('Guest Three') }));
  await docstitch(folder, 'extract pile -o all.csv');
  expect([...new Set(read(journal).match(/Guest \w+/g))]).toEqual(['Guest One', 'Guest Three']);
});

test("another machine's staging folder stays until it is long untouched", async () => {
  const folder = folderWith({ 'a.pdf': pdfOf('Alpha.') });
  const [live, abandoned] = ['.docstitch-tmp-elsewhere.4194000', '.docstitch-tmp-elsewhere.4194001'];
  for (const name of [live, abandoned]) mkdirSync(join(folder, 'out', name), { recursive: true });
  utimesSync(join(folder, 'out', abandoned), new Date(2020, 0), new Date(2020, 0));
  await docstitch(folder, 'convert a.pdf -o out');
  expect(readdirSync(join(folder, 'out')).sort()).toEqual(['.docstitch-resume', live, 'a.pdf.md']);
});

test('the results of convert that stay in a pile are not read beside their sources', async () => {
  const folder = pile({ 'pile/b.pdf.html': '<p>Guest: My Own</p>' });
  await docstitch(folder, 'convert pile/a.pdf -o pile --to md,text');
  await docstitch(folder, 'convert pile/b.pdf -o pile/out --to html');
  const filesIn = async (input) =>
    (await docstitch(folder, `extract ${input}`)).stdout.match(/(?<=^\{.*?"file":")[^"]+/gm);
  expect(new Set(await filesIn('pile'))).toEqual(new Set(['a.pdf', 'b.pdf', 'b.pdf.html']));
  expect(new Set(await filesIn('pile/out'))).toEqual(new Set(['b.pdf.html']));
  const again = await docstitch(folder, 'convert pile/a.pdf pile/a.pdf.md pile/a.pdf.txt -o pile --to md,text');
  expect(again.stderr).toContain('1 unchanged, 0 failed, 2 skipped');
});

test('the result of another input of the same name is kept, but not that of one that moved', async () => {
  const folder = folderWith({ 'april/a.txt': 'April', 'may/a.txt': 'May', 'moved/a.txt': 'May' });
  await docstitch(folder, 'convert april -o out');
  expect((await docstitch(folder, 'convert may -o out')).stderr).toContain(join('april', 'a.txt'));
  await docstitch(folder, 'convert moved -o out --page-markers --force');
  expect(contentsOf(join(folder, 'out'))).toEqual({ 'a.txt.backup.md': 'April\n', 'a.txt.md': 'May\n' });
});
