// Cambria Math, the font of Word's equations. The ToUnicode maps of Word and WPS leave out glyphs, give them a space or
// another character, or double its letters; but both keep the glyphs' numbers, which are the same in every version.
import { styledLetter } from '../../../../model/math.js';
import type { RangeMap } from './range-map.js';

const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LATIN = CAPITALS + CAPITALS.toLowerCase();
const DIGITS = '0123456789';
const FIGURES = `${DIGITS}+−=()`;

const alphabet = (first: number, count: number): string =>
  String.fromCodePoint(...Array.from({ length: count }, (_, i) => first + i)).replace('\u{1d455}', 'ℎ');

const FIRST_ITALIC = 1827;
const ITALIC = alphabet(0x1d434, 52);
/** The font has σ before ς, unlike Unicode. */
const greek = (first: number): string => alphabet(first, 58).replace(/(?<=^.{43})(.)(.)/u, '$2$1');
const GREEK = greek(0x1d6e2);

const SCRIPT = [...CAPITALS].map((letter) => styledLetter(letter, 'script')).join('');
const GREEK_CAPITALS = 'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ';

/** The characters of consecutive glyphs, by the first one's number. A space stands for a glyph that is not known. */
const RANGES: [number, string[]][] = Object.entries({
  4: CAPITALS,
  131: CAPITALS.toLowerCase(),
  481: ',;:.…  !',
  512: '/|       ⋅',
  540: GREEK_CAPITALS,
  573: 'αβ γδεζηθ ικλμνξοπρσςτυφχψ ω',
  816: '^~  _',
  882: DIGITS,
  953: '° ∞∂ √∆  ∏∑',
  1191: '\u0304',
  1231: '\u0338',
  1284: 'ϕ',
  1302: 'ϵ',
  1313: '‖′″‴',
  1370: '←↑→↓',
  1436: '⇒⇓⇔',
  // Unicode's block of mathematical operators, less those that text has too.
  1482: '∀∁∃∄∅∇∈∉∊∋∌∍∎∐∓∔∖∗∘∛∜∝∟∠∡∢∣∤∥∦∧∨∩∪∫∬∭∮',
  1564: '≜≝≞≟≡',
  1665: '⋂⋃⋄⋅⋆',
  1709: '⋮⋯⋰⋱',
  1735: '⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭',
  1775: alphabet(0x1d400, 52),
  [FIRST_ITALIC]: ITALIC,
  1983: GREEK,
  2157: alphabet(0x1d468, 52) + greek(0x1d71c) + SCRIPT,
  2719: greek(0x1d6a8) + alphabet(0x1d7ce, 10),
  // The size of scripts, and of their scripts.
  2868: FIGURES,
  2885: `${LATIN}${GREEK_CAPITALS}αβγδεζηθικλμ`,
  2996: '<>∞≠≤≥',
  3002: ITALIC + GREEK,
  3116: FIGURES,
  3133: LATIN,
  3250: ITALIC + GREEK,
  3364: '\u0305\u0305',
  3397: '+−±×⋅÷ =≠≈<>≤≥',
  // Enlarged.
  3419: '{{{{}}}}[[[[]]]](((())))',
  3493: '√√√√√',
  3505: '∫',
  3533: '∑   ∏',
  3548: '\u0302'.repeat(8),
  3627: '||',
  3639: '⟶ ⟸⟹',
  4593: '′′″',
  4632: '\u0302',
  4654: '→',
  4662: '\u0307',
  4666: '(){}[]()[]{}()[]{}()[]{}',
  4698: '|',
  4708: '|',
}).map(([first, characters]) => [Number(first), [...characters]]);

/** A subset whose glyphs were numbered anew has fewer than this, so a higher number is the font's own. */
const LEAST_SURE_NUMBER = 400;

/** Nothing if neither the glyph's number nor the map says what it is. `isInked` says whether the glyph paints anything. */
export function textOfCambriaGlyph(
  glyph: number,
  mapped: string | undefined,
  isInked: () => boolean,
): string | undefined {
  const [first = 0, characters = []] = RANGES.findLast(([start]) => start <= glyph) ?? [];
  const listed = characters[glyph - first]?.trim() || undefined;
  if (listed && glyph >= LEAST_SURE_NUMBER) return listed;
  if (mapped?.trim() === '') return isInked() ? listed : mapped;
  // PowerPoint gives a glyph that it has no character for the character of its number.
  const isNumber = glyph > 0xff && mapped === String.fromCharCode(glyph);
  return isNumber ? undefined : mapped?.replace(/^(.)\1$/u, '$1');
}

/** Whether a map gives an italic letter for the number that this font has for it. */
export const isCambriaMath = (toUnicode: RangeMap<string> | undefined): boolean =>
  [...ITALIC].some((letter, i) => toUnicode?.get(FIRST_ITALIC + i)?.startsWith(letter));
