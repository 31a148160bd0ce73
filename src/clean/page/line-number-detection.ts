import * as z from 'zod';
import { overlapX, widthOf } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { countOf, shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { startsUnspaced } from '../../model/text.js';
import type { Words } from '../../model/words.js';
import { endsSentence, startsLowerCase } from '../../text/sentences.js';
import { makeLine, shareLine } from '../lines.js';

const FEWEST_ON_EVERY_LINE = 6;
const FEWEST_ON_SOME_LINES = 3;
/** Numbers are printed on every line, or on every so many. */
const STEPS = [5, 10];
const MOST_LINES = 400;
/** Share of the page's width within which a manuscript's numbers stand. */
const MARGIN = 0.16;
/** Share of a manuscript's numbered lines that go on from the line before. */
const WRAPPED_SHARE = 0.15;
// In font sizes.
const LEAST_GAP = 0.5;
const ALIGNED = 0.7;
const CODE_REACH = 12;
const TEXT_REACH = 8;
const PROSE_WIDTH = 12;
/** A listing's numbers are smaller than this share of its text. */
const SMALLER = 0.92;

/** The share of the steps between numbers that may be irregular. */
const MISREAD_SHARE = 1 / 8;
/** Fewer than this share of the lines beside the numbers may run into their column. */
const CROSSING_SHARE = 0.1;
/** More than this share of those lines must be as wide as prose. */
const PROSE_SHARE = 1 / 3;

/** A whole number that opens a line or stands alone, and the words of the nearest line beside it. */
interface Numbered {
  line: Line;
  value: number;
  beside: number[];
}

/** The nearest line to the right of this one. */
function nextInRow(words: Words, line: Line, lines: Line[]): Line | undefined {
  let next: Line | undefined;
  for (const other of lines) {
    if (other.x0 > line.x1 && (!next || other.x0 < next.x0) && shareLine(words, line.words[0], other.words[0]))
      next = other;
  }
  return next;
}

function numberedLines({ content: { words } }: DrawnPage, lines: Line[]): Numbered[] {
  const numbered = lines.filter((line) => {
    const first = line.words[0];
    const standsApart = line.words.length === 1 || words.x0[line.words[1]] - words.x1[first] >= LEAST_GAP * line.size;
    return standsApart && line.turn === 0 && /^\d{1,4}$/.test(words.text[first]);
  });
  return numbered.map((line) => {
    const first = line.words[0];
    const beside = line.words.length > 1 ? line.words.slice(1) : (nextInRow(words, line, lines)?.words ?? []);
    return { line, value: Number(words.text[first]), beside };
  });
}

/** Numbers that stand one under another, each column from the top. */
function columnsOf(words: Words, numbered: Numbered[]): Numbered[][] {
  const right = ({ line }: Numbered): number => words.x1[line.words[0]];
  const columns: Numbered[][] = [];
  numbered.sort((a, b) => right(a) - right(b));
  numbered.forEach((entry, k) => {
    if (k === 0 || right(entry) - right(numbered[k - 1]) > ALIGNED * entry.line.size) columns.push([]);
    columns[columns.length - 1].push(entry);
  });
  return columns.map((column) => column.sort((a, b) => a.line.y0 - b.line.y0));
}

/** Whether the number is set smaller or paler than the fixed-width text beside it. */
function numbersCode({ content: { words, fonts } }: DrawnPage, { line, beside }: Numbered): boolean {
  const [number, code] = [line.words[0], beside[0]];
  if (beside.length === 0 || !beside.every((i) => fonts[words.font[i]]?.monospace)) return false;
  const font = fonts[words.font[number]];
  return (
    words.x0[code] - words.x1[number] < CODE_REACH * line.size &&
    (words.size[number] < SMALLER * words.size[code] ||
      (!font.monospace && font.color !== fonts[words.font[code]].color))
  );
}

const countsBy = (step: number, column: Numbered[], misses: number): boolean =>
  countOf(column, ({ value }, k) => k > 0 && value - column[k - 1].value !== step) <= misses;

/**
 * Whether the numbers count every line down the margin, beside lines that wrap: a list numbers only
 * the first of those.
 */
function numberEveryLine(page: DrawnPage, column: Numbered[]): boolean {
  const { words, lines = [] } = page.content;
  if (column.length < FEWEST_ON_EVERY_LINE || words.x1[column[0].line.words[0]] > MARGIN * page.width) return false;
  const skipsLine = ({ line }: Numbered, k: number): boolean =>
    k > 0 && lines.some(({ y0, y1 }) => y0 > column[k - 1].line.y1 && y1 < line.y0);
  if (!countsBy(1, column, 1) || shareOf(column, skipsLine) > 0.5) return false;
  const texts = column.filter(({ beside }) => beside.length).map(({ beside }) => makeLine(page, beside));
  const wraps = (line: Line): boolean =>
    widthOf(line) > page.width / 2 &&
    (startsLowerCase(line.text) || (startsUnspaced(line.text) && !endsSentence(line.text)));
  return shareOf(texts, wraps) > WRAPPED_SHARE;
}

/** Whether the numbers count by fives or tens outside the text, with about that many lines from one to the next. */
function numberSomeLines({ content: { words, lines = [] } }: DrawnPage, column: Numbered[]): boolean {
  const step = STEPS.find(
    (each) => column[0].value % each === 0 && countsBy(each, column, MISREAD_SHARE * column.length),
  );
  if (column.length < FEWEST_ON_SOME_LINES || !step) return false;
  const [{ line: first }, { line: last }] = [column[0], column[column.length - 1]];
  const number = { x0: last.x0, y0: last.y0, x1: words.x1[last.words[0]], y1: last.y1 };
  const numbered = new Set(column.map(({ line }) => line));
  const between = lines.filter(({ baseline }) => baseline > first.baseline + 1 && baseline < last.baseline + 1);
  const near = between.filter((line) => overlapX(line, number) > -TEXT_REACH * line.size);
  const rows = new Set(near.map((line) => Math.round(line.baseline / line.size))).size / (column.length - 1);
  const isOutside = shareOf(near, (line) => !numbered.has(line) && overlapX(line, number) > 0) < CROSSING_SHARE;
  const isText = shareOf(near, (line) => widthOf(line) > PROSE_WIDTH * line.size) > PROSE_SHARE;
  return isOutside && isText && rows > step / 2 && rows < 2 * step;
}

function lineNumbersIn(page: DrawnPage, column: Numbered[]): Numbered[] {
  if (numberEveryLine(page, column) || numberSomeLines(page, column)) return column;
  const isListing = column.some((entry) => numbersCode(page, entry));
  return isListing ? column.filter((entry) => entry.beside.length === 0 || numbersCode(page, entry)) : [];
}

export const lineNumberDetection = defineModule({
  name: 'line-number-detection',
  description: "Labels the numbers beside the lines of a manuscript or a listing, in the page numbers' layer.",
  scope: 'page',
  needs: ['lines'],
  gives: ['line-numbers'],
  options: z.object({}),
  run(page) {
    const { lines = [], words } = page.content;
    if (lines.length > MOST_LINES) return;
    for (const column of columnsOf(words, numberedLines(page, lines))) {
      for (const { line } of lineNumbersIn(page, column)) {
        const [number, ...rest] = line.words;
        if (rest.length) lines.push(makeLine(page, rest));
        Object.assign(line, makeLine(page, [number]), { layer: 'page-number' });
      }
    }
  },
});
