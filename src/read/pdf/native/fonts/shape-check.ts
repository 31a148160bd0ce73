// Corrects a font's characters from its glyphs' shapes, where nothing else in the file tells the truth.
import { heightOf, widthOf } from '../../../../model/geometry.js';
import { isMathFont } from '../../../../model/math.js';
import { countOf } from '../../../../model/numbers.js';
import { isUnreadable } from '../../page/characters.js';
import type { EmbeddedFont } from './embedded.js';
import { type CodeTable, ONE_BYTE } from './font.js';
import { boundsOf, type Outline } from './program/outline.js';
import { distanceToCharacter, likenessesOf, plain, shapeOf, signedArea } from './shapes.js';

/** The fonts of journals' typesetters, among which the "pi" fonts keep signs under the codes and names of letters. */
const PI_FONTS = /^Adv|Math(?:ematical)?Pi/;
/** macOS gives the script-size and enlarged glyphs of Word's font the characters of their codes, among the true ones. */
const PARTLY_MISNAMED = /^Cambria.?Math/;
/** The codes by which a font is judged, letters first, and how many of its glyphs. */
const SAMPLE_CODES = [...'aeonrstcdhmpuwbfgkqvxyzABCDEFGHKMNOPQRSTUVWXYZ23456789!#$%+:<=>'].map((c) => c.charCodeAt(0));
const SAMPLE_SIZE = 6;
/** Distances between shapes: of a fair match, of a sure one, and by which a font's own word must be worse to be overruled. */
const FAIR = 0.24;
const SURE = 0.17;
const OVERRULING_MARGIN = 0.12;
/** By which the next best character must be worse for a match to be sure. */
const SURE_MARGIN = 0.02;
/** The share of its box that a bar fills, unlike a tilde or a row of dots. */
const LEAST_BAR_FILL = 0.75;

/** The names under which pi fonts keep the pieces of a root's bar. */
const LIGATURE = /^(?:ff?i|ﬁ|ﬃ)$/;

/** The character that an outline shows, if that is not the one claimed. */
function correction(claimed: string | undefined, outline: Outline): { text: string; isSure: boolean } | undefined {
  const shape = shapeOf(outline);
  if (!shape) return undefined;
  const limit = Math.min(FAIR, claimed === undefined ? 1 : distanceToCharacter(shape, claimed) - OVERRULING_MARGIN);
  const likenesses = limit > 0 ? likenessesOf(shape, limit + SURE_MARGIN) : [];
  const best = likenesses.at(0);
  if (!best || best.distance > limit) return undefined;
  const rival = likenesses.find((other) => plain(other.text) !== plain(best.text));
  return { text: best.text, isSure: best.distance <= SURE && (rival?.distance ?? 1) - best.distance >= SURE_MARGIN };
}

/** Whether most glyphs do not look like the characters of their codes. One alone may: a sans-serif l is like a bar. */
function isMisnamed(table: CodeTable): boolean {
  const verdicts: boolean[] = [];
  for (const code of SAMPLE_CODES) {
    // Half of the sample, if it is rightly named, settles it.
    if (verdicts.length === SAMPLE_SIZE || 2 * countOf(verdicts, (isWrong) => !isWrong) >= SAMPLE_SIZE) break;
    const outline = table.outlineOf(code);
    if (outline.length > 0) verdicts.push(correction(String.fromCharCode(code), outline) !== undefined);
  }
  return verdicts.filter(Boolean).length * 2 > verdicts.length;
}

/** A flat, solid stroke that is not at the height of a minus sign. */
function isOverbar(outline: Outline): boolean {
  const box = boundsOf(outline);
  if (!box || heightOf(box) >= 0.12 || widthOf(box) <= 2 * heightOf(box)) return false;
  const isSolid = Math.abs(signedArea(outline)) / 2 > LEAST_BAR_FILL * widthOf(box) * heightOf(box);
  return isSolid && (box.y0 > 0.45 || box.y1 < 0.1);
}

export function checkedByShape(table: CodeTable, fontName: string, embedded: EmbeddedFont): CodeTable {
  const isMath = isMathFont(fontName);
  if (!embedded.exists || !(isMath || PI_FONTS.test(fontName))) return table;
  const mayLie =
    table.leastLead === ONE_BYTE && (PARTLY_MISNAMED.test(fontName) || (PI_FONTS.test(fontName) && isMisnamed(table)));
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
      if ((claimed === undefined || LIGATURE.test(claimed)) && isOverbar(table.outlineOf(code))) return '‾';
      if (
        claimed === undefined &&
        PARTLY_MISNAMED.test(fontName) &&
        table.leastLead === ONE_BYTE &&
        table.outlineOf(code).length === 0
      )
        return ' ';
      // A lie is always the character that has the glyph's code.
      if (claimed && !(mayLie && claimed === String.fromCharCode(code))) return text;
      const found = correction(claimed, table.outlineOf(code));
      if (!found) return text;
      if (!found.isSure) guesses.add(code);
      return found.text;
    },
  };
}
