// Reads glyphs that their font maps to no character, where their codes or their pattern tell.
import { isUnreadable, Kind } from './characters.js';
import { codeOfUnmapped, type Drawing } from './drawing.js';
import type { Usage } from './usage.js';

const LEAST_LEADER = 3;
/** In font sizes. */
const MOST_DOT_WIDTH = 0.35;
/** Of a font's unnamed glyphs: the share that are ASCII's letters, and of those vowels, in real text. */
const LEAST_LETTERS = 0.6;
const LEAST_VOWELS = 0.25;
/** Where TeX's two text encodings leave ASCII. */
const TEX_CHARACTERS = new Map(
  [...'ﬀﬁﬂﬃﬄ'].flatMap((ligature, i) => [
    [11 + i, ligature.charCodeAt(0)],
    [27 + i, ligature.charCodeAt(0)],
  ]),
);
TEX_CHARACTERS.set(16, 0x201c).set(17, 0x201d).set(21, 0x2013).set(22, 0x2014);
/** From its font of symbols for text, which is often the only bitmap font of a document. */
const TEX_SYMBOLS = new Map(
  Object.entries({ "'": 39, '•': 136, '©': 169, '°': 176 }).map(([symbol, code]) => [code, symbol.charCodeAt(0)]),
);
const TEX_FONT = /^CM[A-Z]+\d+$/;

/** The codes of a face's unmapped glyphs, read as ASCII. */
interface Tally {
  usage: Usage;
  all: number;
  spaces: number;
  /** With the spaces. */
  letters: number;
  vowels: number;
  /** Digits, and the dots of numbers and leaders. */
  figures: number;
}

function tallyOf({ glyphs: { code, advance } }: Drawing, usage: Usage): Tally {
  let text = '';
  for (const i of usage.indexes(Kind.unreadable))
    if (advance[i] > 0 && isUnreadable(code[i])) text += String.fromCharCode(codeOfUnmapped(code[i]));
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return {
    usage,
    all: text.length,
    spaces: count(/ /g),
    letters: count(/[a-z ]/gi),
    vowels: count(/[aeiou]/gi),
    figures: count(/[\d.]/g),
  };
}

/** Bitmap fonts from TeX name no glyph, but keep the codes of ASCII. */
function readsAsAscii(tally: Tally, isFromTex: boolean): boolean {
  const { name } = tally.usage.face;
  // In a font with a name, the codes of digits are as likely the numbers of glyphs.
  const figures = name === '' ? tally.figures : 0;
  const hasVowels = tally.vowels > LEAST_VOWELS * tally.letters;
  const isLikely = hasVowels || figures > tally.letters || (isFromTex && name === '');
  return isLikely && tally.letters + figures > LEAST_LETTERS * tally.all;
}

const drawsLetters = ({ glyphs: { code, advance } }: Drawing, usage: Usage): boolean =>
  usage.indexes(Kind.alphanumeric).some((i) => advance[i] > 0 && (code[i] | 32) >= 0x61 && (code[i] | 32) <= 0x7a);

/** Returns whether any glyph with an advance was unmapped. */
export function readAsAscii(drawing: Drawing, usages: readonly Usage[]): boolean {
  const { code } = drawing.glyphs;
  const tallies = usages.filter(({ kinds }) => kinds & Kind.unreadable).map((usage) => tallyOf(drawing, usage));
  if (!tallies.some(({ all }) => all > 0)) return false;
  const isFromTex =
    usages.some(({ face }) => TEX_FONT.test(face.name)) || tallies.some((tally) => readsAsAscii(tally, false));
  for (const tally of tallies) {
    const { usage } = tally;
    const isAscii = readsAsAscii(tally, isFromTex);
    const lacksOnlySpace = tally.all === tally.spaces && drawsLetters(drawing, usage);
    for (const i of usage.indexes(Kind.unreadable)) {
      if (code[i] >= 0) continue;
      const own = codeOfUnmapped(code[i]);
      if (isAscii) code[i] = own >= 32 && own < 127 ? own : (TEX_CHARACTERS.get(own) ?? code[i]);
      else if (own === 32 && lacksOnlySpace) code[i] = own;
      else if (isFromTex && usage.face.name === '') code[i] = TEX_SYMBOLS.get(own) ?? code[i];
    }
  }
  drawing.forgetRuns();
  return true;
}

/** InDesign maps the dots of a leader to no character. Nothing else repeats one narrow glyph so. */
export function readLeaders({ glyphs: { code, advance, style }, count, styles }: Drawing): void {
  for (let first = 0, i = 1; i <= count; i++) {
    if (i < count && code[i] === code[first]) continue;
    const isRepeated = i - first >= LEAST_LEADER && isUnreadable(code[first]);
    if (isRepeated && advance[first] < MOST_DOT_WIDTH * styles[style[first]].size) code.fill(0x2e, first, i);
    first = i;
  }
}
