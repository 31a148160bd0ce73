import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { textOfBlock } from '../../src/model/text.js';
import { convertPages, drawTable, line, page, readTables, tablesOf, textsOf } from '../support/tables.mjs';

const HEAD = ['Item', 'Shelf', 'Count'];
const FIRST = [
  ['Bolt', 'North', '14'],
  ['Washer', 'East', '230'],
  ['Rivet', 'North', '75'],
];
const SECOND = [
  ['Spring', 'West', '9'],
  ['Pin', 'South', '61'],
  ['Clip', 'East', '48'],
];
const WHOLE = [HEAD, ...FIRST, ...SECOND];
const CLASSIC = { 'table-stitching': { strategy: 'classic' } };

const atFoot = (rows, options) => drawTable(rows, { y: 640, ...options });
const atTop = (rows, options) => drawTable(rows, { y: 150, ...options });
const bodyText = (document) =>
  document.blocks
    .filter((block) => block.layer === 'body')
    .map(textOfBlock)
    .join('\n');
const captioned = (caption, title = 'Table 3. Fixings') => [
  page(line(title, 630), atFoot([HEAD, ...FIRST])),
  page(line(caption, 140), atTop([HEAD, ...SECOND])),
];

describe.each(['grid', 'three', 'none'])('a table ruled as "%s"', (ruling) => {
  const start = page(atFoot([HEAD, ...FIRST], { ruling }));

  test('goes on under a repeated header, and each row knows its page', async () => {
    const [table] = tablesOf(await convertPages([start, page(atTop([HEAD, ...SECOND], { ruling }))]));
    expect(textsOf(table)).toEqual(WHOLE);
    expect(table.rows.map((row) => `${row.sources[0].page}${row.layer ?? ''}`).join(' ')).toBe('1 1 1 1 2repeat 2 2 2');
    expect(table).toMatchObject({
      crossPage: true,
      joins: [{ across: 'page', source: 1, evidence: { 'header repeated': 2 } }],
    });
  });

  test('goes on for a single row with no header', async () => {
    const end = page(atTop(SECOND.slice(0, 1), { ruling, header: 0 }));
    expect(await readTables([start, end])).toEqual([WHOLE.slice(0, 5)]);
  });

  test('goes on where a whole column is empty', async () => {
    const rows = SECOND.map(([item, , count]) => [item, '', count]);
    expect(await readTables([start, page(atTop(rows, { ruling, header: 0 }))])).toEqual([[HEAD, ...FIRST, ...rows]]);
  });

  test('has one row where the break cut one', async () => {
    const cut = page(atFoot([HEAD, ...FIRST, ['Nut', 'Behind the big', '5']], { ruling }));
    const rest = page(atTop([['', 'green door', ''], ...SECOND], { ruling, header: 0 }));
    expect(await readTables([cut, rest])).toEqual([
      [HEAD, ...FIRST, ['Nut', 'Behind the big green door', '5'], ...SECOND],
    ]);
  });

  test('ends where text follows it', async () => {
    const next = page(line('The other store holds the following.', 130), atTop([HEAD, ...SECOND], { ruling }));
    expect(await readTables([start, next])).toHaveLength(2);
  });
});

test('a table goes on in the next column', async () => {
  const widths = [70, 70, 70];
  const prose = (x, y) => ({
    texts: Array.from({ length: 38 }, (_, i) => ({
      text: 'and the text runs on down the whole column',
      x,
      y: y + 12 * i,
    })),
  });
  const [table] = tablesOf(
    await convertPages([
      page(
        prose(72, 160),
        atFoot([HEAD, ...FIRST], { widths }),
        atTop([HEAD, ...SECOND], { widths, x: 320 }),
        prose(320, 260),
      ),
    ]),
  );
  expect([textsOf(table), table.joins[0].across, table.crossPage]).toEqual([WHOLE, 'column', undefined]);
});

test('a row span goes on across the break', async () => {
  const group = (text, rows) => rows.map(([, ...rest], r) => [r ? null : { text, rows: rows.length }, ...rest]);
  const pages = [page(atFoot([HEAD, ...group('Steel', FIRST)])), page(atTop([HEAD, ...group('', SECOND)]))];
  const [table] = tablesOf(await convertPages(pages));
  expect(table.rows[1].cells[0]).toMatchObject({ text: 'Steel', rowSpan: 6 });
});

test('a table that ends high on its page does not go on', async () => {
  const full = page(line('The last page is full to its foot.', 760));
  expect(
    await readTables([
      page(atTop([HEAD, ...FIRST]), line('It was counted twice.', 250)),
      page(atTop([HEAD, ...SECOND]), full),
    ]),
  ).toHaveLength(2);
});

test.each([
  '续',
  '续表',
  '续上表',
  '续表 3',
  '（续）',
  '表 3（\u3000续\u3000）',
  '(continued)',
  'Table 3 ( cont. )',
  "(cont'd)",
  '(contd)',
  '(…continued)',
  'Table 3. Fixings',
])('the caption %s joins, and is not repeated', async (caption) => {
  const document = await convertPages(captioned(caption));
  expect(tablesOf(document).map(textsOf)).toEqual([WHOLE]);
  expect(
    bodyText(document)
      .split('\n')
      .filter((text) => !text.includes('\t')),
  ).toEqual(['Table 3. Fixings']);
});

test('the last wrapped line of a cell comes back from the next page', async () => {
  const rows = [HEAD, ...FIRST, ['Hook', 'North, behind the', '3']];
  const pages = [
    page(atFoot(rows, { ruling: 'three' })),
    page(line('paint tins', 84, { x: 186 }), line('All were counted.', 740)),
  ];
  const document = await convertPages(pages);
  expect(textsOf(tablesOf(document)[0]).at(-1)).toEqual(['Hook', 'North, behind the paint tins', '3']);
  expect(document.blocks).toHaveLength(2);
});

describe('a sheet that is too wide for its paper', () => {
  const months = (...titles) => [titles, ...FIRST.map((_, r) => titles.map((_, c) => `${r + 1}${c}`))];
  const left = [HEAD, ...FIRST];
  const pagesWith = (rows) => [page(atTop(left)), page(atTop(rows))];
  const whole = left.map((row, r) => [...row, ...months('May', 'June')[r]]);

  test('goes on to the right', async () => {
    expect(await readTables(pagesWith(months('May', 'June')))).toEqual([whole]);
  });

  test('has its repeated labels once', async () => {
    expect(await readTables(pagesWith(months('May', 'June').map((row, r) => [left[r][0], ...row])))).toEqual([whole]);
  });

  test('is not another table of the same shape', async () => {
    expect(await readTables(pagesWith([['Tool', 'Shed', 'Worn'], ...SECOND]))).toHaveLength(2);
  });
});

test.each([
  ['Stores', 2],
  ['Stores (continued)', 1],
])('after a slide titled Stores, one titled %s leaves %i tables', async (title, count) => {
  const slide = (text, rows) =>
    page({ width: 720, height: 405 }, line(text, 50, { size: 24 }), drawTable(rows, { y: 290 }));
  expect(await readTables([slide('Stores', [HEAD, ...FIRST]), slide(title, [HEAD, ...SECOND])])).toHaveLength(count);
});

describe('the weak points of the classic rules', () => {
  const counts = async (pages) => [(await readTables(pages)).length, (await readTables(pages, CLASSIC)).length];

  test('both strategies join a plain continuation', async () => {
    for (const options of [{}, CLASSIC])
      expect(await readTables(captioned('Table 3 (continued)'), options)).toEqual([WHOLE]);
  });

  test('unrelated tables of equal width', async () => {
    const people = [
      ['Name', 'Age'],
      ['Ada', '36'],
      ['Ben', '41'],
    ];
    const towns = [
      ['City', 'Zip'],
      ['Salem', '97301'],
      ['Dover', '19901'],
    ];
    expect(await counts([page(atFoot(people)), page(atTop(towns))])).toEqual([2, 1]);
  });

  test('a row of data that both fragments begin with', async () => {
    const pages = [page(atFoot([HEAD, ...FIRST])), page(atTop([HEAD, FIRST[0], ...SECOND]))];
    expect(await readTables(pages)).toEqual([[HEAD, ...FIRST, FIRST[0], ...SECOND]]);
    expect(await readTables(pages, CLASSIC)).toEqual([WHOLE]);
  });

  test('a note under the first fragment', async () => {
    const [first, second] = captioned('Table 3 (continued)');
    const pages = [page(first, line('Note: counts are estimates.', 734)), second];
    expect(await counts(pages)).toEqual([1, 1]);
    expect(bodyText(await convertPages(pages))).toContain('estimates');
    expect(bodyText(await convertPages(pages, CLASSIC))).not.toContain('estimates');
  });

  test.each(['续表 3', "Table 3 (cont'd)", 'Table 3. Fixings'])('the caption %s', async (caption) => {
    expect(await counts(captioned(caption))).toEqual([1, 2]);
  });

  test('a title that only ends like a marker', async () => {
    expect(await counts(captioned('Table 5: Products to be continued', 'Fixings'))).toEqual([2, 1]);
    expect(await counts(captioned('Table 5: Products discontinued', 'Fixings'))).toEqual([2, 2]);
  });
});

describe('switching it off', () => {
  const pages = captioned('Table 3 (continued)');

  test('by its option', async () => {
    expect(await readTables(pages, { 'table-stitching': { enabled: false } })).toHaveLength(2);
  });
});

test('no character is lost or doubled, and no two cells overlap', async () => {
  const cell = fc.constantFrom(
    '',
    '',
    '12',
    '3.50',
    '$',
    'Oak',
    'and so on',
    'Long Beam\nof ash',
    '7\n8',
    '合计',
    'Total',
    '(4)',
  );
  const fragment = (width) =>
    fc.record({
      rows: fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 4 }),
      ruling: fc.constantFrom('grid', 'rows', 'three', 'none'),
      header: fc.integer({ min: 0, max: 1 }),
      lostRules: fc.array(fc.nat(60), { maxLength: 20 }),
    });
  const fragments = fc
    .integer({ min: 2, max: 4 })
    .chain((width) => fc.array(fragment(width), { minLength: 1, maxLength: 3 }));
  const letters = (texts) => [...texts.join('').replace(/\s/g, '')].sort().join('');
  const textsIn = (block) =>
    block.rows ? block.rows.flatMap((row) => row.cells.map(({ text }) => text)) : textOfBlock(block);
  await fc.assert(
    fc.asyncProperty(fragments, fc.constantFrom({}, CLASSIC), async (parts, options) => {
      const pages = parts.map(({ rows, lostRules, ...style }) => {
        const { texts, rules } = drawTable(rows, { y: 300, ...style });
        return { texts, rules: rules.filter((_, i) => !lostRules.includes(i)) };
      });
      const document = await convertPages(pages, options);
      expect(letters(document.blocks.flatMap(textsIn))).toBe(
        letters(pages.flatMap(({ texts }) => texts.map(({ text }) => text))),
      );
      for (const table of tablesOf(document)) {
        const rows = table.rows.filter((row) => !row.layer);
        const slots = rows.flatMap((row, r) =>
          row.cells.flatMap(({ column, rowSpan = 1, columnSpan = 1 }) =>
            Array.from({ length: rowSpan * columnSpan }, (_, i) => [
              r + Math.floor(i / columnSpan),
              column + (i % columnSpan),
            ]),
          ),
        );
        expect(new Set(slots.map(String)).size).toBe(slots.length);
        expect(slots.every(([r, c]) => r < rows.length && c < table.columnCount)).toBe(true);
      }
    }),
    { seed: 3, numRuns: 300 },
  );
});
