// What a user does on a pile's page.
import { button, drop, fileNamed, idle, openPage, soon } from '../support/browser.mjs';

export async function goTo(page, tab) {
  const link = page.locator('.tool-bar').getByRole('link', { name: tab });
  await link.click();
  await soon(() => link.getAttribute('aria-current')).toBe('page');
}

/** Drops a folder or zip, and loads a profile if one is given. */
export async function openPile(server, path, profile) {
  const page = await openPage(`${server.url}/#/extract`);
  await drop(page, path);
  await page.getByText(/reports? in \d+ file/).waitFor();
  if (!profile) return page;
  await goTo(page, 'Profile');
  await page.getByLabel('Load YAML').setInputFiles(fileNamed('profile.yaml', profile));
  await page.locator('.entry').first().waitFor();
  await goTo(page, 'Review');
  await idle(page);
  return page;
}

const ROWS = '[role="grid"] tbody tr[aria-rowindex]';

export const cellAt = (page, row, column) => page.locator(ROWS).nth(row).locator('td').nth(column);
export const cellWith = (page, text) => page.locator('[role="grid"] td').getByText(text, { exact: true }).first();
export const chosenCell = (page) => page.locator('td[aria-selected="true"]');

/** To expect things of the grid's values, by row. */
export const grid = (page) =>
  soon(() =>
    page
      .locator(ROWS)
      .evaluateAll((rows) => rows.map((row) => [...row.cells].slice(1).map((cell) => cell.textContent))),
  );

export async function type(page, cell, text) {
  await cell.dblclick();
  await soon(() => page.evaluate(() => document.activeElement.id)).toBe('value');
  await page.keyboard.type(text);
}

export async function correct(page, cell, text) {
  await type(page, cell, text);
  await page.keyboard.press('Enter');
  await soon(() => chosenCell(page).textContent()).toBe(text);
  await idle(page);
}

/** Drops more files, perhaps answers the question, and goes back to the grid. Gives what the page said of the drop. */
export async function addFiles(page, path, answer) {
  await goTo(page, 'Files');
  await drop(page, path);
  if (answer) await button(page.getByRole('dialog'), answer).click();
  const said = await page.locator('.files-side .notice').textContent();
  await goTo(page, 'Review');
  await idle(page);
  return said;
}

export async function merge(page, name, target) {
  await page.getByLabel(`Merge ${name} into`).click();
  await button(page.locator('.menu:popover-open'), target).click();
}

export async function rename(page, name, to) {
  await page.getByLabel(`Name of ${name}`).fill(to);
  await page.keyboard.press('Enter');
  await page.getByLabel(`Name of ${to}`).waitFor();
}
