import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contentsOf, docstitch, eventually, folderWith, pdfOf, seenIn, start, TROUBLE } from '../support/command.mjs';

const pileWith = (word) =>
  folderWith({ ...TROUBLE, 'in/a.pdf': pdfOf('Alpha.'), 'in/b.pdf': pdfOf(word), 'in/c.pdf': pdfOf('Gamma.') });
const CONVERT = 'convert in -o out --config trouble.json';

describe('limits', () => {
  test.each([
    ['hang', '--jobs 1 --timeout 8', 'timeout'],
    ['hoard', '--jobs 2 --memory 128', 'out-of-memory'],
    ['buffers', '--jobs 1 --memory 128', 'out-of-memory'],
    ['exit', '--jobs 1', 'worker-died'],
  ])('a worker told to %s costs only its file (%s)', async (word, flags, code) => {
    const folder = pileWith(word);
    const run = await docstitch(folder, `${CONVERT} ${flags}`);
    expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(new RegExp(`b\\.pdf: .*\\[${code}\\]`)) });
    expect(contentsOf(join(folder, 'out'))).toEqual({ 'a.pdf.md': 'Alpha.\n', 'c.pdf.md': 'Gamma.\n' });
  });
});

test('a lone file gives the same in place, after a hand-over to the pool, and on the pool', async () => {
  const pages = Array.from({ length: 70 }, (_, i) => `Line ${'abcdefghij'[i % 10].repeat(1 + (i % 7))} stands alone.`);
  const folder = folderWith({ 'a.pdf': pdfOf(...pages) });
  for (const flags of ['--pages 1-3', '--pages 1-70', '--pages 1-3 --engine pdfium']) {
    const run = await docstitch(folder, `convert a.pdf --to json ${flags}`);
    expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('stands alone'), stderr: '' });
    expect(run.stdout).toBe((await docstitch(folder, `convert a.pdf --to json ${flags} --timeout 100`)).stdout);
  }
});

describe('one long file', () => {
  const lines = Array.from({ length: 40 }, (_, i) => `Page ${i} is slow to read, and its sentence goes`);

  test('is read by several threads, with the same bytes out', async () => {
    const folder = folderWith({ ...TROUBLE, 'in/long.pdf': pdfOf(...lines) });
    const threads = [];
    for (const jobs of [1, 3]) {
      await docstitch(folder, `convert in -o out${jobs} --config trouble.json --to json --detail words --jobs ${jobs}`);
      expect(seenIn(folder)).toHaveLength(lines.length);
      threads.push(new Set(seenIn(folder).map(({ thread }) => thread)).size);
      rmSync(join(folder, 'seen.log'));
    }
    expect(threads[0]).toBe(1);
    expect(threads[1]).toBeGreaterThan(1);
    expect(contentsOf(join(folder, 'out3'), { own: true })).toEqual(contentsOf(join(folder, 'out1'), { own: true }));
  });

  test('fails, and does not hang, if any of its threads dies', async () => {
    const folder = folderWith({ ...TROUBLE, 'in/long.pdf': pdfOf('gate', ...lines.slice(0, 3), 'exit') });
    expect(await docstitch(folder, `${CONVERT} --jobs 2`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('[worker-died]'),
    });
  });
});

describe('resuming', () => {
  test('does only what is missing or changed', async () => {
    const folder = pileWith('Beta.');
    const redone = async (flags = '') => {
      rmSync(join(folder, 'seen.log'), { force: true });
      expect((await docstitch(folder, `${CONVERT} --jobs 1${flags}`)).code).toBe(0);
      return seenIn(folder).map(({ word }) => word);
    };
    expect(await redone(' --password hush-hush')).toHaveLength(3);
    expect(readFileSync(join(folder, 'out/.docstitch-resume'), 'utf8')).not.toContain('hush-hush');
    expect(await redone()).toEqual([]);
    writeFileSync(join(folder, 'in/b.pdf'), pdfOf('Zeta.'));
    rmSync(join(folder, 'out/c.pdf.md'));
    appendFileSync(join(folder, 'out/.docstitch-resume'), '{"version":1,"key":"md:torn');
    expect(await redone()).toEqual(['Zeta.', 'Gamma.']);
    expect(await redone(' --to text')).toHaveLength(3);
    expect(await redone()).toEqual([]);
    expect(await redone(' --force')).toHaveLength(3);
    appendFileSync(join(folder, 'trouble.mjs'), '\n');
    expect(await redone()).toHaveLength(3);
    expect(await redone(' --page-markers')).toHaveLength(3);
  });

  test.each([
    ['SIGINT', 130],
    ['SIGKILL', null],
  ])('goes on after %s, and leaves no temporary file', async (signal, code) => {
    const folder = pileWith('gate');
    const first = start(folder, `${CONVERT} --jobs 1`);
    await eventually(() => seenIn(folder).length === 2);
    first.child.kill(signal);
    expect((await first.ended).code).toBe(code);
    expect(existsSync(join(folder, 'out/b.pdf.md'))).toBe(false);
    writeFileSync(join(folder, 'gate'), '');
    expect((await docstitch(folder, CONVERT)).stderr).toContain('2 files converted, 1 unchanged, 0 failed');
    expect(readdirSync(join(folder, 'out')).sort()).toEqual(['.docstitch-resume', 'a.pdf.md', 'b.pdf.md', 'c.pdf.md']);
  });
});
