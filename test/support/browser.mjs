// Drives the workbench in the Chromium that is on PATH.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';

const PATIENCE_MS = 90_000;
const QUIET = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((part) => `--disable-${part}`);

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

/** CI must have Chromium, so there the tests run, and fail, without it. */
export const skipsBrowser = !executablePath && process.env.CI !== 'true';
if (skipsBrowser) console.warn('The workbench tests are skipped: there is no chromium on PATH.');

let browser;
afterAll(() => browser?.close());

/** A page that fails its test if it throws, breaks its own security policy, or asks another server for anything. */
export async function openPage(url, options = {}) {
  if (!executablePath) throw new Error('there is no chromium on PATH');
  browser ??= await chromium.launch({ executablePath, args: QUIET });
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, locale: 'en-GB', ...options });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (line) => /Security.Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  page.on('request', (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()));
  page.on('dialog', (dialog) => dialog.accept());
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const soon = (look) => expect.poll(look, { timeout: PATIENCE_MS });

export const fileNamed = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Waits until nothing is being saved or read. */
export const idle = (page) => page.locator('.panes[aria-busy="false"]').waitFor();

/** Chooses from the Download menu. */
export async function downloaded(page, choice) {
  await page.getByRole('button', { name: 'Download' }).click();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.locator('.tool-bar .menu').getByRole('button', { name: choice }).click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Whether all of it shows in its pane and in the window, once the pane has been still for some frames. */
export const isInView = (locator) =>
  locator.evaluate(async (element) => {
    const scroller = element.closest('.scroller') ?? document.body;
    const state = () => `${scroller.scrollTop} ${scroller.scrollHeight}`;
    for (let still = 0, last; still < 6; last = state(), await new Promise(requestAnimationFrame)) {
      still = state() === last ? still + 1 : 0;
    }
    const [inner, outer] = [element, scroller].map((each) => each.getBoundingClientRect());
    return inner.height > 0 && inner.top >= outer.top - 1 && inner.bottom <= Math.min(outer.bottom, innerHeight) + 1;
  });

/** Drops a file or folder as the system does, so that the page must walk it. */
export async function drop(page, path, onto = '.drop-zone') {
  const { x, y, width, height } = await page.locator(onto).boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data });
}
