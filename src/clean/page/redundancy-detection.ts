import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import { isVisible, WordFlag, type Words } from '../../model/words.js';

/** Side, in points, of the squares by which words are looked up. A copy lies within half of it. */
const SQUARE = 8;
const MOST_COMPARISONS = 32;

const areaOfWord = (words: Words, i: number): number => (words.x1[i] - words.x0[i]) * (words.y1[i] - words.y0[i]);

function covers(words: Words, a: number, b: number, minOverlap: number): boolean {
  const across = Math.min(words.x1[a], words.x1[b]) - Math.max(words.x0[a], words.x0[b]);
  const down = Math.min(words.y1[a], words.y1[b]) - Math.max(words.y0[a], words.y0[b]);
  return across > 0 && down > 0 && across * down > minOverlap * Math.max(areaOfWord(words, a), areaOfWord(words, b));
}

const hashOf = (character: number, column: number, row: number): number =>
  (Math.imul(column, 7919) + Math.imul(row, 104729) + Math.imul(character, 611953)) | 0;

export const redundancyDetection = defineModule({
  name: 'redundancy-detection',
  description: 'Labels a word that is drawn over an equal one, as fake bold or a shadow, as a repeat.',
  scope: 'page',
  needs: [],
  gives: ['visible-words'],
  options: z.object({
    minOverlap: z
      .number()
      .min(0)
      .max(1)
      .default(0.5)
      .describe('Share of its area that a copy has in common with the word.'),
  }),
  run({ content: { words } }, { minOverlap }) {
    // A hash table in typed arrays, since this runs on every word and nearly always finds nothing.
    const mask = 2 ** Math.ceil(Math.log2(4 * words.count + 1)) - 1;
    const latest = new Int32Array(mask + 1).fill(-1);
    const earlier = new Int32Array(words.count);
    for (let i = 0; i < words.count; i++) {
      if (!isVisible(words, i)) continue;
      const text = words.text[i];
      const column = Math.floor(words.x0[i] / SQUARE - 0.5);
      const row = Math.floor(words.y0[i] / SQUARE - 0.5);
      const first = text.charCodeAt(0) | 0;
      for (let corner = 0; corner < 4; corner++) {
        let other = latest[hashOf(first, column + (corner & 1), row + (corner >> 1)) & mask];
        for (let tries = 0; other >= 0 && tries < MOST_COMPARISONS; tries++, other = earlier[other]) {
          if (words.text[other] === text && covers(words, other, i, minOverlap)) words.flags[i] |= WordFlag.overprint;
        }
      }
      if (!isVisible(words, i)) continue;
      const own = hashOf(first, Math.floor(words.x0[i] / SQUARE), Math.floor(words.y0[i] / SQUARE)) & mask;
      earlier[i] = latest[own];
      latest[own] = i;
    }
  },
});
