// Finds the group that each field stands in: under a heading, or to the right of a cell that names several fields.
import { ORGANISATION } from '../../text/form-words.js';
import type { Labels } from '../labels/index.js';
import { isAlone, type Piece, type Row, sameCell } from '../layout/piece.js';
import type { Match } from './pair.js';

/** In columns or font sizes: how far left of its heading a field may begin. */
const SLACK = { grid: 0, flow: 0, page: 1.5 };

class Grouper {
  /** The side cells and column headings that name groups. They are no fields. */
  readonly groupNames = new Set<Piece>();
  private readonly byLabel: Map<Piece, Match>;
  private readonly values: Set<Piece>;
  /** The headings in force, and the side cells that reach down to this row; each from left to right. */
  private headings: Piece[] = [];
  private sides: Piece[] = [];

  constructor(
    matches: Match[],
    private readonly labels: Labels,
  ) {
    this.byLabel = new Map(matches.map((match) => [match.label, match]));
    this.values = new Set(matches.flatMap((match) => match.value));
  }

  /** Whether it is neither a value nor the label of one. */
  private isIdle(piece: Piece): boolean {
    return this.labels.has(piece) && !this.values.has(piece) && !this.byLabel.get(piece)?.value.length;
  }

  /** Whether it is a cell that adjoins a field on its right, and is taller than that or has no delimiter as that has. */
  private isSideCell(piece: Piece, next: Piece | undefined): boolean {
    if (!next || !piece.boxed || next.x0 !== piece.x1 || sameCell(piece, next) || !this.byLabel.has(next)) return false;
    return this.isIdle(piece) && (piece.y1 > next.y1 || (next.delimited && !piece.delimited));
  }

  /** Whether a row is headings side by side, such as Buyer and Seller, each over a column of fields with the same labels. */
  private headsColumns({ pieces }: Row, next: Row | undefined): boolean {
    if (!next || pieces.length < 2 || !pieces.every((piece) => this.isIdle(piece))) return false;
    const labels = next.pieces.filter((piece) => this.byLabel.has(piece));
    return labels.length === pieces.length && labels.every(({ text }) => text === labels[0].text);
  }

  private noteHeadings(row: Row, previous: Row | undefined, next: Row | undefined): void {
    const [first] = row.pieces;
    if (this.headsColumns(row, next)) this.headings = row.pieces;
    else if (isAlone(first) && !this.labels.has(first)) this.headings = [];
    else if (isAlone(first) && this.isIdle(first) && !first.delimited && (first.bold || first.heading))
      this.headings = first.align === undefined && !ORGANISATION.test(first.text) ? [first] : [];
    else if (row.gap > 0 && this.headings[0]?.row !== previous) this.headings = [];
  }

  /** The heading over a label. Of several, that is the last to begin at or before it, or the one in its turn. */
  private headingOver(label: Piece, labelsOfRow: Piece[]): Piece | undefined {
    const { headings } = this;
    if (headings.length < 2) return headings[0];
    if (labelsOfRow.length === headings.length) return headings[labelsOfRow.indexOf(label)];
    return labelsOfRow.length === 1 && label.row.panel !== headings[0].row.panel
      ? undefined
      : (headings.findLast(({ x0 }) => x0 <= label.x0 + SLACK[label.row.panel.kind]) ?? headings[0]);
  }

  add(row: Row, previous: Row | undefined, next: Row | undefined): void {
    const { pieces, panel } = row;
    this.noteHeadings(row, previous, next);
    const own = pieces.filter((piece, i) => this.isSideCell(piece, pieces[i + 1]));
    const reaching = this.sides.filter((side) => side.row.panel === panel && pieces[0].y0 < side.y1);
    this.sides = [...reaching, ...own].sort((a, b) => a.x0 - b.x0);
    for (const side of own) this.groupNames.add(side);
    if (this.headings[0]?.row === row && this.headings.length > 1)
      for (const piece of pieces) this.groupNames.add(piece);
    const labels = pieces.filter((piece) => this.byLabel.has(piece));
    for (const label of labels) {
      const match = this.byLabel.get(label) as Match;
      match.group = this.sides.findLast((side) => side.x1 <= label.x0) ?? this.headingOver(label, labels);
    }
  }
}

/** Gives each match its group, and drops those whose label only names a group. */
export function withGroups(matches: Match[], rows: readonly Row[], labels: Labels): Match[] {
  const grouper = new Grouper(matches, labels);
  for (const [at, row] of rows.entries()) grouper.add(row, rows[at - 1], rows[at + 1]);
  return matches.filter((match) => !grouper.groupNames.has(match.label));
}
