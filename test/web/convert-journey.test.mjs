import { join } from 'node:path';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  button,
  downloaded,
  drop,
  fileNamed,
  idle,
  isInView,
  openPage,
  skipsBrowser,
  soon,
} from '../support/browser.mjs';
import { docstitch, folderWith, pdfOf } from '../support/command.mjs';
import { buildPdf } from '../support/pdf.mjs';
import { encryptedPdf } from '../support/pdf-encrypted.mjs';
import { serve } from '../support/server.mjs';
import { drawTable, page as pageOf } from '../support/tables.mjs';

const MARKUP = '<img src=x onerror=alert(1)>';
const LINE = 'the tide came in over the flats and the boats rose slowly on their moorings in the';
const lines = (texts, y) => texts.map((text, i) => ({ text, x: 72, y: y + 13 * i }));
const story = buildPdf([
  { texts: [{ text: MARKUP, x: 72, y: 90, size: 18, bold: true }, ...lines(Array(44).fill(LINE), 130)] },
  { texts: lines([LINE, 'grey light of the morning.'], 90) },
]);

describe.skipIf(skipsBrowser)('converting in the workbench', { timeout: 300_000 }, () => {
  let server;
  beforeAll(async () => {
    server = await serve();
  });
  const open = async (name, bytes) => {
    const page = await openPage(server.url);
    await page.getByLabel('Choose a file').setInputFiles(fileNamed(name, bytes));
    return page;
  };

  test('a dropped file is shown beside its result, tuned, and downloaded', async () => {
    const page = await openPage(server.url);
    await drop(page, join(folderWith({ '潮汐.pdf': story }), '潮汐.pdf'));
    const cards = page.getByRole('article');
    await page.getByRole('img', { name: 'Page 1' }).locator('image').waitFor();
    expect(await cards.first().textContent()).toContain(MARKUP);
    expect(await page.locator('main img').count()).toBe(0);

    await page.locator('[data-page="1"] .mark-block.type-paragraph').click();
    const chosen = page.locator('article[aria-current="true"]');
    expect(await chosen.textContent()).toMatch(/grey light of the morning\..*Joined across a page/);
    await chosen.getByRole('button', { name: /Joined across a page/ }).click();
    expect(await page.getByRole('list', { name: 'Evidence' }).textContent()).toMatch(/\+\d/);
    expect(await isInView(page.locator('[data-page="2"] .highlight.target'))).toBe(true);

    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('checkbox', { name: 'paragraph-stitching' }).uncheck();
    await soon(() => cards.count()).toBe(3);
    const marks = await page.locator('.mark-line').count();
    await page.getByRole('spinbutton', { name: 'modifyAvgWordsSpace' }).fill('-150');
    await soon(() => page.getByRole('spinbutton', { name: 'modifyAvgWordsSpace' }).inputValue()).toBe('-100');
    await soon(() => page.locator('.mark-line').count()).toBeGreaterThan(marks);

    const [config, markdown] = [await downloaded(page, 'Config'), await downloaded(page, 'Markdown')];
    expect(JSON.parse(config.bytes).options).toEqual({ 'line-detection': { modifyAvgWordsSpace: -100 } });
    expect(markdown.name).toBe('潮汐.pdf.md');
    const folder = folderWith({ 'x.pdf': story, 'config.json': config.bytes });
    expect((await docstitch(folder, 'convert x.pdf --config config.json')).stdout).toBe(`${markdown.bytes}`);

    await page.getByRole('combobox', { name: 'OCR' }).selectOption('off');
    await page.getByRole('checkbox', { name: 'line-detection' }).uncheck();
    await page.getByRole('alert').waitFor();
    expect(await button(page, 'Download').isDisabled()).toBe(true);
    await page.getByRole('button', { name: 'Reset' }).click();
    await soon(() => cards.count()).toBe(2);
    expect(await page.getByRole('combobox', { name: 'OCR' }).inputValue()).toBe('auto');
    await page.getByLabel('Load config').setInputFiles(fileNamed('c.json', config.bytes));
    await soon(() => page.getByRole('spinbutton', { name: 'modifyAvgWordsSpace' }).inputValue()).toBe('-100');
  });

  test('a file that fails says why, and an encrypted one asks for its password', async () => {
    const page = await open('secret.pdf', encryptedPdf('Kept close', 'sesame'));
    expect(await page.getByRole('alert').textContent()).toContain('needs its password');
    await page.getByLabel('Password').fill('sesame');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('article').textContent()).toContain('Kept close');
    await page.locator('.overlay image').waitFor();

    await page.getByRole('link', { name: 'Convert' }).click();
    await page.getByLabel('Choose a file').setInputFiles(fileNamed('noise.pdf', [0, 1, 2, 3]));
    expect(await page.getByRole('alert').textContent()).toContain('it may be damaged');
  });

  test('a zip says which of its files is shown, and a text file takes an encoding', async () => {
    const page = await open(
      'two.zip',
      zipSync({ 'a.txt': Buffer.from('First'), 'b.txt': Buffer.from('d5c5c8fd0a', 'hex') }),
    );
    await page.getByText('File 1 of 2 in it').waitFor();
    await page.getByLabel('File to show').selectOption({ label: 'b.txt' });
    expect(await page.getByRole('alert').textContent()).not.toContain('--encoding');
    await page.getByLabel('Encoding of b.txt').selectOption('gb18030');
    expect(await page.getByRole('article').textContent()).toContain('张三');
  });

  test('in a long document what is chosen stays in view, and settings and place outlast a reload', async () => {
    // Tall blocks of few characters, whose heights are guessed badly.
    const leaf = (n) => ({
      texts: [
        ...Array.from({ length: 9 }, (_, k) => ({
          text: `${'Leaf '.repeat(1 + ((n + k) % 7))}no. ${n}.${k}.`,
          x: 72,
          y: 150 + 50 * k,
        })),
        {
          text: `A hidden remark on leaf ${n}, written over all its first line`,
          x: 60,
          y: 152,
          size: 16,
          invisible: true,
        },
      ],
    });
    const page = await open('long.pdf', buildPdf(Array.from({ length: 200 }, (_, i) => leaf(i + 1))));
    const chosen = page.locator('article[aria-current="true"]');
    for (const number of [190, 12, 131]) {
      await page.getByLabel('Go to page').fill(`${number}`);
      const { x, y, height } = await page
        .locator(`[data-page="${number}"] .mark-block.layer-body rect`)
        .first()
        .boundingBox();
      await page.mouse.click(x + 8, y + height / 2);
      await soon(() => chosen.textContent()).toContain(`no. ${number}.0.`);
      expect(await isInView(chosen)).toBe(true);
    }
    expect(await page.locator('.overlay').count()).toBeLessThan(8);
    expect(await page.getByRole('article').count()).toBeLessThan(130);

    const expectPlaceKept = async () => {
      await soon(() => chosen.textContent()).toContain('no. 131.0.');
      await idle(page);
      expect([await isInView(chosen), await isInView(page.locator('.highlight.target'))]).toEqual([true, true]);
    };
    await page.getByLabel('Zoom in').click();
    await button(page, 'Settings').click();
    await page.getByLabel('Hidden content').check();
    await page.getByRole('list', { name: 'Warnings' }).waitFor({ state: 'detached' });
    await expectPlaceKept();
    await page.reload();
    await expectPlaceKept();
    expect(await page.getByLabel('Hidden content').isChecked()).toBe(true);
  });

  test('every join of a long table is a stop, with its row, both parts and its evidence in view', async () => {
    const rowsOn = (n) =>
      Array.from({ length: 32 }, (_, i) => [`${32 * n + i + 1}`, `Berth ${32 * n + i + 1}`, '- 1 250.00']);
    const pages = Array.from({ length: 12 }, (_, n) =>
      pageOf(drawTable([['No.', 'Place', 'Due'], ...rowsOn(n)], { y: 60, widths: [60, 200, 90] })),
    );
    const page = await open('berths.pdf', buildPdf(pages));
    const row = page.locator('tr.chosen');
    for (const [step, number] of [
      ['Next', 1],
      ['Previous', 11],
      ['Previous', 10],
    ]) {
      await page.getByLabel(`${step} join`).click();
      await page.getByText(`Join ${number} of 11`).waitFor();
      const parts = [...(await page.locator('.stop-bar .paper, .highlight.target').all())];
      expect(parts).toHaveLength(4);
      for (const each of [row, page.getByRole('list', { name: 'Evidence' }), ...parts])
        expect(await isInView(each)).toBe(true);
    }
    await page.getByRole('cell', { name: 'Berth 100', exact: true }).click();
    expect(await isInView(page.locator('[data-page="4"] .highlight.target'))).toBe(true);
    const { x, y, height } = await page.locator('.highlight.target').boundingBox();
    await page.mouse.click(x + 20, y + 1.3 * height);
    await soon(() => row.textContent()).toContain('Berth 101');
    expect(
      await row
        .locator('td')
        .last()
        .evaluate((cell) => getComputedStyle(cell).whiteSpace),
    ).toBe('pre');
  });

  test('it asks for the token, follows the language and theme of the browser, and remembers a choice', async () => {
    const guarded = await serve('--token open-sesame');
    const page = await openPage(guarded.url, { locale: 'zh-CN', colorScheme: 'dark' });
    for (const token of ['wrong', 'open-sesame']) {
      await page.getByLabel('令牌').fill(token);
      await page.keyboard.press('Enter');
      if (token === 'wrong') await page.getByText('令牌不正确').waitFor();
    }
    await page.getByLabel('选择文件').setInputFiles(fileNamed('x.pdf', pdfOf('Behind the token')));
    await page.locator('.overlay image').waitFor();
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe('rgb(20, 24, 28)');
    await page.getByRole('button', { name: '浅色主题' }).click();
    await page.getByRole('button', { name: 'English' }).click();
    await page.reload();
    expect(`${(await downloaded(page, 'Plain text')).bytes}`).toBe('Behind the token\n');
    expect(await background()).toBe('rgb(246, 247, 248)');
  });
});
