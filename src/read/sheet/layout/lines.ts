// Headings and paragraphs, from cells that stand alone.

import type { Block, Cell, Heading, Paragraph } from '../../../model/blocks.js';
import { defineDecision } from '../../../model/decision.js';
import { endsWithPunctuation } from '../../../text/sentences.js';
import { addressOf } from '../sheet.js';
import { filledCells, isNumeric, lastColumnOf, lastRowOf, type Strip } from './grid.js';
import weights from './weights.json' with { type: 'json' };

const LONGEST_HEADING = 100;
/** Times the sheet's usual font size. */
const LARGER_TYPE = 1.15;
/** Rows whose font sizes are counted to find the usual one. */
const SAMPLE_ROWS = 200;
const DEEPEST_LEVEL = 4;

interface Line {
  cell: Cell;
  usualSize: number;
}

/** Whether a cell that stands alone is a heading. */
const HEADING = defineDecision({
  id: 'sheet-heading',
  ...weights.sheetHeading,
  locate: ({ cell }: Line) => ({ text: cell.text }),
  rejectIf: {
    long: ({ cell }) => cell.text.length > LONGEST_HEADING,
    number: ({ cell }) => isNumeric(cell),
  },
  features: {
    bold: ({ cell }) => cell.style?.bold === true,
    largerType: ({ cell, usualSize }) => (cell.style?.size ?? 0) >= usualSize * LARGER_TYPE,
    endsWithPunctuation: ({ cell }) => endsWithPunctuation(cell.text),
    sentence: ({ cell }) => /[,，].*[.。]$/s.test(cell.text),
    hasColon: ({ cell }) => /[:：]/.test(cell.text),
  },
});

export function usualSizeOf(strips: Strip[]): number {
  const counts = new Map<number, number>();
  for (const { style } of strips.slice(0, SAMPLE_ROWS).flatMap(filledCells)) {
    if (style?.size) counts.set(style.size, (counts.get(style.size) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? Number.POSITIVE_INFINITY;
}

export function lineOf(strip: Strip, sheetName: string, usualSize: number): Heading | Paragraph {
  const [cell] = filledCells(strip);
  const { bold, size, align } = cell.style ?? {};
  const first = addressOf({ row: strip.row, column: cell.column });
  const last = addressOf({ row: lastRowOf({ ...strip, cells: [cell] }), column: lastColumnOf(cell) });
  const isHeading = HEADING.accepts({ cell, usualSize });
  return {
    ...(isHeading ? { type: 'heading', level: 1 } : { type: 'paragraph' }),
    layer: strip.hidden || cell.hidden ? 'hidden' : 'body',
    sources: [{ sheet: sheetName, cell: first === last ? first : `${first}:${last}` }],
    runs: cell.runs ?? [bold ? { text: cell.text, bold } : { text: cell.text }],
    ...(size && { size }),
    ...(align && { align }),
  };
}

/** The larger the type, the higher the heading. The first level is left to the sheet's name. */
export function levelHeadings(blocks: Block[]): void {
  const headings = blocks.filter((block) => block.type === 'heading');
  const sizes = [...new Set(headings.map((heading) => heading.size ?? 0))].sort((a, b) => b - a);
  for (const heading of headings) heading.level = Math.min(DEEPEST_LEVEL, sizes.indexOf(heading.size ?? 0) + 2);
}
