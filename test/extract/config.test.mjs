// A config's plugins and options in extraction, which has a shorter list of modules than conversion.
import { expect, test } from 'vitest';
import { withoutTableMerge } from '../../src/compat/mineru/table-merge.ts';
import { extract } from '../../src/index.ts';
import { buildPdf } from '../support/pdf.mjs';
import { line, page } from '../support/tables.mjs';

const FILE = buildPdf([page(line('Amount due: 45.00', 200))]);
const warningsOf = async (options) => (await extract(FILE, options)).records.flatMap(({ warnings }) => warnings);

test('a plugin runs if its needs are met, and is warned of if not', async () => {
  const ran = [];
  const plugin = (name, needs, gives = []) => ({ name, scope: 'document', needs, gives, run: () => ran.push(name) });
  const plugins = [plugin('c', ['terms']), plugin('a', ['lines']), plugin('b', ['paragraphs'], ['terms'])];
  expect(await warningsOf({ plugins })).toMatchObject([
    { reason: 'plugin-not-run', params: { module: 'b', need: 'paragraphs' } },
    { reason: 'plugin-not-run', params: { module: 'c', need: 'terms' } },
  ]);
  expect(ran).toEqual(['a']);
});

test('switching off a module that does not run is no cause for a warning, but setting its options is', async () => {
  expect(await warningsOf({ config: withoutTableMerge() })).toEqual([]);
  const config = { options: { 'table-stitching': { enabled: true } } };
  expect(await warningsOf({ config })).toMatchObject([{ reason: 'unlisted-module' }]);
});
