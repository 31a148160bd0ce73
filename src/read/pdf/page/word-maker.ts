// Gives each word of a drawing its text, box, font and flags.
import { type Box, holdsMiddleOf, type Turn, turned } from '../../../model/geometry.js';
import type { Font } from '../../../model/page.js';
import { ASCENT, DESCENT, SLANTED, WordFlag } from '../../../model/words.js';
import { isRightToLeft } from './characters.js';
import { type Drawing, type Glyphs, type TextStyle, Trait } from './drawing.js';
import type { MathGlyphs } from './math-glyphs.js';
import { plainText, spell } from './spelling.js';
import { isDingbats } from './symbol-fonts.js';
import { textLayerOf } from './text-layer.js';
import { WordList } from './word-list.js';
import { type Span, WordCutter } from './words.js';

/** The sine of the largest angle, 4°, at which text counts as horizontal: the text layer of a scan leans with it. */
const LEAN = 0.07;
/** In points. Text of at most this size, in both directions, cannot be read; on a small page the limit shrinks with it. */
const VANISHING_SIZE = 1.05;
const USUAL_PAGE_SIDE = 720;

function turnOf({ dx, dy }: TextStyle): number {
  if (Math.abs(dy) < LEAN) return dx > 0 ? 0 : 2;
  if (Math.abs(dx) < LEAN) return dy > 0 ? 1 : 3;
  return SLANTED;
}

/** The turn that sets most characters upright. */
export function uprightTurn({ glyphs, count, styles }: Drawing): Turn {
  const isUpright = (style: TextStyle): boolean => turnOf(style) === 0;
  if (styles.every(isUpright)) return 0;
  const byTurn = [0, 0, 0, 0, 0];
  for (let from = 0, to = 1; from < count; from = to++) {
    while (to < count && glyphs.style[to] === glyphs.style[from]) to++;
    const style = styles[glyphs.style[from]];
    byTurn[style.traits & Trait.concealed ? SLANTED : turnOf(style)] += to - from;
  }
  const most = byTurn.findIndex((characters) => characters > (count - byTurn[SLANTED]) / 2);
  return (most > 0 ? (4 - most) & 3 : 0) as Turn;
}

function boxOfSpan({ x, y }: Glyphs, { from, start, end, style }: Span): Box {
  const { dx, dy, size } = style;
  const up = ASCENT * size;
  const down = -DESCENT * size;
  return {
    x0: x[from] + Math.min(start * dx, end * dx) + Math.min(up * dy, down * dy),
    y0: y[from] + Math.min(start * dy, end * dy) - Math.max(up * dx, down * dx),
    x1: x[from] + Math.max(start * dx, end * dx) + Math.max(up * dy, down * dy),
    y1: y[from] + Math.max(start * dy, end * dy) - Math.min(up * dx, down * dx),
  };
}

const fontOf = ({ face, color, traits }: TextStyle): Font => ({
  name: face.name,
  bold: face.bold || (traits & Trait.stroked) !== 0,
  italic: face.italic || (traits & Trait.sheared) !== 0,
  monospace: (face.monospace && !(traits & Trait.unevenWidths)) || (traits & Trait.evenWidths) !== 0,
  color,
});

const flagsOf = (traits: number, isPageUpright: boolean): number =>
  (traits & Trait.concealed ? WordFlag.hidden : 0) |
  (traits & Trait.struck ? WordFlag.struck : 0) |
  (traits & Trait.field ? WordFlag.field : 0) |
  (traits & Trait.artifact ? WordFlag.artifact : 0) |
  (traits & Trait.vertical && isPageUpright ? WordFlag.vertical : 0);

/** What the words of one style share. */
interface Look {
  style: TextStyle;
  font: number;
  flags: number;
  turn: number;
  tag: number;
  dingbats: boolean;
  /** Whether each word must be checked for being too small to read, or invisible. */
  mayBeHidden: boolean;
}

/** Cuts a drawing's glyphs into words, and lists them. */
export class WordMaker {
  readonly list = new WordList();
  /** The names of the fonts whose characters are unknown. */
  readonly garbled = new Set<string>();
  private readonly drawing: Drawing;
  private readonly turn: Turn;
  private readonly vanishingSize: number;
  private readonly isInTextLayer: (box: Box) => boolean;

  constructor(drawing: Drawing, turn: Turn) {
    const { width, height } = drawing.view;
    this.drawing = drawing;
    this.turn = turn;
    this.vanishingSize = VANISHING_SIZE * Math.min(1, Math.max(width, height) / USUAL_PAGE_SIDE);
    this.isInTextLayer = textLayerOf(drawing);
  }

  addAll(math: MathGlyphs | undefined): void {
    const { drawing, list, turn } = this;
    const { glyphs, view } = drawing;
    if (drawing.count === 0) return;
    const word = new WordCutter(drawing);
    let look: Look | undefined;
    while (word.next()) {
      const { style } = word;
      if (look?.style !== style) look = this.lookOf(style, look);
      const plain = word.plain && !look.dingbats;
      const text = plain ? plainText(glyphs, word.from, word.to) : spell(glyphs, word.from, word.to, style);
      if (text === '') continue;
      const box = boxOfSpan(glyphs, word);
      let flags = look.flags | (word.spaceBefore ? WordFlag.spaceBefore : 0);
      if (!plain || look.mayBeHidden) flags = this.checked(word, text, box, flags);
      if (look.turn === 0) math?.add(word, list.count);
      list.add(
        text,
        turn ? turned(box, turn, view.width, view.height) : box,
        style.size,
        look.font,
        flags,
        look.turn,
        look.tag,
      );
    }
  }

  /** The flags of a word that may be hidden or have unusual characters. Notes its font if those are unknown. */
  private checked({ style, start, end }: Span, text: string, box: Box, flags: number): number {
    const { width, height } = this.drawing.view;
    const isTiny = style.size <= this.vanishingSize && end - start <= this.vanishingSize * text.length;
    const isHidden = flags & WordFlag.hidden || (style.traits & Trait.invisible ? !this.isInTextLayer(box) : isTiny);
    if (!isHidden && text.includes('\ufffd') && holdsMiddleOf({ x0: 0, y0: 0, x1: width, y1: height }, box))
      this.garbled.add(style.face.name || 'unnamed');
    return flags | (isHidden ? WordFlag.hidden : 0) | (isRightToLeft(text) ? WordFlag.rightToLeft : 0);
  }

  /** Most styles differ from the one before only in size or tag, so its font is tried first. */
  private lookOf(style: TextStyle, before: Look | undefined): Look {
    const { face, color, traits } = style;
    const isSameFont = before?.style.face === face && before.style.color === color && before.style.traits === traits;
    const turn = turnOf(style);
    return {
      style,
      font: isSameFont ? before.font : this.list.indexOfFont(fontOf(style)),
      flags: flagsOf(traits, this.turn === 0),
      turn: turn === SLANTED ? turn : (turn + this.turn) & 3,
      tag: this.list.indexOfTag(style.tag),
      dingbats: isSameFont ? before.dingbats : isDingbats(face.name),
      mayBeHidden: (traits & Trait.invisible) !== 0 || style.size <= this.vanishingSize,
    };
  }
}
