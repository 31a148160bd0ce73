// Finds dates in Chinese, Japanese and Western spellings.
import type { DateOrder } from '../../model/profile.js';
import { CHINESE_NUMERALS, chineseNumber } from '../../text/numerals.js';
import { narrowed } from './amount.js';

/** A date within a text. */
export interface FoundDate {
  start: number;
  end: number;
  /** As ISO 8601: none if there is no such day, and several if the order of its numbers is open. */
  readings: string[];
}

type Parts = Partial<Record<'era' | 'year' | 'month' | 'day' | 'a' | 'b' | 'c', string>>;

/** Two-digit years up to this are of the 2000s. */
const LAST_SHORT_YEAR = 49;
/** Years of the Buddhist era, which cannot be told from far-off common years without its name. */
const BUDDHIST_YEARS = { from: 2400, to: 2700 };
/** In bare numbers, these are years of the Islamic or Persian calendar far more often than of the Middle Ages. */
const HIJRI_YEARS = { from: 1300, to: 1499 };
const LONGEST_TEXT = 300;

/** The common year before each era's first. */
const ERAS: Record<string, number> = {
  ...{ 令和: 2018, 平成: 1988, 昭和: 1925, 大正: 1911, 明治: 1867, R: 2018, H: 1988, S: 1925 },
  ...{ 民国: 1911, 民國: 1911, 佛历: -543, 佛曆: -543 },
};
const OTHER_CALENDAR = /[农農阴陰旧舊夏藏回][历曆]|[闰閏]|月初[一二三四五六七八九十]|\blunar\b|\bA\.?H\b|\bB\.E\./i;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

const COUNT = `[\\dO${CHINESE_NUMERALS}]`;
export const MONTH_NAME =
  '(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)(?![a-z])';
const MONTH = `(?<month>${MONTH_NAME})`;
const DAY = String.raw`(?<day>\d{1,2})(?!\d)(?:st|nd|rd|th)?`;
const ORDINAL_WORD = '(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|teen|tie)th)';
const GAP = String.raw`[\s.,/'’-]{0,3}`;
const ERA = `(?:中[华華])?(?<era>${Object.keys(ERAS)
  .filter((name) => name.length > 1)
  .join('|')})`;
const CHINESE_REST = String.raw`\s*年\s*(?<month>${COUNT}{1,3})\s*月份?(?:\s*(?<day>${COUNT}{1,3})\s*(?:[日号號]|$))?`;

/** The fullest spellings come first. */
const SPELLINGS = [
  String.raw`${ERA}\s*(?<year>元|${COUNT}{1,5})${CHINESE_REST}`,
  String.raw`${ERA}\s*(?<year>\d{1,4})[./-](?<month>\d\d?)[./-](?<day>\d\d?)`,
  String.raw`(?<![a-z])(?<era>[RHS])(?<year>\d\d?)[./年](?<month>\d\d?)[./月](?<day>\d\d?)日?`,
  `(?<!${COUNT})(?<year>${COUNT}{4})${CHINESE_REST}`,
  // A short year after another word is probably of an era that is not known here.
  String.raw`(?<!${COUNT}|(?![于於在自从至到期间])\p{sc=Han}\s?)(?<year>${COUNT}{2})${CHINESE_REST}`,
  String.raw`(?<year>\d{4})${GAP}${MONTH}${GAP}${DAY}`,
  String.raw`${DAY}(?: day)?(?: of)?${GAP}${MONTH}${GAP}(?<year>\d{4}|\d\d(?!:))`,
  String.raw`${MONTH}${GAP}${DAY}${GAP}(?<year>\d{4}|\d\d(?!:))`,
  String.raw`(?<a>\d{4}|\d\d?) ?(?<mark>[./-]) ?(?<b>\d\d?) ?\k<mark> ?(?<c>\d{4}|\d\d?)`,
  // After a day in words, the month and year are only part of the date.
  String.raw`(?<!${ORDINAL_WORD}(?: day)?(?: of)? )${MONTH}${GAP}(?<year>\d{4})`,
  // Bare numbers are a date only if they are all of the text.
  String.raw`^(?<a>\d{4}|\d\d?)[ ./-]+(?<b>\d\d?)[ ./-]+(?<c>\d{4}|\d\d?)$`,
  String.raw`^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?=$|[ T]\d)`,
  String.raw`^(?<year>\d{4})[./-](?<month>\d\d?)$`,
  String.raw`^(?<month>\d\d?)[./-](?<year>\d{4})$`,
  `^(?<year>\\d{4})${GAP}${MONTH}$`,
].map((source) => new RegExp(String.raw`(?<!\d[./]?)${source}(?![./]?\d)`, 'giu'));

const WEEKDAY = String.raw`(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?|(?:星期|周|週|礼拜)[一二三四五六日天])`;
const WEEKDAY_BEFORE = new RegExp(`${WEEKDAY},? ?(?:the )?$`, 'i');
const WEEKDAY_AFTER = new RegExp(`^[ ,]*\\(?${WEEKDAY}\\)?`, 'i');
const CLOCK = String.raw`(?<half>[上下中]午|[早晚]上|凌晨|傍晚)?\s*(?<hours>\d\d?|${COUNT}{1,3}(?=[时時点點]))(?:[:时時点點]\s?(?<minutes>\d\d|${COUNT}{1,3}(?=分)|半)分?(?::?(?<seconds>\d\d)(?:\.\d+|秒)?)?|[时時点點]|(?=\s?[ap]\.?m\b))\s?(?<latin>[ap]\.?m\b\.?)?(?:Z\b|[+-]\d\d:\d\d$)?`;
const TIME_AFTER = new RegExp(String.raw`^(?:T|[\s,]*(?:at )?)${CLOCK}`, 'i');
const TIME_BEFORE = new RegExp(String.raw`(?<![\d:])${CLOCK}[\s,]*(?:on )?$`, 'i');

const two = (number: number): string => String(number).padStart(2, '0');
const numberOf = (text: string): number =>
  text === '元' ? 1 : (chineseNumber(text.replace(/O/gi, '0')) ?? Number.NaN);

function isoOf(year: number, month: number, day?: number): string | undefined {
  const full = year < 100 ? year + (year <= LAST_SHORT_YEAR ? 2000 : 1900) : year;
  const date = new Date(Date.UTC(full, month - 1, day ?? 1));
  if (full < 1000 || (full >= BUDDHIST_YEARS.from && full <= BUDDHIST_YEARS.to)) return undefined;
  if (date.getUTCMonth() !== month - 1 || date.getUTCFullYear() !== full) return undefined;
  return `${full}-${two(month)}${day === undefined ? '' : `-${two(day)}`}`;
}

/** The days that three bare numbers can stand for. */
function readingsOfNumbers([a, b, c]: string[], hasSlashes: boolean, order?: DateOrder): (string | undefined)[] {
  const [first, second, third] = [a, b, c].map(Number);
  if ([first, third].some((year) => year >= HIJRI_YEARS.from && year <= HIJRI_YEARS.to)) return [];
  if (a.length === 4) return [isoOf(first, second, third)];
  const ymd = a.length === 2 && c.length <= 2 ? isoOf(first, second, third) : undefined;
  if (c.length === 1) return [ymd];
  const ways = { dmy: isoOf(third, second, first), mdy: isoOf(third, first, second), ymd };
  // A short year seldom comes first between slashes, but often between points or hyphens.
  return order && ways[order] ? [ways[order]] : [ways.dmy, ways.mdy, hasSlashes ? undefined : ymd];
}

function readingsOf(match: RegExpExecArray, order?: DateOrder): (string | undefined)[] {
  const { era, year = '', month = '', day, a, b = '', c = '' } = match.groups as Parts;
  if (a) return readingsOfNumbers([a, b, c], match[0].includes('/'), order);
  const monthNumber = MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1 || numberOf(month);
  const fullYear = numberOf(year) + (era ? ERAS[era.toUpperCase()] : 0);
  return [isoOf(fullYear, monthNumber, day === undefined ? undefined : numberOf(day))];
}

/** The time of day as ISO 8601 has it after a date; undefined if there is no such time. */
function timeOf(match: RegExpExecArray | null): string | undefined {
  if (!match?.groups) return undefined;
  const { half = '', latin = '', hours, minutes = '0', seconds } = match.groups;
  const [written, minute] = [numberOf(hours), minutes === '半' ? 30 : numberOf(minutes)];
  const isAfternoon = /[下晚p]/i.test(half + latin) || (half === '中午' && written !== 11);
  const hour = half || latin ? (written % 12) + (isAfternoon ? 12 : 0) : written;
  const isMidnight = half === '晚上' && written === 12;
  if (!(written <= 23 && minute <= 59) || isMidnight) return undefined;
  return `T${two(hour)}:${two(minute)}${seconds ? `:${seconds}` : ''}`;
}

/** Widens a date over its weekday and time of day, and adds the time to its readings. */
function withTime(text: string, { start, end, readings }: FoundDate): FoundDate {
  const from = start - (WEEKDAY_BEFORE.exec(text.slice(0, start))?.[0].length ?? 0);
  const to = end + (WEEKDAY_AFTER.exec(text.slice(end))?.[0].length ?? 0);
  const after = TIME_AFTER.exec(text.slice(to));
  const before = after ? null : TIME_BEFORE.exec(text.slice(0, from));
  const time = timeOf(after ?? before);
  if (!time) return { start: from, end: to, readings };
  return {
    start: before?.index ?? from,
    end: to + (after?.[0].trimEnd().length ?? 0),
    readings: readings.map((date) => (date.length > 'YYYY-MM'.length ? date + time : date)),
  };
}

/** The dates in a text, in order. A text that names another calendar has none. */
export function findDates(written: string, order?: DateOrder): FoundDate[] {
  if (written.length > LONGEST_TEXT || OTHER_CALENDAR.test(written)) return [];
  const text = narrowed(written);
  const dates: FoundDate[] = [];
  for (const match of SPELLINGS.flatMap((spelling) => [...text.matchAll(spelling)])) {
    const [start, end] = [match.index, match.index + match[0].length];
    if (dates.some((other) => other.start < end && start < other.end)) continue;
    dates.push({ start, end, readings: [...new Set(readingsOf(match, order))].filter((date) => date !== undefined) });
  }
  return dates.sort((a, b) => a.start - b.start).map((date) => withTime(text, date));
}
