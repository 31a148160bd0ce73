import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { button, downloaded, fileNamed, idle, isInView, skipsBrowser, soon } from '../support/browser.mjs';
import { docstitch, folderWith, formOf } from '../support/command.mjs';
import { kill, serve } from '../support/server.mjs';
import { addFiles, cellWith, chosenCell, goTo, merge, openPile, rename } from './pile-page.mjs';

const example = (name) => new URL(`../../examples/${name}`, import.meta.url);
const PROFILE = readFileSync(example('profile.yaml'), 'utf8');

function examplePile() {
  const folder = folderWith({ 'pile/broken.docx': 'PK\x03\x04', 'pile/notes.md': 'not a document' });
  cpSync(example('reports'), join(folder, 'pile'), { recursive: true });
  return folder;
}

describe.skipIf(skipsBrowser)('extracting in the workbench', { timeout: 300_000 }, () => {
  test('a profile is built by hand, and the command line reads it', async () => {
    const folder = examplePile();
    const page = await openPile(await serve(), join(folder, 'pile'));
    await goTo(page, 'Profile');
    const filled = (key) => soon(() => page.getByLabel(`Fill rate of ${key}`).getAttribute('value'));
    expect(await page.locator('.found', { hasText: '客户' }).textContent()).toMatch(/客户 3.*星河少年宫/);
    await page.getByLabel('Add 客户').click();
    await filled('客户').toBe('3');
    await rename(page, '客户', 'client');
    await filled('client').toBe('3');
    await merge(page, 'Customer', 'client');
    await filled('client').toBe('6');
    await page.getByLabel('Add Date of Visit').click();
    await page.getByLabel('Type of date_of_visit').selectOption('date');
    await page.getByLabel('Date order of date_of_visit').selectOption('dmy');
    await page.getByLabel('Required').last().click();
    await page.getByLabel('Ignore Pitch').click();
    await page.getByLabel('Delete client').click();
    await page.getByLabel('Name of client').waitFor({ state: 'detached' });
    await page.getByLabel('Undo').click();
    await filled('client').toBe('6');
    await page.getByRole('button', { name: 'Titles and types' }).click();
    await page.getByLabel('Add 调律证书').click();
    await merge(page, 'TUNING CERTIFICATE', '调律证书');
    await filled('调律证书').toBe('3');

    const { bytes } = await downloaded(page, /^Profile/);
    expect(parse(`${bytes}`)).toEqual({
      version: 1,
      reports: { 调律证书: { titles: ['调律证书', 'TUNING CERTIFICATE'] } },
      keys: {
        client: { labels: ['客户', 'Customer'] },
        date_of_visit: { labels: ['Date of Visit'], type: 'date', dateOrder: 'dmy', required: true },
      },
      ignore: ['Pitch'],
    });
    writeFileSync(join(folder, 'profile.yaml'), bytes);
    expect((await docstitch(folder, 'extract pile --profile profile.yaml')).stdout).toContain('"parsed":"2025-03-05"');

    await page.getByRole('button', { name: 'Labels and keys' }).click();
    await page.getByRole('button', { name: 'Add what recurs' }).click();
    await soon(() => page.locator('.entry').count()).toBeGreaterThan(5);
    await page.getByLabel('Load YAML').setInputFiles(fileNamed('p.yaml', 'keys:\n  a: {type: colour}'));
    expect(await page.getByRole('alert').textContent()).toContain('line 2');

    await page.getByRole('link', { name: 'Files 1 failed' }).click();
    expect(await page.locator('.file-line.failed').textContent()).toMatch(/^broken\.docx\w/);
    expect(await page.locator('.left-out').textContent()).toContain('notes.md');
  });

  test('values are shown where they stood, and corrections last', async () => {
    const folder = examplePile();
    const server = await serve();
    const page = await openPile(server, join(folder, 'pile'), PROFILE);
    for (const value of ['Old Mill Theatre', 'YS-0319']) {
      await cellWith(page, value).click();
      await soon(() => page.locator('.lit mark').allTextContents()).toEqual([value]);
      expect(await isInView(page.locator('.lit mark'))).toBe(true);
    }
    await cellWith(page, 'LP-25103T').click();
    await page.getByRole('img', { name: 'Page 1' }).locator('image').waitFor();
    expect(await isInView(page.locator('.highlight.target'))).toBe(true);
    await cellWith(page, 'LP-25103').click();
    await page.locator('.unused-list summary').click();
    await page
      .locator('.unused-list')
      .getByRole('button', { name: /Larkfield/i })
      .first()
      .click();
    await soon(() => page.getByRole('textbox', { name: 'job' }).inputValue()).toMatch(/Larkfield/i);
    await page.keyboard.press('Escape');
    await soon(() => page.getByRole('textbox', { name: 'job' }).inputValue()).toBe('LP-25103');

    // By keyboard alone, from the filter on.
    await page.getByRole('button', { name: 'Gaps 1' }).press('Enter');
    for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await page.keyboard.type('95.50 GBP');
    await page.keyboard.press('Enter');
    await soon(() => chosenCell(page).textContent()).toBe('95.50 GBP');
    for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
    await page.keyboard.type('<b>Riverside</b>');
    await page.keyboard.press('Enter');
    await soon(() => chosenCell(page).textContent()).toBe('<b>Riverside</b>');

    await idle(page);
    await kill(server.run, 'SIGTERM');
    await page.goto((await serve('', server.cwd)).url + new URL(page.url()).hash);
    await page.locator('td.corrected', { hasText: '95.50 GBP' }).waitFor();
    const workbook = XLSX.read((await downloaded(page, 'Workbook')).bytes);
    const rows = XLSX.utils.sheet_to_json(workbook.Sheets[workbook.SheetNames[0]]);
    expect(rows.find(({ job }) => job === 'LP-25103')).toMatchObject({ customer: '<b>Riverside</b>', fee: 95.5 });

    writeFileSync(join(folder, 'corrections.json'), (await downloaded(page, /^Corrections/)).bytes);
    writeFileSync(join(folder, 'profile.yaml'), PROFILE);
    const { stdout } = await docstitch(folder, 'extract pile --profile profile.yaml --corrections corrections.json');
    expect(stdout).toContain('"parsed":95.5');
    expect(stdout).toBe(`${(await downloaded(page, 'JSON Lines')).bytes}`);

    const changed = join(folder, 'pile/larkfield/riverside-library.pdf');
    writeFileSync(changed, '\n', { flag: 'a' });
    await addFiles(page, join(folder, 'pile'));
    await cellWith(page, 'Riverside Library').click();
    expect(await page.locator('.stale').textContent()).toContain('the file has changed since');
    await button(page.locator('.stale li', { hasText: 'customer' }), 'Apply again').click();
    await soon(() => chosenCell(page).textContent()).toBe('<b>Riverside</b>');
    await page.getByRole('button', { name: 'Revert' }).click();
    await soon(() => chosenCell(page).textContent()).toBe('Riverside Library');
  });

  test('conflicting values are all lit and one is chosen, and an item is corrected', async () => {
    const items = 'Part,Count,Price\nFelt,I2,4.00\nPin,3,1.50\nWire,7,9.20\n';
    const files = { 'pile/a.pdf': formOf('Fee: 10', 'Guest: Ann', 'Fee: 12'), 'pile/b.csv': `Fee,30\n\n${items}` };
    const page = await openPile(await serve('--jobs 1'), join(folderWith(files), 'pile'), 'keys: {fee: [Fee]}');
    await soon(() => page.locator('.highlight.target').count()).toBe(2);
    await button(page, '12 · Page 1').click();
    await button(page, 'Save').click();
    await page.locator('td.corrected', { hasText: /^12$/ }).waitFor();

    await cellWith(page, '30').click();
    await page.getByText('Item tables').click();
    await button(page, 'I2').click();
    await page.getByRole('textbox', { name: 'Count #1' }).fill('12');
    await page.keyboard.press('Enter');
    await page.locator('.items .corrected').waitFor();
    expect(`${(await downloaded(page, 'JSON Lines')).bytes}`).toContain('["Felt","12","4.00"]');
  });

  test('of 10,000 reports, the grid holds only those in view', async () => {
    const report = (n) => `Service Report\n\nJob No.: J-${n}\n\nCustomer: House ${n}\n\nFee: ${n} GBP\n\n`;
    const files = Array.from({ length: 100 }, (_, i) => [
      `pile/${100 + i}.txt`,
      Array.from({ length: 100 }, (_, k) => report(100 * i + k + 1)).join(''),
    ]);
    const page = await openPile(await serve(), join(folderWith(Object.fromEntries(files)), 'pile'), PROFILE);
    await page.getByRole('button', { name: 'All 10000' }).waitFor();
    await page.getByRole('grid').press('Control+End');
    await soon(() => chosenCell(page).textContent()).toBe('J-10000');
    expect(await isInView(chosenCell(page))).toBe(true);
    expect(await page.getByRole('row').count()).toBeLessThan(60);
    await page.getByRole('searchbox').fill('house 7654');
    await soon(() => page.locator('.lit mark').allTextContents()).toEqual(['J-7654']);
  });
});
