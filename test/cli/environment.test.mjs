import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { convert } from '../../src/index.ts';
import { docstitch, folderWith } from '../support/command.mjs';
import { serve } from '../support/server.mjs';

/** It has a table that runs over a page break. */
const FERRY = readFileSync(new URL('../../examples/ferry.pdf', import.meta.url));
const countTables = ({ blocks }) => blocks.filter(({ type }) => type === 'table').length;
const setSwitch = (value) => vi.stubEnv('MINERU_TABLE_MERGE_ENABLE', value);
const joined = countTables(await convert(FERRY));

afterEach(() => vi.unstubAllEnvs());

test("MinerU's switch holds for the command, and a resumed run notices its change", async () => {
  const folder = folderWith({ 'a.pdf': FERRY });
  for (const [value, isJoined, warns] of [
    ['False', false, false],
    ['YES', true, false],
    ['maybe', false, true],
  ]) {
    setSwitch(value);
    const { stderr } = await docstitch(folder, 'convert a.pdf -o out --to json');
    expect(countTables(JSON.parse(readFileSync(join(folder, 'out/a.pdf.json')))) === joined).toBe(isJoined);
    expect(stderr.includes('[ignored-option]')).toBe(warns);
  }
});

test('it holds for the server, and not for the library', async () => {
  setSwitch('false');
  const response = await (await serve('--jobs 1')).post('/v1/convert', { 'a.pdf': FERRY }, { to: 'json' });
  expect(countTables(await response.json())).toBeGreaterThan(joined);
  expect(countTables(await convert(FERRY))).toBe(joined);
});
