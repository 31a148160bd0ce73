// Finds the stretches of a region that may be tables: text rows whose gaps line up, with the lone lines around them.

import { type Box, boxOf, extend, middleX, overlapX, union, widthOf } from '../../../model/geometry.js';
import { countOf } from '../../../model/numbers.js';
import { isNumber, isValue, startsMidSentence } from '../../../text/cell-values.js';
import { endsSentence } from '../../../text/sentences.js';
import { ACROSS } from '../aligned/layout.js';
import { readsOn } from '../line-pairs.js';
import { coverage, type Stroke, strokesAbove, strokesBetween } from '../strokes.js';
import { gapDown, isBoldRow, isSplit, type TextRow, textOfRow } from '../text-rows.js';
import {
  BOLD_HEADING_SIZE,
  bridges,
  endsTable,
  type Fit,
  fitOf,
  HEADING_SIZE,
  hasNumbers,
  isCaptionOrNoteRow,
  isLeadIn,
  isNumberedHeading,
  type NextRow,
  PROSE_SHARE,
  RECENT_ROWS,
  WIDEST_ROW_GAP,
} from './ends-table.js';

/** Text rows `first` to `end` of a region, the end excluded. */
export interface Stretch {
  first: number;
  end: number;
}

// In font sizes.
/** The clear space between the lines of a label, of any cell, and of a header's tiers. */
const LABEL_GAP = 0.35;
const LINE_GAP = 0.65;
const TIER_GAP = 1;
/** The most clear space between a rule and the text that it frames. */
const PADDING = 1.2;
const WIDEST_HEADER_GAP = 1.8;
/** Rules this far apart are two, and not one double rule. */
const RULES_APART = 0.9;
const OFF_CENTRE = 2;
const SAME_PITCH = 0.2;
const MOST_HEADER_LINES = 4;
/** Share of the table's width within which its labels start. */
const LABEL_SHARE = 0.25;

/** Whether a row is a section's number and title, with a tab between them, over smaller text. */
const isHeading = ({ phrases, size }: TextRow, next: TextRow | undefined): boolean =>
  phrases.length === 2 && /^[\d.]+$/.test(phrases[0].text) && size > HEADING_SIZE * (next?.size ?? size);

class StretchFinder {
  private readonly strokes: Stroke[][];

  constructor(
    private readonly rows: readonly TextRow[],
    strokes: readonly Stroke[],
  ) {
    this.strokes = strokesAbove(rows, strokes);
  }

  /** The y of each stroke between row `r` and the one before it that crosses the whole of `box`. */
  private rulesAbove(r: number, { x0, x1 }: Box): number[] {
    const strokes = this.strokes[r];
    if (strokes.length === 0) return [];
    return strokes
      .map(({ at }) => at)
      .filter((at) => coverage(strokesBetween(strokes, at - 1, at + 1), x0, x1) > ACROSS);
  }

  private isRuled(r: number, box: Box): boolean {
    return this.rulesAbove(r, box).length > 0;
  }

  /** The last row with several phrases that belongs with row `first`. */
  private lastRow(first: number): number {
    const { rows } = this;
    const table = [rows[first]];
    const box = boxOf(rows[first]);
    let last = first;
    let recent = [rows[first]];
    let before: NextRow | undefined;
    // Of the text rows since the last row.
    let fits: Fit[] = [];
    for (let r = first + 1; r < rows.length; r++) {
      const row = rows[r];
      const gap = gapDown(rows[r - 1], row);
      const rules = this.rulesAbove(r, box);
      const step: NextRow = {
        row,
        table,
        box,
        recent,
        fit: fitOf(row, recent),
        spanningAbove: countOf(fits.slice(-MOST_HEADER_LINES), (fit) => fit === 'spanning'),
        widestGap: Math.max(before?.widestGap ?? 0, gap),
        widestClearGap: Math.max(before?.widestClearGap ?? 0, rules.length ? 0 : gap),
        isClosed:
          before?.isClosed ||
          (!isSplit(row) && row.size > HEADING_SIZE * rows[last].size) ||
          (rules.length > 0 &&
            ((gap > PADDING && rules[rules.length - 1] - rules[0] > RULES_APART * row.size) ||
              row.y0 - rules[0] > WIDEST_HEADER_GAP * row.size)),
        followsHeading:
          before?.followsHeading || (!isSplit(row) && isBoldRow(row) && row.size > BOLD_HEADING_SIZE * rows[last].size),
        isFramed: rules.length > 0 && gap < PADDING && this.isRuled(r + 1, box),
      };
      if (endsTable.accepts(step)) break;
      before = step;
      fits.push(step.fit);
      if (step.fit !== 'row') continue;
      table.push(row);
      extend(box, row);
      last = r;
      recent = table.slice(-RECENT_ROWS);
      before = undefined;
      fits = [];
    }
    return last;
  }

  /** Whether lone row `r` is one more line of a cell in the row above it. */
  private wrapsFromAbove(r: number, box: Box): boolean {
    const [line] = this.rows[r].phrases;
    const above = this.rows[r - 1].phrases.find((other) => overlapX(other, line) > 0);
    const gap = gapDown(this.rows[r - 1], this.rows[r]);
    if (gap < 0) return true;
    if (!above || isValue(above.text) || Math.round(above.size - line.size) !== 0 || above.bold !== line.bold)
      return false;
    const isLabel = line.x0 < box.x0 + line.size;
    if (isLabel) return gap < (readsOn(above, line) ? LINE_GAP : LABEL_GAP);
    return gap < (Math.abs(above.x0 - line.x0) < 1 ? PADDING : LINE_GAP);
  }

  /** Takes in the wrapped lines of the last row, and whatever else stands above the closing rule. */
  private endAfter(first: number, last: number, box: Box): number {
    const { rows } = this;
    const hasRules = rows.slice(first, last + 1).some((_, i) => this.isRuled(first + i, box));
    let end = last + 1;
    for (let r = end, wraps = true; r < rows.length && !this.isRuled(r, box); r++) {
      const row = rows[r];
      const isInColumn = !isSplit(row) && !bridges(row.phrases[0], rows[last]) && overlapX(row, box) > 0;
      if (!isInColumn || isCaptionOrNoteRow(row) || gapDown(rows[r - 1], row) > WIDEST_ROW_GAP) break;
      wraps &&= this.wrapsFromAbove(r, box);
      if (wraps || (hasRules && this.isRuled(r + 1, box))) end = r + 1;
    }
    // A total may have no label.
    const total: TextRow | undefined = rows[end];
    const isTotal =
      total &&
      !isSplit(total) &&
      hasNumbers(rows[last]) &&
      isNumber(total.phrases[0].text) &&
      gapDown(rows[end - 1], total) < TIER_GAP &&
      Math.abs(total.x1 - box.x1) < total.size;
    return isTotal ? end + 1 : end;
  }

  /** Whether row `r` is a caption, a heading, a line of running text, or the last line of one of these. */
  private isText(r: number, top: TextRow, box: Box): boolean {
    const [above, row]: (TextRow | undefined)[] = [this.rows[r - 1], this.rows[r]];
    const isWide = (each: TextRow): boolean =>
      isCaptionOrNoteRow(each) || isLeadIn(each, box) || widthOf(each) > PROSE_SHARE * widthOf(box);
    if (
      !row ||
      isWide(row) ||
      (isNumberedHeading(row) && !hasNumbers(top)) ||
      row.size > (row.x0 < box.x0 + row.size ? BOLD_HEADING_SIZE : HEADING_SIZE) * top.size ||
      row.x1 > box.x1 + OFF_CENTRE * row.size
    )
      return true;
    if (!above || isSplit(above) || gapDown(above, row) > LINE_GAP || this.isRuled(r, box)) return false;
    return isWide(above) && readsOn(above.phrases[0], row.phrases[0]);
  }

  /** Takes in the lone lines of the header, or of a first row whose other cells are centred. */
  private startBefore(first: number, last: number, floor: number, box: Box): number {
    const { rows } = this;
    const valuesStart = Math.min(
      ...rows
        .slice(first, last + 1)
        .slice(-MOST_HEADER_LINES)
        .filter(isSplit)
        .map((row) => row.phrases[1].x0),
    );
    let start = first;
    let isTight = true;
    for (let r = first - 1; r >= Math.max(floor, first - MOST_HEADER_LINES); r--) {
      const [row, gap] = [rows[r], gapDown(rows[r], rows[r + 1])];
      const isTitleOfTable =
        row.x0 < valuesStart - OFF_CENTRE * row.size && Math.abs(middleX(row) - middleX(box)) < OFF_CENTRE * row.size;
      const isOverValues =
        !isTitleOfTable && row.x0 > Math.min(rows[first].phrases[0].x1, box.x0 + LABEL_SHARE * widthOf(box));
      const isRuledOff = this.isRuled(r + 1, box);
      if (gap > WIDEST_HEADER_GAP || (isRuledOff && !isOverValues) || this.isText(r, rows[first], box)) break;
      const isTitle = gap < 0 || (isOverValues && gap < TIER_GAP && !/[:：]/.test(textOfRow(row)));
      // The title of the first section may stand between the header and the rows.
      isTight &&=
        (!isRuledOff || (r === first - 1 && hasNumbers(rows[first]))) &&
        (isTitle || (r === first - 1 && gap < LINE_GAP && hasNumbers(rows[first])));
      const isRestOfRow = r === 0 && isOverValues && gap < PADDING && startsMidSentence(row.phrases[0].text);
      const isUnderTopRule = this.rulesAbove(r, box).some((y) => row.y0 - y < PADDING * row.size);
      if ((isTight && isTitle) || isRestOfRow || isUnderTopRule) start = r;
    }
    return start;
  }

  /** Takes in lines at either end that are set like its own lone lines: titles of sections, and rows with only a label. */
  private withSectionTitles({ first, end }: Stretch, floor: number): Stretch {
    const { rows } = this;
    const box = union(rows.slice(first, end));
    /** Whether row `r` is set like a lone row inside, and as far from its neighbour on the side `step`. */
    const isTitle = (r: number, step: 1 | -1): boolean => {
      const [line] = rows[r].phrases;
      if (
        isSplit(rows[r]) ||
        isCaptionOrNoteRow(rows[r]) ||
        isLeadIn(rows[r], box) ||
        endsSentence(line.text) ||
        widthOf(line) > PROSE_SHARE * widthOf(box)
      )
        return false;
      return rows.slice(first + 1, end - 1).some(({ phrases: [model, second] }, i) => {
        const pitches =
          rows[first + 1 + i + step].baseline - model.baseline - (rows[r + step].baseline - line.baseline);
        const isAlike = model.font === line.font && model.size === line.size && Math.abs(model.x0 - line.x0) < 1;
        return !second && isAlike && Math.abs(pitches) < SAME_PITCH * line.size;
      });
    };
    const labelFont = rows.slice(first, end).findLast(isSplit)?.phrases[0].font;
    let next = end;
    while (
      next < rows.length &&
      (next === rows.length - 1 || rows[next].phrases[0].font === labelFont) &&
      isTitle(next, -1)
    )
      next++;
    const mayFollowTitle = first > floor && (first === 1 || hasNumbers(rows[first]));
    return { first: mayFollowTitle && isTitle(first - 1, 1) ? first - 1 : first, end: next };
  }

  find(): Stretch[] {
    const { rows } = this;
    const stretches: Stretch[] = [];
    for (let r = 0; r < rows.length; r++) {
      if (!isSplit(rows[r]) || isCaptionOrNoteRow(rows[r]) || isHeading(rows[r], rows[r + 1])) continue;
      const [last, floor] = [this.lastRow(r), stretches.at(-1)?.end ?? 0];
      const box = union(rows.slice(r, last + 1));
      const stretch = { first: this.startBefore(r, last, floor, box), end: this.endAfter(r, last, box) };
      // A single row can only be the part of a table at a break.
      if (last === r && stretch.first > 0 && stretch.end < rows.length) continue;
      stretches.push(this.withSectionTitles(stretch, floor));
      r = stretches[stretches.length - 1].end - 1;
    }
    return stretches;
  }
}

export const findStretches = (rows: readonly TextRow[], strokes: readonly Stroke[]): Stretch[] =>
  rows.some(isSplit) ? new StretchFinder(rows, strokes).find() : [];
