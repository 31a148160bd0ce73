import type { Line } from '../../model/page.js';
import { isUnspaced } from '../../model/text.js';
import type { DrawnPages } from '../body-style.js';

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

function isInCapitals(text: string): boolean {
  if (isUnspaced(text.charCodeAt(text.length - 1)) || /\p{Ll}{2}|[\u4e00-\u9fff]/u.test(text)) return false;
  return (text.match(/\p{Lu}/gu)?.length ?? 0) >= FEWEST_CAPITALS;
}

export function styleOfLine(pages: DrawnPages, line: Line): HeadingStyle {
  const font = pages.fontOf(line);
  const { words } = pages.of(line).content;
  const capitals = isInCapitals(line.text);
  // Small capitals are drawn in two sizes, of which the larger is the font's.
  const size = capitals ? line.words.reduce((most, i) => Math.max(most, words.size[i]), 0) : line.size;
  return {
    size: Math.round(size * 2) / 2,
    bold: line.bold,
    italic: line.italic,
    capitals,
    color: font?.color ?? 0,
    font: font?.name ?? '',
  };
}

/** The font's name is left out: a heading's digits and its Chinese come from different ones. */
export const keyOfStyle = ({ size, bold, italic, capitals, color }: HeadingStyle): string =>
  `${size},${bold},${italic},${capitals},${color}`;
