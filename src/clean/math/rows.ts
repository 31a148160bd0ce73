// Sets atoms in rows: each follows an atom on its own axis, or is a script of one.
import { heightOf } from '../../model/geometry.js';
import { startsUnspaced } from '../../model/text.js';
import {
  type Atom,
  AXIS,
  baselineOfAtom,
  combine,
  copyOf,
  isDelimiter,
  isTall,
  largestSize,
  SCRIPT_SIZE,
} from './atom.js';
import { isTextWord } from './field.js';
import { isFullWidth, isSlantedLetter } from './spacing.js';

// Distances are in font sizes.
/** Between neighbours in a row. Longer rows are put together from their pieces. */
const WIDEST_GAP = 0.8;
const WIDEST_SCRIPT_GAP = 0.5;
/** How far a script may begin from its base, and from a word of prose. */
const SCRIPT_REACH = 0.4;
const PROSE_SCRIPT_REACH = 0.2;
/** How far off a row's axis an atom of its size may stand: an equation editor's formulas often sit a little off the line. */
const OFF_AXIS = 0.26;
/** The same for a smaller atom, and within a script, where the smallest size is also that of its own scripts. */
const OFF_AXIS_SMALL = 0.13;
const OFF_BASELINE = 0.07;
/** How far the baselines of scripts usually lie from that of their base. */
const USUAL_RISE = 0.38;
const USUAL_DROP = 0.2;
const TALL_RISE = 1.35;
const MAX_DEPTH = 6;
/** Of its base's size. */
const TINY = 0.62;
const SMALL = 0.72;
const LEAST_DROP = 0.03;

/** What an atom's place costs. The cheapest place wins. */
const Cost = {
  script: 0.15,
  offAxis: 2,
  gap: 0.6,
  otherSize: 0.5,
  sameSize: 0.3,
  unusualShift: 0.5,
  drawnApart: 0.08,
} as const;

interface Row {
  atoms: Atom[];
  axis: number;
  size: number;
  /** Whether its axis and size are those of an atom on a baseline. */
  isSettled: boolean;
  /** Of a script: the row of its base, and that base. */
  parent: Row | undefined;
  base: Atom | undefined;
  depth: number;
  /** The height of its last atom. */
  lastHeight: number;
}

const lastOf = ({ atoms }: Row): Atom => atoms[atoms.length - 1];

/** A script ends when the row of its base goes on. */
const isOpen = (row: Row): boolean => !row.parent || (lastOf(row.parent) === row.base && isOpen(row.parent));

const costOfOrder = (earlier: Atom, atom: Atom): number =>
  atom.first === earlier.last + 1
    ? 0
    : Cost.drawnApart * Math.min(6, Math.log2(1 + Math.abs(atom.first - earlier.last - 1)));

/** Founder's typesetter and Word barely lower a subscript, but make it a half or two thirds as large. */
const isTinyAfter = (base: Atom, atom: Atom, size: number): boolean =>
  ((atom.size < TINY * size && !isTextWord(atom)) ||
    (atom.size < SMALL * size && !atom.isCentred && baselineOfAtom(atom) - baselineOfAtom(base) > LEAST_DROP * size)) &&
  (base.kind === 'letter' || isDelimiter(base)) &&
  atom.x0 - base.reach < SCRIPT_REACH * size;

/** On a slide, a formula may be a text box of its own, in smaller type than the Chinese in whose gap it lies. */
const isInOwnBox = (row: Row, atom: Atom): boolean =>
  atom.use === 'math' &&
  atom.size < SCRIPT_SIZE * row.size &&
  atom.first !== lastOf(row).last + 1 &&
  !lastOf(row).sub &&
  !lastOf(row).sup &&
  (lastOf(row).kind === 'foreign' || isFullWidth(lastOf(row)));

function isOnAxis(row: Row, atom: Atom): boolean {
  const off = Math.abs(atom.axis - row.axis);
  const ratio = atom.size / row.size;
  const last = lastOf(row);
  // Some editors centre a bracket on what it holds.
  if (isTall(atom) && row.depth === 0 && ratio > SCRIPT_SIZE)
    return off < Math.max(OFF_AXIS * row.size, heightOf(atom) / 4);
  if (!row.isSettled) {
    if (isTall(last) && last.role === 'open') return off < Math.max(OFF_AXIS * row.size, heightOf(last) / 4);
    return off < (ratio < SCRIPT_SIZE ? OFF_AXIS_SMALL : OFF_AXIS) * Math.min(atom.size, row.size);
  }
  if (atom.isCentred || (row.depth > 0 && isDelimiter(atom)))
    return off < (ratio < SCRIPT_SIZE || row.depth > 0 ? OFF_AXIS_SMALL : OFF_AXIS) * row.size;
  const offBaseline = Math.abs(atom.axis + AXIS * atom.size - row.axis - AXIS * row.size);
  if (row.depth > 0 && atom.first === last.last + 1 && offBaseline < 0.005 * row.size) return true;
  if (isTinyAfter(last, atom, row.size)) return false;
  if (row.depth > 0)
    return ratio < 1 / SCRIPT_SIZE && offBaseline < (ratio < SCRIPT_SIZE ? OFF_BASELINE : OFF_AXIS_SMALL) * row.size;
  if (ratio < SCRIPT_SIZE)
    return offBaseline < (isTextWord(atom) && atom.kind === 'foreign' ? OFF_AXIS : OFF_BASELINE) * row.size;
  return offBaseline < (ratio > 1 / SCRIPT_SIZE && last.kind !== 'foreign' ? OFF_BASELINE : OFF_AXIS) * atom.size;
}

function costOfFollowing(row: Row, atom: Atom): number {
  const last = lastOf(row);
  const size = Math.max(row.size, atom.isCentred ? 0 : atom.size);
  // A tensor's indices leave room for each other.
  const gap = (atom.x0 - Math.max(last.reach, row.base?.reach ?? 0)) / size;
  if (gap > (row.depth > 0 ? WIDEST_SCRIPT_GAP : WIDEST_GAP) || !isOnAxis(row, atom)) return Number.POSITIVE_INFINITY;
  const isOtherSize = row.isSettled && atom.size < SCRIPT_SIZE * row.size && atom.kind !== 'construct';
  return (
    (Cost.offAxis * Math.abs(atom.axis - row.axis)) / size +
    Cost.gap * Math.max(0, gap) +
    Cost.otherSize * Number(isOtherSize) +
    costOfOrder(last, atom) / 2
  );
}

/** How far an atom's baseline lies above a row's, in the row's size. */
const riseOf = (row: Row, atom: Atom): number => (row.axis + AXIS * row.size - atom.axis - AXIS * atom.size) / row.size;

function shiftAsScript(row: Row, atom: Atom): number {
  const rise = riseOf(row, atom);
  return Math.abs(rise) < 0.1 && isTinyAfter(lastOf(row), atom, row.size) ? -0.1 : rise;
}

/** An equation editor lifts an exponent with a fraction or a tall bracket until its bottom clears the base's middle. */
const mayOpenTallExponent = (base: Atom, atom: Atom): boolean =>
  base.use === 'text' &&
  /letter|digit/.test(base.kind) &&
  (atom.kind === 'construct' || (atom.kind === 'sign' && atom.use === 'signs'));

function costAsScript(row: Row, atom: Atom): number {
  const base = lastOf(row);
  const { size } = row;
  // The smallest size is also that of its own scripts.
  const mayBeAsLarge = row.depth > 0 && atom.first > base.last;
  // TeX's large signs have one size for all styles.
  const isSmaller =
    atom.size < (mayBeAsLarge ? 1.02 : SCRIPT_SIZE) * size ||
    (atom.isCentred && atom.kind === 'sign' && heightOf(atom) < 1.3 * size && !isDelimiter(atom));
  if (!isSmaller || row.depth >= MAX_DEPTH) return Number.POSITIVE_INFINITY;
  const gap = (atom.x0 - base.reach) / size;
  const isBeside =
    gap < (isTextWord(base) && !(base.kind === 'word' && isSlantedLetter(atom)) ? PROSE_SCRIPT_REACH : SCRIPT_REACH) &&
    atom.middle > base.middle &&
    atom.x0 > base.x0 + 0.3 * (base.x1 - base.x0);
  const rise = shiftAsScript(row, atom);
  const baseline = row.axis + AXIS * size;
  const [top, bottom] = [(baseline - base.y0) / size, (base.y1 - baseline) / size];
  const isInRange =
    rise > 0
      ? rise > 0.1 && rise < Math.max(mayOpenTallExponent(base, atom) ? TALL_RISE : 0.8, top + 0.1)
      : rise < -OFF_BASELINE && -rise < Math.max(0.6, bottom + 0.45);
  if (!isBeside || !isInRange || (rise > 0 ? base.sup : base.sub)) return Number.POSITIVE_INFINITY;
  // Chinese takes no variable as an exponent: that begins a formula which sits high in its line.
  if (rise > 0 && startsUnspaced(base.text) && isSlantedLetter(atom)) return Number.POSITIVE_INFINITY;
  const usual = rise > 0 ? Math.max(USUAL_RISE, top - 0.35) : -Math.max(USUAL_DROP, bottom + 0.05);
  return (
    Cost.script +
    Cost.sameSize * Number(atom.size > SCRIPT_SIZE * size && row.depth < 2) +
    Cost.unusualShift * Math.abs(rise - usual) +
    Cost.gap * Math.max(0, gap) +
    costOfOrder(base, atom)
  );
}

function append(row: Row, atom: Atom): void {
  row.atoms.push(atom);
  row.lastHeight = heightOf(atom);
  const isSettling =
    !atom.isCentred &&
    !(row.depth > 0 && row.isSettled && isDelimiter(atom)) &&
    (!row.isSettled || atom.size >= SCRIPT_SIZE * row.size);
  if (isSettling || (!row.isSettled && atom.kind === 'construct')) row.axis = atom.axis;
  row.size = isSettling ? atom.size : row.isSettled ? row.size : Math.max(row.size, atom.size);
  row.isSettled ||= isSettling;
  for (let script: Row | undefined = row; script?.base; script = script.parent)
    script.base.reach = Math.max(script.base.reach, atom.reach);
}

function newRow(atom: Atom, parent?: Row): Row {
  const base = parent && lastOf(parent);
  const row = {
    atoms: [],
    axis: atom.axis,
    size: atom.size,
    isSettled: false,
    parent,
    base,
    depth: parent ? parent.depth + 1 : 0,
    lastHeight: heightOf(atom),
  };
  if (parent && base) base[shiftAsScript(parent, atom) > 0 ? 'sup' : 'sub'] = row.atoms;
  append(row, atom);
  return row;
}

/** Makes the small rows that end just before a row's first atom its prescripts, and returns them. */
function takePrescripts(row: Row, open: readonly Row[]): Row[] {
  const [atom] = row.atoms;
  const before = open.filter((other) => {
    const isSmall = other.depth === 0 && other.size < SCRIPT_SIZE * atom.size && other.atoms.length <= 4;
    if (!isSmall || atom.isCentred || atom.kind === 'foreign' || isFullWidth(atom)) return false;
    const rise = Math.abs(riseOf(row, other.atoms[0]));
    return Math.abs(atom.x0 - lastOf(other).reach) < 0.15 * atom.size && rise > 0.1 && rise < 0.6;
  });
  if (before.length === 0) return before;
  const [sup, sub] = [1, -1].map((side) => before.find((other) => side * riseOf(row, other.atoms[0]) > 0));
  const taken = [sup, sub].filter((other) => other !== undefined);
  const { x0, first } = taken[0].atoms[0];
  const empty = combine(atom, [atom], {
    kind: 'sign',
    role: 'ordinary',
    text: '',
    latex: '{}',
    use: 'text',
    glyphs: [],
    strokes: [],
  });
  row.atoms.unshift(copyOf(empty, { x0, x1: x0, reach: atom.x0, first, sup: sup?.atoms, sub: sub?.atoms }));
  return taken;
}

/** Rows without wide gaps. It attaches scripts to the atoms themselves. */
export function rowsOf(atoms: readonly Atom[]): Atom[][] {
  const roots = new Set<Row>();
  let open: Row[] = [];
  const sorted = atoms.toSorted((a, b) => a.x0 - b.x0 || a.first - b.first);
  for (let k = 0; k < sorted.length; k++) {
    const atom = sorted[k];
    if (k % 16 === 15)
      open = open.filter((row) => atom.x0 - (row.base ?? lastOf(row)).reach < 2 * row.size && isOpen(row));
    let best: Row | undefined;
    let isScript = false;
    let least = Number.POSITIVE_INFINITY;
    const height = heightOf(atom);
    for (const row of open) {
      if (Math.abs(row.axis - atom.axis) > row.size + row.lastHeight + height || !isOpen(row)) continue;
      if (isInOwnBox(row, atom)) continue;
      const following = costOfFollowing(row, atom);
      const script = costAsScript(row, atom);
      if (Math.min(following, script) >= least) continue;
      least = Math.min(following, script);
      best = row;
      isScript = script < following;
    }
    if (best && !isScript) {
      append(best, atom);
      continue;
    }
    const row = newRow(atom, best);
    if (!best) {
      const taken = takePrescripts(row, open);
      for (const other of taken) roots.delete(other);
      if (taken.length > 0) open = open.filter((other) => !taken.includes(other));
      roots.add(row);
    }
    open.push(row);
  }
  return [...roots].map((row) => row.atoms);
}

/** The axis of a row. */
export function axisOf(row: readonly Atom[]): number {
  const size = largestSize(row);
  return (row.find((atom) => !atom.isCentred && atom.size === size) ?? row.find((atom) => !isDelimiter(atom)) ?? row[0])
    .axis;
}

/** What a construct holds, as whole rows of copies from top to bottom. */
export function linesOf(atoms: readonly Atom[]): Atom[][] {
  const lines: { axis: number; atoms: Atom[] }[] = [];
  const tolerance = 0.35 * largestSize(atoms);
  for (const row of rowsOf(atoms.map((atom) => copyOf(atom)))
    .map((own) => ({ axis: axisOf(own), atoms: own }))
    .sort((a, b) => a.axis - b.axis)) {
    const above = lines.at(-1);
    if (above && row.axis - above.axis < tolerance) above.atoms = above.atoms.concat(row.atoms);
    else lines.push(row);
  }
  return lines.map((line) => line.atoms.sort((a, b) => a.x0 - b.x0));
}
