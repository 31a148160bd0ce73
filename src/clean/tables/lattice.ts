// Strokes that touch each other, as a lattice of slots with walls between them.
import { groupBy, quantile } from '../../model/numbers.js';
import { coverage, type Drawing, rankOf, type Stroke, type Strokes, slotAt, strokesBetween } from './strokes.js';

export interface Lattice {
  xs: number[];
  ys: number[];
  /** `upright[i][row]` says whether a wall stands at `xs[i]` in that row, and `level[i][column]` at `ys[i]`. */
  upright: Uint8Array[];
  level: Uint8Array[];
}

/** Points by which strokes may miss each other and still meet, as double rules and those of a scan do. */
const TOUCH = 3;
/** Upright rules stop further short of level ones that have space set around them. */
const REACH = 4.5;
/** Points by which strokes must run on past the last one that crosses them to make a row or column with an open side. */
const OPEN_SIDE = 7;
const OPEN_SHARE = 0.2;
/** Share of a slot's side that must be drawn, if it is short and if it is long. */
const WALL_SHARE = 0.7;
const LONG_WALL_SHARE = 0.92;
/** Share of the lattice that an edge of shading must run along, unless rules do too: less is highlighted text. */
const SHADED_SHARE = 0.4;
const MOST_MEETINGS = 5_000_000;
const MOST_SLOTS = 200_000;

/** Groups of strokes that touch; undefined if there are too many to try. */
function touchingGroups({ level, upright }: Strokes): Strokes[] | undefined {
  const parents = level.concat(upright).map((_, i) => i);
  const rootOf = (start: number): number => {
    let i = start;
    for (; parents[i] !== i; i = parents[i]) parents[i] = parents[parents[i]];
    return i;
  };
  let meetings = 0;
  for (let v = 0; v < upright.length; v++) {
    const { at, from, to } = upright[v];
    for (let h = rankOf(level, from - REACH, (stroke) => stroke.at); level[h]?.at <= to + REACH; h++) {
      if (++meetings > MOST_MEETINGS) return undefined;
      if (level[h].from - TOUCH <= at && at <= level[h].to + TOUCH) parents[rootOf(h)] = rootOf(level.length + v);
    }
  }
  return [...groupBy(parents.keys(), rootOf).values()]
    .filter((members) => members.length > 2)
    .map((members) => ({
      level: members.filter((i) => i < level.length).map((i) => level[i]),
      upright: members.filter((i) => i >= level.length).map((i) => upright[i - level.length]),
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

const isWall = (drawn: number, length: number): boolean =>
  drawn >= Math.min(WALL_SHARE * length, Math.max(length / 2, length - 2 * REACH)) &&
  drawn >= LONG_WALL_SHARE * length - 4 * TOUCH;

function wallsAlong({ strokes }: Track, edges: readonly number[]): Uint8Array {
  const drawn = new Array<number>(edges.length - 1).fill(0);
  let reached = Number.NEGATIVE_INFINITY;
  for (const stroke of strokes) {
    const from = Math.max(stroke.from, reached);
    for (let i = slotAt(edges, from); i < drawn.length && edges[i] < stroke.to; i++) {
      drawn[i] += Math.max(0, Math.min(stroke.to, edges[i + 1]) - Math.max(from, edges[i]));
    }
    reached = Math.max(reached, stroke.to);
  }
  const walls = new Uint8Array(drawn.length);
  for (let i = 0; i < walls.length; i++) walls[i] = Number(isWall(drawn[i], edges[i + 1] - edges[i]));
  return walls;
}

/** The inner tracks that make a wall somewhere, and the outer two. */
const withWalls = (tracks: Track[], edges: number[]): Track[] =>
  tracks.filter((track, i) => i === 0 || i === tracks.length - 1 || wallsAlong(track, edges).includes(1));

const placesOf = (tracks: Track[]): number[] => tracks.map((track) => track.at);

/** The page's lattices, smallest first; undefined if the page draws too much to search. */
export function findLattices(drawing: Drawing): Lattice[] | undefined {
  const groups = touchingGroups(drawing);
  if (!groups) return undefined;
  const lattices: Lattice[] = [];
  for (const { level, upright } of groups) {
    const allRows = tracksOf(level, upright, drawing.ruled.level);
    const allColumns = tracksOf(upright, level, drawing.ruled.upright);
    if (allRows.length * allColumns.length > MOST_SLOTS) return undefined;
    if (allRows.length < 2 || allColumns.length < 2) continue;
    const rows = withWalls(allRows, placesOf(allColumns));
    const columns = withWalls(allColumns, placesOf(allRows));
    const [xs, ys] = [placesOf(columns), placesOf(rows)];
    if (xs.length === 2 && ys.length === 2) continue;
    lattices.push({
      xs,
      ys,
      upright: columns.map((track) => wallsAlong(track, ys)),
      level: rows.map((track) => wallsAlong(track, xs)),
    });
  }
  const area = ({ xs, ys }: Lattice): number => (xs[xs.length - 1] - xs[0]) * (ys[ys.length - 1] - ys[0]);
  return lattices.sort((a, b) => area(a) - area(b));
}
