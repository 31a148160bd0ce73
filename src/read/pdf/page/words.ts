// Cuts the glyphs of a page into words.
import { isRightToLeftCode, isSpace, isUnreadable, Kind, kindOf } from './characters.js';
import { type Drawing, type Glyphs, SAME_GLYPH, type TextStyle, Trait } from './drawing.js';
import { FLOAT_ZERO } from './matrix.js';
import { isAccentOn } from './spelling.js';

// Distances are in font sizes.
const WORD_GAP = 0.12;
/** In text that has space characters: the letters of a scan's text layer, or of a printer driver, are placed unevenly. */
const WORD_GAP_BESIDE_SPACES = 0.18;
/** Kerning, and the squeezed punctuation of Chinese, step back by less than this. */
const STEP_BACK = 0.55;
const BASELINE_SHIFT = 0.12;
const ACCENT_SHIFT = 0.6;
/** Even gaps up to this are letter-spacing in any word, being narrower than spaces. */
const TIGHT_TRACKING = 0.2;
/** Even gaps up to this are letter-spacing in a run of five letters or more. */
const WIDE_TRACKING = 0.55;
const TRACKING_SPREAD = 0.09;
const TRACKING_SAMPLE = 4;

/** The glyphs `from` up to `to`, which reach from `start` to `end` along the baseline from the first one's origin. */
export interface Span {
  from: number;
  to: number;
  start: number;
  end: number;
  style: TextStyle;
  /** Whether its characters can be taken as they are. */
  plain: boolean;
  spaceBefore: boolean;
}

const isLetter = (code: number): boolean => ((code | 32) >= 97 && (code | 32) <= 122) || (code >= 0xc0 && code < 0x530);

/** Office for Mac maps its one space glyph to a space, a control character and a no-break space. */
const isBlank = ({ code, advance }: Glyphs, i: number): boolean =>
  isSpace(code[i]) || (advance[i] === SAME_GLYPH && isSpace(code[i - 1]) && isUnreadable(code[i]));

/** Word sets the letters beyond Latin-1 in a second font of the same name. */
function looksAlike(a: TextStyle, b: TextStyle): boolean {
  const isSameFace =
    a.face === b.face || (a.face.name !== '' && a.face.name === b.face.name && a.face.bold === b.face.bold);
  const isSamePaint =
    a.color === b.color &&
    ((a.traits ^ b.traits) & ~(Trait.evenWidths | Trait.unevenWidths | Trait.mixedPaint | Trait.typedSpaces)) === 0;
  return isSameFace && isSamePaint && a.size === b.size && a.tag === b.tag && a.dx === b.dx && a.dy === b.dy;
}

/** The letter-spacing, in points, of the word that begins at `from`; 0 unless it is plainly tracked. */
function trackingAt(
  { code, x, y, advance, style }: Glyphs,
  from: number,
  count: number,
  { dx, dy, size }: TextStyle,
): number {
  let least = Number.POSITIVE_INFINITY;
  let most = 0;
  let gaps = 0;
  for (let i = from + 1; gaps < TRACKING_SAMPLE && i < count && style[i] === style[from]; i++, gaps++) {
    const gap = (x[i] - x[i - 1]) * dx + (y[i] - y[i - 1]) * dy - advance[i - 1];
    const letters = isLetter(code[i]) && isLetter(code[i - 1]);
    if (!letters || Math.max(most, gap) - Math.min(least, gap) > TRACKING_SPREAD * size) break;
    least = Math.min(least, gap);
    most = Math.max(most, gap);
  }
  const limit = gaps === TRACKING_SAMPLE ? WIDE_TRACKING : gaps >= 2 ? TIGHT_TRACKING : 0;
  return gaps > 0 && most <= limit * size ? Math.max(0, (least + most) / 2) : 0;
}

/** Steps through the words of a drawing; one object serves for all of them. */
export class WordCutter implements Span {
  from = 0;
  to = 0;
  start = FLOAT_ZERO;
  end = FLOAT_ZERO;
  style: TextStyle;
  plain = true;
  spaceBefore = false;
  /** Letter-spacing in points. It carries over to the next word, which may be too short to show its own. */
  private tracking = FLOAT_ZERO;
  /** Where the word's last glyph begins, as `start` is measured. */
  private last = FLOAT_ZERO;
  private readonly drawing: Drawing;

  constructor(drawing: Drawing) {
    this.drawing = drawing;
    this.style = drawing.styles[0];
  }

  next(): boolean {
    const { glyphs, count, styles } = this.drawing;
    let from = this.to;
    while (from < count && isBlank(glyphs, from)) from++;
    if (from >= count) return false;
    const style = styles[glyphs.style[from]];
    if (style !== this.style || glyphs.y[from] !== glyphs.y[this.from]) this.tracking = 0;
    this.spaceBefore = from > this.to;
    this.from = from;
    this.style = style;
    this.extend();
    if (style.traits & Trait.invisible) this.leaveRoomForSpace();
    return true;
  }

  private extend(): void {
    const { glyphs, count, styles } = this.drawing;
    const { code, x, y, advance, style } = glyphs;
    const { from } = this;
    const { dx, dy, size } = this.style;
    const originX = x[from];
    const originY = y[from];
    const mostShift = BASELINE_SHIFT * size;
    const leastGap = -STEP_BACK * size;
    const mostGap = WORD_GAP * size;
    let start = 0;
    let end = Math.max(0, advance[from]);
    let last = 0;
    let sharedKinds = kindOf(code[from]);
    let i = from + 1;
    for (; i < count; i++) {
      const kind = kindOf(code[i]);
      if (kind & Kind.space || (style[i] !== style[i - 1] && !looksAlike(styles[style[i]], this.style))) break;
      sharedKinds &= kind;
      const width = advance[i];
      if (width === SAME_GLYPH) continue;
      const right = x[i] - originX;
      const down = y[i] - originY;
      const along = right * dx + down * dy;
      const shift = Math.abs(down * dx - right * dy);
      const gap = along - end;
      if (shift > mostShift || gap < leastGap || along < last) {
        if (sharedKinds & Kind.plain || !this.overlaps(i, shift, along, start, end)) break;
      } else if ((gap > mostGap || this.tracking !== 0) && !this.bridges(i, gap)) break;
      last = along;
      if (along < start) start = along;
      if (along + width > end) end = along + width;
    }
    this.to = i;
    this.start = start;
    this.end = end;
    this.last = last;
    this.plain = (sharedKinds & Kind.plain) !== 0;
  }

  /** Whether the gap before glyph `i` is letter-spacing, which is updated. */
  private bridges(i: number, gap: number): boolean {
    const { glyphs, count } = this.drawing;
    const { size, traits } = this.style;
    let { tracking } = this;
    if (gap > WORD_GAP * size + tracking) {
      tracking = trackingAt(glyphs, this.from, count, this.style);
      const { code } = glyphs;
      const isUneven = traits & Trait.typedSpaces && code[i] > 0x60 && isLetter(code[i]) && isLetter(code[i - 1]);
      if (gap > (isUneven ? WORD_GAP_BESIDE_SPACES : WORD_GAP) * size + tracking) return false;
    } else if (gap < tracking - WORD_GAP * size) tracking = 0;
    this.tracking = tracking;
    return true;
  }

  /** In a scan's text layer a word may overlap the next, which must not close the space that is typed between them. */
  private leaveRoomForSpace(): void {
    const { glyphs, count } = this.drawing;
    const { code, x, y } = glyphs;
    const { from, to } = this;
    if (to + 1 >= count || code[to] !== 32) return;
    const { dx, dy, size } = this.style;
    const next = (x[to + 1] - x[from]) * dx + (y[to + 1] - y[from]) * dy - WORD_GAP * size;
    if (next < this.end && next > this.last) this.end = next;
  }

  /** Whether a glyph that is out of line belongs to the word all the same: accents, and script drawn leftwards. */
  private overlaps(i: number, shift: number, along: number, start: number, end: number): boolean {
    const { glyphs, count } = this.drawing;
    const { style } = this;
    if (shift > ACCENT_SHIFT * style.size) return false;
    if (isAccentOn(glyphs, i, i - 1, style) || isAccentOn(glyphs, i - 1, i, style)) return true;
    if (i + 1 < count && isAccentOn(glyphs, i, i + 1, style)) return Math.abs(along - end) < STEP_BACK * style.size;
    const code = glyphs.code[i];
    const mayStepBack = isRightToLeftCode(code) || (code >= 0x300 && code < 0x370) || (code >= 0x900 && code < 0x1100);
    const reach = WORD_GAP * style.size;
    return mayStepBack && along + glyphs.advance[i] > start - reach && along < end + reach;
  }
}
