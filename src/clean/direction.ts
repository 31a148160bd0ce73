// The order of the words in a line that holds right-to-left script.
import { WordFlag, type Words } from '../model/words.js';

type Direction = 'left' | 'right' | 'number' | 'neutral';

/** Pieces nearer than this, in font sizes, are one written word. */
const TOUCHING = 0.1;

function directionOf(words: Words, i: number): Direction {
  if (words.flags[i] & WordFlag.rightToLeft) return 'right';
  if (/\p{L}/u.test(words.text[i])) return 'left';
  return /\p{N}/u.test(words.text[i]) ? 'number' : 'neutral';
}

/** Reverses each stretch in place: from a word that `opens`, over those that `allows`, to the last that `closes`. */
function reverseStretches(
  order: number[],
  opens: (k: number) => boolean,
  allows: (k: number, start: number) => boolean,
  closes: (k: number) => boolean,
): void {
  for (let start = 0; start < order.length; start++) {
    if (!opens(start)) continue;
    let end = start;
    for (let k = start + 1; k < order.length && allows(k, start); k++) if (closes(k)) end = k;
    order.splice(start, end - start + 1, ...order.slice(start, end + 1).reverse());
    start = end;
  }
}

/** Words given from left to right, in the order in which they are read. */
export function inLogicalOrder(words: Words, leftToRight: readonly number[]): number[] {
  const directions = new Map(leftToRight.map((i) => [i, directionOf(words, i)]));
  const letters = (direction: Direction): number =>
    leftToRight.reduce((sum, i) => sum + (directions.get(i) === direction ? words.text[i].length : 0), 0);
  const readsLeftward = letters('right') >= letters('left') / 2;
  const order = readsLeftward ? leftToRight.toReversed() : [...leftToRight];
  const is = (k: number, direction: Direction): boolean => directions.get(order[k]) === direction;
  if (!readsLeftward) {
    reverseStretches(
      order,
      (k) => is(k, 'right'),
      (k) => !is(k, 'left'),
      (k) => is(k, 'right'),
    );
    return order;
  }
  // Latin phrases, and the touching pieces of one number, keep their own direction.
  const runsRightward = (k: number): boolean => is(k, 'left') || is(k, 'number');
  const touchesPrevious = (k: number): boolean =>
    words.x0[order[k - 1]] - words.x1[order[k]] < TOUCHING * words.size[order[k]];
  const allows = (k: number, start: number): boolean =>
    !is(k, 'right') && (is(start, 'left') || is(k, 'left') || touchesPrevious(k));
  reverseStretches(order, runsRightward, allows, runsRightward);
  return order;
}
