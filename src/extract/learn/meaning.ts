// What a text means, so that 2024-03-05 equals 2024年3月5日, and 5625 equals $5,625.00.
import { remembering } from '../../model/memo.js';
import { fold } from '../../text/labels.js';
import { CURRENCY } from '../../text/units.js';
import { narrowed } from '../parse/amount.js';
import { findDates } from '../parse/date.js';
import { numberWith } from '../parse/number.js';

export type DayOrder = 'dmy' | 'mdy';

/** A date or a number within a text. */
export interface Datum {
  start: number;
  end: number;
  /** `@` and an ISO date, or `#` and a number. There are several if the text can be read in several ways. */
  meanings: string[];
}

const MAY_HOLD_DATE =
  /\d ?[./-] ?\d+ ?[./-] ?\d|年|\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec).*\d|\d(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)|^(?:19|20)\d{6}$/i;
const TIME_OF_DAY = /\d\d?:\d\d(?::\d\d)?|(?<=日)\s*[上下]?午?\d\d?[时点]/g;
const NUMBER = /\d+(?:[.,]\d+)*/g;
const WHOLE_NUMBER = new RegExp(
  String.raw`^([-+]?)(?:${CURRENCY})? ?([-+]?)(\d(?:[\d.,]*\d)?|\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?) ?(?:${CURRENCY}|[%元])?$`,
  'u',
);
/** A longer number is a code, whose digits a JavaScript number would change. */
const MOST_DIGITS = 15;

function numberMeanings(digits: string, sign = 1): string[] {
  if (digits.length > MOST_DIGITS && digits.replace(/\D/g, '').length > MOST_DIGITS) return [];
  if (/^\d+$/.test(digits)) return [`#${sign * Number(digits)}`];
  const values = new Set([numberWith('point', digits), numberWith('comma', digits)]);
  return [...values].flatMap((value) => (value === undefined ? [] : `#${sign * value}`));
}

function findDays(text: string, order?: DayOrder): Datum[] {
  if (!MAY_HOLD_DATE.test(text)) return [];
  const withoutTimes = text.replace(TIME_OF_DAY, (time) => '|'.repeat(time.length));
  return [...new Set([withoutTimes, text])]
    .flatMap((each) => findDates(each, order))
    .filter(({ readings }) => readings.length > 0)
    .map(({ start, end, readings }) => ({ start, end, meanings: readings.map((reading) => `@${reading}`) }));
}

const finderOfDays = (order?: DayOrder): ((text: string) => Datum[]) =>
  remembering((text) => findDays(narrowed(text), order));
const DAY_FINDERS = { dmy: finderOfDays('dmy'), mdy: finderOfDays('mdy'), open: finderOfDays() };

/** The dates in a text. One with a time of day is there twice: without it, and with it. */
export const datesIn = (text: string, order?: DayOrder): Datum[] => DAY_FINDERS[order ?? 'open'](text);

/** The numbers in a text, without their signs. */
export const numbersIn = remembering((text): Datum[] =>
  [...narrowed(text).matchAll(NUMBER)].map(({ index, 0: digits }) => ({
    start: index,
    end: index + digits.length,
    meanings: numberMeanings(digits),
  })),
);

/** The order of day and month that dates such as 25/03/2024 prove; nothing if they show none, or both. */
export function dayOrderOf(texts: Iterable<string>): DayOrder | undefined {
  const orders = new Set<DayOrder>();
  for (const text of texts)
    for (const [, a, , b] of text.matchAll(/(?<![\d./-])(\d\d?)([./-])(\d\d?)\2(?:\d{4}|(?<=\/)\d\d)(?![./-]?\d)/g)) {
      const [first, second] = [Number(a), Number(b)];
      if (first > 12 !== second > 12 && Math.max(first, second) <= 31) orders.add(first > 12 ? 'dmy' : 'mdy');
    }
  return orders.size === 1 ? [...orders][0] : undefined;
}

/** A text's letters and digits. Decimals and bounds count, so that 4.5 is not 45, nor <1 the same as 1. */
export function plainMeaning(text: string): string {
  if (!/[\d０-９][.．] ?[\d０-９]|[<>≤≥＜＞]/.test(text)) return fold(text);
  const parts = narrowed(text)
    // The dot of a code such as TP24.2 is often printed with a space after it.
    .replace(/(?<=[A-Z]\d+\.) (?=\d)/g, '')
    .replace(/(?<=\d\.\d*)0+(?![\d.])/g, '')
    .split(/((?<=\d)\.(?=\d)|[<>≤≥](?= ?\d))/);
  return parts.map((part, i) => (i % 2 ? part : fold(part))).join('');
}

/** What a text that is no date means: the numbers that it can be, or else its letters and digits. */
export function undatedMeanings(text: string): string[] {
  const [, before, after, digits] = (/\d|[０-９]/.test(text) && WHOLE_NUMBER.exec(narrowed(text))) || [];
  const numbers = digits ? numberMeanings(digits, before === '-' || after === '-' ? -1 : 1) : [];
  return numbers.length ? numbers : [plainMeaning(text) || text];
}

/** All that a whole text can mean, the likeliest first. */
export function meaningsOf(text: string, order?: DayOrder): string[] {
  const date = datesIn(text, order).find(({ start, end }) => start === 0 && end === text.length);
  return [...(date?.meanings ?? []), ...undatedMeanings(text)];
}

export const isDate = (meaning: string): boolean => /^@\d/.test(meaning);
export const isNumber = (meaning: string): boolean => /^#-?\d/.test(meaning);
