// Strokes that touch each other, as a lattice of slots with borders between them.
import { groupBy, quantile } from '../../../model/numbers.js';
import type { Drawing } from '../drawing.js';
import { coverage, rankOf, type Stroke, type Strokes, slotAt, strokesBetween } from '../strokes.js';

export interface Lattice {
  xs: number[];
  ys: number[];
  /** `vertical[i][row]` says whether a border stands at `xs[i]` in that row, and `horizontal[i][column]` at `ys[i]`. */
  vertical: Uint8Array[];
  horizontal: Uint8Array[];
}

/** Points by which strokes may miss each other and still meet, as double rules and those of a scan do. */
const TOUCH = 3;
/** Points by which a vertical rule may stop short of a horizontal one, which may have space set around it. */
const REACH = 4.5;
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
const MOST_MEETINGS = 5_000_000;
const MOST_SLOTS = 200_000;

/** Groups of strokes that touch; undefined if there are too many to try. */
function touchingGroups({ horizontal, vertical }: Strokes): Strokes[] | undefined {
  const parents = horizontal.concat(vertical).map((_, i) => i);
  const rootOf = (start: number): number => {
    let i = start;
    for (; parents[i] !== i; i = parents[i]) parents[i] = parents[parents[i]];
    return i;
  };
  let meetings = 0;
  for (let v = 0; v < vertical.length; v++) {
    const { at, from, to } = vertical[v];
    for (let h = rankOf(horizontal, from - REACH, (stroke) => stroke.at); horizontal[h]?.at <= to + REACH; h++) {
      if (++meetings > MOST_MEETINGS) return undefined;
      if (horizontal[h].from - TOUCH <= at && at <= horizontal[h].to + TOUCH)
        parents[rootOf(h)] = rootOf(horizontal.length + v);
    }
  }
  return [...groupBy(parents.keys(), rootOf).values()]
    .filter((members) => members.length > 2)
    .map((members) => ({
      horizontal: members.filter((i) => i < horizontal.length).map((i) => horizontal[i]),
      vertical: members.filter((i) => i >= horizontal.length).map((i) => vertical[i - horizontal.length]),
    }));
}

/** Strokes at nearly one place, sorted along it. */
interface Track {
  at: number;
  strokes: Stroke[];
}

function extentOf(strokes: readonly Stroke[]): [number, number] {
  return [
    strokes.reduce((least, stroke) => Math.min(least, stroke.from), Number.POSITIVE_INFINITY),
    strokes.reduce((most, stroke) => Math.max(most, stroke.to), Number.NEGATIVE_INFINITY),
  ];
}

/** The places of a lattice's edges along one axis: where strokes lie, and an open side where `crossing` ones run on. */
function tracksOf(strokes: Stroke[], crossing: Stroke[], ruled: Stroke[]): Track[] {
  const all: Track[] = [];
  for (const stroke of strokes) {
    const track = all.at(-1);
    if (track && stroke.at - track.at <= TOUCH) track.strokes.push(stroke);
    else all.push({ at: stroke.at, strokes: [stroke] });
  }
  const [from, to] = extentOf(strokes);
  const tracks = all.filter(
    (track) =>
      coverage(track.strokes, from, to) >= SHADED_SHARE ||
      coverage(strokesBetween(ruled, track.at - TOUCH, track.at + TOUCH), from, to) > 0,
  );
  for (const track of tracks) track.strokes.sort((a, b) => a.from - b.from);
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

function bordersAlong({ strokes }: Track, edges: readonly number[]): Uint8Array {
  const drawn = new Array<number>(edges.length - 1).fill(0);
  let reached = Number.NEGATIVE_INFINITY;
  for (const stroke of strokes) {
    const from = Math.max(stroke.from, reached);
    for (let i = slotAt(edges, from); i < drawn.length && edges[i] < stroke.to; i++) {
      drawn[i] += Math.max(0, Math.min(stroke.to, edges[i + 1]) - Math.max(from, edges[i]));
    }
    reached = Math.max(reached, stroke.to);
  }
  const borders = new Uint8Array(drawn.length);
  for (let i = 0; i < borders.length; i++) borders[i] = Number(isBorder(drawn[i], edges[i + 1] - edges[i]));
  return borders;
}

/** The inner tracks that make a border somewhere, and the outer two. */
const withBorders = (tracks: Track[], edges: number[]): Track[] =>
  tracks.filter((track, i) => i === 0 || i === tracks.length - 1 || bordersAlong(track, edges).includes(1));

const placesOf = (tracks: Track[]): number[] => tracks.map((track) => track.at);

/** The page's lattices, smallest first; undefined if the page draws too much to search. */
export function findLattices(drawing: Drawing): Lattice[] | undefined {
  const groups = touchingGroups(drawing);
  if (!groups) return undefined;
  const lattices: Lattice[] = [];
  for (const { horizontal, vertical } of groups) {
    const allRows = tracksOf(horizontal, vertical, drawing.ruled.horizontal);
    const allColumns = tracksOf(vertical, horizontal, drawing.ruled.vertical);
    if (allRows.length * allColumns.length > MOST_SLOTS) return undefined;
    if (allRows.length < 2 || allColumns.length < 2) continue;
    const rows = withBorders(allRows, placesOf(allColumns));
    const columns = withBorders(allColumns, placesOf(allRows));
    const [xs, ys] = [placesOf(columns), placesOf(rows)];
    if (xs.length === 2 && ys.length === 2) continue;
    lattices.push({
      xs,
      ys,
      vertical: columns.map((track) => bordersAlong(track, ys)),
      horizontal: rows.map((track) => bordersAlong(track, xs)),
    });
  }
  const area = ({ xs, ys }: Lattice): number => (xs[xs.length - 1] - xs[0]) * (ys[ys.length - 1] - ys[0]);
  return lattices.sort((a, b) => area(a) - area(b));
}
