import { expect, test } from 'vitest';
import { isProgramLine } from '../../src/text/code.ts';
import { convertPages, LEADING, outlineOf, prose, stack, wrap } from '../support/layout.mjs';

const intro = stack(wrap(prose(9)));
const listing = (lines, style) => stack(lines, { x: 90, y: 200, mono: true, ...style });
const lastBlockOf = async (...pages) => outlineOf(await convertPages(pages)).at(-1);

test('code keeps its lines and indents, and loses its line numbers', async () => {
  const code = ['if (tide.isHigh) {', '  sail();', '}'];
  const texts = [
    ...stack(wrap(prose(9))),
    ...stack(['1', '2', '3'], { y: 200, size: 7 }),
    ...stack(code, { x: 90, y: 200, mono: true }),
  ];
  expect(outlineOf(await convertPages([{ texts }])).at(-1)).toEqual(['code', code.join('\n')]);
});

test('listings are code in a manual that has more of them than of prose', async () => {
  const code = Array.from({ length: 40 }, (_, k) => `harbour.berths[${k}].moor(nextBoat(), tide);`);
  expect(await lastBlockOf({ texts: [...intro, ...listing(code, { size: 9 })] })).toEqual(['code', code.join('\n')]);
});

test('a typewritten text is no code', async () => {
  const texts = stack(wrap(prose(9), { mono: true }), { mono: true });
  expect(await lastBlockOf({ texts })).toEqual(['paragraph', prose(9)]);
});

test('a listing that is shaded line by line is neither a table nor a figure', async () => {
  const code = ['cd quay', 'make rope', 'make sail', 'make oars', 'exit'];
  const fills = code.map((_, k) => [72, 190 + k * LEADING, 520, 203 + k * LEADING, 0xeeeeee]);
  expect(await lastBlockOf({ texts: [...intro, ...listing(code)], fills })).toEqual(['code', code.join('\n')]);
});

test("a program's columns keep their alignment", async () => {
  const code = [
    '                 rise       fall      range',
    '2031-03-01  1.2500001 -0.6800002  1.9300003',
    '2031-03-02 -0.4900004  1.3200005 -1.8100009',
    '2031-03-03  0.8700006 -0.8700007  1.7400013',
    '2031-03-04 -0.1400008  0.4500009 -0.5900017',
  ];
  expect(await lastBlockOf({ texts: [...intro, ...listing(code)] })).toEqual(['code', code.join('\n')]);
});

test('code keeps its indent after a page break', async () => {
  const code = ['def sail(boat):', '    boat.untie()', '    boat.push_off()', '    return boat'];
  const first = { texts: [...intro, ...listing(code.slice(0, 2), { y: 750 })] };
  const second = { texts: [...listing(code.slice(2), { y: 72 }), ...stack(wrap(prose(9, 1)), { y: 130 })] };
  expect(outlineOf(await convertPages([first, second]))[1]).toEqual(['code', code.join('\n')]);
});

test('Chinese prose that opens with a name in a fixed-width font is no listing', async () => {
  const texts = [
    ...stack(wrap(prose(6))),
    { text: 'ferry', x: 72, y: 200, mono: true },
    { text: '是渡口每天清早开出的第一班船。', x: 106, y: 200 },
  ];
  expect(outlineOf(await convertPages([{ texts }])).at(-1)[0]).toBe('paragraph');
});

test.each([
  ['def fare(age: int) -> float:', true],
  ['class Ferry(Boat):', true],
  ['class actions are these:', false],
])('whether %s reads as a program', (text, expected) => {
  expect(isProgramLine(text)).toBe(expected);
});
