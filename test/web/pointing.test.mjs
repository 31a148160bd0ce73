import { expect, test } from 'vitest';
import { partsOf, spotAt, spotIn, tokensOf } from '../../web/src/extract/review/pointing.js';

const at = (x0, x1, y0 = 5, y1 = y0) => ({ page: 1, box: { x0, y0, x1, y1 } });
const tokens = tokensOf([
  ['客户：星河少年宫', 0, 0, 80, 10],
  ['No.#A-17', 100, 0, 140, 10],
  ['Mill', 30, 12, 50, 22],
  ['Lane', 54, 12, 74, 22],
]);

test('a drag takes Chinese by the character and English by the word, over several lines too', () => {
  expect(spotIn(tokens, at(32, 48)).text).toBe('星河');
  expect(spotIn(tokens, at(125, 130)).text).toBe('A-17');
  expect(spotIn(tokens, at(30, 80, 1, 20))).toEqual({ text: '星河少年宫\nMill Lane', source: at(30, 80, 0, 22) });
  expect(spotIn(tokens, at(200, 300))).toBeUndefined();
});

test('a click takes the piece under it, also where a label has the same box', () => {
  const pieces = ['客户', '星河少年宫'].map((text) => ({ text, source: at(0, 80, 0, 10) }));
  expect(spotAt(tokens, pieces, at(55, 55)).text).toBe('星河少年宫');
  expect(spotAt(tokens, pieces, at(60, 60, 17)).text).toBe('Lane');
});

test('the parts of a value are found past the pieces between them', () => {
  const pieces = ['Address', '4 Mill Lane', 'Phone', 'Leeds'].map((text, i) => ({ text, source: { paragraph: i } }));
  expect(partsOf({ text: '4 Mill Lane\nLeeds', source: { paragraph: 1 } }, pieces)).toEqual([pieces[1], pieces[3]]);
});
