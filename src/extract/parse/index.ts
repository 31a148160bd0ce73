import type { DateOrder } from '../../model/profile.js';
import type { Reading, ValueType } from '../../model/records.js';
import type { Warning } from '../../model/warnings.js';
import { parseDate } from './date.js';
import { parseAmount } from './number.js';

export interface ParsedValue {
  reading: Reading;
  /** Why there is no reading; its message goes on from the value. */
  problem?: Warning;
}

/** What a value of the given type means. */
export function parseValue(text: string, type: ValueType, dateOrder?: DateOrder): ParsedValue {
  if (!text || type === 'text' || type === 'choice') return { reading: {} };
  const dates = type === 'date' ? parseDate(text, dateOrder) : [];
  if (dates.length > 1) {
    const message = `may be ${dates.join(' or ')}; say which with dateOrder in the profile`;
    return { reading: {}, problem: { code: 'ambiguous-value', message } };
  }
  const reading = type === 'date' ? dates.map((parsed) => ({ parsed }))[0] : parseAmount(text);
  return reading ? { reading } : { reading: {}, problem: { code: 'unparsed-value', message: `is not a ${type}` } };
}
