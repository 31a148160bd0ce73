import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import { beforeAll, describe, expect, test } from 'vitest';
import { button, downloaded, drop, idle, skipsBrowser, soon } from '../support/browser.mjs';
import { docstitch, folderWith } from '../support/command.mjs';
import { buildPdf, measure } from '../support/pdf.mjs';
import { serve } from '../support/server.mjs';
import { cellAt, goTo, grid, openPile, rename } from './pile-page.mjs';

const HIRES = [
  ['Marsh Rowing Club', '03/14/25', '03/21/25'],
  ['Quay Street School', '04/02/25', '04/19/25'],
  ['Tern Island Trust', '05/20/25', '06/13/25'],
  ['Old Ferry Inn', '07/15/25', '07/28/25'],
  ['Saltings Scouts', '08/17/25', '09/22/25'],
];
const linesOf = ([hirer, from, to], i) => [
  `Ticket: B-${410 + 7 * i}`,
  `Hired by: ${hirer}`,
  `Period: ${from}-${to}`,
  'Berth: North',
];
const pdfOf = (lines) => buildPdf([{ texts: lines.map((text, i) => ({ text, x: 72, y: 100 + 30 * i, size: 14 })) }]);
const pileOf = (extension, write) =>
  folderWith(Object.fromEntries(HIRES.map((hire, i) => [`pile/${i}.${extension}`, write(linesOf(hire, i))])));

async function addColumn(page, name) {
  await page.getByLabel('Name of a new column').fill(name);
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name, exact: true }).waitFor();
}

/** Where on the screen a line of the page has come to the end of `start`. */
const pointAfter = (page, line, start) =>
  page.locator('.pointer').evaluate(
    (element, [x, y]) => {
      const point = new DOMPoint(x, y).matrixTransform(element.getScreenCTM());
      return [point.x, point.y];
    },
    [72 + measure(start, { size: 14 }), 96 + 30 * line],
  );

describe.skipIf(skipsBrowser)('teaching in the workbench', { timeout: 300_000 }, () => {
  let server;
  beforeAll(async () => {
    server = await serve('--jobs 1');
  });

  test('columns are taught by a click and a drag, and the command line gives the same records', async () => {
    const folder = pileOf('pdf', pdfOf);
    const page = await openPile(server, join(folder, 'pile'));
    await addColumn(page, 'who');
    await page.mouse.click(...(await pointAfter(page, 1, 'Hired by: Mar')));
    await grid(page).toEqual(HIRES.map(([hirer]) => [hirer]));

    await addColumn(page, 'back');
    await page.mouse.move(...(await pointAfter(page, 2, 'Period: 03/14/25-0')));
    await page.mouse.down();
    await page.mouse.move(...(await pointAfter(page, 2, 'Period: 03/14/25-03/21/25')), { steps: 2 });
    await page.mouse.up();
    await grid(page).toEqual(HIRES.map(([hirer, , to]) => [hirer, to]));

    await idle(page);
    await button(page, 'Check next').click();
    await soon(() => page.locator('.report-bar .name').textContent()).not.toBe('0.pdf');
    await button(page, 'Confirm row').click();
    await soon(() => page.locator('.taught').last().getAttribute('title')).toMatch(/2 examples\. About \d+%/);
    await goTo(page, 'Profile');
    await rename(page, 'who', 'hirer');

    const workbook = XLSX.read((await downloaded(page, 'Workbook')).bytes);
    const rows = XLSX.utils.sheet_to_json(workbook.Sheets[workbook.SheetNames[0]]);
    expect(rows.map(({ hirer }) => hirer)).toEqual(HIRES.map(([hirer]) => hirer));
    writeFileSync(join(folder, 'p.yaml'), (await downloaded(page, /^Profile/)).bytes);
    writeFileSync(join(folder, 'c.json'), (await downloaded(page, /^Corrections/)).bytes);
    const { stdout } = await docstitch(folder, 'extract pile --profile p.yaml --corrections c.json --jobs 1');
    expect(stdout).toContain('"parsed":"2025-09-22"');
    expect(stdout).toBe(`${(await downloaded(page, 'JSON Lines')).bytes}`);
  });

  test('a column is taught by a click in a sheet, and others by a dropped table of rows', async () => {
    const folder = pileOf('csv', (lines) => lines.map((line) => line.replace(': ', ',')).join('\n'));
    const page = await openPile(server, join(folder, 'pile'));
    await addColumn(page, 'code');
    await page.locator('.flow td', { hasText: 'B-410' }).click();
    await grid(page).toEqual(HIRES.map((_, i) => [`B-${410 + 7 * i}`]));

    writeFileSync(join(folder, 'rows.csv'), 'file,out\n1,2025-04-02\n2.csv,2025-05-20\nlost.csv,2025-01-01\n');
    await drop(page, join(folder, 'rows.csv'), '.grid-pane');
    await page.getByText('1 row could not be used').waitFor();
    await soon(() => cellAt(page, 4, 1).textContent()).toBe('08/17/25');
  });
});
