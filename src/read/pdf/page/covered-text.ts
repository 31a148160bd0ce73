// Conceals text that something opaque is painted over, and text in the colour of what lies behind it.
import { colorDistance } from '../../../model/colors.js';
import { areaOf, type Box, heightOf, holdsMiddleOf, overlapX, overlapY, widthOf } from '../../../model/geometry.js';
import { isSpace } from './characters.js';
import { addTrait, type Drawing, type PaintedArea, SAME_GLYPH, Trait } from './drawing.js';
import type { GlyphIndex } from './glyph-index.js';
import { FLOAT_ZERO } from './matrix.js';
import { UNKNOWN_COLOR, WHITE } from './paint.js';
import { isDingbats } from './symbol-fonts.js';

// The core of a glyph is the part without which it cannot be read. Heights are in font sizes above the baseline.
const CORE_MIDDLE = 0.33;
const CORE_HALF_HEIGHT = 0.22;
/** As a share of the glyph's advance. */
const CORE_HALF_WIDTH = 0.25;
/** The largest difference, of 255 in each channel, at which two colours cannot be told apart. */
const SAME_COLOR = 4;
/** A page is a scan with its text underneath if pictures lie over most of its glyphs, and over at least this many. */
const LEAST_SCAN_GLYPHS = 40;
/** With fewer glyphs, the pictures must take this share of the page. */
const LEAST_SCAN_AREA = 0.5;
/** A glyph is covered when these points of its core are, by one fill or by several. As shares of its width and height. */
const CORE_POINTS = [0, 0.25, 0.5, 0.75, 1].flatMap((down) => [0, 1].map((across) => ({ across, down })));
const ALL_POINTS = 2 ** CORE_POINTS.length - 1;
/** In font sizes. A narrower outline may be the letter itself. */
const LEAST_OUTLINE_WIDTH = 1.5;
/** Edges of outlines that one page may hold against glyphs. Only a map comes near it. */
const MAX_EDGE_TESTS = 2_000_000;
const NONE = -1;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

const isSameColor = (a: number, b: number): boolean => b !== UNKNOWN_COLOR && colorDistance(a, b) <= SAME_COLOR;

const holds = (outer: Box, inner: Box): boolean =>
  inner.x0 >= outer.x0 && inner.x1 <= outer.x1 && inner.y0 >= outer.y0 && inner.y1 <= outer.y1;

const touches = (a: Box, b: Box): boolean => overlapX(a, b) >= 0 && overlapY(a, b) >= 0;

const reusedCore: Box = { x0: FLOAT_ZERO, y0: FLOAT_ZERO, x1: FLOAT_ZERO, y1: FLOAT_ZERO };

/** The core of glyph `i`. The next call overwrites it. */
function coreOf({ glyphs: { x, y, advance, style }, styles }: Drawing, i: number): Box {
  const { dx, dy, size } = styles[style[i]];
  const width = Math.max(0, advance[i]);
  const middleX = x[i] + (dx * width) / 2 + dy * CORE_MIDDLE * size;
  const middleY = y[i] + (dy * width) / 2 - dx * CORE_MIDDLE * size;
  const halfX = Math.abs(dx) * CORE_HALF_WIDTH * width + Math.abs(dy) * CORE_HALF_HEIGHT * size;
  const halfY = Math.abs(dy) * CORE_HALF_WIDTH * width + Math.abs(dx) * CORE_HALF_HEIGHT * size;
  reusedCore.x0 = middleX - halfX;
  reusedCore.x1 = middleX + halfX;
  reusedCore.y0 = middleY - halfY;
  reusedCore.y1 = middleY + halfY;
  return reusedCore;
}

/** The `CORE_POINTS` that an opaque fill paints, one bit for each. */
function pointsUnder(area: PaintedArea, core: Box): number {
  if (!area.outline && holds(area, core)) return ALL_POINTS;
  return CORE_POINTS.reduce((bits, { across, down }, k) => {
    const [x, y] = [core.x0 + across * widthOf(core), core.y0 + down * heightOf(core)];
    const isInBox = x >= area.x0 && x <= area.x1 && y >= area.y0 && y <= area.y1;
    return isInBox && (area.outline?.holds(x, y) ?? true) ? bits | (1 << k) : bits;
  }, 0);
}

/** For each glyph, what is painted after it. Areas are given by their index in drawing order. */
class Covers {
  /** The points of its core that opaque fills have painted. */
  readonly points: Uint16Array;
  /** The last opaque fill over it, once all those points are painted. */
  readonly fill: Int32Array;
  /** The last opaque picture over it. */
  readonly opaquePicture: Int32Array;
  /** The last picture of any kind over it. */
  readonly picture: Int32Array;

  constructor(count: number) {
    this.points = new Uint16Array(count);
    this.fill = new Int32Array(count).fill(NONE);
    this.opaquePicture = this.fill.slice();
    this.picture = this.fill.slice();
  }
}

function findCovers(drawing: Drawing): Covers | undefined {
  let covers: Covers | undefined;
  let edgeTests = 0;
  drawing.painted.forEach((area, order) => {
    if (area.glyphCount === 0 || (area.kind === 'fill' && !area.isOpaque)) return;
    for (const run of drawing.index().runsIn(area)) {
      if (run.from >= area.glyphCount) continue;
      const { size } = drawing.styles[drawing.glyphs.style[run.from]];
      if (area.outline && (widthOf(area) < LEAST_OUTLINE_WIDTH * size || edgeTests > MAX_EDGE_TESTS)) continue;
      for (let i = run.from; i < run.to && i < area.glyphCount; i++) {
        const core = coreOf(drawing, i);
        if (!touches(area, core)) continue;
        covers ??= new Covers(drawing.count);
        if (area.kind === 'fill') {
          edgeTests += area.outline?.edgeCount ?? 0;
          const points = pointsUnder(area, core);
          covers.points[i] |= points;
          if (points && covers.points[i] === ALL_POINTS) covers.fill[i] = order;
        } else if (holdsMiddleOf(area, core)) {
          covers.picture[i] = order;
          covers.points[i] = 0;
          if (area.isOpaque && holds(area, core)) covers.opaquePicture[i] = order;
        }
      }
    }
  });
  return covers;
}

/** Some OCR programs draw their text in black, and the scan over it. */
function isTextUnderScan({ painted, count, view }: Drawing, covers: Covers): boolean {
  let under = 0;
  for (let i = 0; i < count; i++) if (covers.picture[i] !== NONE) under++;
  const area = painted.reduce((sum, each) => sum + (each.kind === 'picture' ? areaOf(each) : 0), 0);
  return under > count / 2 && (under >= LEAST_SCAN_GLYPHS || area >= LEAST_SCAN_AREA * view.width * view.height);
}

function coveredGlyphs(drawing: Drawing): number[] {
  const covers = findCovers(drawing);
  if (!covers) return [];
  const { glyphs, count, styles, painted } = drawing;
  const isScan = isTextUnderScan(drawing, covers);
  const isOpaque = (area: PaintedArea | undefined): boolean => {
    if (area?.confirmOpaque) Object.assign(area, { isOpaque: area.confirmOpaque(), confirmOpaque: undefined });
    return area?.isOpaque ?? false;
  };
  const covered: number[] = [];
  for (let i = 0, isCovered = false; i < count; i++) {
    if (glyphs.advance[i] !== SAME_GLYPH) {
      // A scan shows its own text, unless a box is painted over both.
      isCovered =
        isScan || styles[glyphs.style[i]].traits & Trait.invisible
          ? covers.fill[i] > covers.picture[i]
          : covers.fill[i] !== NONE || (covers.opaquePicture[i] !== NONE && isOpaque(painted[covers.opaquePicture[i]]));
    }
    if (isCovered) covered.push(i);
  }
  return covered;
}

/** 1 for each style whose colour is exactly known, and is the paper's or an opaque fill's too. */
function suspectStyles({ styles, painted }: Drawing): Uint8Array {
  const backgrounds = new Set([WHITE]);
  for (const area of painted) if (area.isOpaque && !area.outline) backgrounds.add(area.color);
  const isLikeBackground = (color: number): boolean =>
    backgrounds.has(color) || isSameColor(color, WHITE) || (backgrounds.has(0) && isSameColor(color, 0));
  const isSuspect = new Uint8Array(styles.length);
  for (let k = 0, lastColor = NONE, isLike = false; k < styles.length; k++) {
    const { color, traits } = styles[k];
    if (color !== lastColor) isLike = isLikeBackground(color);
    lastColor = color;
    if (isLike && !(traits & (Trait.invisible | Trait.concealed | Trait.mixedPaint))) isSuspect[k] = 1;
  }
  return isSuspect;
}

/** The colour behind each glyph of a suspect style. */
function findBackgrounds(drawing: Drawing, index: GlyphIndex, isSuspect: Uint8Array): Int32Array {
  const backgrounds = new Int32Array(drawing.count).fill(WHITE);
  for (const area of drawing.painted) {
    if (area.glyphCount >= drawing.count || area.outline) continue;
    for (const run of index.runsIn(area)) {
      if (!isSuspect[drawing.glyphs.style[run.from]]) continue;
      for (let i = Math.max(run.from, area.glyphCount); i < run.to; i++) {
        const core = coreOf(drawing, i);
        if (area.color !== backgrounds[i] && touches(area, core))
          backgrounds[i] = area.isOpaque && holds(area, core) ? area.color : UNKNOWN_COLOR;
      }
    }
  }
  return backgrounds;
}

/** Whether glyph `i` is drawn on a symbol of another colour, as a white number on ● is. */
function standsOnSymbol(drawing: Drawing, index: GlyphIndex, i: number): boolean {
  const { glyphs, styles } = drawing;
  const own = styles[glyphs.style[i]];
  const core = { ...coreOf(drawing, i) };
  return index.runsIn(core).some(({ from, to }) => {
    const { color, size, face } = styles[glyphs.style[from]];
    if (from > i || size < own.size || isSameColor(color, own.color)) return false;
    for (let k = from; k < to; k++) {
      const code = glyphs.code[k];
      const isText = code > 0 && (isSpace(code) || LETTER_OR_DIGIT.test(String.fromCharCode(code)));
      if ((!isText || isDingbats(face.name)) && touches(coreOf(drawing, k), core)) return true;
    }
    return false;
  });
}

/** The glyphs of the words that have the colour of their background from end to end. */
function camouflagedGlyphs(drawing: Drawing, looksBlank?: (box: Box) => boolean): number[] {
  const isSuspect = suspectStyles(drawing);
  if (!isSuspect.includes(1)) return [];
  const index = drawing.index();
  const { glyphs, count, styles } = drawing;
  const { code, y, style } = glyphs;
  const backgrounds = findBackgrounds(drawing, index, isSuspect);
  const isUnseen = (i: number): boolean =>
    isSameColor(styles[style[i]].color, backgrounds[i]) &&
    !standsOnSymbol(drawing, index, i) &&
    (looksBlank?.(coreOf(drawing, i)) ?? true);
  const unseen: number[] = [];
  for (let from = 0, to = 1; from < count; from = to++) {
    if (!isSuspect[style[from]] || isSpace(code[from])) continue;
    while (to < count && style[to] === style[from] && y[to] === y[from] && !isSpace(code[to])) to++;
    let i = from;
    while (i < to && isUnseen(i)) i++;
    if (i === to) for (i = from; i < to; i++) unseen.push(i);
  }
  // A background that was not searched for may be of any colour.
  return index.isSpent ? [] : unseen;
}

/** `looksBlank` is for an engine that cannot tell white from a gradient: it checks a box on the rendered page. */
export function concealCoveredText(drawing: Drawing, looksBlank?: (box: Box) => boolean): void {
  const unseen = coveredGlyphs(drawing).concat(camouflagedGlyphs(drawing, looksBlank));
  addTrait(drawing, unseen, Trait.concealed);
}
