// The atoms of a page that no construct has taken yet, searched by place.
import { type Box, holdsPoint, middleY } from '../../model/geometry.js';
import { isFunctionName } from '../../text/math-signs.js';
import type { Atom } from './atom.js';

/** In points. */
const CELL = 32;
const CELLS_A_SIDE = 256;
/** Two atoms with more letters of prose than this drawn between them are not parts of one construct. */
const MOST_PROSE_BETWEEN = { typesetter: 3, editor: 24 };

const cellAt = (value: number): number => Math.min(Math.max(value / CELL, 0), CELLS_A_SIDE - 1) | 0;
const keyOf = (atom: Atom): number => cellAt(middleY(atom)) * CELLS_A_SIDE + cellAt(atom.middle);

/** Whether the atom is a word of the text around a formula: any word but the name of a function. */
export const isTextWord = ({ kind, text }: Atom): boolean =>
  kind === 'foreign' || (kind === 'word' && !isFunctionName(text));

export class Field {
  /** The size of most of the page's text. */
  readonly bodySize: number;
  private readonly cells = new Map<number, Atom[]>();
  /** In drawing order. It lacks those that were `added` since, and still has those that were `taken`. */
  private ordered: readonly Atom[];
  private added: Atom[] = [];
  private readonly taken = new Set<Atom>();
  /** By place in drawing order: how many letters of prose were drawn before it. */
  private readonly proseBefore: Int32Array;

  /** `atoms` are in drawing order. The places that none of them has are prose. */
  constructor(atoms: readonly Atom[], bodySize: number) {
    this.bodySize = bodySize;
    this.ordered = atoms;
    this.proseBefore = new Int32Array((atoms.at(-1)?.last ?? 0) + 2);
    let place = 0;
    let prose = 0;
    for (const atom of atoms) {
      this.list(atom);
      const weight = isTextWord(atom) ? (atom.kind === 'foreign' ? 2 : 1) : 0;
      for (; place <= atom.last; place++) {
        prose += place < atom.first ? 1 : weight;
        this.proseBefore[place + 1] = prose;
      }
    }
  }

  /** In drawing order. */
  all(): readonly Atom[] {
    if (this.added.length > 0) {
      const free = this.ordered.concat(this.added).filter((atom) => this.has(atom));
      this.ordered = free.sort((a, b) => a.first - b.first);
      this.added = [];
    }
    return this.ordered;
  }

  /** The rules and paths that are part of an atom. */
  takenStrokes(): Set<Box> {
    const strokes = new Set<Box>();
    for (const atom of this.all()) for (const stroke of atom.strokes) strokes.add(stroke);
    return strokes;
  }

  /** Whether one of its atoms is still free. */
  has(atom: Atom): boolean {
    return !this.taken.has(atom);
  }

  /** The atoms whose middle lies in the box. */
  within(box: Box): Atom[] {
    const found: Atom[] = [];
    for (let row = cellAt(box.y0); row <= cellAt(box.y1); row++) {
      for (let column = cellAt(box.x0); column <= cellAt(box.x1); column++) {
        const cell = this.cells.get(row * CELLS_A_SIDE + column);
        if (!cell) continue;
        for (const atom of cell) if (holdsPoint(box, atom.middle, middleY(atom)) && this.has(atom)) found.push(atom);
      }
    }
    return found;
  }

  replace(parts: readonly Atom[], whole: Atom): Atom {
    for (const part of parts) this.taken.add(part);
    this.added.push(whole);
    this.list(whole);
    return whole;
  }

  /** Whether no prose was drawn between two atoms. Every typesetter draws a formula in one go. */
  areDrawnTogether(a: Atom, b: Atom): boolean {
    const [early, late] = a.first < b.first ? [a, b] : [b, a];
    // An equation editor draws a formula font by font, so its own words come between its symbols.
    const most = a.use === 'math' || b.use === 'math' ? MOST_PROSE_BETWEEN.typesetter : MOST_PROSE_BETWEEN.editor;
    return this.proseBefore[late.first] - this.proseBefore[early.last + 1] <= most;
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

  private list(atom: Atom): void {
    const key = keyOf(atom);
    if (!this.cells.get(key)?.push(atom)) this.cells.set(key, [atom]);
  }
}
