// Documents made by hand, for the writers.
import { createDocument } from '../../src/model/document.js';
import { emptyContent } from '../../src/model/page.js';
import { packWords } from '../../src/model/words.js';

export const at = (page, y = 100) => ({ page, box: { x0: 50, y0: y, x1: 300, y1: y + 12 } });

const runsOf = (text) => [text].flat().map((run) => (typeof run === 'string' ? { text: run } : run));

export const block = (type, text, more = {}) => ({ type, layer: 'body', sources: [], runs: runsOf(text), ...more });
export const paragraph = (text, more) => block('paragraph', text, more);
export const heading = (level, text, more) => block('heading', text, { level, ...more });

/** Items are [marker, text, depth]. */
export const list = (items, more) => ({
  type: 'list',
  layer: 'body',
  sources: [],
  items: items.map(([marker, text, depth = 0]) => ({
    marker,
    depth,
    runs: runsOf(text),
    sources: more?.sources ?? [],
  })),
  ...more,
});

/** A row is a list of cells, or has one as `cells`. A cell is a text, its own properties, or null for none. */
export function table(rows, more) {
  const full = rows.map((row) => (Array.isArray(row) ? { cells: row } : row));
  const cellsOf = (cells) =>
    cells.flatMap((cell, column) =>
      cell === null ? [] : { column, ...(typeof cell === 'string' ? { text: cell } : cell) },
    );
  return {
    type: 'table',
    layer: 'body',
    sources: [],
    columnCount: Math.max(...full.map((row) => row.cells.length)),
    rows: full.map((row) => ({ ...row, cells: cellsOf(row.cells) })),
    ...more,
  };
}

export const documentOf = (blocks, parts = {}) =>
  createDocument({ format: 'pdf', name: 'x.pdf' }, { blocks, ...parts });

export const blankPages = (count) =>
  Array.from({ length: count }, (_, i) => ({ number: i + 1, kind: 'page', width: 600, height: 800, engine: 'native' }));

/** Two pages with words, on which a paragraph and a table each cross the break. */
export function twoPageDocument({ confidence = undefined } = {}) {
  const words = [[], []];
  const line = (page, y, text) => {
    const indexes = text.split(' ').map((word, i) => {
      const box = { x0: 50 + i * 40.123, y0: y, x1: 85 + i * 40.123, y1: y + 12 };
      return words[page - 1].push({ text: word, size: 12, confidence, ...box }) - 1;
    });
    const look = { size: 12, font: 0, baseline: y + 10, bold: false, italic: false, turn: 0, layer: 'body' };
    return { ...at(page, y).box, page, text, words: indexes, ...look };
  };
  const placed = (page, y, text) => ({ sources: [at(page, y)], lines: [line(page, y, text)] });
  const row = (page, y, texts, more) => ({
    sources: [at(page, y)],
    cells: texts.map((text) => ({ text, ...placed(page, y, text) })),
    ...more,
  });
  const join = { across: 'page', source: 1, evidence: { openSentence: 2.004, indented: -1 } };
  const joined = { crossPage: true, joins: [join] };
  const blocks = [
    paragraph('Harbour report', { layer: 'header', ...placed(1, 20, 'Harbour report') }),
    heading(1, 'Tides', placed(1, 60, 'Tides')),
    paragraph(['The water rose 12% and ', { text: 'fell', bold: true }, ' again.'], {
      sources: [at(1, 700), at(2, 60)],
      lines: [line(1, 700, 'The water rose 12%'), line(2, 60, 'and fell again.')],
      annotations: [{ module: 'regex-matcher', label: 'Percent', text: '12%', start: 15, end: 18, groups: ['12'] }],
      ...joined,
    }),
    paragraph('1', { layer: 'page-number', ...placed(1, 770, '1') }),
    block('caption', 'Table 1 Levels', { role: 'title', target: 't1', ...placed(1, 380, 'Table 1 Levels') }),
    table(
      [
        row(1, 400, ['Day', 'Level'], { header: true }),
        row(1, 420, ['Mon', '3.1']),
        row(2, 100, ['Day', 'Level'], { header: true, layer: 'repeat' }),
        row(2, 120, ['Tue', '2.9']),
      ],
      { id: 't1', sources: [at(1, 400), at(2, 100)], ...joined },
    ),
    list(
      [
        ['1.', 'Moor'],
        ['2.', 'Wait'],
      ],
      { sources: [at(2, 200)] },
    ),
    block('figure', [], { image: { mediaType: 'image/png', data: Uint8Array.of(1, 2, 3) }, sources: [at(2, 300)] }),
    block('footnote', 'At noon.', { id: 'n1', marker: '*', ...placed(2, 740, '* At noon.') }),
  ];
  const fonts = [{ name: 'Serif', bold: false, italic: false, monospace: false, color: 0 }];
  const pages = blankPages(2).map((page, i) => ({
    ...page,
    content: { ...emptyContent(), fonts, words: packWords(words[i]) },
  }));
  return documentOf(blocks, { pages });
}
