import { expect, test } from 'vitest';
import { regressions } from '../../bench/lib/recorded.mjs';

test('the benchmark objects to a figure that got worse or went missing, and to nothing else', () => {
  const recorded = { order: 0.9, headings: 0.9, tables: 0.9, falseTables: 0.1, falseHeadings: 0.1, levels: 0.5 };
  const measured = { order: 0.896, headings: 0.894, tables: 1, falseTables: 0.2, falseHeadings: 0 };
  expect(regressions('flow', recorded, measured)).toEqual([
    'flow: headings went from 0.9 to 0.894',
    'flow: falseTables went from 0.1 to 0.200',
    'flow: levels was not measured',
  ]);
});
