// Shows a cell's value as Excel does.
import {
  dateFromSerial,
  dateToSerial,
  format,
  getFormatDateInfo,
  getFormatFromId,
  getLocale,
  isValidFormat,
  round,
} from 'numfmt';
import { DocstitchError } from '../../model/errors.js';
import { EAST_ASIAN_FORMATS, eastAsianFormatter } from './east-asian.js';

export interface NumberFormat {
  /** Whether it sets the colour of the text, as [Red] does. */
  hasColors?: boolean;
  show(value: string | number | boolean): string;
  /** The value itself, or for a date or time its ISO 8601 form. */
  raw(value: string | number | boolean): string | number | boolean;
}

const DAYS_FROM_1900_TO_1904 = 1462;
/** The serial number of 1 January 10000. */
const END_OF_DATES = 2_958_466;
const LAST_BUILT_IN_ID = 58;
/** General shows at most this many characters of a fraction. */
const GENERAL_WIDTH = 11;
/** Values repeat down a column, so this many are remembered for each format. */
const MOST_REMEMBERED = 20_000;
/** With or without padding, and a section for negative numbers. */
const PLAIN_PATTERN = /^(#,##)?0(?:\.(0{1,4}))?(?:_.)?(?:;[^;<>=]*)?$/;
/** Below this, four decimals are within a number's precision. */
const LARGEST_PLAIN = 1e10;
const COLOR_CODE = /\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]/i;
const OTHER_NAMES_OF_GENERAL = /G\/(通用格式|標準|표준)|^Standard$/gi;

/** As Excel, except that a long whole number, often an identifier, keeps its digits instead of becoming 1.2E+12. */
function general(value: string | number | boolean, locale: string): string {
  if (typeof value === 'string') return value;
  const plain = String(value);
  const isShort = typeof value === 'number' && plain.length <= GENERAL_WIDTH && !plain.includes('e');
  return Number.isSafeInteger(value) || (isShort && locale === 'en-US') ? plain : format('General', value, { locale });
}

function remembering(compute: (value: number) => string): (value: number) => string {
  const known = new Map<number, string>();
  return (value) => {
    const found = known.get(value);
    if (found !== undefined) return found;
    const result = compute(value);
    if (known.size < MOST_REMEMBERED) known.set(value, result);
    return result;
  };
}

/** Formats such as 0.00 and #,##0 hold most numbers, and are written here many times faster than by `numfmt`. */
function plainFormatter(pattern: string, locale: string): ((value: number) => string | undefined) | undefined {
  const [whole, grouping, decimals = ''] = PLAIN_PATTERN.exec(pattern) ?? [];
  if (!whole || locale !== 'en-US') return undefined;
  return (value) => {
    if (!(value >= 0 && value < LARGEST_PLAIN)) return undefined;
    const text = round(value, decimals.length).toFixed(decimals.length);
    return grouping ? text.replace(/^\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ',')) : text;
  };
}

function isoOf(serial: number, hasDate: boolean): string {
  const [year, month, day, ...clock] = dateFromSerial(serial).map((part) => String(part).padStart(2, '0'));
  const time = clock.join(':');
  if (!hasDate && serial < 1) return time;
  return `${year}-${month}-${day}${time === '00:00:00' ? '' : `T${time}`}`;
}

/** The serial number, counted from 1900, of a date such as 2024-03-05T14:30:00. */
export function serialOfIso(text: string): number | undefined {
  const parts = /^(\d{4})-(\d\d)-(\d\d)(?:T(\d\d):(\d\d):([\d.]+))?/.exec(text.trim());
  return (parts && dateToSerial(parts.slice(1).map((part) => Number(part ?? 0)))) ?? undefined;
}

export function checkLocale(locale: string): void {
  if (!/^[a-z]{2,3}([-_]\w+)*$/i.test(locale) || !getLocale(locale)) {
    throw new DocstitchError('usage', `"${locale}" is no known locale; --locale takes tags such as en-GB or zh-CN`);
  }
}

/** The number formats of one workbook. */
export class NumberFormats {
  /** Whether dates count from 1904, as old Mac workbooks' do. */
  from1904 = false;
  /** The patterns that the workbook defines, by id. */
  readonly patterns = new Map<number, string>();
  private readonly locale: string;
  private readonly made = new Map<string, NumberFormat>();

  constructor(locale = 'en-US') {
    checkLocale(locale);
    this.locale = locale;
  }

  byId(id: number): NumberFormat {
    const builtIn = EAST_ASIAN_FORMATS[id] ?? getFormatFromId(id <= LAST_BUILT_IN_ID ? id : 0, this.locale);
    return this.byPattern(this.patterns.get(id) ?? builtIn);
  }

  /** The serial number of an ISO 8601 date in this workbook's date system. */
  serialOf(iso: string): number | undefined {
    const serial = serialOfIso(iso);
    return serial !== undefined && this.from1904 ? serial - DAYS_FROM_1900_TO_1904 : serial;
  }

  byPattern(written: string): NumberFormat {
    const made = this.made.get(written) ?? this.make(written.replace(OTHER_NAMES_OF_GENERAL, 'General'));
    made.hasColors = COLOR_CODE.test(written);
    this.made.set(written, made);
    return made;
  }

  private make(pattern: string): NumberFormat {
    const { locale } = this;
    if (/^(general|@|)$/i.test(pattern) || !isValidFormat(pattern)) {
      return { show: (value) => general(value, locale), raw: (value) => value };
    }
    const options = { locale, throws: false };
    const showNumber = eastAsianFormatter(pattern, (plain, value) => format(plain, value, options));
    const showOther = (value: string | boolean): string =>
      /[@;]/.test(pattern) ? format(pattern, value, options) : general(value, locale);
    const { type } = getFormatDateInfo(pattern);
    if (type === 'none') {
      const [showPlain, showAny] = [plainFormatter(pattern, locale), remembering(showNumber)];
      return {
        show: (value) => (typeof value === 'number' ? (showPlain?.(value) ?? showAny(value)) : showOther(value)),
        raw: (value) => value,
      };
    }
    const hasDate = type !== 'time';
    const isDuration = /\[(h+|m+|s+)\]/i.test(pattern);
    const serialOf = (value: number): number => (this.from1904 && hasDate ? value + DAYS_FROM_1900_TO_1904 : value);
    const showDate = remembering((value) => {
      if (value >= 0 || hasDate) return showNumber(serialOf(value));
      // numfmt counts a negative time back from midnight; a time sheet means less than nothing.
      const negative = pattern.split(';')[1];
      return negative ? format(negative, -value, options) : `-${showNumber(-value)}`;
    });
    const iso = remembering((value) => isoOf(serialOf(value), hasDate));
    return {
      show: (value) => (typeof value === 'number' ? showDate(value) : showOther(value)),
      raw: (value) =>
        typeof value === 'number' && !isDuration && value >= 0 && value < END_OF_DATES ? iso(value) : value,
    };
  }
}
