// What a value of a given type means. A value that is understood only in part gets a problem in place of a reading.
import type { DateOrder, DecimalMark } from '../../model/profile.js';
import type { Reading, ValueType } from '../../model/records.js';
import { SCALE_LETTERS } from '../../text/numerals.js';
import { isCurrency, isUnit } from '../../text/units.js';
import { NUMBER_WORD, narrowed, parseAmount } from './amount.js';
import { findDates } from './date.js';
import { hasTooManyDigits } from './number.js';

/** In characters: how far into a text the end of its amount is looked for. */
const SEARCHED_LENGTH = 200;

export { decimalMarkOf } from './number.js';

/** Why a value has no reading. */
export interface Problem {
  reason: 'ambiguous-date' | 'ambiguous-number' | 'ambiguous-scale' | 'too-many-digits' | 'wrong-type';
  /** What an ambiguous value may mean. */
  readings?: string[];
}

export interface ParsedValue {
  reading: Reading;
  /** The part of the text that has the type, if the text holds more. */
  part?: string;
  problem?: Problem;
}

const failure = (reason: Problem['reason'], readings?: string[]): ParsedValue => ({
  reading: {},
  problem: { reason, readings },
});

/** Text before or after a date that makes it one end of a range, or one of a list. */
const LINK = String.raw`\s*(?:[-~至到、&/]|to|and|or|through|thru|until)\s*`;
const LINKED_BEFORE = new RegExp(
  String.raw`(?:\d(?:st|nd|rd|th|[日号月])?|\d \p{L}{3,9}\.?|^\p{L}{3,9}\.?(?= ?-))${LINK}$`,
  'iu',
);
const LINKED_AFTER = new RegExp(String.raw`^${LINK}(?:\d(?!\d?:)|今|present|now)`, 'i');
/** Brackets after a value hold a remark on it, which stays with it. */
const REMARKS = /^(?:\s*[([][^()[\]]*[)\]])+/;

function parseDate(written: string, order?: DateOrder): ParsedValue {
  const text = narrowed(written);
  const found = findDates(written, order);
  const [date] = found;
  if (!date?.readings.length) return failure('wrong-type');
  const [before, after] = [text.slice(0, date.start), text.slice(date.end)];
  const remarks = REMARKS.exec(after)?.[0] ?? '';
  const end = date.end + remarks.length;
  const hasOtherDate = found.some(({ start, readings }) => start >= end && String(readings) !== String(date.readings));
  if (hasOtherDate || LINKED_BEFORE.test(before) || LINKED_AFTER.test(after)) return failure('wrong-type');
  const part = /[\p{L}\p{N}]/u.test(before + text.slice(end)) ? { part: written.slice(date.start, end).trim() } : {};
  if (date.readings.length > 1) return { ...failure('ambiguous-date', date.readings), ...part };
  return { reading: { parsed: date.readings[0] }, ...part };
}

function parseWholeAmount(text: string, type: ValueType, mark?: DecimalMark | 'mixed'): ParsedValue | undefined {
  const [point, comma] = [parseAmount(text, 'point'), parseAmount(text, 'comma')];
  const reading = mark === 'comma' ? (comma ?? point) : (point ?? comma);
  if (!reading) return undefined;
  if (hasTooManyDigits(narrowed(text))) return failure('too-many-digits');
  const { unit = '' } = reading;
  const [asPoint, asComma] = [point, comma].map((each) => String((each ?? reading).parsed ?? (each ?? reading).range));
  // With nothing else to go by, a point is a decimal mark; but money seldom has three decimals.
  const isMoneyWithPoint =
    (isCurrency(unit) || unit === '元') && /\.\d{3}(?! ?[\d万亿a-z])/.test(`${text.replace(unit, '')} `);
  if (asPoint !== asComma && (mark === 'mixed' || (!mark && isMoneyWithPoint)))
    return failure('ambiguous-number', [asPoint, asComma]);
  const mayBeScale = type === 'number' && /^[A-Z]/.test(unit) && SCALE_LETTERS.has(unit.toLowerCase());
  return mayBeScale ? failure('ambiguous-scale') : { reading };
}

/** A caption before an amount, as in "Closed cup: 95 °C". */
const CAPTION = /^[^\d:]{2,40}:\s*/;
/** Where a remark, or the same amount in other units, may begin. */
const REMARK_START = /\s*[([\n;，。]|,(?![\d-])|\s(?:\/|=|@|at|or)\s|(?<=[CF℃℉])\/(?=[-\d])|(?<=\D)\s(?=\p{L})|\.$/gu;

/** Whether what follows an amount leaves its meaning as it is. */
function isRemark(rest: string, { unit }: Reading): boolean {
  const [, link, other] = /^\s*(\/|=|or)\s*(.*)/.exec(rest) ?? [];
  if (link) {
    const restated = parseAmount(other.replace(/\s*[([].*/, ''), 'point')?.unit;
    return unit !== undefined && restated !== undefined && restated !== unit;
  }
  if (/^\s*(?:@|at\s)/.test(rest)) return true;
  const outside = rest.replace(/[([][^()[\]]*[)\]]/g, '');
  const scales = rest.replace(/\b(?:and|or|to|not)\b/g, '');
  const isApart = /^\s*[^\s\p{L}]|^\s*\n/u.test(rest) || isUnit(unit ?? '');
  // Brackets may hold the same amount in words, as in ¥500 (伍佰元整), but not its scale alone.
  const changesNumber = NUMBER_WORD.test(outside) || (!unit && NUMBER_WORD.test(scales) && !/\d/.test(rest));
  return isApart && !changesNumber && !/\d/.test(outside) && !/^\s*(?:per|sq|square|cubic)\b/i.test(rest);
}

function parseAmountIn(written: string, type: ValueType, mark?: DecimalMark | 'mixed'): ParsedValue {
  const text = narrowed(written);
  const start = CAPTION.exec(text)?.[0].length ?? 0;
  if (NUMBER_WORD.test(text.slice(0, start))) return failure('wrong-type');
  const cuts = [...text.slice(start, start + SEARCHED_LENGTH).matchAll(REMARK_START)].map(({ index }) => start + index);
  for (const end of [...cuts, text.length]) {
    const parsed = parseWholeAmount(text.slice(start, end), type, mark);
    if (!parsed) continue;
    const rest = text.slice(end);
    // A bound or unit may go on past a space or into brackets: 5 kg max, 3 (万元).
    const whole = rest ? parseWholeAmount(text.slice(start), type, mark) : parsed;
    const isComplete =
      whole && (!rest || whole.reading.comparator || !isRemark(rest, parsed.reading) || !parsed.reading.unit);
    if (isComplete) return start ? { ...whole, part: written.slice(start) } : whole;
    if (!isRemark(rest, parsed.reading)) continue;
    const kept = /^\s*(?:\/|=|or)/.test(rest) ? text.length : end + (REMARKS.exec(rest)?.[0].length ?? 0);
    return start || /[\p{L}\p{N}]/u.test(text.slice(kept)) ? { ...parsed, part: written.slice(start, kept) } : parsed;
  }
  return failure('wrong-type');
}

/** `decimalMark` settles numbers such as 1.234; it is `mixed` for a document that uses both marks. */
export function parseValue(
  text: string,
  type: ValueType,
  dateOrder?: DateOrder,
  decimalMark?: DecimalMark | 'mixed',
): ParsedValue {
  if (!text || type === 'text' || type === 'choice') return { reading: {} };
  return type === 'date' ? parseDate(text, dateOrder) : parseAmountIn(text, type, decimalMark);
}
