// Cuts a page at its gutters, so that tables are looked for in one column at a time.
import { widthOf } from '../../../model/geometry.js';
import { addTo, countOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { strokesAbove } from '../strokes.js';
import { isSplit, type TextRow, textRowsOf } from '../text-rows.js';
import { type Channel, findChannels } from './channels.js';
import { judgeChannel, type Surface } from './gutters.js';

/** A stretch of one column of the page, or of its whole width. */
export type Zone = TextRow[];

const MOST_CUTS = 8;
const INTO_GUTTER = 5;
/** A column of plain prose has this many lines, each this share of the page wide. */
const COLUMN_LINES = 10;
const COLUMN_SHARE = 0.2;
/** The deepest indent of a paragraph, in font sizes. */
const INDENT = 2.6;
/** A page with more rules than those under its header and over its footnotes gets a closer look. */
const MOST_RULES_IN_PROSE = 3;

/** The left edges of the later columns, if the page's text rows are split only by the gutters between columns of prose. */
export function columnsOfProse(page: DrawnPage, textRows: readonly TextRow[]): number[] | undefined {
  if (page.content.rules.length > MOST_RULES_IN_PROSE) return undefined;
  const isWide = (line: Line): boolean => widthOf(line) > COLUMN_SHARE * page.width;
  const starts = new Map<number, number>();
  for (const { phrases } of textRows) for (const line of phrases) if (isWide(line)) addTo(starts, Math.round(line.x0));
  const edges = [...starts.keys()].filter((x) => (starts.get(x) ?? 0) >= COLUMN_LINES).sort((a, b) => a - b);
  const split = textRows.filter(isSplit);
  const isAtGutters = ({ phrases, size }: TextRow): boolean =>
    phrases.every(
      (line, i) =>
        i === 0 || edges.some((x) => phrases[i - 1].x1 < x && line.x0 > x - 1 && line.x0 < x + INDENT * size),
    );
  const isProse = split.every(isAtGutters) && 2 * countOf(split, ({ phrases }) => isWide(phrases[0])) > split.length;
  return isProse
    ? edges.filter(
        (x) =>
          x > edges[0] + COLUMN_SHARE * page.width &&
          split.some(({ phrases }) => phrases.some((line) => Math.round(line.x0) === x)),
      )
    : undefined;
}

/** A first search tries every channel and notes the gutters that it is sure of; a second tries only those. */
export type Search = { found: Set<number> } | { usual: readonly number[] };

/** The zones that have split text rows, in reading order. */
export function cutAtGutters(surface: Surface, zone: Zone, search: Search, depth = 0): Zone[] {
  if (!zone.some(isSplit)) return [];
  const isUsual = (channel: Channel): boolean =>
    'usual' in search && search.usual.some((x) => x > channel.x0 && x < channel.x1);
  const channels = depth < MOST_CUTS ? findChannels(zone, strokesAbove(zone, surface.drawing.horizontal)) : [];
  for (const channel of channels.sort((a, b) => b.end - b.first - (a.end - a.first))) {
    const sides = ('found' in search || isUsual(channel)) && judgeChannel(surface, zone, channel, isUsual(channel));
    if (!sides) continue;
    if (sides.isSure && 'found' in search) search.found.add(Math.round((channel.x0 + channel.x1) / 2));
    const parts = [
      zone.slice(0, channel.first),
      textRowsOf(sides.left),
      textRowsOf(sides.right),
      zone.slice(channel.end),
    ];
    return parts.flatMap((part) => cutAtGutters(surface, part, search, depth + 1));
  }
  return [zone];
}

/** For each page, the regions that have gaps in their rows. */
export function findRegions(pages: (Surface & { rows: TextRow[] })[]): Zone[][] {
  const found = new Set<number>();
  const first = pages.map((surface) => {
    const columns = columnsOfProse(surface.page, surface.rows);
    for (const edge of columns ?? []) found.add(edge - INTO_GUTTER);
    return columns ? [] : cutAtGutters(surface, surface.rows, { found });
  });
  const usual = [...found];
  return first.map((zones, p) =>
    usual.length ? zones.flatMap((zone) => cutAtGutters(pages[p], zone, { usual })) : zones,
  );
}
