// Draws tables for `buildPdf`, and reads them back as plain arrays.
import { convert } from '../../src/index.js';
import { buildPdf, measure } from './pdf.mjs';

const LEADING = 12;
const PADDING = 4;

/**
 * A table's part of a page. A cell is its text, with line feeds where it wraps, or { text, columns, rows };
 * null stands in a slot that a span covers. `ruling` is grid, rows, three (top, header and foot) or none.
 */
export function drawTable(rows, { x = 72, y = 100, widths, ruling = 'grid', header = 1, padding = PADDING } = {}) {
  const cellOf = (cell) => ({ columns: 1, rows: 1, ...(typeof cell === 'string' ? { text: cell } : cell) });
  const edges = (start, sizes) =>
    [0, ...sizes].map((_, i) => sizes.slice(0, i).reduce((sum, size) => sum + size, start));
  const linesIn = (row) => Math.max(...row.map((cell) => (cell === null ? 1 : cellOf(cell).text.split('\n').length)));
  const xs = edges(x, widths ?? rows[0].map(() => 110));
  const ys = edges(
    y,
    rows.map((row) => linesIn(row) * LEADING + 2 * padding),
  );
  const texts = [];
  const rules = [];
  for (const [r, row] of rows.entries()) {
    for (const [c, given] of row.entries()) {
      if (given === null) continue;
      const cell = cellOf(given);
      const [x0, y0, x1, y1] = [xs[c], ys[r], xs[c + cell.columns], ys[r + cell.rows]];
      const bold = r < header;
      for (const [i, text] of cell.text.split('\n').entries()) {
        const left = cell.columns > 1 ? (x0 + x1 - measure(text, { bold })) / 2 : x0 + PADDING;
        if (text) texts.push({ text, x: left, y: y0 + padding + 9 + i * LEADING, bold });
      }
      if (ruling === 'grid') rules.push([x0, y0, x0, y1], [x1, y0, x1, y1]);
      if (ruling === 'grid' || ruling === 'rows') rules.push([x0, y0, x1, y0], [x0, y1, x1, y1]);
    }
  }
  if (ruling === 'three') for (const at of new Set([ys[0], ys[header], ys.at(-1)])) rules.push([x, at, xs.at(-1), at]);
  return { texts, rules };
}

export const line = (text, y, style = {}) => ({ texts: [{ text, x: 72, y, ...style }] });

/** One page of several parts. */
export function page(...parts) {
  const all = (key) => parts.flatMap((part) => part[key] ?? []);
  return { ...Object.assign({}, ...parts), texts: all('texts'), rules: all('rules'), fills: all('fills') };
}

export const convertPages = (pages, options = {}) => convert(buildPdf(pages), { ocr: 'off', config: { options } });

export const tablesOf = (document) => document.blocks.filter((block) => block.type === 'table');

/** The texts of a table's rows, less the repeated ones, with '' in every other slot. */
export function textsOf(table) {
  return table.rows
    .filter((row) => !row.layer)
    .map((row) =>
      Array.from({ length: table.columnCount }, (_, c) => row.cells.find((cell) => cell.column === c)?.text ?? ''),
    );
}

export const readTables = async (pages, options) => tablesOf(await convertPages(pages, options)).map(textsOf);
