// A page's annotations are drawn after all of its text, but a field's value is read right after its label.
import { middleY, overlapX } from '../../../model/geometry.js';
import { WordFlag, type Words, wordBox } from '../../../model/words.js';
import type { PageGrids, PlacedWord } from './drawn-words.js';

/** In points: how far to the left, and how far above, a label is looked for. */
const REACH_LEFT = 400;
const REACH_ABOVE = 24;
/** In font sizes. A tick box this near before a word goes before it. */
const MOST_BOX_GAP = 2;
/** In font sizes. A word further from the last one begins another field. */
const MOST_WORD_GAP = 1;

function placeOf(words: Words, i: number, grids: PageGrids): number | undefined {
  const box = wordBox(words, i);
  const y = middleY(box);
  const isPrinted = ({ index }: PlacedWord): boolean => !(words.flags[index] & WordFlag.field);
  const row = grids.words
    .touching({ x0: box.x0 - REACH_LEFT, x1: box.x1 + MOST_BOX_GAP * words.size[i], y0: y - 2, y1: y + 2 })
    .filter(isPrinted);
  row.sort((a, b) => a.x0 - b.x0);
  const after = /^[☐☑]$/.test(words.text[i]) ? row.find((word) => word.x0 > box.x0) : undefined;
  if (after) return after.index - 0.4;
  const above = (): PlacedWord | undefined =>
    grids.words
      .touching({ x0: box.x0, x1: box.x1 + REACH_LEFT, y0: box.y0 - REACH_ABOVE, y1: y })
      .filter((word) => isPrinted(word) && overlapX(word, box) > 0)
      .sort((a, b) => a.y1 - b.y1 || a.x0 - b.x0)
      .at(-1);
  let label = row.findLast((word) => word.x0 < box.x0)?.index;
  if (label !== undefined) return label + 0.4;
  label = above()?.index;
  if (label === undefined) return undefined;
  // To the end of the label's phrase.
  while (
    words.y0[label + 1] === words.y0[label] &&
    Math.abs(words.x0[label + 1] - words.x1[label]) < MOST_WORD_GAP * words.size[label]
  )
    label++;
  return label + 0.4;
}

/** For each word of a field that has a label, its new place among the indexes of the page's words. */
export function placeFields(words: Words, grids: PageGrids): Map<number, number> {
  const places = new Map<number, number>();
  for (let i = 0; i < words.count; i++) {
    if (!(words.flags[i] & WordFlag.field) || words.turn[i] !== 0) continue;
    const size = words.size[i];
    const isNextInLine =
      words.y0[i] === words.y0[i - 1] && Math.abs(words.x0[i] - words.x1[i - 1]) < MOST_WORD_GAP * size;
    const goesOn = isNextInLine && (words.flags[i - 1] & WordFlag.field) !== 0;
    const previous = places.get(i - 1);
    const isNextLine =
      words.y0[i] > words.y0[i - 1] && words.y0[i] - words.y0[i - 1] < 1.5 * size && words.x0[i] <= words.x0[i - 1];
    const place = goesOn ? previous : (placeOf(words, i, grids) ?? (isNextLine ? previous : undefined));
    if (place !== undefined) places.set(i, place);
  }
  return places;
}
