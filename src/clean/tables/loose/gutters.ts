// Tells the gutters between a page's columns from the gaps between a table's columns.

import { defineDecision } from '../../../model/decision.js';
import { type Box, union, widthOf } from '../../../model/geometry.js';
import { countOf, quantile, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced } from '../../../model/text.js';
import type { Drawing } from '../drawing.js';
import { NARROWEST_PROSE, runsOn } from '../line-pairs.js';
import { lengthOf, rankOf, type Stroke, strokesBetween } from '../strokes.js';
import { cellTagOf, type TextRow } from '../text-rows.js';
import { isValue, kindOf } from '../values.js';
import weights from '../weights.json' with { type: 'json' };
import type { Channel } from './channels.js';

export interface Surface {
  page: DrawnPage;
  drawing: Drawing;
}

/** What stands on one side of a channel. */
interface Side {
  rows: Line[][];
  /** The phrases that border the channel, from the top. */
  near: Line[];
  /** For each of those, whether the one above runs on into it. */
  continues: boolean[];
  /** The full lines of running text among them, and the width of their column. */
  running: Line[];
  width: number;
  box: Box;
}

interface Divide {
  page: DrawnPage;
  channel: Channel;
  left: Side;
  right: Side;
  size: number;
  /** The level rules in and around the channel's text rows. */
  rules: Stroke[];
  isUsualGutter: boolean;
  /** The text row before the channel's first. */
  above?: TextRow;
  /** The share of the sparser side's rows that stand level with one of the other side. */
  level: number;
  sharedStarts: number;
  enclosingRules: number;
}

const PROSE_LINES = 3;
/** Running lines on both sides that show a gutter to be one of the document's own. */
const SURE_PROSE_LINES = 5;
const LONG_PROSE_LINES = 6;
const GUTTER_WEIGHT = 2;
const HEADER_DEPTH = 4;
/** How far prose may stand back from a gutter: in font sizes, or as a share of its width. */
const BORDER_SIZES = 4;
const BORDER_SHARE = 0.25;
/** Font sizes by which baselines may differ. */
const LEVEL = 0.25;
const NEARLY_LEVEL = 0.7;

function sideOf(rows: Line[][], nearest: (row: Line[]) => Line, distance: (line: Line) => number): Side {
  const all = rows.map(nearest);
  const least = all.reduce((found, line) => Math.min(found, distance(line)), Number.POSITIVE_INFINITY);
  const reach = quantile(all.map(widthOf), 0.9);
  const near = all.filter((line) => distance(line) < least + reach);
  const width = quantile(near.map(widthOf), 0.85);
  const continues = near.map((line, i) => i > 0 && runsOn(near[i - 1], line, width));
  // Prose further off is in the next column of the page, seen between the rows of a table.
  const borders = (line: Line): boolean =>
    distance(line) < least + Math.max(BORDER_SIZES * line.size, BORDER_SHARE * width);
  const running = near.filter((line, i) => continues[i + 1] && borders(line));
  // Chinese labels are often equally long, but have no punctuation.
  const areLabels = shareOf(running, ({ text }) => endsUnspaced(text) && !/[，。；,]/.test(text)) > 0.7;
  return { rows, near, continues, running: areLabels ? [] : running, width, box: union(rows.flat()) };
}

/** Index of the line that stands level with `line`, or -1. */
function peerOf(line: Line, near: Line[], tolerance = LEVEL): number {
  const index = rankOf(near, line.baseline - tolerance * line.size, (each) => each.baseline);
  return near[index]?.baseline < line.baseline + tolerance * line.size ? index : -1;
}

function levelShare(left: Side, right: Side, tolerance = LEVEL): number {
  const [sparse, dense] = [left, right]
    .map(({ rows }) => rows.map((row) => row[0]))
    .sort((a, b) => a.length - b.length);
  return shareOf(sparse, (line) => peerOf(line, dense, tolerance) >= 0);
}

/** The lines of a side that have more than the usual space above them. */
function startsOf({ near }: Side): Line[] {
  const pitches = near.map((line, i) =>
    i > 0 ? (line.baseline - near[i - 1].baseline) / line.size : Number.POSITIVE_INFINITY,
  );
  const leading = Math.min(quantile(pitches, 0.2), 1.8);
  return near.filter((_, i) => pitches[i] > 1.2 * leading);
}

/** How many texts start level with each other on both sides, if most do. */
function countSharedStarts(left: Side, right: Side): number {
  const [sparse, dense] = left.near.length <= right.near.length ? [left, right] : [right, left];
  const [starts, others] = [startsOf(sparse), startsOf(dense)];
  const isShared = (line: Line): boolean =>
    dense.continues[peerOf(line, dense.near)] === false ||
    others[rankOf(others, line.baseline - 0.8 * line.size, (other) => other.baseline)]?.baseline <
      line.baseline + 0.8 * line.size;
  const shared = countOf(starts, isShared);
  return shared >= 0.7 * starts.length ? shared : 0;
}

/** The kinds of the cells in the side's fullest rows. */
function patternOf({ rows }: Side): string {
  const count = quantile(
    rows.map((row) => row.length),
    0.8,
  );
  const full = rows.filter((row) => row.length === count);
  return full[full.length >> 1].map((line) => kindOf(line.text)).join();
}

function areTwins({ left, right }: Divide): boolean {
  const pattern = patternOf(left);
  return pattern.includes(',') && pattern.includes('text') && pattern === patternOf(right);
}

/** Whether a side with several columns has rules as wide as itself, which stop at the channel. */
function hasOwnRules({ rules, channel, size }: Divide, side: Side): boolean {
  const isOwn = (rule: Stroke): boolean =>
    rule.from < side.box.x0 + size && rule.to > side.box.x1 - size && (rule.to < channel.x1 || rule.from > channel.x0);
  return rules.some(isOwn) && shareOf(side.rows, (row) => row.length > 1) > 0.4;
}

/** How many equal rules cross the page at the channel, if it lies in a low strip between two of them. */
function countEnclosingRules(rules: readonly Stroke[], channel: Channel, box: Box): number {
  const across = rules.filter((rule) => rule.from < channel.x0 && rule.to > channel.x1);
  const top = across.findLast((rule) => rule.at < box.y0 + 2);
  const bottom = across.find((rule) => rule.at > box.y1 - 2);
  const isEqual = (rule: Stroke): boolean =>
    top !== undefined && Math.abs(rule.from - top.from) + Math.abs(rule.to - top.to) < 4;
  return top && bottom && isEqual(bottom) && bottom.at - top.at < lengthOf(top) ? countOf(across, isEqual) : 0;
}

function isJustified({ running }: Side): boolean {
  const edge = quantile(
    running.map((line) => line.x1),
    0.5,
  );
  return running.length >= PROSE_LINES && shareOf(running, (line) => Math.abs(line.x1 - edge) < 0.2 * line.size) > 0.8;
}

/** Whether one of the first text rows is three or more short bold phrases, on both sides of the channel. */
function hasTitlesAcross({ left, right }: Divide): boolean {
  return left.rows.slice(0, HEADER_DEPTH).some((row) => {
    const titles = [
      ...row,
      ...(right.rows.find(([first]) => Math.abs(first.baseline - row[0].baseline) < 0.2 * first.size) ?? []),
    ];
    return (
      titles.length > Math.max(2, row.length) &&
      titles.every(({ bold, text }) => bold && /^\p{L}/u.test(text)) &&
      row[0].text !== titles[row.length].text
    );
  });
}

function isUnderTitles({ above, channel, left, right, size }: Divide): boolean {
  if (!above || above.phrases.length < 3 || Math.min(left.box.y0, right.box.y0) - above.y1 > 1.5 * size) return false;
  return (
    above.x0 < channel.x0 &&
    above.x1 > channel.x1 &&
    above.phrases.every(({ x0, x1 }) => x1 < channel.x1 || x0 > channel.x0)
  );
}

const isProse = (side: Side): boolean => side.running.length >= PROSE_LINES;

const GUTTER_CLUES = defineDecision({
  id: 'gutter',
  ...weights.gutter,
  locate: (_subject: Divide) => ({}),
  features: {
    theDocumentsUsualGutter: (divide) => divide.isUsualGutter,
    proseOnOneSide: ({ left, right }) => isProse(left) || isProse(right),
    proseOnBothSides: ({ left, right }) => isProse(left) && isProse(right),
    textsStartLevel: (divide) => divide.sharedStarts >= 2,
    rowsRunAcross: (divide) => !isProse(divide.left) && !isProse(divide.right) && divide.level > 0.85,
    baselinesDiffer: (divide) => divide.level < 0.4,
    theSameColumnsTwice: (divide) => divide.isUsualGutter && areTwins(divide),
    ownRulesOnTheLeft: (divide) => hasOwnRules(divide, divide.left),
    ownRulesOnTheRight: (divide) => hasOwnRules(divide, divide.right),
    betweenTwoRules: (divide) => divide.enclosingRules > 1,
    oneRowOfSuchAStack: ({ enclosingRules, left, right }) =>
      enclosingRules > 3 && Math.max(left.rows.length, right.rows.length) <= LONG_PROSE_LINES,
    inAStackOfRules: (divide) => divide.enclosingRules > 3,
    equalColumnsOfProse: ({ left, right, size }) =>
      isProse(left) && isProse(right) && Math.abs(left.width - right.width) < size,
    longParagraphsOnBothSides: ({ left, right }) =>
      [left, right].every((side) => side.running.length >= LONG_PROSE_LINES * Math.max(2, startsOf(side).length / 2)),
    justifiedOnBothSides: ({ left, right }) => isJustified(left) && isJustified(right),
    valuesBesideTheirLabels: (divide) =>
      shareOf(divide.right.rows, (row) => row.every((line) => isValue(line.text))) > 0.6 &&
      levelShare(divide.left, divide.right, NEARLY_LEVEL) > 0.7,
    aRowOfTitlesRunsAcross: hasTitlesAcross,
    underARuledRowOfTitles: isUnderTitles,
    manyTextsStartLevel: (divide) => divide.sharedStarts >= 5,
    taggedAsCells: ({ page, left, right }) =>
      [left, right].every(({ near }) => shareOf(near, (line) => cellTagOf(page, line) !== undefined) > 0.8),
  },
});

function divideAt(
  { page, drawing }: Surface,
  zone: TextRow[],
  channel: Channel,
  isUsualGutter: boolean,
): Divide | undefined {
  const textRows = zone.slice(channel.first, channel.end);
  const { size } = textRows[textRows.length >> 1];
  const rules = strokesBetween(
    drawing.horizontal,
    textRows[0].y0 - 1.5 * size,
    textRows[textRows.length - 1].y1 + 1.5 * size,
  );
  const cuts = textRows.map((textRow) => rankOf(textRow.phrases, channel.x0, (phrase) => phrase.x0));
  const isWide = (line: Line | undefined): boolean =>
    line !== undefined && widthOf(line) >= NARROWEST_PROSE * line.size;
  const mayHaveProse =
    countOf(textRows, ({ phrases }, b) => isWide(phrases[cuts[b] - 1]) || isWide(phrases[cuts[b]])) >= PROSE_LINES;
  if (!isUsualGutter && !mayHaveProse && rules.every((rule) => rule.from < channel.x0 && rule.to > channel.x1))
    return undefined;
  const before = textRows.map((textRow, b) => textRow.phrases.slice(0, cuts[b])).filter((row) => row.length > 0);
  const after = textRows.map((textRow, b) => textRow.phrases.slice(cuts[b])).filter((row) => row.length > 0);
  if (before.length === 0 || after.length === 0) return undefined;
  const left = sideOf(
    before,
    (row) => row[row.length - 1],
    (line) => channel.x0 - line.x1,
  );
  const right = sideOf(
    after,
    (row) => row[0],
    (line) => line.x0 - channel.x1,
  );
  return {
    page,
    channel,
    left,
    right,
    size,
    rules,
    isUsualGutter,
    above: zone[channel.first - 1],
    level: levelShare(left, right),
    sharedStarts: countSharedStarts(left, right),
    enclosingRules: countEnclosingRules(drawing.horizontal, channel, union([left.box, right.box])),
  };
}

/** Whether a channel parts columns of the page, and whether prose on both sides makes it one of the document's own. */
export function judgeChannel(
  surface: Surface,
  zone: TextRow[],
  channel: Channel,
  isUsualGutter: boolean,
): { left: Line[]; right: Line[]; isSure: boolean } | undefined {
  const divide = divideAt(surface, zone, channel, isUsualGutter);
  if (!divide || GUTTER_CLUES.score(divide) <= GUTTER_WEIGHT) return undefined;
  const { left, right, sharedStarts } = divide;
  const isSure = Math.min(left.running.length, right.running.length) >= SURE_PROSE_LINES && sharedStarts < 3;
  return { left: left.rows.flat(), right: right.rows.flat(), isSure };
}
