import { remembering } from '../../../model/memo.js';
import type { Line } from '../../../model/page.js';
import { isUnspaced } from '../../../model/text.js';
import { HAN } from '../../../text/labels.js';
import type { DrawnPages } from '../../body-style.js';
import type { Habits } from '../../habits.js';

/** How a heading looks. Headings of one level look alike. */
export interface HeadingStyle {
  size: number;
  bold: boolean;
  italic: boolean;
  capitals: boolean;
  color: number;
  font: string;
}

const FEWEST_CAPITALS = 4;
/** Keeps two bits of each channel, since the shade of a scan's text layer varies from line to line. */
const COARSE_COLOUR = 0xc0c0c0;

const COLOURS = 0x1000000;
/** The combinations of bold, italics and capitals. */
const EMPHASES = 8;

function isInCapitals(text: string): boolean {
  if (isUnspaced(text.charCodeAt(text.length - 1)) || /\p{Ll}{2}|[\u4e00-\u9fff]/u.test(text)) return false;
  return (text.match(/\p{Lu}/gu)?.length ?? 0) >= FEWEST_CAPITALS;
}

/** Whether a line's words are bold. A heading's number, or a closing remark in brackets, may be plain. */
export function isMostlyBold(pages: DrawnPages, line: Line): boolean {
  const { words, fonts } = pages.of(line).content;
  if (line.bold || !fonts[line.font]?.bold) return line.bold;
  const plain = line.words.findIndex((i) => !fonts[words.font[i]]?.bold && /\p{L}/u.test(words.text[i]));
  return plain < 0 || line.words.slice(1, plain + 1).some((i) => /^[(（]/.test(words.text[i]));
}

export function styleOfLine(pages: DrawnPages, line: Line): HeadingStyle {
  const font = pages.fontOf(line);
  const { words } = pages.of(line).content;
  const capitals = isInCapitals(line.text);
  // Small capitals are drawn in two sizes, of which the larger is the font's.
  const size = capitals ? line.words.reduce((most, i) => Math.max(most, words.size[i]), 0) : line.size;
  return {
    size: Math.round(size * 2) / 2,
    bold: isMostlyBold(pages, line),
    italic: line.italic,
    capitals,
    color: font?.color ?? 0,
    font: font?.name ?? '',
  };
}

/**
 * Equal for styles that look alike. It leaves out the font, as a heading's digits and its Chinese have
 * different ones.
 */
export function keyOfStyle({ size, bold, italic, capitals, color }: HeadingStyle): number {
  const emphasis = 4 * Number(bold) + 2 * Number(italic) + Number(capitals);
  return (2 * size * EMPHASES + emphasis) * COLOURS + (color & COARSE_COLOUR);
}

/** A font's name less its size and slant, so that its family and weight remain. */
const typefaceOf = remembering((name) => name.replace(/[-,]|Italic|Oblique|Regular|Roman|MT|PS|\d+$/g, ''));

/** The typeface of the line's last Chinese word, or last other word, of those whose typeface passes a test. */
function lastTypeface(
  pages: DrawnPages,
  line: Line,
  chinese: boolean,
  test: (typeface: string) => boolean = () => true,
): string | undefined {
  const { words, fonts } = pages.of(line).content;
  const typefaceAt = (i: number): string => typefaceOf(fonts[words.font[i]]?.name ?? '');
  const word = line.words.findLast(
    (i) => test(typefaceAt(i)) && HAN.test(words.text[i]) === chinese && /\p{L}/u.test(words.text[i]),
  );
  return word === undefined ? undefined : typefaceAt(word);
}

/**
 * Whether no word of the line is in the typeface of the text, be that the prose that follows it or the body.
 * Chinese headings often differ in nothing else. Chinese and Latin words have fonts of their own, so like is compared
 * with like.
 */
export function hasOwnTypeface(line: Line, prose: Line | undefined, { pages, bodyFont, isUnspaced }: Habits): boolean {
  const font = pages.fontOf(line);
  if (!font || font.italic || font.bold || font.name === bodyFont?.name) return false;
  const chinese = HAN.test(line.text);
  const ofProse = prose && lastTypeface(pages, prose, chinese);
  const ofBody = chinese === isUnspaced ? typefaceOf(bodyFont?.name ?? '') : undefined;
  const isUsual = (typeface: string): boolean => typeface === ofProse || typeface === ofBody;
  return (ofProse ?? ofBody) !== undefined && lastTypeface(pages, line, chinese, isUsual) === undefined;
}
