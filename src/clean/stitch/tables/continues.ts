// Decides whether a table after a page or column break is more of the table before it.

import type { Row, Table } from '../../../model/blocks.js';
import { isEmphasised } from '../../../model/cells.js';
import { defineDecision, type Verdict } from '../../../model/decision.js';
import { heightOf } from '../../../model/geometry.js';
import { addTo, flatMap, groupBy, heaviest, shareOf } from '../../../model/numbers.js';
import { firstPlace } from '../../../model/sources.js';
import { type CellKind, isTotalLabel, isYear, kindOf } from '../../../text/cell-values.js';
import { textCells } from '../../tables/block.js';
import type { Role } from './between.js';
import type { Alignment, ColumnMap } from './columns.js';
import { RECENT_ROWS, recentRows } from './cut-row.js';
import weights from './weights.json' with { type: 'json' };

/** Two fragments whose columns correspond, and what stands between them. */
export interface Fragments {
  before: Table;
  after: Table;
  roles: Role[];
  alignment: Alignment;
  /** How many rows of `after` repeat the header. */
  repeated: number;
  /** Points of the text area that were left empty under `before`. */
  room: number;
  /** Whether `after` is on the next slide, and neither says that the table goes on. */
  isNewSlide: boolean;
}

/** The commonest kind of text in each column of the joined table. */
type Kinds = Map<number, CellKind | undefined>;

interface TableBreak extends Fragments {
  /** The rows of data on each side. */
  above: Row[];
  below: Row[];
  /** Of the rows above, and the share of columns in which those below clash with them. */
  kinds: Kinds;
  clash: number;
  serialStep: number | undefined;
}

/** Rows on each side of a break that show the kinds of its columns. */
const KIND_ROWS = 12;
/** Points that may stay empty under a fragment, beyond the height of the rows that did not fit. */
const SLACK = 70;
// As shares.
const MOSTLY = 0.65;
const MANY = 0.3;
const FEW = 0.2;

function kindsOf(rows: Row[], map: ColumnMap): Kinds {
  const cells = flatMap(rows, textCells).filter(({ columnSpan, text }) => !columnSpan && /[\p{L}\p{N}]/u.test(text));
  const kinds: Kinds = new Map();
  for (const [column, inColumn] of groupBy(cells, (cell) => map[cell.column][0])) {
    const tally = new Map<CellKind, number>();
    for (let i = 0; i < inColumn.length; i++) addTo(tally, kindOf(inColumn[i].text));
    kinds.set(column, heaviest(tally));
  }
  return kinds;
}

/** The share of columns that hold words on one side and numbers on the other. */
function clashOfKinds(a: Kinds, b: Kinds): number {
  const shared = [...a.keys()].filter((column) => b.has(column));
  return shareOf(shared, (column) => [a.get(column), b.get(column)].sort().join() === 'number,text');
}

/** The step from the last serial number before the break to the first after it, if the rows are numbered. */
function serialStep(above: Row[], below: Row[]): number | undefined {
  const serials = (rows: Row[]): number[] =>
    flatMap(rows, ({ cells: [cell] }) =>
      cell?.column === 0 && /^\D{0,4}\d{1,6}\.?$/.test(cell.text) ? [Number(/\d+/.exec(cell.text))] : [],
    );
  const [a, b] = [serials(above), serials(below)];
  const steps = flatMap([a, b], (side) => side.slice(1).map((n, i) => n - side[i]));
  return a.length && b.length && shareOf(steps, (step) => step === 1) > MOSTLY ? b[0] - a[a.length - 1] : undefined;
}

/** Whether the later table starts with a header that the earlier one does not have. */
function hasOwnHeader({ before, after, alignment, repeated, above, kinds }: TableBreak): boolean {
  const titles = after.rows.slice(repeated).filter((row) => row.header && textCells(row).length > 1);
  if (repeated > 0 && !before.rows[repeated]?.header) return false;
  const isEmphasisedRow = (row: Row): boolean => textCells(row).length > 1 && textCells(row).every(isEmphasised);
  if (titles.some(isEmphasisedRow) && shareOf(above, isEmphasisedRow) < FEW) return true;
  const overNumbers = titles
    .flatMap(textCells)
    .filter((cell) => kinds.get(alignment.after[cell.column][0]) === 'number');
  return shareOf(overNumbers, ({ text }) => isYear(text) || (kindOf(text) !== 'number' && text.length > 1)) > MOSTLY;
}

/** Whether the first rows of both tables have the same labels, as two copies of a form do. */
function repeatsLabels({ before, after, repeated }: TableBreak): boolean {
  const labelsOf = ({ rows }: Table): string[] =>
    rows.slice(repeated, repeated + 2).map((row) => (row.cells[0]?.column === 0 ? row.cells[0].text : ''));
  const [a, b] = [labelsOf(before), labelsOf(after)];
  return b.length === 2 && b[0] !== b[1] && b.every((label, r) => kindOf(label) === 'text' && label === a[r]);
}

const heightOfRow = (row: Row | undefined): number =>
  row?.sources ? heightOf(firstPlace({ sources: row.sources }).box) : 0;

const tableContinues = defineDecision({
  id: 'table-continues',
  ...weights.tableContinues,
  locate: ({ after }: TableBreak) => firstPlace(after),
  rejectIf: {
    ownCaption: ({ roles }) => roles.includes('title'),
    besideWithoutHeader: ({ before, after }) => {
      const [a, b] = [firstPlace(before), firstPlace(after)];
      return a.page === b.page && Math.abs(a.box.y0 - b.box.y0) < heightOfRow(before.rows[0]) && !before.rows[0].header;
    },
    anotherSlide: ({ isNewSlide }) => isNewSlide,
  },
  features: {
    captionSaysContinued: ({ roles }) => roles.includes('continued'),
    saysThatItContinues: ({ roles }) => roles.includes('continues'),
    textBetween: ({ roles }) => roles.includes('text'),
    notesCloseTheTable: ({ roles }) => roles.includes('note'),
    columnsInTheSamePlaces: ({ alignment }) => alignment.inPlace,
    asManyColumns: ({ before, after }) => before.columnCount === after.columnCount,
    headerRepeated: ({ repeated }) => repeated > 0,
    ownHeader: hasOwnHeader,
    sameKindsOfContent: ({ clash }) => clash === 0,
    otherKindsOfContent: ({ above, below, clash }) => below.length > 1 && above.length > 1 && clash > MANY,
    startsLikeATable: ({ after, repeated }) => repeated === 0 && after.rows[0].header === true,
    numberingGoesOn: ({ serialStep }) => serialStep === 1,
    numberingStartsAnew: ({ serialStep = 1 }) => serialStep < 0,
    labelsStartAnew: repeatsLabels,
    endsInATotal: ({ above }) => above.length > 0 && isTotalLabel(textCells(above[above.length - 1])[0]?.text ?? ''),
    onlyAHeaderSoFar: ({ before }) => before.rows.length === 1,
    roomWasLeft: ({ room, below }) => room > SLACK + heightOfRow(below[0]) + heightOfRow(below[1]),
  },
});

/** The evidence for joining two fragments; undefined if they are two tables. */
export function evidenceForJoin(fragments: Fragments): Verdict['evidence'] | undefined {
  const { before, after, roles, alignment, repeated, room, isNewSlide } = fragments;
  const [above, below] = [recentRows(before), after.rows.slice(repeated, RECENT_ROWS)];
  const kinds = kindsOf(above.slice(-KIND_ROWS), alignment.before);
  const clash = clashOfKinds(kinds, kindsOf(below.slice(0, KIND_ROWS), alignment.after));
  const verdict = tableContinues.weigh({
    before,
    after,
    roles,
    alignment,
    repeated,
    room,
    isNewSlide,
    above,
    below,
    kinds,
    clash,
    serialStep: serialStep(above, below),
  });
  return verdict.total >= tableContinues.threshold ? verdict.evidence : undefined;
}
