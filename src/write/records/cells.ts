// From the fields that a report has for one column to the cell that shows them.
import { SURE } from '../../model/learned.js';
import { groupBy } from '../../model/numbers.js';
import type { Field, ReportRecord } from '../../model/records.js';
import type { Mark, Value } from './sheet.js';

const SEPARATOR = '; ';
/** No leading zero, and no more digits than a spreadsheet keeps. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,11})(?:\.\d{1,9})?$/;

export interface Settled {
  value: Value;
  unit?: string;
  /** The field that the cell shows, or the first of them. */
  field?: Field;
  /** The fields say different things. */
  differ?: boolean;
}

const decimalsOf = (written: string, number: number): number =>
  Math.max(/\.(\d+)[^\d.,]*$/.exec(written)?.[1].length ?? 0, /\.(\d+)$/.exec(String(number))?.[1].length ?? 0);

/** A number, if the text is no more than that. */
export const numberOrText = (text: string): Value =>
  PLAIN_NUMBER.test(text) ? { number: Number(text), decimals: decimalsOf(text, Number(text)) } : text;

/** A bound such as <0.01 is no number: it stays as written. */
export const isExact = (field: Field): boolean => field.parsed !== undefined && !field.comparator;

/** Values that differ only in spacing or width are one value. */
const meaningOf = (field: Field): string =>
  isExact(field) ? `${field.parsed} ${field.unit}` : field.value.normalize('NFKC').replace(/\s+/g, '');

function typed(field: Field): Settled {
  const { parsed = '', unit, value } = field;
  if (!isExact(field)) return { value, field };
  if (typeof parsed === 'string') return { value: { date: parsed }, field };
  const isGrouped = /\d[,.' ]\d{3}\b/.test(value) && Math.abs(parsed) >= 1000;
  return { value: { number: parsed, decimals: decimalsOf(value, parsed), isGrouped }, unit, field };
}

/** One typed value where the fields agree. Otherwise, the surest with `oneValue`, and else all of them as text. */
export function settle(fields: readonly Field[], oneValue: boolean): Settled {
  const filled = fields.filter((field) => field.value);
  const distinct = [...groupBy(filled, meaningOf).values()].map((same) =>
    same.reduce((best, field) => (field.confidence > best.confidence ? field : best)),
  );
  if (distinct.length === 0) return { value: null, field: fields[0] };
  if (distinct.length === 1) return typed(distinct[0]);
  if (!oneValue) return { value: distinct.map(({ value }) => value).join(SEPARATOR), field: distinct[0], differ: true };
  return {
    ...typed(distinct.reduce((best, field) => (field.confidence > best.confidence ? field : best))),
    differ: true,
  };
}

/** Whether a cell needs a look. `isExpected` says that a report like this one should have a value for the column. */
export function markOf({ value, field, differ }: Settled, { warnings }: ReportRecord, isExpected: boolean): Mark {
  // Only a person's word makes a confidence of 1.
  if (value === null) return { about: field, state: isExpected && field?.confidence !== 1 ? 'missing' : undefined };
  const isWarnedOf = warnings.some(
    ({ params }) => params?.key !== undefined && params.key === (field?.key ?? field?.label),
  );
  return { about: field, state: differ || isWarnedOf || (field?.confidence ?? 0) < SURE ? 'doubtful' : undefined };
}
