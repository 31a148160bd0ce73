// Hands a page's marks to the code that makes words, rules and shapes of a PDF's.
import { concealCoveredText } from '../pdf/page/covered-text.js';
import { CLEAR, Drawing, faded, SAME_GLYPH, Trait, unmapped } from '../pdf/page/drawing.js';
import { compose } from '../pdf/page/matrix.js';
import { NO_PAINT, paintImage, paintPath } from '../pdf/page/paint.js';
import { Path, Step } from '../pdf/page/path.js';
import type { Ink, MarkedPage, PathMark, TextMark } from './marks.js';
import { IDENTITY } from './values.js';

/** Some writers hide the text behind private-use codes or placeholders. Those from U+F000 are of symbol fonts. */
const UNNAMED = /^[\ue000-\uefff\uf100-\uf8ff\u00a4]/;
const STEPS = { m: Step.move, l: Step.line, c: Step.curve };

const colorOf = (ink: Ink | undefined): number =>
  ink && ink.opacity > CLEAR ? faded(ink.color, ink.opacity) : NO_PAINT;

function drawText(drawing: Drawing, { face, matrix, em, glyphs, ink, isWatermark }: TextMark): void {
  const { a, b, c, d } = compose(em, matrix);
  const color = colorOf(ink);
  const traits =
    (color === NO_PAINT ? Trait.invisible : 0) |
    (ink?.isExact ? 0 : Trait.mixedPaint) |
    (isWatermark ? Trait.artifact : 0);
  drawing.setStyle(face, Math.max(0, color), traits, undefined, a, b, c, d);
  for (const { text, id, x, y, width } of glyphs) {
    const [left, top] = [x * matrix.a + y * matrix.c + matrix.e, x * matrix.b + y * matrix.d + matrix.f];
    const codes =
      id !== undefined && UNNAMED.test(text) ? [unmapped(id)] : Array.from(text, (each) => each.codePointAt(0) ?? 0);
    for (const [i, code] of codes.entries()) {
      drawing.addGlyph(code, left, top, i === 0 ? width * Math.hypot(a, b) : SAME_GLYPH);
    }
  }
}

function drawPath(
  drawing: Drawing,
  { matrix, segments, fill, stroke, lineWidth, clip, mayShowThrough }: PathMark,
): void {
  const path = new Path();
  for (const [operator, ...numbers] of segments) {
    if (operator === 'h') path.close();
    else for (let i = 0; i < numbers.length; i += 2) path.add(STEPS[operator], numbers[i], numbers[i + 1], matrix);
  }
  const paint = { fill: colorOf(fill), stroke: colorOf(stroke) };
  if (paint.fill === NO_PAINT && paint.stroke === NO_PAINT) return;
  const isExact = fill?.isExact === true && !mayShowThrough;
  paintPath(drawing, path, {
    ...paint,
    lineWidth: lineWidth * Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c)),
    clip,
    isOpaque: isExact && fill.opacity === 1,
    isExact,
  });
}

export function drawingOf({ width, height, marks, links, comments }: MarkedPage): Drawing {
  const drawing = new Drawing({ width, height, matrix: IDENTITY });
  for (const mark of marks) {
    if (mark.kind === 'text') drawText(drawing, mark);
    // Seals, which are clear between their strokes, lie over text on most pages.
    else if (mark.kind === 'picture')
      paintImage(drawing, mark.matrix, { clip: mark.clip, id: mark.part, isOpaque: false });
    else if (!mark.isOverlay) drawPath(drawing, mark);
  }
  for (const link of links) drawing.links.push(link);
  for (const comment of comments) drawing.comments.push(comment);
  concealCoveredText(drawing);
  return drawing;
}
