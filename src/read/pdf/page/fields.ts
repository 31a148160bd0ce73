// Sets the values of form fields as words. Their real places are the viewer's to choose, so widths are estimates.
import { heightOf, middleY, widthOf } from '../../../model/geometry.js';
import { isUnspaced } from '../../../model/text.js';
import { WordFlag } from '../../../model/words.js';
import { isRightToLeft } from './characters.js';
import type { Field } from './drawing.js';
import type { WordList } from './word-list.js';

export const TICKED = '☑';
export const UNTICKED = '☐';
/** Annotation flags: hidden, and not for viewing. */
export const NOT_SHOWN = 2 | 32;
export const PASSWORD_FIELD = 1 << 13;

const FIELD_FONT = { name: 'Helvetica', bold: false, italic: false, monospace: false, color: 0 };
const AUTO_SIZE = 10;
// In font sizes.
const LETTER_WIDTH = 0.5;
const SPACE_WIDTH = 0.28;
const LEADING = 1.15;
const PADDING = 0.15;

/** The font size that a default appearance string sets, or 0. */
export const sizeInAppearance = (appearance: string): number =>
  Number(/(\d*\.?\d+)\s+Tf/.exec(appearance.slice(0, 500))?.[1] ?? 0);

function emsOf(word: string): number {
  let ems = 0;
  for (let i = 0; i < word.length; i++)
    ems += isUnspaced(word.charCodeAt(i)) || word === TICKED || word === UNTICKED ? 1 : LETTER_WIDTH;
  return ems;
}

interface FieldLine {
  words: string[];
  ems: number;
}

function wrap(text: string, maxEms: number): FieldLine[] {
  const lines: FieldLine[] = [];
  for (const paragraph of text.split(/[\r\n]+/)) {
    let line: FieldLine | undefined;
    for (const word of paragraph.match(/[^\s\p{Cc}]+/gu) ?? []) {
      if (!line || line.ems + emsOf(word) > maxEms) {
        line = { words: [], ems: 0 };
        lines.push(line);
      }
      line.words.push(word);
      line.ems += emsOf(word) + SPACE_WIDTH;
    }
  }
  return lines;
}

export function addField(list: WordList, { box, text, size: given }: Field): void {
  const size = Math.max(1, Math.min(given || AUTO_SIZE, heightOf(box)));
  const room = Math.max(1, widthOf(box) / size - 2 * PADDING);
  const isTall = heightOf(box) >= 2 * LEADING * size;
  const lines = isTall ? wrap(text, room) : wrap(text.replace(/[\r\n]/g, ' '), Number.POSITIVE_INFINITY);
  const font = list.indexOfFont(FIELD_FONT);
  let y0 = isTall ? box.y0 + PADDING * size : middleY(box) - size / 2;
  for (const line of lines) {
    const em = size * Math.min(1, room / (line.ems - SPACE_WIDTH));
    const leftwards = isRightToLeft(line.words[0]);
    let offset = PADDING * size;
    for (const word of line.words) {
      const width = emsOf(word) * em;
      const x0 = leftwards ? box.x1 - offset - width : box.x0 + offset;
      const flags = WordFlag.field | WordFlag.spaceBefore | (isRightToLeft(word) ? WordFlag.rightToLeft : 0);
      list.add(word, { x0, y0, x1: x0 + width, y1: y0 + size }, size, font, flags, 0, -1);
      offset += width + SPACE_WIDTH * em;
    }
    y0 += LEADING * size;
  }
}
