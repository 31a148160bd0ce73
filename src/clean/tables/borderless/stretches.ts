// The stretches of a zone that may be tables: text rows whose gaps line up, with the lone lines among and around them.

import { type Box, overlapX, union, widthOf } from '../../../model/geometry.js';
import { countOf, shareOf } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import { isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { isContinuationMark } from '../../../text/continued.js';
import { endsSentence } from '../../../text/sentences.js';
import { areAligned, readsOn } from '../line-pairs.js';
import type { Zone } from '../loose/zones.js';
import { coverage, type Stroke, strokesBetween } from '../strokes.js';
import { gapDown, isSplit, type TextRow } from '../text-rows.js';
import { isNumber, isValue, isYear, startsLowerCase } from '../values.js';

/** Bands `first` to `end` of a zone, the end excluded. */
export interface Run {
  first: number;
  end: number;
}

// In font sizes.
const LOOSE_ROW_GAP = 1.8;
const WIDEST_ROW_GAP = 2.6;
/** Financial statements leave blank lines around their sections. */
const WIDEST_SECTION_GAP = 5;
const ALIGNED = 1.2;
const WIDEST_RULED_ROW_GAP = 6;
/** The clear space between the lines of one cell. */
const LINE_GAP = 0.65;
const LEAST_SHARED_GAP = 0.25;
/** Lone lines across the columns, such as the titles of sections, that may follow each other. */
const MOST_SPANNING_LINES = 2;
const MOST_HEADER_LINES = 4;
/** Text that is this many times the size of the rows is no part of them. */
const HEADING_SIZE = 1.25;
/** Share of the table's width that a rule across it has. */
const ACROSS = 0.85;

export const textOfRow = (textRow: TextRow): string => textRow.phrases.map((phrase) => phrase.text).join(' ');

function isCaption(textRow: TextRow): boolean {
  if (textRow.phrases.length > 3 || (hasNumbers(textRow) && textRow.phrases.length > 2)) return false;
  const text = textOfRow(textRow);
  return isCaptionStart(text) || isNoteStart(text) || (textRow.phrases.length < 3 && isContinuationMark(text));
}

/** A number and a title, with a tab between them, over smaller text. */
const isHeading = ({ phrases, size }: TextRow, next: TextRow | undefined): boolean =>
  phrases.length === 2 && /^[\d.]+$/.test(phrases[0].text) && size > HEADING_SIZE * (next?.size ?? size);

/** Whether a phrase reaches over a whole gap of a text row. */
const bridges = (phrase: Line, textRow: TextRow): boolean =>
  countOf(textRow.phrases, (other) => overlapX(phrase, other) > 0) > 1;

function sharedGaps(a: TextRow, b: TextRow): number {
  let count = 0;
  for (let i = 1, k = 1; i < a.phrases.length && k < b.phrases.length; ) {
    const shared = Math.min(a.phrases[i].x0, b.phrases[k].x0) - Math.max(a.phrases[i - 1].x1, b.phrases[k - 1].x1);
    if (shared > LEAST_SHARED_GAP * a.size) count++;
    if (a.phrases[i].x0 < b.phrases[k].x0) i++;
    else k++;
  }
  return count;
}

const linesUp = (a: TextRow, b: TextRow): boolean =>
  2 * sharedGaps(a, b) >= Math.min(a.phrases.length, b.phrases.length) - 1 ||
  (!a.phrases.some((phrase) => bridges(phrase, b)) && !b.phrases.some((phrase) => bridges(phrase, a)));

const hasNumbers = (textRow: TextRow): boolean => textRow.phrases.slice(1).some((phrase) => isNumber(phrase.text));

/** Whether the text row's phrases after its first stand under those of the rows, edge to edge or middle to middle. */
function keepsColumns(textRow: TextRow, rows: TextRow[]): boolean {
  return (
    shareOf(textRow.phrases.slice(1), (phrase) =>
      rows.some((row) => row.phrases.some((other) => areAligned(phrase, other, ALIGNED * phrase.size))),
    ) >= 0.5
  );
}

/** Finds runs in one zone, knowing the page's level strokes. */
class RunFinder {
  constructor(
    private readonly zone: Zone,
    private readonly strokes: readonly Stroke[],
  ) {}

  /** The places of the strokes between text row `b` and the one before it that cross the whole of `box`. */
  private across(b: number, box: Box): number[] {
    const [above, below]: (TextRow | undefined)[] = [this.zone[b - 1], this.zone[b]];
    const from = above ? above.baseline : (below?.y0 ?? 0) - 2 * (below?.size ?? 0);
    const to = below ? below.baseline - 0.5 * below.size : from + 3 * (above?.size ?? 0);
    const strokes = strokesBetween(this.strokes, from, to);
    const isAcross = (at: number): boolean =>
      coverage(strokesBetween(strokes, at - 1, at + 1), box.x0, box.x1) > ACROSS;
    return strokes.map((stroke) => stroke.at).filter(isAcross);
  }

  /** Whether the table cannot go on from the text row before `b` into it, whatever their columns. */
  private breaksBefore(b: number, box: Box, widestGap = WIDEST_ROW_GAP): boolean {
    const [above, textRow] = [this.zone[b - 1], this.zone[b]];
    const rules = this.across(b, box);
    const gap = gapDown(above, textRow);
    const closesAndOpens = rules.length > 1 && rules[rules.length - 1] - rules[0] > 0.9 * textRow.size && gap > 1.2;
    return isCaption(textRow) || closesAndOpens || gap > (rules.length ? WIDEST_RULED_ROW_GAP : widestGap);
  }

  /** Whether text row `b` stands apart from the rows of figures up to text row `last`, and has titles where they have figures. */
  private headsAnotherTable(b: number, last: number, rows: TextRow[]): boolean {
    const { zone } = this;
    const recent = rows.slice(-5);

    if (
      !isSplit(zone[b]) ||
      !hasNumbers(zone[last]) ||
      zone[b].phrases.slice(1).some(({ text }) => isValue(text) && !isYear(text))
    )
      return false;
    if (textOfRow(zone[b]) === textOfRow(rows[0])) return true;
    const figures = recent.flatMap((row) => row.phrases.filter((phrase) => isNumber(phrase.text)));
    const isOverFigures = zone[b].phrases
      .slice(1)
      .filter((title) => figures.some((figure) => overlapX(title, figure) > -title.size));
    const usualGap = Math.min(1, ...recent.slice(1).map((row, i) => gapDown(recent[i], row)));
    const gaps = zone.slice(last, b).map((textRow, i) => gapDown(textRow, zone[last + i + 1]));
    return 2 * isOverFigures.length >= zone[b].phrases.length - 1 && Math.max(...gaps) > Math.max(0.9, usualGap + 0.45);
  }

  /** Whether text row `b` is a row of bold titles, set apart from plainer rows with fewer columns, as the items of an invoice are. */
  private isTitlesAfterText(b: number, rows: TextRow[]): boolean {
    const textRow = this.zone[b];
    const isTitles = textRow.phrases.length > 2 && textRow.phrases.every(({ bold, text }) => bold && !isValue(text));
    return (
      isTitles &&
      rows.length > 1 &&
      gapDown(this.zone[b - 1], textRow) > 1.2 &&
      rows.every((row) => row.phrases.length < textRow.phrases.length) &&
      !rows[rows.length - 1].phrases.every(({ bold }) => bold)
    );
  }

  /** The last text row with several phrases that belongs with text row `first`. */
  private lastRow(first: number): number {
    const { zone } = this;
    const rows = [zone[first]];
    let box: Box = zone[first];
    let last = first;
    let spanning = 0;
    let widestGap = 0;
    for (let b = first + 1; b < zone.length && !this.breaksBefore(b, box, WIDEST_SECTION_GAP); b++) {
      const textRow = zone[b];
      const recent = rows.slice(-3);
      if (this.headsAnotherTable(b, last, rows) || this.isTitlesAfterText(b, rows)) break;
      widestGap = Math.max(widestGap, this.across(b, box).length ? 0 : gapDown(zone[b - 1], textRow));
      if (isSplit(textRow) && recent.some((row) => linesUp(row, textRow))) {
        const isFar = widestGap > WIDEST_ROW_GAP;
        const isInterrupted = isFar || widestGap > LOOSE_ROW_GAP || (spanning > 0 && rows.length > 2);
        if ((isInterrupted && !keepsColumns(textRow, recent)) || (isFar && !hasNumbers(textRow))) break;
        rows.push(textRow);
        box = union([box, textRow]);
        [last, spanning, widestGap] = [b, 0, 0];
      } else if (textRow.size > HEADING_SIZE * zone[last].size) {
        break;
      } else if (textRow.phrases.some((phrase) => recent.every((row) => bridges(phrase, row)))) {
        const isSentence = widthOf(textRow) > 0.85 * widthOf(box) || endsSentence(textOfRow(textRow));
        const isFramed =
          this.across(b, box).length > 0 && this.across(b + 1, box).length > 0 && gapDown(zone[b - 1], textRow) < 1.2;
        if (++spanning > MOST_SPANNING_LINES || (isSentence && !isFramed)) break;
      }
    }
    return last;
  }

  /** Takes in the wrapped lines of the last row, and whatever else stands above the closing rule. */
  private endAfter(first: number, last: number, box: Box): number {
    const { zone } = this;
    const isRuled = zone.slice(first, last + 1).some((_, i) => this.across(first + i, box).length > 0);
    let end = last + 1;
    for (let b = end, isTight = true; b < zone.length && this.across(b, box).length === 0; b++) {
      const [textRow, [phrase]] = [zone[b], zone[b].phrases];
      if (this.breaksBefore(b, box) || isSplit(textRow) || bridges(phrase, zone[last]) || overlapX(textRow, box) < 0)
        break;
      const above = zone[b - 1].phrases.find((other) => overlapX(other, phrase) > 0);
      const gap = gapDown(zone[b - 1], textRow);
      const wraps =
        above && !isValue(above.text) && Math.abs(above.size - phrase.size) < 0.5 && above.bold === phrase.bold;
      const isKey = phrase.x0 < box.x0 + textRow.size;
      isTight &&= gap < 0 || (wraps === true && gap < LINE_GAP && (!isKey || gap < 0.35 || readsOn(above, phrase)));
      if (isTight || (isRuled && this.across(b + 1, box).length > 0)) end = b + 1;
    }
    return end;
  }

  /** Whether text row `b` is the last line of a caption or paragraph. */
  private endsTextAbove(b: number, box: Box): boolean {
    const above: TextRow | undefined = this.zone[b - 1];
    if (!above || isSplit(above) || gapDown(above, this.zone[b]) > LINE_GAP || this.across(b, box).length > 0)
      return false;
    return (
      (isCaption(above) || widthOf(above) > 0.9 * widthOf(box)) && readsOn(above.phrases[0], this.zone[b].phrases[0])
    );
  }

  /** Takes in the lone lines of the header, or of a first row whose other cells are centred. */
  private startBefore(first: number, floor: number, box: Box): number {
    const { zone } = this;
    let start = first;
    let isTight = true;
    for (let b = first - 1; b >= Math.max(floor, first - MOST_HEADER_LINES); b--) {
      const textRow = zone[b];
      const gap = gapDown(textRow, zone[b + 1]);
      const isOverValues = textRow.x0 > zone[first].phrases[0].x1 || textRow.x0 > box.x0 + 0.25 * widthOf(box);
      const isRuledOff = this.across(b + 1, box).length > 0;
      if (isCaption(textRow) || gap > 1.8 || textRow.x1 > box.x1 + 2 * textRow.size || (isRuledOff && !isOverValues))
        break;
      if (this.endsTextAbove(b, box)) break;
      if (textRow.size > HEADING_SIZE * zone[first].size || widthOf(textRow) > 0.9 * widthOf(box)) break;
      isTight &&= !isRuledOff && (gap < 0 || (isOverValues && gap < 1 && !/[:：]/.test(textOfRow(textRow))));
      const isRestOfRow = b === 0 && isOverValues && gap < 1.2 && startsLowerCase(textRow.phrases[0].text);
      const top = this.across(b, box).at(-1);
      if (isTight || isRestOfRow || (top !== undefined && textRow.y0 - top < 1.2 * textRow.size)) start = b;
    }
    return start;
  }

  /** Takes in lines at either end that are set like its own lone lines: titles of sections, and rows with only a label. */
  private withSectionTitles({ first, end }: Run, floor: number): Run {
    const { zone } = this;
    const box = union(zone.slice(first, end));
    const isTitle = (b: number, neighbour: number): boolean =>
      !isSplit(zone[b]) &&
      !isCaption(zone[b]) &&
      !endsSentence(textOfRow(zone[b])) &&
      widthOf(zone[b]) < 0.8 * widthOf(box) &&
      zone.slice(first + 1, end - 1).some((title, i) => {
        const [model, line] = [title.phrases[0], zone[b].phrases[0]];
        const pitch = Math.abs(zone[first + 1 + i + neighbour - b].baseline - model.baseline);
        return (
          !isSplit(title) &&
          model.font === line.font &&
          model.size === line.size &&
          Math.abs(model.x0 - line.x0) < 1 &&
          Math.abs(Math.abs(zone[neighbour].baseline - line.baseline) - pitch) < 0.2 * line.size
        );
      });
    const keyFont = zone.slice(first, end).findLast(isSplit)?.phrases[0].font;
    let next = end;
    while (
      next < zone.length &&
      (next === zone.length - 1 || zone[next].phrases[0].font === keyFont) &&
      isTitle(next, next - 1)
    )
      next++;
    const mayFollowTitle = first > floor && (first === 1 || hasNumbers(zone[first]));
    return { first: mayFollowTitle && isTitle(first - 1, first) ? first - 1 : first, end: next };
  }

  find(): Run[] {
    const runs: Run[] = [];
    for (let b = 0; b < this.zone.length; b++) {
      if (!isSplit(this.zone[b]) || isCaption(this.zone[b]) || isHeading(this.zone[b], this.zone[b + 1])) continue;
      const last = this.lastRow(b);
      const box = union(this.zone.slice(b, last + 1));
      const run = { first: this.startBefore(b, runs.at(-1)?.end ?? 0, box), end: this.endAfter(b, last, box) };
      if (last === b && run.first > 0 && run.end < this.zone.length) continue;
      runs.push(this.withSectionTitles(run, runs.at(-1)?.end ?? 0));
      b = runs[runs.length - 1].end - 1;
    }
    return runs;
  }
}

export const findRuns = (zone: Zone, strokes: readonly Stroke[]): Run[] => new RunFinder(zone, strokes).find();
