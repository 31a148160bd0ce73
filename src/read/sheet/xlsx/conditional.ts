// Conditional formats that change what a cell says: its number format, or a line through it. Colours are not read.
import type { Cell } from '../../../model/blocks.js';
import type { Warn } from '../../../model/warnings.js';
import { childrenOf, textOf, type XmlElement } from '../../container/xml.js';
import { isOn } from '../../drawing/text.js';
import { cellAt, putInOrder } from '../layout/grid.js';
import { firstNot } from '../search.js';
import {
  type CellFormat,
  cellOf,
  type Place,
  placeOf,
  type Range,
  rangeOf,
  type Sheet,
  strikeThrough,
} from '../sheet.js';
import type { Shared } from './package.js';

type Scalar = string | number | boolean;
/** A formula, made ready to give its value for the cell at a place. */
type Formula = (place: Place) => Scalar;

interface Rule {
  element: XmlElement;
  cells: string;
  ranges: Range[];
  format: CellFormat;
}

/** Tests of a cell against a rule, over a sheet. Past this, further rules are not evaluated. */
const MOST_TESTS = 20_000_000;
const OPERAND = String.raw`"(?:[^"]|"")*"|[-+$.\w]+`;
const COMPARISON = new RegExp(String.raw`^(${OPERAND})\s*(<>|<=|>=|[<>=])\s*(${OPERAND})$`);
const SIGNS: Record<string, string[] | undefined> = {
  equal: ['='],
  notEqual: ['<>'],
  lessThan: ['<'],
  lessThanOrEqual: ['<='],
  greaterThan: ['>'],
  greaterThanOrEqual: ['>='],
  between: ['>=', '<='],
  notBetween: ['>=', '<='],
};

/** As in Excel: an empty cell equals zero, any text is greater than any number, and letter case is ignored. */
function compare(a: Scalar, sign: string, b: Scalar): boolean {
  const [left, right] = [a, b].map((value, i) => {
    if (value === '' && typeof [b, a][i] === 'number') return 0;
    return typeof value === 'string' ? value.toLowerCase() : value;
  });
  if (typeof left !== typeof right) return sign.includes(typeof left < typeof right ? '<' : '>');
  return sign.includes(left === right ? '=' : left < right ? '<' : '>');
}

class Evaluator {
  constructor(
    private readonly sheet: Sheet,
    private readonly shared: Shared,
  ) {}

  /** A cell's value before formatting; a date is its serial number. */
  readonly valueAt: Formula = ({ row, column }) => {
    const { raw, text = '' } = cellAt(this.sheet, row, column) ?? {};
    return (typeof raw === 'string' ? this.shared.numbers.serialOf(raw) : undefined) ?? raw ?? text;
  };

  /** Nothing if the rule needs more than constants, references and one comparison. */
  conditionOf({ element, ranges: [origin] }: Rule): Formula | undefined {
    const { type, operator = '', text = '' } = element.attributes;
    const formulas = childrenOf(element, 'formula').map((formula) => this.formulaOf(textOf(formula).trim(), origin));
    if (type === 'expression') return formulas[0];
    if (type === 'containsText')
      return (place) => String(this.valueAt(place)).toLowerCase().includes(text.toLowerCase());
    const signs = SIGNS[operator];
    const bounds = formulas.filter((formula) => formula !== undefined);
    if (type !== 'cellIs' || !signs || bounds.length < signs.length) return undefined;
    return (place) =>
      signs.every((sign, i) => compare(this.valueAt(place), sign, bounds[i](place))) !== (operator === 'notBetween');
  }

  /** A relative reference is written as for the cell at `origin`. */
  private formulaOf(formula: string, origin: Place): Formula | undefined {
    const [, first, sign, second] = COMPARISON.exec(formula) ?? [];
    if (sign) {
      const [left, right] = [first, second].map((operand) => this.formulaOf(operand, origin));
      return left && right && ((place) => compare(left(place), sign, right(place)));
    }
    if (/^"(?:[^"]|"")*"$/.test(formula)) return () => formula.slice(1, -1).replaceAll('""', '"');
    if (/^(?:true|false)$/i.test(formula)) return () => /^t/i.test(formula);
    if (formula && Number.isFinite(Number(formula))) return () => Number(formula);
    const reference = /^(\$?)[A-Z]{1,3}(\$?)\d+$/.exec(formula);
    if (!reference) return undefined;
    const { row, column } = placeOf(formula);
    return (place) =>
      this.valueAt({
        row: reference[2] ? row : row + place.row - origin.row,
        column: reference[1] ? column : column + place.column - origin.column,
      });
  }
}

function rulesOf(formatting: XmlElement, { conditionalStyles }: Shared): Rule[] {
  const { sqref: cells = '' } = formatting.attributes;
  const ranges = cells.split(' ').map(rangeOf);
  return childrenOf(formatting, 'cfRule').map((element) => {
    return { element, cells, ranges, format: conditionalStyles[Number(element.attributes.dxfId)] ?? {} };
  });
}

function* cellsIn(ranges: Range[], sheet: Sheet, rows: number[]): Iterable<[row: number, cell: Cell]> {
  for (const range of ranges) {
    for (let i = firstNot(rows, (row) => row < range.row); rows[i] <= range.lastRow; i++) {
      const cells = sheet.rows.get(rows[i]) ?? [];
      for (let j = firstNot(cells, ({ column }) => column < range.column); cells[j]?.column <= range.lastColumn; j++) {
        yield [rows[i], cells[j]];
      }
    }
  }
}

/** `formattings` are the sheet's conditionalFormatting elements. Of two rules that apply, the lower priority number wins. */
export function applyConditionalFormats(sheet: Sheet, formattings: XmlElement[], shared: Shared, warn: Warn): void {
  const all = formattings.flatMap((formatting) => rulesOf(formatting, shared));
  for (const { ranges } of all) for (const range of ranges) sheet.recolored.push(range);
  const changesText = ({ format }: Rule): boolean => Boolean(format.number || format.strike);
  if (!all.some(changesText)) return;
  putInOrder(sheet);
  const rows = [...sheet.rows.keys()].sort((a, b) => a - b);
  const evaluator = new Evaluator(sheet, shared);
  const changes = new Map<Cell, CellFormat & { value: Scalar; isFinal: boolean }>();
  let tests = 0;
  for (const rule of all.sort(
    (a, b) => Number(a.element.attributes.priority) - Number(b.element.attributes.priority),
  )) {
    const isFinal = isOn(rule.element.attributes.stopIfTrue);
    if (!changesText(rule) && !isFinal) continue;
    const holds = tests < MOST_TESTS ? evaluator.conditionOf(rule) : undefined;
    if (!holds && changesText(rule)) warn('conditional-format-skipped', { sheet: sheet.name, cells: rule.cells });
    for (const [row, cell] of holds ? cellsIn(rule.ranges, sheet, rows) : []) {
      const [place, earlier] = [{ row, column: cell.column }, changes.get(cell)];
      tests++;
      if (earlier?.isFinal || !holds?.(place)) continue;
      const { number, strike } = rule.format;
      changes.set(cell, {
        value: evaluator.valueAt(place),
        number: earlier?.number ?? number,
        strike: earlier?.strike || strike,
        isFinal,
      });
    }
  }
  for (const [cell, { value, number, strike }] of changes) {
    if (number && cell.text) {
      const { text, hidden } = cellOf(cell.column, value, { number });
      if (cell.runs && text !== cell.text) cell.runs = [{ ...cell.runs[0], text }];
      Object.assign(cell, { text, hidden });
    }
    if (strike) strikeThrough(cell);
  }
}
