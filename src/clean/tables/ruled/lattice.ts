// Strokes that touch each other, as a lattice of slots with borders between them.
import { flatMap, quantile } from '../../../model/numbers.js';
import { coverage, type Stroke, type Strokes, strokesBetween } from '../strokes.js';
import { apartFromFrame, REACH, TOUCH, touchingGroups } from './groups.js';

export interface Lattice {
  xs: number[];
  ys: number[];
  /** `vertical[i][row]` says whether a border stands at `xs[i]` in that row, and `horizontal[i][column]` at `ys[i]`. */
  vertical: boolean[][];
  horizontal: boolean[][];
}

/**
 * Points by which strokes must run on past the last one that crosses them to make a row or column with
 * an open side.
 */
const OPEN_SIDE = 7;
const OPEN_SHARE = 0.2;
/** Share of a slot's side that must be drawn, if it is short and if it is long. */
const BORDER_SHARE = 0.7;
const LONG_BORDER_SHARE = 0.92;
/** Share of the lattice that an edge of shading must run along, unless rules do too: less is highlighted text. */
const SHADED_SHARE = 0.4;
const MOST_SLOTS = 200_000;

/** Strokes at nearly one place, sorted along it. */
interface Track {
  at: number;
  strokes: Stroke[];
}

/** The places of a lattice's edges along one axis: where strokes lie, and an open side where `crossing` ones run on. */
function tracksOf(strokes: Stroke[], crossing: Stroke[], ruled: Stroke[]): Track[] {
  const all: Track[] = [];
  let from = Number.POSITIVE_INFINITY;
  let to = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < strokes.length; i++) {
    const stroke = strokes[i];
    if (i > 0 && stroke.at - all[all.length - 1].at <= TOUCH) all[all.length - 1].strokes.push(stroke);
    else all.push({ at: stroke.at, strokes: [stroke] });
    from = Math.min(from, stroke.from);
    to = Math.max(to, stroke.to);
  }
  const tracks = all.filter(
    (track) =>
      coverage(track.strokes, from, to) >= SHADED_SHARE ||
      coverage(strokesBetween(ruled, track.at - TOUCH, track.at + TOUCH), from, to) > 0,
  );
  for (const track of tracks) if (track.strokes.length > 1) track.strokes.sort((a, b) => a.from - b.from);
  // One stroke that runs on, such as a pointer to a note, opens no side.
  const starts = crossing.map((stroke) => stroke.from);
  const ends = crossing.map((stroke) => stroke.to);
  const first = Math.min(quantile(starts, OPEN_SHARE), Math.max(starts[0], starts[starts.length - 1]));
  const last = Math.max(quantile(ends, 1 - OPEN_SHARE), Math.min(ends[0], ends[ends.length - 1]));
  if (tracks.length === 0 || first < tracks[0].at - OPEN_SIDE) tracks.unshift({ at: first, strokes: [] });
  if (last > tracks[tracks.length - 1].at + OPEN_SIDE) tracks.push({ at: last, strokes: [] });
  return tracks;
}

/** Whether enough of a slot's side is drawn to make it a border. Both lengths are in points. */
const isBorder = (drawn: number, length: number): boolean =>
  drawn >= Math.min(BORDER_SHARE * length, Math.max(length / 2, length - 2 * REACH)) &&
  drawn >= LONG_BORDER_SHARE * length - 4 * TOUCH;

function bordersAlong({ strokes }: Track, edges: readonly number[]): boolean[] {
  const borders: boolean[] = [];
  for (let i = 0, first = 0; i < edges.length - 1; i++) {
    const end = edges[i + 1];
    let reached = edges[i];
    let drawn = 0;
    while (first < strokes.length && strokes[first].to <= reached) first++;
    for (let k = first; k < strokes.length && strokes[k].from < end && reached < end; k++) {
      const { from, to } = strokes[k];
      if (to <= reached) continue;
      drawn += Math.min(to, end) - Math.max(from, reached);
      reached = to;
    }
    borders.push(isBorder(drawn, end - edges[i]));
  }
  return borders;
}

/** The inner tracks that make a border somewhere, and the outer two. */
const withBorders = (tracks: Track[], borders: boolean[][]): Track[] =>
  tracks.filter((_, i) => i === 0 || i === tracks.length - 1 || borders[i].includes(true));

const placesOf = (tracks: Track[]): number[] => tracks.map((track) => track.at);

/** Whether the tracks make more than one slot. */
const hasSlots = (rows: Track[], columns: Track[]): boolean =>
  rows.length > 1 && columns.length > 1 && rows.length + columns.length > 4;

function latticeOf(rows: Track[], columns: Track[]): Lattice {
  const xs = placesOf(columns);
  const ys = placesOf(rows);
  return {
    xs,
    ys,
    vertical: columns.map((track) => bordersAlong(track, ys)),
    horizontal: rows.map((track) => bordersAlong(track, xs)),
  };
}

/** The page's lattices, smallest first; undefined if the page draws too much to search. */
export function findLattices(strokes: Strokes, ruled: Strokes): Lattice[] | undefined {
  const groups = touchingGroups(strokes);
  if (!groups) return undefined;
  const lattices: Lattice[] = [];
  for (const { horizontal, vertical } of flatMap(groups, apartFromFrame)) {
    const allRows = tracksOf(horizontal, vertical, ruled.horizontal);
    const allColumns = tracksOf(vertical, horizontal, ruled.vertical);
    if (allRows.length * allColumns.length > MOST_SLOTS) return undefined;
    if (!hasSlots(allRows, allColumns)) continue;
    const whole = latticeOf(allRows, allColumns);
    const rows = withBorders(allRows, whole.horizontal);
    const columns = withBorders(allColumns, whole.vertical);
    if (rows.length === allRows.length && columns.length === allColumns.length) lattices.push(whole);
    else if (hasSlots(rows, columns)) lattices.push(latticeOf(rows, columns));
  }
  const area = ({ xs, ys }: Lattice): number => (xs[xs.length - 1] - xs[0]) * (ys[ys.length - 1] - ys[0]);
  return lattices.sort((a, b) => area(a) - area(b));
}
