// Measures the place between each two lines of a column, and cuts the column where a paragraph begins.

import { middleX } from '../../model/geometry.js';
import { countOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { boxOfItem } from '../../model/sources.js';
import { WordFlag } from '../../model/words.js';
import { opensWithLabel } from '../../text/labels.js';
import { type Marker, readMarker } from '../../text/markers.js';
import { endsClause, endsInWord, endsSentence, goesOnInLowerCase } from '../../text/sentences.js';
import { sameSize } from '../body-style.js';
import { isDisplayed, roomForFormulas } from '../formula-shape.js';
import type { Habits } from '../habits.js';
import { columnOf, firstWordRoom, hasTab, insetOf, isCentred, markerOf, tagAt, textStart } from '../line-shape.js';
import {
  ALIGNED,
  arePointsOfSlide,
  isContentsEntry,
  LEAST_INDENT,
  type LineGap,
  paragraphBreak,
  SLIGHT_SPACE,
} from './break-decision.js';

// In font sizes.
const SAME_EDGE = 0.3;
const SHORT_LINE = 4;
const DEEPEST_HANG = 4.5;
const CAPTION_HEIGHT = 3;
/** As a share of the body's size. */
const TITLE_SIZE = 1.25;
/** Lines within this many of each other show the measure of a quotation or an abstract. */
const MEASURE_REACH = 3;
/** So many entries within so many lines show that entries hang. */
const FEWEST_HANGING = 2;
const HANGING_REACH = 10;

/** In font sizes: lines whose baselines are further apart do not share a measure. */
const WIDEST_PITCH = 2.2;
/** In font sizes: shorter lines show no measure of their own. */
const NARROWEST_MEASURE = 10;
/** In font sizes, from baseline to baseline. */
const WIDEST_LEADING = 3.2;
/** The share by which two leadings may differ and count as one. */
const SAME_LEADING = 0.05;
/** In font sizes: a taller line opens with a drop cap. */
const DROP_CAP_HEIGHT = 1.9;
/** In font sizes: the indent of a first line that is not full. */
const DEEPEST_FIRST_INDENT = 6;
/** In font sizes: lines with one middle whose starts differ by more are centred. */
const CENTRED_SHIFT = 2.2;
/** A line is nearly empty if it leaves more than this share of its measure unused. */
const NEARLY_EMPTY = 0.45;

/** The right edge that a line was wrapped to: its column's, unless the lines around it agree on a nearer one. */
function measureAt(lines: readonly Line[], at: number): { edge: number; shared: boolean } {
  const line = lines[at];
  const { x0, x1 } = columnOf(line);
  if (x1 - line.x1 < SAME_EDGE * line.size) return { edge: x1, shared: false };
  const near = [line];
  let edge = line.x1;
  let left = line.x0;
  for (let step = -1; step <= 1; step += 2) {
    for (let k = at + step; k >= 0 && k < lines.length && Math.abs(k - at) <= MEASURE_REACH; k += step) {
      const apart = Math.abs(lines[k].baseline - lines[k - step].baseline);
      if (!sameSize(lines[k].size, line.size) || apart > WIDEST_PITCH * line.size) break;
      near.push(lines[k]);
      edge = Math.max(edge, lines[k].x1);
      left = Math.min(left, lines[k].x0);
    }
  }
  if (edge - line.x0 < NARROWEST_MEASURE * line.size || edge > x1 - line.size) return { edge: x1, shared: false };
  const atEdge = countOf(
    near,
    ({ x1, text }) => edge - x1 < SAME_EDGE * line.size && !endsSentence(text) && !endsClause(text),
  );
  const mirrors = Math.abs(x1 - edge - (left - x0)) < SAME_EDGE * line.size;
  if (atEdge >= 2 || (atEdge === 1 && mirrors && near.length > 1)) return { edge, shared: atEdge >= 2 };
  return { edge: countOf(near, (each) => goesOnInLowerCase(each.text)) >= 2 ? edge : x1, shared: false };
}

/** The left side of a picture that stands to the right of a line, or whose caption does: text is wrapped to that. */
function edgeAtPicture({ content: { figures } }: DrawnPage, { x1, y0, y1, size }: Line): number {
  let edge = Number.POSITIVE_INFINITY;
  for (const figure of figures) {
    const box = boxOfItem(figure);
    if (box.x0 > x1 && box.y0 < y1 && box.y1 + CAPTION_HEIGHT * size > y0) edge = Math.min(edge, box.x0);
  }
  return edge;
}

/** The distance from line `k` to the next, if it is a full line of this size that wraps; else NaN. */
function wrappedPitch(lines: readonly Line[], k: number, size: number): number {
  if (k < 0 || k + 1 >= lines.length) return Number.NaN;
  const line = lines[k];
  const wraps =
    sameSize(line.size, size) &&
    sameSize(lines[k + 1].size, size) &&
    columnOf(line).x1 - line.x1 < SHORT_LINE * size &&
    !endsSentence(line.text);
  return wraps ? lines[k + 1].baseline - line.baseline : Number.NaN;
}

/** The leading here: the document's for this size, or that of the lines around if they keep to another. */
function leadingAt(lines: readonly Line[], at: number, habits: Habits): number {
  const { size } = lines[at];
  const own = lines[at + 1].baseline - lines[at].baseline;
  const before = wrappedPitch(lines, at - 1, size);
  const after = wrappedPitch(lines, at + 1, size);
  const slack = SAME_LEADING * own;
  if ((Math.abs(before - own) < slack || Math.abs(after - own) < slack) && own < WIDEST_LEADING * size) return own;
  return Math.abs(before - after) < slack ? before : habits.leading(Math.max(size, lines[at + 1].size));
}

/**
 * Where the lines around `at` are entries whose later lines hang, as in a bibliography: the edge that they hang from.
 * There a short line is indented and the next is not; with indented first lines it is the other way round.
 */
function hangingEdge(lines: readonly Line[], at: number): number | undefined {
  const { size } = lines[at];
  const isAlike = (k: number): boolean =>
    Math.abs(k - at) <= HANGING_REACH && k < lines.length && lines[k].size === size;
  let first = at;
  while (first > 1 && isAlike(first - 1)) first--;
  let votes = 0;
  let edge: number | undefined;
  for (let k = first; isAlike(k + 1); k++) {
    const line = lines[k];
    const step = (lines[k + 1].x0 - line.x0) / size;
    if (Math.abs(step) < LEAST_INDENT || Math.abs(step) > DEEPEST_HANG) continue;
    const isShort = columnOf(line).x1 - line.x1 > SHORT_LINE * size;
    if (step > 0 && isShort) votes--;
    else if (step < 0 && isShort && !readMarker(lines[k + 1].text) && insetOf(lines[k + 1]) < ALIGNED * size) {
      votes++;
      edge = lines[k + 1].x0;
    }
  }
  return votes >= FEWEST_HANGING ? edge : undefined;
}

/** How far `below` begins from the paragraph's margin, in font sizes; 0 for a second line that may set that margin. */
function offMargin(
  page: DrawnPage,
  paragraph: Line[],
  below: Line,
  marker: Marker | undefined,
  gap: Pick<LineGap, 'shift' | 'room' | 'endsSentence'>,
): number {
  const first = paragraph[0];
  if (page.content.words.flags[below.words[0]] & WordFlag.rightToLeft) return 0;
  // Beside a drop cap, and just under it.
  if (first.y1 > below.baseline - 2 * below.size && first.y1 - first.y0 > DROP_CAP_HEIGHT * first.size) return 0;
  if (paragraph.length > 1) return gap.shift;
  if (marker && Math.abs(below.x0 - textStart(page, first, marker)) < 2 * ALIGNED * below.size) return 0;
  if (gap.shift < 0) return gap.shift > -DEEPEST_FIRST_INDENT || gap.room <= 0 ? 0 : gap.shift;
  return gap.room <= 0 && !gap.endsSentence ? 0 : gap.shift;
}

/**
 * Whether `above` is full, breaks off in mid-sentence, and is followed by a line in the same type
 * and margin. Most lines of running text are so, and need no further measuring if they are evenly spaced.
 */
function wrapsPlainly(page: DrawnPage, above: Line, below: Line): boolean {
  const { size } = below;
  if (above.size !== size || above.font !== below.font || above.bold !== below.bold) return false;
  if (Math.abs(below.x0 - above.x0) > ALIGNED * size || !endsInWord(above.text)) return false;
  const unused = columnOf(above).x1 - above.x1;
  return (
    (unused < SAME_EDGE * size || (unused <= firstWordRoom(page, below) && !isCentred(above) && !isCentred(below))) &&
    tagAt(page, above, -1) === tagAt(page, below, 0) &&
    !arePointsOfSlide(page, above, below) &&
    !isContentsEntry(page, above) &&
    !(opensWithLabel(below.text) && opensWithLabel(above.text)) &&
    !(hasTab(page, above) && hasTab(page, below)) &&
    !isDisplayed(page, above) &&
    !isDisplayed(page, below)
  );
}

/** Cuts the lines of one column, from top to bottom, into paragraphs. `seen` keeps the last marker of each kind. */
export function cutIntoParagraphs(
  page: DrawnPage,
  lines: readonly Line[],
  habits: Habits,
  tolerance: number,
  seen: Map<string, Marker>,
): Line[][] {
  const paragraphs: Line[][] = [[lines[0]]];
  let openMarker = markerOf(page, lines[0]);
  for (let at = 0; at + 1 < lines.length; at++) {
    if (openMarker) seen.set(openMarker.kind, openMarker);
    const paragraph = paragraphs[paragraphs.length - 1];
    const above = lines[at];
    const below = lines[at + 1];
    const { size } = below;
    const leading = leadingAt(lines, at, habits);
    const pitch = below.baseline - above.baseline;
    const marker = markerOf(page, below);
    if (!marker && pitch / leading - 1 <= Math.min(SLIGHT_SPACE, tolerance) && wrapsPlainly(page, above, below)) {
      paragraph.push(below);
      continue;
    }
    const { edge: measure, shared } = measureAt(lines, at);
    const isWrappable = !endsSentence(above.text) && above.x1 - above.x0 > NARROWEST_MEASURE * size;
    const edge = isWrappable ? Math.min(measure, edgeAtPicture(page, above)) : measure;
    const bothCentred =
      Math.abs(middleX(above) - middleX(below)) < ALIGNED * size &&
      (isCentred(above) || isCentred(below) || Math.abs(above.x0 - below.x0) > CENTRED_SHIFT * size);
    const unused = bothCentred ? edge - columnOf(above).x0 - (above.x1 - above.x0) : edge - above.x1;
    const basics = {
      shift: (below.x0 - above.x0) / size,
      room: unused < SAME_EDGE * size ? -1 : (unused - firstWordRoom(page, below)) / size,
      endsSentence: endsSentence(above.text),
    };
    const hungFrom = paragraph.length === 1 && basics.endsSentence && !marker ? hangingEdge(lines, at) : undefined;
    const isHung =
      hungFrom !== undefined && Math.abs(above.x0 - hungFrom) < ALIGNED * size && basics.shift < DEEPEST_HANG;
    const pushed = marker ? 0 : roomForFormulas(page, above, below);
    const gap: LineGap = {
      page,
      above,
      below,
      extraSpace: Math.max(Math.min(pitch, leading), pitch - pushed) / leading - 1,
      tolerance,
      room: basics.room,
      isNearlyEmpty: unused > NEARLY_EMPTY * (edge - columnOf(above).x0),
      justified: (habits.justified || shared) && !bothCentred,
      shift: basics.shift,
      opensHangingEntry: isHung,
      offMargin: offMargin(page, paragraph, below, openMarker, basics),
      returnsLeft: at + 2 < lines.length && lines[at + 2].x0 < below.x0 - LEAST_INDENT * size,
      isAtIndent: habits.indent > 0 && Math.abs(insetOf(below) - habits.indent) < ALIGNED * size,
      lacksIndent:
        habits.indent > 0 && !marker && insetOf(below) < ALIGNED * size && insetOf(paragraph[0]) > LEAST_INDENT * size,
      bothCentred,
      isLarge: size > TITLE_SIZE * habits.bodySize,
      endsSentence: basics.endsSentence,
      marker,
      openMarker,
      isUnderItemText:
        openMarker !== undefined && Math.abs(below.x0 - textStart(page, paragraph[0], openMarker)) < ALIGNED * size,
      hangs:
        marker !== undefined &&
        at + 2 < lines.length &&
        Math.abs(lines[at + 2].x0 - textStart(page, below, marker)) < ALIGNED * size,
      earlierMarker: marker && seen.get(marker.kind),
    };
    if (paragraphBreak.accepts(gap)) {
      paragraphs.push([below]);
      openMarker = marker;
    } else {
      paragraph.push(below);
    }
  }
  if (openMarker) seen.set(openMarker.kind, openMarker);
  return paragraphs;
}
