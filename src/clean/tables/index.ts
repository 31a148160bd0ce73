import * as z from 'zod';
import { type Box, sharedArea } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { contentOf, type DrawnPage, isDrawn } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import { freeWords, linesOfWords } from '../lines.js';
import { findBorderlessTables, readAreaAsTable } from './borderless/find.js';
import { warnOfFaultyTables } from './doubt.js';
import { findRuledTables } from './ruled/find.js';
import { findSideways } from './sideways.js';

const pages = z.array(z.number().int().positive()).default([]);
const area = z.string().regex(/^\s*-?[\d.]+(?:\s*,\s*-?[\d.]+){3}\s*$/, 'must be "left,top,right,bottom"');
const search = z.object({
  pages,
  flavor: z.enum(['lattice', 'stream']).default('lattice'),
  table_areas: z.array(area).default([]),
});

const appliesTo = (page: DrawnPage, run: { pages: number[] }): boolean =>
  run.pages.length === 0 || run.pages.includes(page.number);

/** Areas are given as Camelot takes them, with y rising from the foot of the page. */
function boxOfArea(text: string, { height }: DrawnPage): Box {
  const [left, top, right, bottom] = text.split(',').map(Number);
  return { x0: left, x1: right, y0: height - Math.max(top, bottom), y1: height - Math.min(top, bottom) };
}

function searchPage(page: DrawnPage, { flavor, table_areas }: z.infer<typeof search>, warn: Warn): void {
  const areas = table_areas.map((text) => boxOfArea(text, page));
  if (flavor === 'lattice') {
    if (areas.length === 0) findSideways(page, (copy) => findRuledTables(copy, warn));
    findRuledTables(page, warn, (box) => areas.length === 0 || areas.some((each) => sharedArea(each, box) > 0));
  } else if (areas.length > 0) {
    for (const box of areas) readAreaAsTable(page, box);
  } else {
    const content = contentOf({ ...page.content, lines: linesOfWords(page, freeWords(page)) });
    findBorderlessTables([{ ...page, content }], warn);
    page.content.tables = content.tables;
  }
}

export const tableDetection = defineModule({
  name: 'table-detection',
  description: 'Finds tables whose cells are drawn by rules or shading, with their merged cells.',
  scope: 'page',
  needs: [],
  uses: ['visible-words'],
  gives: ['tables'],
  options: z.object({
    runConfig: z
      .array(search)
      .prefault([{}])
      .describe('Searches to make, each with its pages, flavor (lattice or stream) and table_areas.'),
  }),
  run(page, { runConfig }, { warn }) {
    for (const run of runConfig) if (appliesTo(page, run)) searchPage(page, run, warn);
  },
});

export const borderlessTableDetection = defineModule({
  name: 'borderless-table-detection',
  description: 'Finds three-line, shaded and borderless tables from how their text lines up.',
  scope: 'document',
  needs: ['lines'],
  uses: ['furniture'],
  gives: ['loose-tables'],
  options: z.object({
    runConfig: z
      .array(z.object({ pages }))
      .prefault([{}])
      .describe('The pages to search; all if the list of pages is empty.'),
  }),
  run(document, { runConfig }, { warn }) {
    const chosen = document.pages.filter(isDrawn).filter((page) => runConfig.some((run) => appliesTo(page, run)));
    for (const page of chosen) findSideways(page, (copy) => findBorderlessTables([copy], warn));
    findBorderlessTables(chosen, warn);
    for (const page of chosen) warnOfFaultyTables(page, warn);
  },
});
