// Where, in a stack of lines, one paragraph ends and the next begins.
import { type Clue, scoreOf } from '../../model/evidence.js';
import { middleX, overlapX } from '../../model/geometry.js';
import { countOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { endsUnspaced } from '../../model/text.js';
import { WordFlag } from '../../model/words.js';
import { sameSize } from '../body-style.js';
import { isDisplayed } from '../formula-shape.js';
import type { Habits } from '../habits.js';
import {
  columnOf,
  firstWordRoom,
  insetOf,
  isCentred,
  markerOf,
  pageNumberAtEnd,
  tagAt,
  textStart,
  widestGap,
} from '../line-shape.js';
import { countsOn, isBullet, isSureBullet, type Marker } from '../markers.js';
import {
  endsClause,
  endsOpen,
  endsSentence,
  endsWithLeader,
  isCaptionStart,
  isNoteStart,
  startsLowerCase,
} from '../phrases.js';
import { scriptOf } from '../runs.js';

// In font sizes.
const ALIGNED = 0.4;
const LEAST_INDENT = 0.6;
const SAME_EDGE = 0.3;
const TAB_GAP = 2.5;
/** Ragged text may leave this much of a line unused to even out the next. */
const SPARE_ROOM = 2.5;
/** As a share of the body's size. */
const TITLE_SIZE = 1.25;
/** Lines within this many of each other show the measure of a quotation or an abstract. */
const MEASURE_REACH = 3;
/** Extra space, as a share of the leading, that is a little wider, and that is plainly wider. */
const SLIGHT_SPACE = 0.1;
const CLEAR_SPACE = 0.6;

/** The place between two lines. Distances are in font sizes. */
interface Gap {
  page: DrawnPage;
  above: Line;
  below: Line;

  /** Space beyond the usual leading, as a share of it. */
  extraSpace: number;
  tolerance: number;
  /** What would have been left of the upper line, had the lower one's first word gone on it. */
  room: number;
  isNearlyEmpty: boolean;
  justified: boolean;
  /** How far right of the upper line's text the lower one begins. */
  shift: number;
  /** How far the lower line begins from where the paragraph's lines are expected to. */
  offMargin: number;
  /** Whether the line after the lower one goes back to the left, as after an indented first line. */
  returnsLeft: boolean;
  /** Where the document indents its paragraphs, whether the lower line is indented so, or not at all. */
  isAtIndent: boolean;
  lacksIndent: boolean;
  bothCentred: boolean;
  isLarge: boolean;
  endsSentence: boolean;
  marker?: Marker;
  /** Whether the line after the lower one begins under the text that follows its marker. */
  hangs: boolean;
  /** The marker of the paragraph so far, and the last one seen of the lower line's kind. */
  openMarker?: Marker;
  earlierMarker?: Marker;
}

function tagsOf({ page, above, below }: Gap): 'same' | 'different' | undefined {
  const [first, second] = [tagAt(page, above, -1), tagAt(page, below, 0)];
  return first < 0 || second < 0 ? undefined : first === second ? 'same' : 'different';
}

/** The upper line is all in one weight and the lower begins in the other. */
function weightChanges({ page, above, below }: Gap): boolean {
  if (above.bold === below.bold) return false;
  const { words, fonts } = page.content;
  const isBold = (i: number | undefined): boolean => fonts[words.font[i as number]]?.bold;
  return above.bold ? !isBold(below.words[0]) : !isBold(above.words.at(-1));
}

function fontChanges({ page, above, below }: Gap): boolean {
  const { words } = page.content;
  if (above.font === below.font) return false;
  return (
    !above.words.some((i) => words.font[i] === below.font) && !below.words.some((i) => words.font[i] === above.font)
  );
}

/** As in the definitions of a standard: 3.1 on one line, and the term on the next. */
const isTermNumber = ({ openMarker, above, below, marker, extraSpace }: Gap): boolean =>
  openMarker?.text === above.text &&
  openMarker.kind.startsWith('1.1') &&
  !marker &&
  extraSpace < CLEAR_SPACE &&
  /^\p{L}{2}/u.test(below.text);

const hasTab = (page: DrawnPage, line: Line): boolean => widestGap(page, line) > TAB_GAP;
const isEnumerated = (g: Gap): boolean => g.marker !== undefined && !isSureBullet(g.marker);
const isFinished = (g: Gap): boolean => g.endsSentence || endsClause(g.above.text);

const CLUES: Clue<Gap>[] = [
  { name: 'a little more space', weight: 1.5, holds: (g) => g.extraSpace > SLIGHT_SPACE },
  { name: 'more space', weight: 3, holds: (g) => g.extraSpace > g.tolerance },
  { name: 'much more space', weight: 5, holds: (g) => g.extraSpace > g.tolerance + CLEAR_SPACE },
  { name: 'another size', weight: 5, holds: (g) => !sameSize(g.above.size, g.below.size) },
  { name: 'another weight', weight: 3.5, holds: weightChanges },
  { name: 'another font', weight: 1.5, holds: fontChanges },
  { name: 'not one above the other', weight: 4, holds: (g) => overlapX(g.above, g.below) < 0 && g.room > 0 },
  { name: 'full line', weight: -2, holds: (g) => g.room <= 0 },
  { name: 'room for the next word', weight: 1.5, holds: (g) => g.room > 0 && !g.bothCentred },
  { name: 'room to spare', weight: 1.5, holds: (g) => g.room > (g.justified ? 0 : SPARE_ROOM) },
  { name: 'mostly empty line', weight: 2, holds: (g) => g.isNearlyEmpty && g.room > 0 },
  { name: 'ends a sentence', weight: 1.5, holds: isFinished },
  { name: 'ends in mid-phrase', weight: -2, holds: (g) => endsOpen(g.above.text) },
  {
    name: 'goes on in lower case',
    weight: -2.5,
    holds: (g) => !g.marker && startsLowerCase(g.below.text) && !endsUnspaced(g.above.text),
  },
  {
    name: 'leaves the margin',
    weight: 3,
    holds: (g) => Math.abs(g.offMargin) > (isFinished(g) ? ALIGNED : LEAST_INDENT) && !g.bothCentred,
  },
  {
    name: 'indented first line',
    weight: 1.5,
    holds: (g) => g.offMargin > LEAST_INDENT && g.returnsLeft && !g.bothCentred,
  },
  { name: "at the document's indent", weight: 3, holds: (g) => g.isAtIndent && g.returnsLeft && isFinished(g) },
  { name: 'not indented as a new paragraph is', weight: -1.5, holds: (g) => g.lacksIndent && g.room < SPARE_ROOM },
  { name: 'bullet', weight: 7, holds: (g) => g.marker !== undefined && isSureBullet(g.marker) },
  { name: 'number or dash', weight: 1, holds: isEnumerated },
  { name: 'number after a full stop', weight: 1.5, holds: (g) => isEnumerated(g) && isFinished(g) },
  { name: 'text hangs beside it', weight: 3, holds: (g) => isEnumerated(g) && g.hangs },
  { name: 'opens a sequence', weight: 1, holds: (g) => g.marker?.ordinal === 1 },
  { name: 'counts on', weight: 4, holds: (g) => isEnumerated(g) && countsOnFromEarlier(g) },
  { name: 'a number alone above its term', weight: -10, holds: isTermNumber },
  {
    name: 'lines of one title',
    weight: -4,
    holds: (g) =>
      ((g.isLarge && g.bothCentred) || (g.above.bold && g.below.bold && startsLowerCase(g.below.text))) &&
      !g.marker &&
      g.above.font === g.below.font &&
      g.above.size === g.below.size,
  },
  {
    name: 'contents entry',
    weight: 9,
    holds: (g) => endsWithLeader(g.above.text) || pageNumberAtEnd(g.page, g.above) !== undefined,
  },
  { name: 'tabbed row', weight: 3, holds: (g) => !g.openMarker && hasTab(g.page, g.above) && hasTab(g.page, g.below) },
  {
    name: 'form field',
    weight: 3,
    holds: (g) => g.above.words.some((i) => g.page.content.words.flags[i] & WordFlag.field),
  },
  { name: 'caption or note', weight: 2, holds: (g) => isCaptionStart(g.below.text) || isNoteStart(g.below.text) },
  { name: 'raised mark', weight: 3, holds: (g) => scriptOf(g.page, g.below, g.below.words[0]) === 'super' },
  { name: 'displayed formula', weight: 7, holds: (g) => isDisplayed(g.page, g.above) !== isDisplayed(g.page, g.below) },
  { name: 'another tag', weight: 2.5, holds: (g) => tagsOf(g) === 'different' },
  { name: 'the same tag', weight: -2.5, holds: (g) => tagsOf(g) === 'same' },
];
const ENOUGH = 2.25;

function countsOnFromEarlier({
  marker,

  openMarker,
  earlierMarker,
}: Gap): boolean {
  if (!marker) return false;
  if (openMarker && countsOn(openMarker, marker)) return true;
  return earlierMarker !== undefined && !isBullet(marker) && countsOn(earlierMarker, marker);
}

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
      if (!sameSize(lines[k].size, line.size) || apart > 2.2 * line.size) break;
      near.push(lines[k]);
      edge = Math.max(edge, lines[k].x1);
      left = Math.min(left, lines[k].x0);
    }
  }
  if (edge - line.x0 < 10 * line.size || edge > x1 - line.size) return { edge: x1, shared: false };
  const atEdge = countOf(
    near,
    ({ x1, text }) => edge - x1 < SAME_EDGE * line.size && !endsSentence(text) && !endsClause(text),
  );
  const mirrors = Math.abs(x1 - edge - (left - x0)) < SAME_EDGE * line.size;
  if (atEdge >= 2 || (atEdge === 1 && mirrors && near.length > 1)) return { edge, shared: atEdge >= 2 };
  return { edge: countOf(near, (each) => startsLowerCase(each.text)) >= 2 ? edge : x1, shared: false };
}

/** The leading here: the document's for this size, or that of the lines around if they keep to another. */
function leadingAt(lines: readonly Line[], at: number, habits: Habits): number {
  const { size } = lines[at];
  const pitchAfter = (k: number): number => {
    const wraps = k >= 0 && k + 1 < lines.length && sameSize(lines[k].size, size) && sameSize(lines[k + 1].size, size);
    const isFull = wraps && columnOf(lines[k]).x1 - lines[k].x1 < 4 * size && !endsSentence(lines[k].text);
    return isFull ? lines[k + 1].baseline - lines[k].baseline : Number.NaN;
  };
  const own = lines[at + 1].baseline - lines[at].baseline;
  const [before, after] = [pitchAfter(at - 1), pitchAfter(at + 1)];
  const slack = 0.05 * own;
  if ((Math.abs(before - own) < slack || Math.abs(after - own) < slack) && own < 3.2 * size) return own;
  return Math.abs(before - after) < slack ? before : habits.leading(Math.max(size, lines[at + 1].size));
}

/** How far `below` begins from the paragraph's margin. A second line sets the margin, within reason. */
function offMargin(
  page: DrawnPage,
  paragraph: Line[],
  below: Line,
  marker: Marker | undefined,
  gap: Pick<Gap, 'shift' | 'room' | 'endsSentence'>,
): number {
  const [first] = paragraph;
  if (page.content.words.flags[below.words[0]] & WordFlag.rightToLeft) return 0;
  // Beside a drop cap, and just under it.
  if (first.y1 > below.baseline - 2 * below.size && first.y1 - first.y0 > 1.9 * first.size) return 0;
  if (paragraph.length > 1) return gap.shift;
  if (marker && Math.abs(below.x0 - textStart(page, first, marker)) < 2 * ALIGNED * below.size) return 0;
  if (gap.shift < 0) return gap.shift > -6 || gap.room <= 0 ? 0 : gap.shift;
  return gap.room <= 0 && !gap.endsSentence ? 0 : gap.shift;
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
    const { edge, shared } = measureAt(lines, at);
    const bothCentred =
      Math.abs(middleX(above) - middleX(below)) < ALIGNED * size &&
      (isCentred(above) || isCentred(below) || Math.abs(above.x0 - below.x0) > 2.2 * size);
    const unused = bothCentred ? edge - columnOf(above).x0 - (above.x1 - above.x0) : edge - above.x1;
    const marker = markerOf(page, below);
    const basics = {
      shift: (below.x0 - above.x0) / size,
      room: unused < SAME_EDGE * size ? -1 : (unused - firstWordRoom(page, below)) / size,
      endsSentence: endsSentence(above.text),
    };
    const gap: Gap = {
      page,
      above,
      below,

      extraSpace: (below.baseline - above.baseline) / leading - 1,
      tolerance,
      room: basics.room,
      isNearlyEmpty: unused > 0.45 * (edge - columnOf(above).x0),
      justified: (habits.justified || shared) && !bothCentred,
      shift: basics.shift,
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
      hangs:
        marker !== undefined &&
        at + 2 < lines.length &&
        Math.abs(lines[at + 2].x0 - textStart(page, below, marker)) < ALIGNED * size,
      earlierMarker: marker && seen.get(marker.kind),
    };
    if (scoreOf(CLUES, gap) < ENOUGH) {
      paragraph.push(below);
    } else {
      paragraphs.push([below]);
      openMarker = marker;
    }
  }
  if (openMarker) seen.set(openMarker.kind, openMarker);
  return paragraphs;
}
