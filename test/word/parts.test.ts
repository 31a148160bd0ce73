import CFB from 'cfb';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placeCells } from '../../src/read/flow/grid.js';
import { numeral } from '../../src/read/flow/numerals.js';
import { outlineOf } from '../support/word.js';

it.each([
  ['chineseCountingThousand', [10, 11, 20, 101, 110, 1005], '十 十一 二十 一百零一 一百一十 一千零五'],
  ['chineseLegalSimplified', [2, 13], '贰 壹拾叁'],
  ['lowerLetter', [26, 27], 'z aa'],
  ['upperRoman', [0, 49, 1994], '0 XLIX MCMXCIV'],
  ['ordinal', [1, 12, 23], '1st 12th 23rd'],
  ['ordinalText', [2, 20, 25], 'Second Twentieth Twenty-fifth'],
  ['decimalEnclosedCircle', [20, 21], '⑳ 21'],
])('spells numbers as %s', (format, values, printed) => {
  expect(values.map((value) => numeral(value, format)).join(' ')).toBe(printed);
});

it('places every paragraph of a table once, in cells that do not overlap', () => {
  const span = fc.integer({ min: 0, max: 3 });
  const cell = fc.record({ columnSpan: span, rowSpan: span, continues: fc.constantFrom(undefined, 'above', 'left') });
  const row = fc.record({ cells: fc.array(cell, { maxLength: 5 }), indent: fc.nat(2) });
  const property = fc.property(fc.array(row, { maxLength: 6 }), (shapes) => {
    let count = 0;
    const rows = shapes.map((each) => ({ ...each, cells: each.cells.map((one) => ({ ...one, items: [count++] })) }));
    const { placed, columnCount } = placeCells(rows);
    const slots = [];
    for (const { row, endRow, column, end } of placed.flat()) {
      expect(column < end && end <= columnCount && endRow <= rows.length).toBe(true);
      for (let y = row; y < endRow; y++) for (let x = column; x < end; x++) slots.push(`${x} ${y}`);
    }
    expect(new Set(slots).size).toBe(slots.length);
    expect(
      placed
        .flat()
        .flatMap((each) => each.items)
        .sort((a, b) => a - b),
    ).toEqual([...Array(count).keys()]);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

it("reads Word 6 in its font's code page", async () => {
  const [textAt, fontsAt] = [768, 1024];
  const text = Buffer.from('\xcf\xf0\xe8\xeb\xe8\xe2\r\x13 PAGE \x147\x15\r', 'latin1');
  const fonts = Buffer.from('\x0e\0\x0b\0\0\0\xcc\0Arial\0', 'latin1');
  const stream = Buffer.alloc(4096);
  stream.writeUInt16LE(0xa5dc, 0);
  stream.writeUInt16LE(101, 2);
  const header = { 24: textAt, 28: textAt + text.length, 52: text.length, 208: fontsAt, 212: fonts.length };
  for (const [at, value] of Object.entries(header)) stream.writeUInt32LE(value, Number(at));
  text.copy(stream, textAt);
  fonts.copy(stream, fontsAt);
  const file = CFB.utils.cfb_new();
  CFB.utils.cfb_add(file, 'WordDocument', stream);
  expect(await outlineOf(CFB.write(file, { type: 'buffer' }))).toEqual(['Прилив', '7']);
});
