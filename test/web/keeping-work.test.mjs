import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { button, downloaded, idle, openPage, skipsBrowser, soon } from '../support/browser.mjs';
import { folderWith } from '../support/command.mjs';
import { encryptedPdf } from '../support/pdf-encrypted.mjs';
import { kill, serve } from '../support/server.mjs';
import { zipOf } from '../support/workbook.mjs';
import { addFiles, cellAt, cellWith, correct, goTo, grid, merge, openPile, rename, type } from './pile-page.mjs';

const PROFILE = 'reports: {visit: [Visit Report]}\nkeys: {guest: [Guest], room: [Room]}\n';
const visit = (guest, room) => `Visit Report\n\nGuest: ${guest}\n\n${room ? `Room: ${room}\n\n` : ''}`;

describe.skipIf(skipsBrowser)('work in the workbench is never lost', { timeout: 300_000 }, () => {
  let server;
  beforeAll(async () => {
    server = await serve('--jobs 1');
  });
  const pileOf = async (files, first = 'pile', profile = PROFILE) => {
    const folder = folderWith(files);
    return { at: (path) => join(folder, path), page: await openPile(server, join(folder, first), profile) };
  };

  test('a correction stands when a second zip, and a folder with a file of the same name, are added', async () => {
    const { page, at } = await pileOf(
      {
        'jan.zip': zipOf({ 'r.txt': visit('An', 1) }),
        'feb.zip': zipOf({ 'r.txt': visit('Bo', 2) }),
        'march/r.txt': visit('Cy', 3),
      },
      'jan.zip',
    );
    await correct(page, cellWith(page, 'An'), 'Ann');
    await addFiles(page, at('feb.zip'));
    expect(await addFiles(page, at('march'))).toBe('1 added, 0 replaced, 0 unchanged.');
    await grid(page).toEqual([
      ['Bo', '2'],
      ['Ann', '1'],
      ['Cy', '3'],
    ]);
    const { corrections } = JSON.parse((await downloaded(page, /^Corrections/)).bytes);
    expect(corrections).toMatchObject([{ file: 'jan.zip/r.txt', value: 'Ann' }]);
  });

  test('another month keeps both reports, and a folder of the same name with other content is a question', async () => {
    const files = {
      '2024-01/r.txt': visit('Ann', 1),
      '2024-02/r.txt': visit('Bo', 2),
      'x/2024-02/r.txt': visit('Cy', 3),
    };
    const { page, at } = await pileOf(files, '2024-01');
    await addFiles(page, at('2024-02'));
    await addFiles(page, at('x/2024-02'), 'Keep both');
    await grid(page).toEqual([
      ['Ann', '1'],
      ['Bo', '2'],
      ['Cy', '3'],
    ]);
  });

  test('a subfolder dropped again replaces its changed file, whose correction finds its report; files can be removed', async () => {
    const { page, at } = await pileOf({
      'pile/a.txt': visit('Ann', 1),
      'pile/sub/b.txt': visit('Bo', 2) + visit('Cyy', 3),
      'pile/sub/d.txt': visit('Di', 4),
    });
    await correct(page, cellWith(page, 'Cyy'), 'Cy');
    writeFileSync(at('pile/sub/b.txt'), visit('Eve', 5) + readFileSync(at('pile/sub/b.txt')));
    expect(await addFiles(page, at('pile/sub'))).toBe('0 added, 1 replaced, 1 unchanged.');
    await page.locator('td.warning', { hasText: 'Cyy' }).click();
    expect(await page.locator('.stale').textContent()).toContain('the file has changed since');
    await button(page, 'Apply again').click();
    await idle(page);
    await grid(page).toEqual([
      ['Ann', '1'],
      ['Eve', '5'],
      ['Bo', '2'],
      ['Cy', '3'],
      ['Di', '4'],
    ]);

    writeFileSync(at('pile/sub/b.txt'), visit('Fay', 6) + visit('Gus', 7));
    await addFiles(page, at('pile/sub/b.txt'), 'Replace');
    await cellWith(page, 'Fay').click();
    await button(page, 'Apply to this report').click();
    await idle(page);
    await goTo(page, 'Files');
    await page.getByLabel('Remove a.txt').click();
    await goTo(page, 'Review');
    await grid(page).toEqual([
      ['Cy', '6'],
      ['Gus', '7'],
      ['Di', '4'],
    ]);
  });

  test('a merge needs more than an arrow key, and undoing it brings a correction back to its column', async () => {
    const { page } = await pileOf({ 'pile/a.txt': visit('An', 1) });
    await correct(page, cellWith(page, 'An'), 'Ann');
    await goTo(page, 'Profile');
    await page.getByLabel('Merge guest into').press('ArrowDown');
    await idle(page);
    expect(await page.locator('.entry').count()).toBe(2);
    await merge(page, 'guest', 'room');
    await soon(() => page.locator('.entry').count()).toBe(1);
    await page.getByLabel('Undo').click();
    await soon(() => page.locator('.entry').count()).toBe(2);
    await goTo(page, 'Review');
    await idle(page);
    await grid(page).toEqual([['Ann', '1']]);
  });

  test('a value typed into a gap follows its key when that is added and renamed; a double click adds once', async () => {
    const { page } = await pileOf({ 'pile/a.txt': visit('Ann', 1), 'pile/b.txt': visit('Bo') }, 'pile', '');
    await correct(page, cellAt(page, 1, 1), '2');
    await goTo(page, 'Profile');
    await page.getByLabel('Add Room').dblclick();
    await rename(page, 'room', 'suite');
    await button(page, 'YAML').click();
    const yaml = page.getByRole('textbox', { name: 'YAML' });
    await yaml.fill((await yaml.inputValue()).replace('suite', 'chamber'));
    await page.getByRole('searchbox').fill('gue');
    await goTo(page, 'Review');
    await idle(page);
    await grid(page).toEqual([['1'], ['2']]);

    await goTo(page, 'Profile');
    expect(await page.getByRole('searchbox').inputValue()).toBe('gue');
    await button(page, 'Apply').click();
    await goTo(page, 'Review');
    await page.getByRole('columnheader', { name: 'chamber' }).waitFor();
    await idle(page);
    await grid(page).toEqual([['1'], ['2']]);
  });

  test('edits in two tabs are merged, and typed YAML warns before it replaces them', async () => {
    const { page } = await pileOf({ 'pile/a.txt': visit('Ann', 1) });
    await goTo(page, 'Profile');
    const other = await openPage(page.url());
    await other.getByLabel('Name of room').waitFor();
    await rename(page, 'guest', 'visitor');
    await rename(other, 'room', 'suite');
    await other.getByLabel('Name of visitor').waitFor();

    await button(page, 'YAML').click();
    await page.getByRole('textbox', { name: 'YAML' }).fill('keys: {mine: [Guest]}');
    await rename(other, 'suite', 'chamber');
    await page.locator('.yaml .primary').click();
    await page.getByText('The profile has changed since you began to type').waitFor();
    expect(`${(await downloaded(other, /^Profile/)).bytes}`).toMatch(/visitor.*chamber/s);
    expect(await page.getByRole('textbox', { name: 'YAML' }).inputValue()).toBe('keys: {mine: [Guest]}');
  });

  test('typed text is kept on a click elsewhere, and while the server is down', async () => {
    const own = await serve('--jobs 1');
    const page = await openPile(own, join(folderWith({ 'pile/a.txt': visit('An', 1) }), 'pile'), PROFILE);
    await type(page, cellWith(page, 'An'), 'Ann');
    await cellWith(page, '1').click();
    await page.locator('td.corrected', { hasText: 'Ann' }).waitFor();
    await idle(page);

    await kill(own.run, 'SIGTERM');
    await type(page, cellWith(page, '1'), '101');
    await page.keyboard.press('Enter');
    await page.getByText('1 correction not saved yet').waitFor();
    await grid(page).toEqual([['Ann', '101']]);
    const { port } = new URL(own.url);
    await serve(`--jobs 1 --port ${port}`, own.cwd);
    await page.reload();
    await idle(page);
    await grid(await openPage(page.url())).toEqual([['Ann', '101']]);
  });

  test('locked files are asked for again, and a text file takes an encoding that outlasts a reload', async () => {
    const gbk = Buffer.concat([Buffer.from('Guest: '), Buffer.from('d5c5c8fd', 'hex'), Buffer.from('\n')]);
    const { page } = await pileOf({ 'pile/a.pdf': encryptedPdf('Guest: Ann', 'sesame'), 'pile/b.txt': gbk });
    const unlock = async () => {
      expect(await page.locator('.notice.locked').textContent()).toContain('1 locked file left out');
      await page.getByLabel('Password').fill('sesame');
      await page.keyboard.press('Enter');
      await page.locator('.notice.locked').waitFor({ state: 'detached' });
    };
    await unlock();
    await goTo(page, 'Files');
    await page.getByLabel('Encoding of b.txt').selectOption('gb18030');
    await page.getByText('2 reports in 2 files').waitFor();
    await idle(page);
    await goTo(page, 'Profile');
    await page.reload();
    await rename(page, 'guest', 'visitor');
    await unlock();
    await goTo(page, 'Review');
    await grid(page).toEqual([
      ['Ann', ''],
      ['张三', ''],
    ]);
  });
});
