// Which of the text in and around a picture belongs to it. Lines that are set as one label or paragraph go together.
import {
  areaOf,
  type Box,
  grown,
  heightOf,
  holdsMiddleOf,
  overlapX,
  overlapY,
  sharedArea,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { flatMap, median, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { captionKind, isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { isSureBullet, readMarker } from '../../../text/markers.js';
import { headingNumber } from '../../../text/section-numbers.js';
import { endsClause, endsSentence } from '../../../text/sentences.js';
import { styleOf } from '../../page-style.js';
import { slideTitle } from '../regions/sequence.js';
import { stacksOf } from '../stacks.js';

export interface Stack extends Box {
  lines: Line[];
  size: number;
  /** Whether it may be part of a figure: it is no sentence, list, caption or title. */
  isLabel: boolean;
}

// In font sizes.
/** A longer line is a sentence, not a label. */
const LONGEST_LABEL = 16;
const LABEL_REACH = 1.5;
const CAPTION_REACH = 5;
// As shares of the body's size.
const TINY = 0.78;
const SMALL = 0.95;
const BODY = 1.1;
const HEADING = 1.2;
const SLIDE_HEADING = 1.4;
const LABEL_ROUNDS = 4;
/** A label is a chart's value if this share of its lines end in a percentage. */
const VALUE_SHARE = 1 / 3;
/** A picture with this many numbers in it is a chart. */
const FEWEST_VALUES = 3;
/** Text that covers more of a box than this share stands on a panel. */
const PANEL_COVER = 0.3;
const ENCLOSED = 0.95;

/** A box is also a panel if more than this share of its lines are no labels, with a figure's caption and without. */
const PANEL_TEXT = { captioned: 0.5, bare: 0.25 };
const NUMERIC = /^[-−+($€£¥￥]*\d[-−+\d.,/%()$\s]*[A-Za-z万亿]?$/;

export const isNumeric = ({ text }: Pick<Line, 'text'>): boolean => NUMERIC.test(text);

export const isShort = (line: Line): boolean =>
  Math.max(widthOf(line), heightOf(line)) < LONGEST_LABEL * line.size || isNumeric(line);

const isCaptionOrNote = ({ text }: Line): boolean => isCaptionStart(text) || isNoteStart(text);

function opensItem(line: Line): boolean {
  const marker = readMarker(line.text);
  return marker !== undefined && isSureBullet(marker) && line.text.length > LONGEST_LABEL;
}

/** The page's text in stacks. A caption or note begins one. */
export function stacksOnPage(page: DrawnPage): Stack[] {
  const { bodySize, isSlide } = styleOf(page);
  const { formulas } = page.content.words;
  const body = (page.content.lines ?? []).filter((line) => line.layer === 'body');
  const title = isSlide ? slideTitle(page, body) : [];
  const isText = (line: Line, stack: Line[]): boolean =>
    (!isShort(line) && (stack.length > 1 || stack[0].size > TINY * bodySize)) ||
    title.includes(line) ||
    opensItem(line) ||
    // A numbered line with a formula is an exercise or an option, even over a picture.
    (formulas !== undefined && line.words.some((i) => formulas[i]) && readMarker(line.text) !== undefined);
  const isHeading = (lines: Line[]): boolean =>
    lines[0].size > (isSlide ? SLIDE_HEADING : HEADING) * bodySize &&
    lines.some((line) => /\p{L}{3}|\p{sc=Han}{2}/u.test(line.text));
  const stackOf = (lines: Line[], isCaption: boolean): Stack => {
    const { x0, y0, x1, y1 } = union(lines);
    const isLabel = !isCaption && !lines.some((line) => isText(line, lines)) && !isHeading(lines);
    return { x0, y0, x1, y1, lines, size: lines[0].size, isLabel };
  };
  return flatMap(stacksOf(body), (lines) => {
    const caption = lines.findIndex(isCaptionOrNote);
    if (caption <= 0) return [stackOf(lines, caption === 0)];
    return [stackOf(lines.slice(0, caption), false), stackOf(lines.slice(caption), true)];
  });
}

/** The caption of a figure that stands just over or under the box. */
function captionOf(box: Box, stacks: readonly Stack[]): Stack | undefined {
  return stacks.find(
    (stack) =>
      overlapX(stack, box) > 0 &&
      overlapY(stack, box) > -CAPTION_REACH * stack.size &&
      captionKind(stack.lines[0].text) === 'figure',
  );
}

interface Setting {
  caption?: Stack;
  /** For a chart, the size of the numbers in it; else 0. */
  valueSize: number;
  bodySize: number;
}

/**
 * Whether a label near the picture is its own: a tick, a legend, a value with its name, or any label
 * of a chart or captioned figure.
 */
function belongsBeside(stack: Stack, box: Box, { caption, valueSize, bodySize }: Setting): boolean {
  const { lines, size } = stack;
  const [first] = lines;
  if (caption && (caption.y0 > box.y0 ? stack.y0 > caption.y0 : stack.y0 < caption.y0)) return false;
  if (first.turn !== 0 || (size < TINY * bodySize && (lines.length === 1 || valueSize > 0))) return true;
  if (size > BODY * Math.max(bodySize, valueSize)) return false;
  if (
    lines.every((line) => isNumeric(line) || /^[A-Za-z]$/.test(line.text)) ||
    shareOf(lines, ({ text }) => /\d\s?%$/.test(text)) >= VALUE_SHARE
  )
    return true;
  if (lines.some(({ text }) => endsSentence(text) || endsClause(text)) || headingNumber(first.text)?.isSectional)
    return false;
  const isOver = stack.y1 <= box.y0;
  return caption || valueSize > 0 ? !isOver || size < SMALL * bodySize : sharedArea(stack, box) > 0 && !first.bold;
}

/** The stacks that belong to the picture in `box`, or nothing if it is only a panel behind text. */
export function labelsOf(page: DrawnPage, box: Box, stacks: readonly Stack[]): Stack[] | undefined {
  const { bodySize } = styleOf(page);
  const caption = captionOf(box, stacks);
  const inside: Line[] = [];
  let textLines = 0;
  for (const { lines, isLabel } of stacks) {
    for (const line of lines) {
      if (!holdsMiddleOf(box, line)) continue;
      inside.push(line);
      if (!isLabel && !isCaptionOrNote(line)) textLines++;
    }
  }
  const cover = inside.reduce((sum, line) => sum + areaOf(line), 0) / areaOf(box);
  const isPanel = textLines > inside.length * (caption ? PANEL_TEXT.captioned : PANEL_TEXT.bare) || cover > PANEL_COVER;
  if (isPanel) return undefined;
  const labels = stacks.filter((stack) => stack.isLabel && holdsMiddleOf(box, stack));
  const isEnclosed = (stack: Stack): boolean =>
    sharedArea(stack, box) > ENCLOSED * areaOf(stack) && !stack.lines.some(isCaptionOrNote);
  if (caption)
    labels.push(...stacks.filter((stack) => !stack.isLabel && stack.size < SMALL * bodySize && isEnclosed(stack)));
  const sizes = inside.filter(isNumeric).map((line) => line.size);
  const setting = { caption, bodySize, valueSize: sizes.length >= FEWEST_VALUES ? median(sizes) : 0 };
  // Ticks and legends stand just outside the drawing, and just outside each other.
  let outside = stacks.filter((stack) => stack.isLabel && !holdsMiddleOf(box, stack));
  for (let round = 0; round < LABEL_ROUNDS; round++) {
    const around = grown(union([box, ...labels]), LABEL_REACH * bodySize);
    const own = outside.filter((stack) => sharedArea(around, stack) > 0 && belongsBeside(stack, box, setting));
    if (own.length === 0) break;
    for (const stack of own) labels.push(stack);
    outside = outside.filter((stack) => sharedArea(around, stack) === 0);
  }
  return labels;
}
