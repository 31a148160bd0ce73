// What HTML's tags mean by themselves.
import type { CharacterFormat, ParagraphFormat } from '../flow/items.js';

const setOf = (names: string): Set<string> => new Set(names.split(/\s+/));

export const BLOCKS =
  setOf(`address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary
  table td th tr ul`);

/** Elements that are read whole, apart from the running text, or not at all. */
export const SET_APART = setOf('math svg select style title script template datalist xml noembed noframes iframe');

export const EMBEDDED = setOf('iframe frame object embed');

const each = <Format>(names: string, format: Format): [string, Format][] =>
  names.split(' ').map((name) => [name, format]);

export const CHARACTER_FORMATS = new Map<string, CharacterFormat>([
  ...each('b strong th', { bold: true }),
  ...each('i em cite dfn var', { italic: true }),
  ...each('u', { underline: true }),
  ...each('s strike del', { strike: true }),
  ...each('code kbd samp tt', { code: true }),
  ['sup', { script: 'super' }],
  ['sub', { script: 'sub' }],
  ['rp', { deleted: true }],
]);

export const PARAGRAPH_FORMATS = new Map<string, ParagraphFormat>([
  ...[1, 2, 3, 4, 5, 6].map((level): [string, ParagraphFormat] => [`h${level}`, { level }]),
  ...each<ParagraphFormat>('caption figcaption', { role: 'caption' }),
  ['pre', { role: 'code' }],
  ['center', { align: 'center' }],
]);

/** By the `type` of an ordered list, or its `list-style-type`. */
export const NUMBER_FORMATS = new Map([
  ...each('a lower-alpha lower-latin', 'lowerLetter'),
  ...each('A upper-alpha upper-latin', 'upperLetter'),
  ...each('i lower-roman', 'lowerRoman'),
  ...each('I upper-roman', 'upperRoman'),
  ...each('cjk-ideographic simp-chinese-informal', 'chineseCountingThousand'),
]);
