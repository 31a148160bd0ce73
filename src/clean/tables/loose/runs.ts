// The stretches of a zone that may be tables: bands whose gaps line up, with the lone lines among and around them.

import { type Box, overlapX, union, widthOf } from '../../../model/geometry.js';
import { countOf, shareOf } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import { isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { isContinuationMark } from '../../../text/continued.js';
import { endsSentence } from '../../../text/sentences.js';
import { coverage, type Stroke, strokesBetween } from '../strokes.js';
import { isFigure, isValue, isYear, startsLowerCase } from '../values.js';
import { type Band, gapDown, isSplit } from './bands.js';
import { areAligned, readsOn } from './prose.js';
import type { Zone } from './zones.js';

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

export const textOfBand = (band: Band): string => band.phrases.map((phrase) => phrase.text).join(' ');

function isCaption(band: Band): boolean {
  if (band.phrases.length > 3 || (hasFigures(band) && band.phrases.length > 2)) return false;
  const text = textOfBand(band);
  return isCaptionStart(text) || isNoteStart(text) || (band.phrases.length < 3 && isContinuationMark(text));
}

/** A number and a title, with a tab between them, over smaller text. */
const isHeading = ({ phrases, size }: Band, next: Band | undefined): boolean =>
  phrases.length === 2 && /^[\d.]+$/.test(phrases[0].text) && size > HEADING_SIZE * (next?.size ?? size);

/** Whether a phrase reaches over a whole gap of a band. */
const bridges = (phrase: Line, band: Band): boolean =>
  countOf(band.phrases, (other) => overlapX(phrase, other) > 0) > 1;

function sharedGaps(a: Band, b: Band): number {
  let count = 0;
  for (let i = 1, k = 1; i < a.phrases.length && k < b.phrases.length; ) {
    const shared = Math.min(a.phrases[i].x0, b.phrases[k].x0) - Math.max(a.phrases[i - 1].x1, b.phrases[k - 1].x1);
    if (shared > LEAST_SHARED_GAP * a.size) count++;
    if (a.phrases[i].x0 < b.phrases[k].x0) i++;
    else k++;
  }
  return count;
}

const linesUp = (a: Band, b: Band): boolean =>
  2 * sharedGaps(a, b) >= Math.min(a.phrases.length, b.phrases.length) - 1 ||
  (!a.phrases.some((phrase) => bridges(phrase, b)) && !b.phrases.some((phrase) => bridges(phrase, a)));

const hasFigures = (band: Band): boolean => band.phrases.slice(1).some((phrase) => isFigure(phrase.text));

/** Whether the band's phrases after its first stand under those of the rows, edge to edge or middle to middle. */
function keepsColumns(band: Band, rows: Band[]): boolean {
  return (
    shareOf(band.phrases.slice(1), (phrase) =>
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

  /** The places of the strokes between band `b` and the one before it that cross the whole of `box`. */
  private across(b: number, box: Box): number[] {
    const [above, below]: (Band | undefined)[] = [this.zone[b - 1], this.zone[b]];
    const from = above ? above.baseline : (below?.y0 ?? 0) - 2 * (below?.size ?? 0);
    const to = below ? below.baseline - 0.5 * below.size : from + 3 * (above?.size ?? 0);
    const strokes = strokesBetween(this.strokes, from, to);
    const isAcross = (at: number): boolean =>
      coverage(strokesBetween(strokes, at - 1, at + 1), box.x0, box.x1) > ACROSS;
    return strokes.map((stroke) => stroke.at).filter(isAcross);
  }

  /** Whether the table cannot go on from the band before `b` into it, whatever their columns. */
  private breaksBefore(b: number, box: Box, widestGap = WIDEST_ROW_GAP): boolean {
    const [above, band] = [this.zone[b - 1], this.zone[b]];
    const rules = this.across(b, box);
    const gap = gapDown(above, band);
    const closesAndOpens = rules.length > 1 && rules[rules.length - 1] - rules[0] > 0.9 * band.size && gap > 1.2;
    return isCaption(band) || closesAndOpens || gap > (rules.length ? WIDEST_RULED_ROW_GAP : widestGap);
  }

  /** Whether band `b` stands apart from the rows of figures up to band `last`, and has titles where they have figures. */
  private headsAnotherTable(b: number, last: number, rows: Band[]): boolean {
    const { zone } = this;
    const recent = rows.slice(-5);

    if (
      !isSplit(zone[b]) ||
      !hasFigures(zone[last]) ||
      zone[b].phrases.slice(1).some(({ text }) => isValue(text) && !isYear(text))
    )
      return false;
    if (textOfBand(zone[b]) === textOfBand(rows[0])) return true;
    const figures = recent.flatMap((row) => row.phrases.filter((phrase) => isFigure(phrase.text)));
    const isOverFigures = zone[b].phrases
      .slice(1)
      .filter((title) => figures.some((figure) => overlapX(title, figure) > -title.size));
    const usualGap = Math.min(1, ...recent.slice(1).map((row, i) => gapDown(recent[i], row)));
    const gaps = zone.slice(last, b).map((band, i) => gapDown(band, zone[last + i + 1]));
    return 2 * isOverFigures.length >= zone[b].phrases.length - 1 && Math.max(...gaps) > Math.max(0.9, usualGap + 0.45);
  }

  /** Whether band `b` is a row of bold titles, set apart from plainer rows with fewer columns, as the items of an invoice are. */
  private isTitlesAfterText(b: number, rows: Band[]): boolean {
    const band = this.zone[b];
    const isTitles = band.phrases.length > 2 && band.phrases.every(({ bold, text }) => bold && !isValue(text));
    return (
      isTitles &&
      rows.length > 1 &&
      gapDown(this.zone[b - 1], band) > 1.2 &&
      rows.every((row) => row.phrases.length < band.phrases.length) &&
      !rows[rows.length - 1].phrases.every(({ bold }) => bold)
    );
  }

  /** The last band with several phrases that belongs with band `first`. */
  private lastRow(first: number): number {
    const { zone } = this;
    const rows = [zone[first]];
    let box: Box = zone[first];
    let last = first;
    let spanning = 0;
    let widestGap = 0;
    for (let b = first + 1; b < zone.length && !this.breaksBefore(b, box, WIDEST_SECTION_GAP); b++) {
      const band = zone[b];
      const recent = rows.slice(-3);
      if (this.headsAnotherTable(b, last, rows) || this.isTitlesAfterText(b, rows)) break;
      widestGap = Math.max(widestGap, this.across(b, box).length ? 0 : gapDown(zone[b - 1], band));
      if (isSplit(band) && recent.some((row) => linesUp(row, band))) {
        const isFar = widestGap > WIDEST_ROW_GAP;
        const isInterrupted = isFar || widestGap > LOOSE_ROW_GAP || (spanning > 0 && rows.length > 2);
        if ((isInterrupted && !keepsColumns(band, recent)) || (isFar && !hasFigures(band))) break;
        rows.push(band);
        box = union([box, band]);
        [last, spanning, widestGap] = [b, 0, 0];
      } else if (band.size > HEADING_SIZE * zone[last].size) {
        break;
      } else if (band.phrases.some((phrase) => recent.every((row) => bridges(phrase, row)))) {
        const isSentence = widthOf(band) > 0.85 * widthOf(box) || endsSentence(textOfBand(band));
        const isFramed =
          this.across(b, box).length > 0 && this.across(b + 1, box).length > 0 && gapDown(zone[b - 1], band) < 1.2;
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
      const [band, [phrase]] = [zone[b], zone[b].phrases];
      if (this.breaksBefore(b, box) || isSplit(band) || bridges(phrase, zone[last]) || overlapX(band, box) < 0) break;
      const above = zone[b - 1].phrases.find((other) => overlapX(other, phrase) > 0);
      const gap = gapDown(zone[b - 1], band);
      const wraps =
        above && !isValue(above.text) && Math.abs(above.size - phrase.size) < 0.5 && above.bold === phrase.bold;
      const isKey = phrase.x0 < box.x0 + band.size;
      isTight &&= gap < 0 || (wraps === true && gap < LINE_GAP && (!isKey || gap < 0.35 || readsOn(above, phrase)));
      if (isTight || (isRuled && this.across(b + 1, box).length > 0)) end = b + 1;
    }
    return end;
  }

  /** Whether band `b` is the last line of a caption or paragraph. */
  private endsTextAbove(b: number, box: Box): boolean {
    const above: Band | undefined = this.zone[b - 1];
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
      const band = zone[b];
      const gap = gapDown(band, zone[b + 1]);
      const isOverValues = band.x0 > zone[first].phrases[0].x1 || band.x0 > box.x0 + 0.25 * widthOf(box);
      const isRuledOff = this.across(b + 1, box).length > 0;
      if (isCaption(band) || gap > 1.8 || band.x1 > box.x1 + 2 * band.size || (isRuledOff && !isOverValues)) break;
      if (this.endsTextAbove(b, box)) break;
      if (band.size > HEADING_SIZE * zone[first].size || widthOf(band) > 0.9 * widthOf(box)) break;
      isTight &&= !isRuledOff && (gap < 0 || (isOverValues && gap < 1 && !/[:：]/.test(textOfBand(band))));
      const isRestOfRow = b === 0 && isOverValues && gap < 1.2 && startsLowerCase(band.phrases[0].text);
      const top = this.across(b, box).at(-1);
      if (isTight || isRestOfRow || (top !== undefined && band.y0 - top < 1.2 * band.size)) start = b;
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
      !endsSentence(textOfBand(zone[b])) &&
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
    const mayFollowTitle = first > floor && (first === 1 || hasFigures(zone[first]));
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
