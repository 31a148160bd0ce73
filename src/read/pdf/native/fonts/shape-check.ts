// Corrects a font's characters from its glyphs' shapes, where nothing else in the file tells the truth.
import { isMathFont } from '../../../../model/math.js';
import { isUnreadable } from '../../page/characters.js';
import type { EmbeddedFont } from './embedded.js';
import type { CodeTable } from './font.js';
import { type Likeness, likenessesOf } from './shapes.js';

/**
 * Fonts that keep signs under the codes and names of letters: the "pi" fonts of journals' typesetters, and Cambria Math
 * as macOS embeds it.
 */
const MAY_LIE = /^Adv|Math(?:ematical)?Pi|^Cambria.?Math/;
/** Distances between shapes: of a fair match, of a sure one, and by which a font's own word must be worse to be overruled. */
const FAIR = 0.24;
const SURE = 0.17;
const OVERRULING_MARGIN = 0.15;
/** By which the next best character must be worse for a match to be sure. */
const SURE_MARGIN = 0.02;

const plain = (text: string): string => text.normalize('NFKC').replace('-', '−');

function correction(claimed: string | undefined, likenesses: Likeness[]): Likeness | undefined {
  const [best] = likenesses;
  if (!best || best.distance > FAIR) return undefined;
  if (claimed === undefined) return best;
  const own = likenesses.find(({ text }) => plain(text) === plain(claimed));
  return (own?.distance ?? 1) - best.distance > OVERRULING_MARGIN ? best : undefined;
}

export function checkedByShape(table: CodeTable, fontName: string, embedded: EmbeddedFont): CodeTable {
  const isMath = isMathFont(fontName);
  const mayLie = MAY_LIE.test(fontName);
  if (!embedded.exists || !(isMath || mayLie)) return table;
  const guesses = new Set<number>();
  return {
    leastLead: table.leastLead,
    vertical: table.vertical,
    widthOf: (code, text) => table.widthOf(code, text),
    outlineOf: (code) => table.outlineOf(code),
    isGuess: (code) => guesses.has(code),
    textOf(code) {
      const text = table.textOf(code);
      const claimed = text && !isUnreadable(text.codePointAt(0) ?? 0) ? text : undefined;
      // A lie is always the character that has the glyph's code.
      if (claimed && !(mayLie && claimed === String.fromCharCode(code) && code < 0x7f)) return text;
      const likenesses = likenessesOf(table.outlineOf(code));
      const found = correction(claimed, likenesses);
      if (!found) return text;
      const rival = likenesses.find((other) => plain(other.text) !== plain(found.text));
      if (found.distance > SURE || (rival?.distance ?? 1) - found.distance < SURE_MARGIN) guesses.add(code);
      return found.text;
    },
  };
}
