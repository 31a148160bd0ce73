import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import { levelOfWord, WORD_LEVELS } from '../../text/english-words.js';
import { rewriteText, TEXT_MAKERS } from './rewrite.js';

/** A part of a split must not be rarer than this level of the word list. */
const RAREST_PART = 50;
const LONGEST_PART = 22;
/** The cost of a split is the sum of its parts' levels, and this for each part, so that fewer parts win. */
const PART_COST = 40;
/** Letters between spaces or ordinary punctuation: no part of an address or an identifier. */
const CANDIDATE = /(?<=^|[\s("“])[A-Za-z]{5,}(?=[.,;:!?)"”]*(?:\s|$))/g;
/** Compounds and names, such as dataset and Washington, also fall into words; lost spaces nearly always touch one of these. */
const GLUE = new Set('the of and that this with from is are was were which have has been'.split(' '));
/** With no such word, only this many parts tell lost spaces from a compound. */
const PARTS_WITHOUT_GLUE = 4;
/** A shorter word with a capital is more likely a name. */
const SHORTEST_CAPITALISED = 12;

/** The cheapest way to cut letters into known words, or none. */
function partsOf(letters: string): string[] {
  const lower = letters.toLowerCase();
  const best: ({ cost: number; start: number } | undefined)[] = [{ cost: 0, start: 0 }];
  for (let end = 1; end <= lower.length; end++) {
    for (let start = Math.max(0, end - LONGEST_PART); start < end; start++) {
      const level = levelOfWord(lower.slice(start, end));
      const before = best[start];
      // The list's rarer words of one or two letters would let anything be cut.
      if (!before || !level || level > (end - start <= 2 ? WORD_LEVELS[0] : RAREST_PART)) continue;
      const cost = before.cost + level + PART_COST;
      if (cost < (best[end]?.cost ?? Number.POSITIVE_INFINITY)) best[end] = { cost, start };
    }
  }
  const parts: string[] = [];
  for (let end = lower.length, step = best[end]; step && end > 0; end = step.start, step = best[end]) {
    parts.push(letters.slice(step.start, end));
  }
  return parts.reverse();
}

export const separateWords = defineModule({
  name: 'separate-words',
  description: 'Puts spaces back into English words that ran together.',
  scope: 'document',
  needs: [],
  uses: TEXT_MAKERS,
  gives: ['corrected-text'],
  options: z.object({}),
  run(document) {
    const separated = (letters: string): string => {
      if (levelOfWord(letters.toLowerCase())) return letters;
      if (/^[A-Z]/.test(letters) && letters.length < SHORTEST_CAPITALISED) return letters;
      const parts = partsOf(letters);
      const isProse = parts.length >= PARTS_WITHOUT_GLUE || parts.some((part) => GLUE.has(part.toLowerCase()));
      return isProse ? parts.join(' ') : letters;
    };
    rewriteText(document, (text) => text.replace(CANDIDATE, separated));
  },
});
