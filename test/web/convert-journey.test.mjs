import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { downloaded, drop, fileNamed, isInView, openPage, skipsBrowser, soon } from '../support/browser.mjs';
import { docstitch, folderWith, pdfOf } from '../support/command.mjs';
import { buildPdf } from '../support/pdf.mjs';
import { encryptedPdf } from '../support/pdf-encrypted.mjs';
import { serve } from '../support/server.mjs';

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
    expect(await chosen.getByRole('list', { name: 'Evidence' }).textContent()).toMatch(/\+\d/);
    await chosen.getByRole('button', { name: /Joined across a page/ }).click();
    expect(await isInView(page.locator('[data-page="2"] .highlight.target'))).toBe(true);

    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('checkbox', { name: 'paragraph-stitching' }).uncheck();
    await soon(() => cards.count()).toBe(3);
    const marks = await page.locator('.mark-line').count();
    await page.getByRole('spinbutton', { name: 'modifyAvgWordsSpace' }).fill('-100');
    await soon(() => page.locator('.mark-line').count()).toBeGreaterThan(marks);

    const [config, markdown] = [await downloaded(page, 'Config'), await downloaded(page, 'Markdown')];
    expect(JSON.parse(config.bytes).options).toEqual({ 'line-detection': { modifyAvgWordsSpace: -100 } });
    expect(markdown.name).toBe('潮汐.pdf.md');
    const folder = folderWith({ 'x.pdf': story, 'config.json': config.bytes });
    expect((await docstitch(folder, 'convert x.pdf --config config.json')).stdout).toBe(`${markdown.bytes}`);

    await page.getByRole('button', { name: 'Reset' }).click();
    await soon(() => cards.count()).toBe(2);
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

  test('of 300 pages, only those in view are drawn', async () => {
    const pages = Array.from({ length: 300 }, (_, i) => ({
      texts: [{ text: `${'Leaf '.repeat(1 + (i % 7))}no. ${i + 1}.`, x: 72, y: 300 + (i % 9) * 20 }],
    }));
    const page = await open('long.pdf', buildPdf(pages));
    await page.getByLabel('Go to page').fill('290');
    await page.locator('[data-page="290"] image').waitFor();
    await page.locator('[data-page="290"] .mark-block rect').click();
    const chosen = page.locator('article[aria-current="true"]');
    expect(await chosen.textContent()).toContain('no. 290.');
    await soon(() => isInView(chosen)).toBe(true);
    expect(await page.locator('.overlay').count()).toBeLessThan(8);
    expect(await page.getByRole('article').count()).toBeLessThan(100);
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
