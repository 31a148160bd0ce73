// The type of a column, from the values that were typed in it and the texts that they stand for.
import { shareOf } from '../../model/numbers.js';
import type { ValueType } from '../../model/records.js';
import { isCurrency, isUnit } from '../../text/units.js';
import { parseAmount } from '../parse/amount.js';
import { isDate, isNumber, meaningsOf } from './meaning.js';

/** A column has a type if this share of its values have. */
const LEAST_SHARE = 0.8;
/** A whole number of this many digits, which its report writes with no separator or unit, may be a code. */
const CODE = /^(?:0\d+|\d{5,})$/;

/** `written` are the values as their reports have them. */
export function valueTypeOf(typed: readonly string[], written: readonly string[]): ValueType {
  const most = (values: readonly string[], test: (value: string) => boolean): boolean =>
    shareOf(values, test) >= LEAST_SHARE;
  const isDay = (value: string): boolean => isDate(meaningsOf(value)[0]) && /\D/.test(value);
  if (most(typed, isDay) || most(written, isDay)) return 'date';
  if (most(typed, (value) => meaningsOf(value).some(isNumber))) {
    const areCodes = written.some((value) => /^0\d+$/.test(value)) || most(written, (value) => CODE.test(value));
    return areCodes ? 'text' : 'number';
  }
  const isQuantity = (value: string): boolean => {
    const { unit = '' } = parseAmount(value, 'point') ?? {};
    return isUnit(unit) || isCurrency(unit);
  };
  return most(typed, isQuantity) ? 'quantity' : 'text';
}
