// Cambria Math, the font of Word's equations. Word's ToUnicode maps leave out its script-size and enlarged glyphs, give
// them a space, or double its letters; but Word keeps the glyphs' numbers, which are the same in every version.
import type { RangeMap } from './range-map.js';

const LATIN = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const FIGURES = '0123456789+−=()';

const alphabet = (first: number, count: number): string =>
  String.fromCodePoint(...Array.from({ length: count }, (_, i) => first + i)).replace('\u{1d455}', 'ℎ');

const FIRST_ITALIC = 1827;
const ITALIC = alphabet(0x1d434, 52);
const GREEK = alphabet(0x1d6e2, 58);

/** The characters of consecutive glyphs, by the first one's number. */
const RANGES: [number, string[]][] = Object.entries({
  1735: '⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭',
  1775: alphabet(0x1d400, 52),
  [FIRST_ITALIC]: ITALIC,
  1983: GREEK,
  2157: alphabet(0x1d468, 52),
  2777: alphabet(0x1d7ce, 10),
  // The size of scripts, and of their scripts.
  2868: FIGURES,
  2885: LATIN,
  2996: '<>∞≥≤',
  3002: ITALIC + GREEK,
  3116: FIGURES,
  3250: ITALIC + GREEK,
  3397: '+−±×',
  3404: '=≠≈<>≤≥',
  // Enlarged.
  3419: '{{{{}}}}[[[[]]]](((())))',
  3493: '√√√√√',
  4593: '′',
  4666: '(){}[]()[]{}()[]{}()[]{}',
}).map(([first, characters]) => [Number(first), [...characters]]);

/** Below this are the glyphs of plain text, which are mapped rightly. */
const FIRST_MATH_GLYPH = 0x500;

/** Nothing if neither the map nor the glyph's number says what it is. */
export function textOfCambriaGlyph(glyph: number, mapped: string | undefined): string | undefined {
  // PowerPoint gives a glyph that it has no character for the character of its number.
  const isNumber = glyph > 0xff && mapped === String.fromCharCode(glyph);
  const single = isNumber ? undefined : mapped?.replace(/^(.)\1$/u, '$1');
  if (glyph < FIRST_MATH_GLYPH) return single;
  const [first = 0, characters = []] = RANGES.findLast(([start]) => start <= glyph) ?? [];
  const listed = characters[glyph - first];
  // One piece of a tall bracket is given the whole bracket's character.
  if (listed && first === RANGES[0][0]) return listed;
  return single && !/[\s\0\ufffd]/.test(single) ? single : listed;
}

/** Whether a map gives an italic letter for the number that this font has for it. */
export const isCambriaMath = (toUnicode: RangeMap<string> | undefined): boolean =>
  [...ITALIC].some((letter, i) => toUnicode?.get(FIRST_ITALIC + i)?.startsWith(letter));
