import type { DateOrder } from '../../model/profile.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const CHINESE_DIGITS = '〇一二三四五六七八九十';
const FORMAL_DIGITS = '零壹贰叁肆伍陆柒捌玖拾';
/** Two-digit years up to this are of the 2000s. */
const LAST_SHORT_YEAR = 49;
const LONGEST_DATE = 80;

const two = (number: number): string => String(number).padStart(2, '0');

function isoOf(year: number, month: number, day?: number): string | undefined {
  const full = year < 100 ? year + (year <= LAST_SHORT_YEAR ? 2000 : 1900) : year;
  const date = new Date(Date.UTC(full, month - 1, day ?? 1));
  if (full < 1000 || full > 9999 || date.getUTCMonth() !== month - 1 || date.getUTCFullYear() !== full)
    return undefined;
  return `${full}-${two(month)}${day === undefined ? '' : `-${two(day)}`}`;
}

/** 二〇二四, 二十五 and 贰拾伍 as digits. */
const inDigits = (text: string): string =>
  text.replace(/[〇○O零一二三四五六七八九十壹贰叁肆伍陆柒捌玖拾]+(?=\s*[年月日号])/g, (numeral) =>
    numeral
      .replace(/./g, (digit) => CHINESE_DIGITS[FORMAL_DIGITS.indexOf(digit)] ?? digit)
      .replace(/^十/, '一十')
      .replace(/十$/, '〇')
      .replace(/十/, '')
      .replace(/./g, (digit) => String(Math.max(0, CHINESE_DIGITS.indexOf(digit)))),
  );

function timeOf(text: string): { time: string; rest: string } {
  const match =
    /(上午|下午)?\s*(?:(?<=\d)T)?(?<!\d)(\d{1,2})\s*[:时点]\s*(\d{2})分?(?::(\d{2})(?:\.\d+)?)?\s*([ap]\.?m\b\.?)?/i.exec(
      text,
    );
  if (!match || Number(match[2]) > 23 || Number(match[3]) > 59) return { time: '', rest: text };
  const [whole, chinese, hours, minutes, seconds, latin] = match;
  const half = chinese ?? latin;
  const hour = half ? (Number(hours) % 12) + (/下|p/i.test(half) ? 12 : 0) : Number(hours);
  return { time: `T${two(hour)}:${minutes}${seconds ? `:${seconds}` : ''}`, rest: text.replace(whole, ' ') };
}

function withMonthName(text: string): (string | undefined)[] | undefined {
  const monthOf = (word: string): number => MONTHS.findIndex((name) => name.startsWith(word.toLowerCase())) + 1;
  const month = (text.match(/[a-z]{3,}/gi) ?? []).map(monthOf).find(Boolean);
  const numbers = text.match(/\d+/g) ?? [];
  if (!month || numbers.length === 0) return undefined;
  const [first = 0, second] = numbers.map(Number);
  if (numbers.length === 1) return [first > 999 ? isoOf(first, month) : undefined];
  return numbers.length > 2 ? [] : [first > 31 ? isoOf(first, month, second) : isoOf(second, month, first)];
}

function inNumbers(text: string, order: DateOrder | undefined): (string | undefined)[] {
  const numbers: string[] = /^\D*(\d{4})(\d{2})(\d{2})\D*$/.exec(text)?.slice(1) ?? text.match(/\d+/g) ?? [];
  const [a, b, c] = numbers.map(Number);
  const isYearFirst = numbers[0]?.length === 4 || text.includes('年');
  if (numbers.length === 2) return isYearFirst ? [isoOf(a, b)] : numbers[1].length === 4 ? [isoOf(b, a)] : [];
  if (numbers.length !== 3) return [];
  if (isYearFirst) return [isoOf(a, b, c)];
  const ymd = numbers[0].length === 2 && numbers[2].length <= 2 ? isoOf(a, b, c) : undefined;
  if (numbers[2].length === 1) return [ymd];
  const ways = { dmy: isoOf(c, b, a), mdy: isoOf(c, a, b), ymd };
  // A short year seldom comes first between slashes, but often between points or hyphens.
  return order && ways[order] ? [ways[order]] : [ways.dmy, ways.mdy, text.includes('/') ? undefined : ymd];
}

/** The dates, as ISO 8601, that a text in a Chinese or Western spelling can be: none, one, or more if it is ambiguous. */
export function parseDate(written: string, order?: DateOrder): string[] {
  if (written.length > LONGEST_DATE) return [];
  const { time, rest } = timeOf(inDigits(written.normalize('NFKC')));
  const dates = withMonthName(rest) ?? inNumbers(rest, order);
  return [...new Set(dates)].flatMap((date) => (date ? date + (date.length > 7 ? time : '') : []));
}
