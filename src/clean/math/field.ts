// The atoms of a page that no construct has taken yet, searched by place.
import { type Box, holdsPoint, middleY } from '../../model/geometry.js';
import { isFunctionName } from '../../text/math-signs.js';
import type { Atom } from './atom.js';

/** In points. */
const CELL = 32;
const CELLS_A_SIDE = 256;
/** Two atoms with more letters of prose than this drawn between them are not parts of one construct. */
const MOST_PROSE_BETWEEN = 3;
const MOST_GLYPHS_BETWEEN = 16;

const cellAt = (value: number): number => Math.min(Math.max(value / CELL, 0), CELLS_A_SIDE - 1) | 0;
const keyOf = (atom: Atom): number => cellAt(middleY(atom)) * CELLS_A_SIDE + cellAt(atom.middle);

export const isProse = ({ kind, text }: Atom): boolean =>
  kind === 'foreign' || (kind === 'word' && !isFunctionName(text));

export class Field {
  /** The size of most of the page's text. */
  readonly bodySize: number;
  private readonly cells = new Map<number, Set<Atom>>();
  private readonly free = new Set<Atom>();
  /** The free atoms in drawing order, until one is replaced. */
  private ordered: Atom[] | undefined;
  /** By place in drawing order: how many letters of prose were drawn before it. */
  private readonly proseBefore: Int32Array;

  /** `atoms` are in drawing order. */
  constructor(atoms: readonly Atom[]) {
    this.proseBefore = new Int32Array((atoms.at(-1)?.last ?? 0) + 2);
    const sizes = new Map<number, number>();
    for (const atom of atoms) {
      this.add(atom);
      const weight = Number(isProse(atom)) * (atom.kind === 'foreign' ? 2 : 1);
      for (let i = atom.first; i <= atom.last; i++) this.proseBefore[i + 1] = this.proseBefore[i] + weight;
      sizes.set(atom.size, (sizes.get(atom.size) ?? 0) + atom.glyphs.length);
    }
    this.bodySize = [...sizes].reduce((most, entry) => (entry[1] > most[1] ? entry : most), [10, 0])[0];
  }

  /** In drawing order. */
  all(): readonly Atom[] {
    this.ordered ??= [...this.free].sort((a, b) => a.first - b.first);
    return this.ordered;
  }

  /** The rules and paths that are part of an atom. */
  takenStrokes(): Set<Box> {
    const strokes = new Set<Box>();
    for (const atom of this.free) for (const stroke of atom.strokes) strokes.add(stroke);
    return strokes;
  }

  has(atom: Atom): boolean {
    return this.free.has(atom);
  }

  /** The atoms whose middle lies in the box. */
  within(box: Box): Atom[] {
    const found: Atom[] = [];
    for (let row = cellAt(box.y0); row <= cellAt(box.y1); row++) {
      for (let column = cellAt(box.x0); column <= cellAt(box.x1); column++) {
        for (const atom of this.cells.get(row * CELLS_A_SIDE + column) ?? [])
          if (holdsPoint(box, atom.middle, middleY(atom))) found.push(atom);
      }
    }
    return found;
  }

  replace(parts: readonly Atom[], whole: Atom): Atom {
    for (const part of parts) {
      this.free.delete(part);
      this.cells.get(keyOf(part))?.delete(part);
    }
    this.add(whole);
    this.ordered = undefined;
    return whole;
  }

  /** Whether no prose was drawn between two atoms. Every typesetter draws a formula in one go. */
  areDrawnTogether(a: Atom, b: Atom): boolean {
    const [early, late] = a.first < b.first ? [a, b] : [b, a];
    // An equation editor draws a formula font by font, so its own words come between its symbols.
    if (a.use !== 'math' && b.use !== 'math' && late.first - early.last <= MOST_GLYPHS_BETWEEN) return true;
    return this.proseBefore[late.first] - this.proseBefore[early.last + 1] <= MOST_PROSE_BETWEEN;
  }

  /** Those of the atoms that were drawn in one go with `anchor`, by way of each other. */
  drawnWith(anchor: Atom, atoms: readonly Atom[]): Atom[] {
    const sorted = (atoms.includes(anchor) ? [...atoms] : [...atoms, anchor]).sort((a, b) => a.first - b.first);
    let from = sorted.indexOf(anchor);
    let to = from + 1;
    while (from > 0 && this.areDrawnTogether(sorted[from - 1], sorted[from])) from--;
    while (to < sorted.length && this.areDrawnTogether(sorted[to - 1], sorted[to])) to++;
    return sorted.slice(from, to).filter((atom) => atom !== anchor || atoms.includes(anchor));
  }

  private add(atom: Atom): void {
    this.free.add(atom);
    const key = keyOf(atom);
    if (!this.cells.get(key)?.add(atom)) this.cells.set(key, new Set<Atom>().add(atom));
  }
}
