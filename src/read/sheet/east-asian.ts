// What East Asian editions of Excel add to number formats, and `numfmt` leaves out.
import { dateFromSerial, isDateFormat } from 'numfmt';

/** Built-in formats that only those editions write, as the Simplified Chinese one shows them. */
export const EAST_ASIAN_FORMATS: Record<number, string | undefined> = Object.fromEntries(
  Object.entries({
    'yyyy"年"m"月"': [27, 36, 50, 52, 57],
    'm"月"d"日"': [28, 29, 51, 53, 54, 58],
    'm-d-yy': [30],
    'yyyy"年"m"月"d"日"': [31],
    'h"时"mm"分"': [32],
    'h"时"mm"分"ss"秒"': [33],
    '上午/下午h"时"mm"分"': [34, 55],
    '上午/下午h"时"mm"分"ss"秒"': [35, 56],
  }).flatMap(([pattern, ids]) => ids.map((id) => [id, pattern])),
);

interface Numerals {
  digits: string;
  /** Ten, hundred and thousand. */
  units: string;
}

/** By the number in [DBNum1]: everyday, financial and full-width. */
const NUMERALS: Record<string, Numerals | undefined> = {
  1: { digits: '〇一二三四五六七八九', units: '十百千' },
  2: { digits: '零壹贰叁肆伍陆柒捌玖', units: '拾佰仟' },
  3: { digits: '０１２３４５６７８９', units: '十百千' },
};
/** LibreOffice names them in the first byte of a locale code instead, as in [$-1E000804]. */
const NUMERALS_OF_LOCALE: Record<string, string | undefined> = { '1E': '1', '1F': '2', '20': '3' };
const MYRIADS = ['', '万', '亿', '兆'];
const YEAR_BEFORE_REPUBLIC = 1911;
/** A quoted, escaped or bracketed stretch, which is passed over, or the code of an era or its year. */
const ERA_CODE = /"[^"]*"|\\.|\[[^\]]*\]|(g+|e+)/gi;

const digitByDigit = (number: string, { digits }: Numerals): string => number.replace(/\d/g, (d) => digits[Number(d)]);

/** 1205 as 一千二百〇五. */
function counted(number: string, { digits, units }: Numerals): string {
  let text = '';
  let skippedZero = false;
  [...number].forEach((digit, i) => {
    const power = number.length - 1 - i;
    if (digit !== '0') text += (skippedZero ? digits[0] : '') + digits[Number(digit)] + (units[(power % 4) - 1] ?? '');
    skippedZero = digit === '0' && text !== '';
    if (power % 4 !== 0 || Number(number.slice(Math.max(0, i - 3), i + 1)) === 0) return;
    text += MYRIADS[power / 4] ?? '';
    skippedZero = false;
  });
  return text || digits[0];
}

function inNumerals(text: string, pattern: string, numerals: Numerals): string {
  if (isDateFormat(pattern)) {
    const isCounted = (number: string): boolean => /^[1-9]\d?$/.test(number);
    return text.replace(/\d+/g, (n) =>
      isCounted(n) ? counted(n, numerals).replace(/^一十/, '十') : digitByDigit(n, numerals),
    );
  }
  const whole = /general/i.test(pattern) ? text.replace(/\d+/, (number) => counted(number, numerals)) : text;
  return digitByDigit(whole, numerals);
}

let japaneseCalendar: Intl.DateTimeFormat | undefined;

function eraOf(serial: number, isJapanese: boolean): { name: string; year: string } {
  const [year, month, day] = dateFromSerial(serial);
  if (!isJapanese) return { name: '民國', year: String(year - YEAR_BEFORE_REPUBLIC) };
  japaneseCalendar ??= new Intl.DateTimeFormat('ja-u-ca-japanese', { era: 'long', year: 'numeric', timeZone: 'UTC' });
  const parts = japaneseCalendar.formatToParts(Date.UTC(year, month - 1, day) || 0);
  const [name, inEra] = ['era', 'year'].map((type) => parts.find((part) => part.type === type)?.value ?? '');
  return { name, year: inEra.replace('元', '1') };
}

/** Wraps `format` so that it knows Chinese numerals, weekdays and half days, and the eras of Taiwan and Japan. */
export function eastAsianFormatter(
  written: string,
  format: (pattern: string, value: number) => string,
): (value: number) => string {
  const needsChinese = /上午\/下午|aaa/.test(written) && !written.includes('[$-');
  const pattern = (needsChinese ? '[$-804]' : '') + written.replaceAll('上午/下午', 'AM/PM');
  const inLocale = NUMERALS_OF_LOCALE[/\[\$-(\w\w)\w{6}\]/.exec(pattern)?.[1] ?? ''];
  const numerals = NUMERALS[/\[DBNum(\d)\]/i.exec(pattern)?.[1] ?? inLocale ?? ''];
  const eraLocale = isDateFormat(pattern) ? /\[\$-0*(404|411)\]/.exec(pattern)?.[1] : undefined;
  const withEra = (value: number): string =>
    pattern.replace(ERA_CODE, (whole, code?: string) =>
      code ? `"${eraOf(value, eraLocale === '411')[/g/i.test(code) ? 'name' : 'year']}"` : whole,
    );
  return (value) => {
    const text = format(eraLocale ? withEra(value) : pattern, value);
    return numerals ? inNumerals(text, pattern, numerals) : text;
  };
}
