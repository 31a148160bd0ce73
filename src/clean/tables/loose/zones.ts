// Cuts a page at the gutters between its columns, which must be told from the gaps between a table's columns.

import { type Clue, weigh } from '../../../model/evidence.js';
import { type Box, union, widthOf } from '../../../model/geometry.js';
import { countOf, quantile, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced } from '../../../model/text.js';
import { type Drawing, lengthOf, rankOf, type Stroke, strokesBetween } from '../strokes.js';
import { isValue, kindOf } from '../values.js';
import { type Band, bandsOf, cellTagOf } from './bands.js';
import { type Channel, findChannels } from './channels.js';
import { runsOn } from './prose.js';

export interface Surface {
  page: DrawnPage;
  drawing: Drawing;
}

/** A stretch of one column of the page, or of its whole width. */
export type Zone = Band[];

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

interface Divide extends Surface {
  channel: Channel;
  left: Side;
  right: Side;
  size: number;
  /** The level rules in and around the channel's bands. */
  rules: Stroke[];
  isUsualGutter: boolean;
  /** The band before the channel's first. */
  above?: Band;
}

const PROSE_LINES = 3;
/** Running lines on both sides that show a gutter to be one of the document's own. */
const SURE_PROSE_LINES = 5;
const LONG_PROSE_LINES = 6;
const GUTTER_WEIGHT = 2;
const HEADER_DEPTH = 4;
/** Font sizes by which baselines may differ. */
const LEVEL = 0.25;
const NEARLY_LEVEL = 0.7;
const MOST_CUTS = 8;

function sideOf(rows: Line[][], nearest: (row: Line[]) => Line, distance: (line: Line) => number): Side {
  const all = rows.map(nearest);
  const least = all.reduce((found, line) => Math.min(found, distance(line)), Number.POSITIVE_INFINITY);
  const reach = quantile(all.map(widthOf), 0.9);
  const near = all.filter((line) => distance(line) < least + reach);
  const width = quantile(near.map(widthOf), 0.85);
  const continues = near.map((line, i) => i > 0 && runsOn(near[i - 1], line, width));
  // Chinese labels are often equally long, but have no punctuation.
  const running = near.filter((_, i) => continues[i + 1]);
  const areLabels = shareOf(running, ({ text }) => endsUnspaced(text) && !/[，。；,]/.test(text)) > 0.7;
  return { rows, near, continues, running: areLabels ? [] : running, width, box: union(rows.flat()) };
}

/** Index of the line that stands level with `line`, or -1. */
function peerOf(line: Line, near: Line[], tolerance = LEVEL): number {
  const index = rankOf(near, line.baseline - tolerance * line.size, (each) => each.baseline);
  return near[index]?.baseline < line.baseline + tolerance * line.size ? index : -1;
}

const sparserFirst = ({ left, right }: Divide): [Side, Side] =>
  left.near.length <= right.near.length ? [left, right] : [right, left];

function levelShare({ left, right }: Divide, tolerance = LEVEL): number {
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
function sharedStarts(divide: Divide): number {
  const [sparse, dense] = sparserFirst(divide);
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
function countEnclosingRules({ drawing, channel, left, right }: Divide): number {
  const across = drawing.level.filter((rule) => rule.from < channel.x0 && rule.to > channel.x1);
  const top = across.findLast((rule) => rule.at < Math.min(left.box.y0, right.box.y0) + 2);
  const bottom = across.find((rule) => rule.at > Math.max(left.box.y1, right.box.y1) - 2);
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

/** Whether one of the first bands is three or more short bold phrases, on both sides of the channel. */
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

const GUTTER_CLUES: Clue<Divide>[] = [
  { name: "the document's usual gutter", weight: 2.5, holds: (divide) => divide.isUsualGutter },
  { name: 'prose on one side', weight: 3, holds: ({ left, right }) => isProse(left) || isProse(right) },
  { name: 'prose on both sides', weight: 1, holds: ({ left, right }) => isProse(left) && isProse(right) },
  { name: 'texts start level', weight: -3, holds: (divide) => sharedStarts(divide) >= 2 },
  {
    name: 'rows run across',
    weight: -1,
    holds: (divide) => !isProse(divide.left) && !isProse(divide.right) && levelShare(divide) > 0.85,
  },
  { name: 'baselines differ', weight: 1.5, holds: (divide) => levelShare(divide) < 0.4 },
  { name: 'the same columns twice', weight: 4, holds: (divide) => divide.isUsualGutter && areTwins(divide) },
  { name: 'own rules on the left', weight: 1.5, holds: (divide) => hasOwnRules(divide, divide.left) },
  { name: 'own rules on the right', weight: 1.5, holds: (divide) => hasOwnRules(divide, divide.right) },
  { name: 'between two rules', weight: -2.5, holds: (divide) => countEnclosingRules(divide) > 1 },
  { name: 'in a stack of rules', weight: -1.5, holds: (divide) => countEnclosingRules(divide) > 3 },
  {
    name: 'equal columns of prose',
    weight: 1.5,
    holds: ({ left, right, size }) => isProse(left) && isProse(right) && Math.abs(left.width - right.width) < size,
  },
  {
    name: 'long paragraphs on both sides',
    weight: 3,
    holds: ({ left, right }) =>
      [left, right].every((side) => side.running.length >= LONG_PROSE_LINES * Math.max(2, startsOf(side).length / 2)),
  },
  { name: 'justified on both sides', weight: 2, holds: ({ left, right }) => isJustified(left) && isJustified(right) },
  {
    name: 'values beside their labels',
    weight: -4,
    holds: (divide) =>
      shareOf(divide.right.rows, (row) => row.every((line) => isValue(line.text))) > 0.6 &&
      levelShare(divide, NEARLY_LEVEL) > 0.7,
  },
  { name: 'a row of titles runs across', weight: -3, holds: hasTitlesAcross },
  { name: 'under a ruled row of titles', weight: -3, holds: isUnderTitles },
  { name: 'many texts start level', weight: -1.5, holds: (divide) => sharedStarts(divide) >= 5 },
  {
    name: 'tagged as cells',
    weight: -3,
    holds: ({ page, left, right }) =>
      [left, right].every(({ near }) => shareOf(near, (line) => cellTagOf(page, line) !== undefined) > 0.8),
  },
];

function divideAt(
  { page, drawing }: Surface,
  zone: Zone,
  channel: Channel,
  gutters: ReadonlySet<number>,
): Divide | undefined {
  const bands = zone.slice(channel.first, channel.end);
  const rowsOf = (test: (line: Line) => boolean): Line[][] =>
    bands.map((band) => band.phrases.filter(test)).filter((row) => row.length > 0);
  const { size } = bands[bands.length >> 1];
  const isLeft = (line: Line): boolean => line.x0 < channel.x0;
  if (!bands.some((band) => band.x0 < channel.x0) || !bands.some((band) => band.x1 > channel.x1)) return undefined;
  return {
    page,
    drawing,
    channel,
    left: sideOf(
      rowsOf(isLeft),
      (row) => row[row.length - 1],
      (line) => channel.x0 - line.x1,
    ),
    right: sideOf(
      rowsOf((line) => !isLeft(line)),
      (row) => row[0],
      (line) => line.x0 - channel.x1,
    ),
    size,
    rules: strokesBetween(drawing.level, bands[0].y0 - 1.5 * size, bands[bands.length - 1].y1 + 1.5 * size),
    above: zone[channel.first - 1],
    isUsualGutter: [...gutters].some((x) => x > channel.x0 && x < channel.x1),
  };
}

/** For each band, the strokes between it and the band before; and last, those under the last band. */
export function strokesAbove(bands: readonly Band[], strokes: readonly Stroke[]): Stroke[][] {
  const middles = bands.map((band) => band.baseline - 0.3 * band.size);
  const edges = [
    middles[0] - 2.5 * bands[0].size,
    ...middles,
    middles[middles.length - 1] + 2.5 * bands[bands.length - 1].size,
  ];
  return edges.slice(1).map((to, i) => strokesBetween(strokes, edges[i], to));
}

/** The zones in reading order. Gutters with prose on both sides are added to `found`; those in `usual` are favoured. */
export function cutAtGutters(
  surface: Surface,
  zone: Zone,
  usual: ReadonlySet<number>,
  found?: Set<number>,
  depth = 0,
): Zone[] {
  if (zone.length === 0) return [];
  const channels = depth < MOST_CUTS ? findChannels(zone, strokesAbove(zone, surface.drawing.level)) : [];
  for (const channel of channels.sort((a, b) => b.end - b.first - (a.end - a.first))) {
    const divide = divideAt(surface, zone, channel, usual);
    if (!divide) continue;
    const { left, right } = divide;
    const isSure = Math.min(left.running.length, right.running.length) >= SURE_PROSE_LINES && sharedStarts(divide) < 3;
    if (weigh(GUTTER_CLUES, divide).total <= GUTTER_WEIGHT) continue;
    if (isSure) found?.add(Math.round((channel.x0 + channel.x1) / 2));
    const parts = [
      zone.slice(0, channel.first),
      bandsOf(left.rows.flat()),
      bandsOf(right.rows.flat()),
      zone.slice(channel.end),
    ];
    return parts.flatMap((part) => cutAtGutters(surface, part, usual, found, depth + 1));
  }
  return [zone];
}
