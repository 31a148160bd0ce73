// What a font is used for, and which of the mathematical alphabets its letters belong to.
import { isMathAlphanumeric, isMathFont, isSignFont } from '../../model/math.js';
import type { Font, PageContent } from '../../model/page.js';
import type { Alphabet, FontUse } from './atom.js';

/** Fonts whose Latin letters are all of one alphabet. */
const ALPHABET_FONTS: [RegExp, Alphabet][] = [
  [
    /^(?:MS[BY]M|bbm|bbold|dsrom|dsss)|^[tp]xb?syb|-Syb|Blackboard|KaTeX_AMS|MathJax_AMS|Euclid.?Math.?Two/i,
    'blackboard',
  ],
  [/^EUF|^(?:n|new)?[tp]xb?mia|^Kp-+M-(?:Regular|Medium)$|Fraktur/i, 'fraktur'],
  [/^rsfs|Math\w*Script|_Script|^MTMS/i, 'script'],
  [
    /^(?:CMB?SY|EUS[MB]|MT2?SY|[LB]?MTSY)|MathSymbols|^(?:n|new)?[tp]xb?sys?$|-Sy-|Call?igraph|-Symbol-|Euclid.?Math.?One/i,
    'calligraphic',
  ],
];
/** Fonts of variables that do not say that they are italic. Euler's are not. */
const VARIABLE_FONTS = /^EUR[MB]|MI|mi\d*$|Math-?(?:Bold)?Italic|Letters/;
const FOUNDER_ITALICS = /^(?:E|NEU)-[BH]X/;
const BOLD_FONTS = /^(?:E|NEU)-HX|^EURB|MIB|xbmi|^Kp-+(?:M-)?Medium|^RMTMIB/;
const SANS_FONTS = /^(?:CMSS|SFSS|LMSans|Sf-Kp|NimbusSan|Helvetica|Arial)|SansSerif/;
/** Fonts from which formulas take digits, upright letters and the commonest signs, unless the text is set in them too. */
const COMPANION_FONTS = /^(?:CM(?:R|BX|SS)\d|r[tp]x[rb]$|STIX|XITS|Kp-+M|Cambria$)/;

const PROSE_WORD = /[a-z]{4}|[\u4e00-\u9fff]{2}/;
/** A font sets prose if it has this many words of it on the page. */
const LEAST_PROSE_WORDS = 8;

export interface FontTraits {
  use: FontUse;
  alphabet: Alphabet;
}

export const isSlanted = ({ alphabet }: FontTraits): boolean => alphabet === 'italic' || alphabet === 'boldItalic';

/** `setsProse` says whether the page has running text in this font, and `body` is the font of most of it. */
function traitsOf(font: Font, setsProse: boolean, body: Font | undefined): FontTraits {
  const { name } = font;
  const isCompanion = !setsProse && COMPANION_FONTS.test(name) && name.slice(0, 2) !== body?.name.slice(0, 2);
  const use = isMathFont(name) ? 'math' : isSignFont(name) ? 'signs' : isCompanion ? 'companion' : 'text';
  const own = use === 'math' ? ALPHABET_FONTS.find(([pattern]) => pattern.test(name))?.[1] : undefined;
  if (own) return { use, alphabet: own };
  const isBold = (font.bold && !body?.bold) || BOLD_FONTS.test(name);
  // A font with Unicode's mathematical letters has upright ones at the usual codes.
  const isItalic =
    use === 'math'
      ? VARIABLE_FONTS.test(name) || (font.italic && !/Math(?:-Regular)?$/.test(name))
      : font.italic || FOUNDER_ITALICS.test(name);
  if (isItalic) return { use, alphabet: isBold ? 'boldItalic' : 'italic' };
  if (isBold) return { use, alphabet: 'bold' };
  if (font.monospace && !body?.monospace && use === 'text') return { use, alphabet: 'mono' };
  return { use, alphabet: SANS_FONTS.test(name) && !setsProse ? 'sans' : 'upright' };
}

/** The traits of each font of a page. */
export function fontTraits({ words, fonts }: PageContent): FontTraits[] {
  const prose = fonts.map(() => 0);
  for (let i = 0; i < words.count; i++) if (PROSE_WORD.test(words.text[i])) prose[words.font[i]]++;
  const most = prose.reduce((a, b) => Math.max(a, b), 0);
  const body = most > 0 ? fonts[prose.indexOf(most)] : undefined;
  return fonts.map((font, k) => traitsOf(font, most > 0 && prose[k] >= Math.min(most, LEAST_PROSE_WORDS), body));
}

/** Unicode's mathematical alphabets, by the first code point of each. */
const UNICODE_ALPHABETS: [number, Alphabet][] = [
  [0x1d400, 'bold'],
  [0x1d434, 'italic'],
  [0x1d468, 'boldItalic'],
  [0x1d49c, 'calligraphic'],
  [0x1d504, 'fraktur'],
  [0x1d538, 'blackboard'],
  [0x1d56c, 'fraktur'],
  [0x1d5a0, 'sans'],
  [0x1d670, 'mono'],
  [0x1d6a4, 'italic'],
  [0x1d6a8, 'bold'],
  [0x1d6e2, 'italic'],
  [0x1d71c, 'boldItalic'],
  [0x1d7ce, 'bold'],
  [0x1d7d8, 'blackboard'],
  [0x1d7e2, 'sans'],
  [0x1d7f6, 'mono'],
];
const EARLIER_LETTERS: [string, Alphabet][] = [
  ['ℎⅆⅇⅈ', 'italic'],
  ['ℬℰℱℋℐℒℳℛℯℊℴ', 'calligraphic'],
  ['ℭℌℑℜℨ', 'fraktur'],
  ['ℂℍℕℙℚℝℤ', 'blackboard'],
];
/** The last letters of each Greek alphabet, which normalising would turn into their usual forms. */
const GREEK_VARIANTS = 'ϵϑϰϕϱϖ';
const GREEK = { first: 0x1d6a8, last: 0x1d7c9, length: 58 };

/** The plain letter and the alphabet of a character such as 𝑥 or ℝ. */
export function unstyled(character: string): { text: string; alphabet: Alphabet } | undefined {
  const code = character.codePointAt(0) ?? 0;
  if (code < 0x2100 || character.length > (code > 0xffff ? 2 : 1)) return undefined;
  if (character === '𝓁') return { text: 'ℓ', alphabet: 'italic' };
  const alphabet =
    EARLIER_LETTERS.find(([letters]) => letters.includes(character))?.[1] ??
    (isMathAlphanumeric(code) ? UNICODE_ALPHABETS.findLast(([first]) => first <= code)?.[1] : undefined);
  if (!alphabet) return undefined;
  const isGreek = code >= GREEK.first && code <= GREEK.last;
  const variant =
    isGreek && GREEK_VARIANTS[((code - GREEK.first) % GREEK.length) - GREEK.length + GREEK_VARIANTS.length];
  return { text: variant || character.normalize('NFKC'), alphabet };
}
