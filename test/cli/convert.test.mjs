import { closeSync, existsSync, openSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { contentsOf, docstitch, folderWith, pdfOf, start } from '../support/command.mjs';

describe('one file', () => {
  const folder = folderWith({
    '报告 1.pdf': pdfOf('First page.', 'Second page.'),
    'a.pdf': pdfOf('Alpha.'),
    'bad.json': '{"cleaner": ["no-such-module"]}',
    'empty.pdf': '',
  });

  test('goes to standard output, with nothing on standard error', async () => {
    const run = await docstitch(folder, ['convert', '报告 1.pdf', '--pages', '2']);
    expect(run).toMatchObject({ code: 0, stdout: 'Second page.\n', stderr: '' });
  });

  test('takes a format in any letter case', async () => {
    expect(JSON.parse((await docstitch(folder, 'convert a.pdf --to JSON')).stdout).version).toBe(1);
  });

  test.each([
    ['missing.pdf', 'unreadable-file'],
    ['empty.pdf', 'empty-file'],
  ])('%s is named with its cause', async (name, code) => {
    const run = await docstitch(folder, `convert ${name}`);
    expect(run.code).toBe(1);
    expect(run.stderr).toMatch(new RegExp(`^error: ${name}: .*\\[${code}\\]\\n$`));
  });

  test.each([
    ['convert', 'missing required argument'],
    ['convert a.pdf --to rtf', 'Choose from'],
    ['convert a.pdf --jobs 0', 'whole number'],
    ['convert a.pdf --timeout soon', 'seconds'],
    ['convert a.pdf --pages 5-2', 'no page range'],
    ['convert a.pdf --config bad.json', 'bad.json: unknown module'],
    ['convert a.pdf --password-file none.txt', 'none.txt'],
    ['convert a.pdf --images', '-o DIR'],
    ['convert .', '-o DIR'],
    ['extract a.pdf -o x.doc', '.jsonl'],
    ['conver a.pdf', 'Did you mean convert'],
  ])('%s is a usage error', async (line, message) => {
    expect(await docstitch(folder, line)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('a reader that closes the pipe is no fault', async () => {
    const run = start(folder, 'convert a.pdf');
    run.child.stdout.destroy();
    expect(await run.ended).toMatchObject({ code: 0, stderr: '' });
  });

  test.runIf(existsSync('/dev/full'))('a full disk is named', async () => {
    const full = openSync('/dev/full', 'w');
    const run = await docstitch(folder, 'convert a.pdf', { stdio: ['ignore', full, 'pipe'] });
    closeSync(full);
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('the disk is full [write-failed]') });
  });

  test('inspect writes a page, and modules lists the modules', async () => {
    expect((await docstitch(folder, 'inspect a.pdf -o seen/a.html')).code).toBe(0);
    expect(contentsOf(join(folder, 'seen'))['a.html']).toContain('Alpha.');
    expect((await docstitch(folder, 'modules')).stdout).toContain('line-detection (page, default)');
  });
});

describe('a folder', () => {
  test('is mirrored; a bad file fails alone, and other files are counted', async () => {
    const folder = folderWith({
      'in/b.PDF': pdfOf('Beta.'),
      'in/子目录/a.pdf': pdfOf('Alpha.'),
      'in/broken.pdf': '%PDF-1.7 and no more',
      'in/notes.md': '',
      'in/~$open.docx': 'lock',
    });
    const run = await docstitch(folder, 'convert in -o out');
    expect(contentsOf(join(folder, 'out'))).toEqual({ 'b.PDF.md': 'Beta.\n', '子目录/a.pdf.md': 'Alpha.\n' });
    expect(run.code).toBe(1);
    expect(run.stderr).toMatch(/error: in.broken\.pdf: .*\n2 files converted, 1 failed, 1 skipped \(\.md 1\)/);
  });

  test('a loop of links is walked once, and a dead link is named', async () => {
    const folder = folderWith({ 'in/sub/a.pdf': pdfOf('Alpha.') });
    symlinkSync('..', join(folder, 'in/sub/up'));
    symlinkSync('self.pdf', join(folder, 'in/self.pdf'));
    const { stderr } = await docstitch(folder, 'convert in -o out');
    expect(Object.keys(contentsOf(join(folder, 'out')))).toEqual(['sub/a.pdf.md']);
    expect(stderr).toMatch(/up: this folder was read under another name/);
    expect(stderr).toMatch(/self\.pdf: it is a loop of symbolic links/);
  });

  test.each(['out', '.'])('results in %s are no input of the next run', async (output) => {
    const folder = folderWith({ 'a.pdf': pdfOf('Alpha.') });
    await docstitch(folder, `convert . -o ${output} --to text`);
    expect((await docstitch(folder, `convert . -o ${output} --to text --force`)).stderr).toMatch(
      /^1 file converted, 0 failed/,
    );
  });

  test('two inputs of one name are both kept, and one given twice is read once', async () => {
    const folder = folderWith({ 'a/x.pdf': pdfOf('Alpha.'), 'b/x.pdf': pdfOf('Beta.') });
    const { stderr } = await docstitch(folder, 'convert a b/x.pdf a/x.pdf -o out');
    expect(contentsOf(join(folder, 'out'))).toEqual({ 'x.pdf.md': 'Alpha.\n', 'b/x.pdf.md': 'Beta.\n' });
    expect(stderr).toContain('so it is b/x.pdf');
  });

  test('a zip is a folder, and nothing leaves the output folder', async () => {
    const zip = zipSync({ '../../up.pdf': pdfOf('Up.'), 'd/con.pdf': pdfOf('Con.'), 'read.me': new Uint8Array(1) });
    const folder = folderWith({ 'in/pack.zip': zip });
    expect((await docstitch(folder, 'convert in -o deep/out')).stderr).toContain('1 skipped');
    expect(contentsOf(join(folder, 'deep/out'))).toEqual({
      'pack.zip/up.pdf.md': 'Up.\n',
      'pack.zip/d/con_.pdf.md': 'Con.\n',
    });
  });

  test('an output that cannot be written fails alone', async () => {
    const folder = folderWith({ 'in/a.pdf': pdfOf('Alpha.'), 'in/b.pdf': pdfOf('Beta.'), 'out/a.pdf.md/x': 'mine' });
    const run = await docstitch(folder, 'convert in -o out');
    expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(/a\.pdf: .*\[write-failed\]/) });
    expect(contentsOf(join(folder, 'out'))).toEqual({ 'a.pdf.md/x': 'mine', 'b.pdf.md': 'Beta.\n' });
  });
});

test('results beside their inputs are not read again, in a subfolder or from a zip', async () => {
  const folder = folderWith({ 'sub/a.pdf': pdfOf('Alpha.'), 'b.zip': zipSync({ 'b.pdf': pdfOf('Beta.') }) });
  for (let run = 0; run < 2; run++) expect((await docstitch(folder, 'convert . -o . --to text')).code).toBe(0);
  expect(Object.keys(contentsOf(folder))).toEqual(['b.zip', 'b.zip.files/b.pdf.txt', 'sub/a.pdf', 'sub/a.pdf.txt']);
});

test('a batch is finished though standard error is closed', async () => {
  const folder = folderWith({ 'in/a.txt': ' ', 'in/b.txt': ' ', 'in/c.pdf': pdfOf('Gamma.') });
  const run = start(folder, 'convert in -o out --jobs 1');
  run.child.stderr.destroy();
  expect((await run.ended).code).toBe(0);
  expect(contentsOf(join(folder, 'out'))['c.pdf.md']).toContain('Gamma.');
});

test.each(['--encoding', '--locale', '--password-file'])('a mistyped %s is a usage error', async (flag) => {
  const run = await docstitch(folderWith({ 'a.pdf': pdfOf('Alpha.') }), `convert a.pdf ${flag} zz-such`);
  expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('zz-such') });
});

test('-o names the file of one result, in the format that it ends in', async () => {
  const folder = folderWith({ 'a.pdf': pdfOf('Alpha.'), 'out/a.md': 'Mine.' });
  expect((await docstitch(folder, 'convert a.pdf -o out/a.md')).code).toBe(0);
  await docstitch(folder, 'convert a.pdf -o out/a.JSON');
  const written = contentsOf(join(folder, 'out'));
  expect(written).toMatchObject({ 'a.md': 'Alpha.\n', 'a.backup.md': 'Mine.' });
  expect(JSON.parse(written['a.JSON']).blocks[0].text).toBe('Alpha.');
});

test('the file of -o is not written when its input fails, and never replaces the input', async () => {
  const files = { 'a.pdf': '', 'b.html': '<p>Beta.</p>' };
  const folder = folderWith(files);
  expect((await docstitch(folder, 'convert a.pdf -o a.md')).code).toBe(1);
  expect((await docstitch(folder, 'convert b.html -o b.html')).code).toBe(2);
  expect(contentsOf(folder)).toEqual(files);
});

test.each([
  ['in -o all.md', true],
  ['in/a.pdf -o all.md --to md,json', true],
  ['in/a.pdf -o all.md/', false],
])('convert %s makes a folder, and says so if that is unclear', async (line, warns) => {
  const folder = folderWith({ 'in/a.pdf': pdfOf('Alpha.') });
  const { stderr } = await docstitch(folder, `convert ${line}`);
  expect(contentsOf(folder)['all.md/a.pdf.md']).toBe('Alpha.\n');
  expect(stderr.includes('-o names a folder')).toBe(warns);
});
