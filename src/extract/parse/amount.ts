// Reads an amount: a number with its scale and unit or currency, a bound, or a range. All of the text must be understood.
import type { DecimalMark } from '../../model/profile.js';
import type { Reading } from '../../model/records.js';
import { CHINESE_NUMERALS, chineseNumber, SCALE_LETTERS, SCALE_WORDS, shiftDecimal } from '../../text/numerals.js';
import { CURRENCY, isCurrency, isUnit } from '../../text/units.js';
import { DIGITS, numberWith } from './number.js';

type Comparator = NonNullable<Reading['comparator']>;

/** One number of an amount, with what stands around it. */
interface Term {
  value: number;
  /** The power of ten of its scale word, which is not yet in `value`. */
  power: number;
  unit?: string;
}

const LONGEST_AMOUNT = 80;
const LONGEST_UNIT = 20;

/** The words of each bound, before the number and after it. */
const BOUNDS: [Comparator, RegExp][] = [
  [
    '<=',
    /^(?:<=|=<|≤|≦|不(?:大于|超过|高于|多于)|最[多大高]|max(?:imum)?\.?|up to|at most|not? more than)|(?:及?以[下内]| max(?:imum)?\.?| or (?:less|below|fewer))$/i,
  ],
  [
    '>=',
    /^(?:>=|=>|≥|≧|不(?:小于|少于|低于)|至少|最[少小低]|min(?:imum)?\.?|at least|not? less than)|(?:及?以上|起|\+| min(?:imum|\.)| or (?:more|above|over))$/i,
  ],
  ['<', /^(?:<|小于|低于|少于|不足|不到|less than|below|under)/i],
  ['>', /^(?:>|大于|高于|多于|超过|more than|greater than|above|over)|(?<=[\d十百千万亿])[多余餘]/i],
];
const APPROXIMATELY =
  /^(?:[约約~≈=]|大约|共计?|[合总]计|approx(?:imately)?\.?|about|ca\.) ?|(?:左右|(?<=[元圆圓角分])[整正]| only)$/gi;
const POWER_OF_TEN = /(?<=\d) ?[×x*] ?10(\^-?\d+|⁻?[⁰¹²³⁴-⁹]+)/;
const NO_CENTS = /(?<=\d)([.,])--?(?= ?[^\d\s]|$)/;
/** What looks like a unit and may be a scale or a factor: 1兆円, 3.5w元, 5만원, 120 T€ (thousands), 120 TEUR, 10³, 2x3. */
const FALSE_UNIT =
  /^(?:兆(?![帕瓦赫欧焦字])|[wW]\p{sc=Han}|[천만억조]|T ?(?:€|EUR|CHF)|млн|млрд|тыс|Bio\b|grand$|[⁰¹²³⁴-⁹]|[xX]\d)/u;
const RANGE_LINK = /(?<=[^\s(eE~±-]) ?(~|-|至|到|(?<= )to(?= )|±|\+\/-) ?/g;

/** 千 and 百 also begin units: 千克, 千瓦, 百帕, 百分点. */
const PLACE = '(?:[十拾佰仟万萬亿億]|千(?![克米瓦帕卡焦伏赫牛升欧字])|百(?![帕分]))';
const HAN_DIGIT = `(?![十拾百佰千仟万萬亿億])[${CHINESE_NUMERALS}]`;
/** After digits, 两 is the unit of weight. */
const NUMERAL = String.raw`(?:${PLACE} ?|(?<![\d一二三四五六七八九])[两兩]|(?![两兩])${HAN_DIGIT}|[点點](?=${HAN_DIGIT})|\d(?:[\d.,]*\d)?(?: (?=${PLACE}))?)`;
const CHINESE_NUMBER = new RegExp(`^${NUMERAL}+`);
const WESTERN_NUMBER = new RegExp(`^${DIGITS}`);
const OPENING = new RegExp(`^([-+负負]?) ?(${CURRENCY})?:? ?([-+]?)`, 'u');
/** 伍元陆角柒分 and 3块5, after the whole yuan. */
const CENTS = new RegExp(
  String.raw`^([元圆圓块])?零?(?:(\d|${HAN_DIGIT})(?:[角毛]|(?<=[元块].)$))?零?(?:(\d|${HAN_DIGIT})(?:分|(?<=[角毛].)$))?$`,
);
/** Words that change a number, and so cannot be passed over as a unit or a remark. */
export const NUMBER_WORD = new RegExp(
  `[½¼¾⅓⅔半几多余成折打${CHINESE_NUMERALS.replace(/[千百两兩]/g, '')}]|` +
    String.raw`\b(?:half|quarters?|thirds?|dozens?|and|or|to|not|plus|minus|${[...SCALE_WORDS.keys()].join('s?|')}s?)\b`,
  'i',
);

/** Digits and signs in their narrow forms. NFKC on the whole would turn m³ into m3. */
export const narrowed = (text: string): string =>
  text
    .replace(/[！-～￥]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–—]/g, '-')
    .replace(/〜/g, '~');

/** Whether the text can be a unit: a known one, or a word or two with no number in it, such as %RH or "copies". */
function canBeUnit(text: string): boolean {
  if (isUnit(text)) return true;
  const withoutPowers = text.replace(/(?<=[a-z])\^?-?[1-3](?!\d)|(?<=\/) ?\d+ ?(?=\p{L})/giu, '');
  return (
    text.length <= LONGEST_UNIT &&
    /^[\p{L}\p{Sc}°%‰℃℉/"'㎀-㏿][^\d,;()，；。、]*$/u.test(withoutPowers) &&
    /^\S+(?: (?:per |\/ ?)?\S+)?$/.test(text) &&
    !NUMBER_WORD.test(text)
  );
}

/** The number that the text begins with, and the text after it. */
function leadingNumber(text: string, mark: DecimalMark): [number | undefined, string] {
  const [western = '', chinese = ''] = [WESTERN_NUMBER, CHINESE_NUMBER].map((pattern) => pattern.exec(text)?.[0]);
  if (western.length >= chinese.length)
    return [western ? numberWith(mark, western) : undefined, text.slice(western.length)];
  const plain = chinese.replace(/ /g, '').replace(/\d[\d.,]*/g, (digits) => {
    return /[.,]/.test(digits) ? String(numberWith(mark, digits)) : digits;
  });
  // Digits without places are read out one by one only in years and codes; 三五个 is "a few".
  const isSpelledOut = /^[^\d十拾百佰千仟万萬亿億廿卅点點]{2,}$/.test(plain);
  return [isSpelledOut ? undefined : chineseNumber(plain), text.slice(chinese.length)];
}

/** The power of the scale word that the text begins with, and the text after it. */
function leadingScale(text: string, hasCurrency: boolean): [number, string] {
  const [whole = '', word = ''] = /^([a-z]+)\b\.? ?(?:of )?/i.exec(text) ?? [];
  const rest = text.slice(whole.length);
  const letterPower =
    hasCurrency || isCurrency(rest) || word === 'k' ? SCALE_LETTERS.get(word.toLowerCase()) : undefined;
  const power = SCALE_WORDS.get(word.toLowerCase().replace(/s$/, '')) ?? letterPower;
  if (power === undefined) return [0, text];
  const [further, unit] = leadingScale(rest, false);
  return [power + further, unit];
}

function termOf(text: string, mark: DecimalMark): Term | undefined {
  const [opening, signBefore, currency, signAfter] = OPENING.exec(text) as RegExpExecArray;
  const sign = /[-负負]/.test(signBefore + signAfter) ? -1 : 1;
  const [number, after] = leadingNumber(text.slice(opening.length), mark);
  if (number === undefined) return undefined;
  if (FALSE_UNIT.test(after.trim())) return undefined;
  const [, yuan, jiao, fen] = CENTS.exec(after.trim()) ?? [];
  if (yuan) {
    const [tenths, hundredths] = [jiao, fen].map((digit) => (digit ? (chineseNumber(digit) ?? 0) : 0));
    const value = jiao || fen ? (number * 100 + tenths * 10 + hundredths) / 100 : number;
    return { value: sign * value, power: 0, unit: yuan === '块' && !jiao && !fen ? yuan : '元' };
  }
  const [power, unit] = leadingScale(after.trim(), currency !== undefined);
  if (unit && !canBeUnit(unit)) return undefined;
  // A word such as 一般 or 十分 begins with a numeral, and is no amount.
  if (unit && !/\d/.test(text) && !isUnit(unit)) return undefined;
  const isRate = currency && /^(?:\/|per )/.test(unit);
  if (currency && unit && !isRate && !isCurrency(unit)) return undefined;
  const rate = `${currency}${unit.startsWith('/') ? '' : ' '}${unit}`;
  return { value: sign * number, power, unit: isRate ? rate : unit || currency };
}

const exact = (value: number): number => Number(value.toPrecision(14));
const withUnit = (unit: string | undefined): Reading => (unit ? { unit } : {});

function rangeOf(firstText: string, link: string, lastText: string, mark: DecimalMark): Reading | undefined {
  const isTolerance = link === '±' || link === '+/-';
  // What ends a range holds for its start too: 3-5万元, $1-2M.
  const places = isTolerance ? '' : (/^[\d., ]+([百千万萬亿億]+)(?![\d克米瓦帕卡焦伏赫])/.exec(lastText)?.[1] ?? '');
  const currency = OPENING.exec(firstText)?.[2] ?? '';
  const last = termOf(/^\d[^%]*$/.test(lastText) ? currency + lastText : lastText, mark);
  const bare = termOf(firstText, mark);
  const scaled = /\d$/.test(firstText) ? termOf(firstText + places, mark) : bare;
  if (!bare || !scaled || !last) return undefined;
  const other = shiftDecimal(last.value, last.power);
  if (isTolerance) {
    const isRelative = last.unit === '%' && bare.unit !== undefined && bare.unit !== '%';
    if (!isRelative && bare.unit && last.unit && bare.unit !== last.unit) return undefined;
    const value = shiftDecimal(bare.value, bare.power);
    const margin = isRelative ? Math.abs(value * other) / 100 : other;
    return {
      parsed: value,
      range: [exact(value - margin), exact(value + margin)],
      ...withUnit(bare.unit ?? last.unit),
    };
  }
  if (bare.unit && last.unit && bare.unit !== last.unit) return undefined;
  const starts = [shiftDecimal(scaled.value, scaled.power || last.power), shiftDecimal(bare.value, bare.power)];
  const start = starts.find((value) => value <= other);
  return start === undefined ? undefined : { range: [start, other], ...withUnit(last.unit ?? bare.unit) };
}

/** What the whole text means with the given decimal mark; undefined if any part of it is not understood. */
export function parseAmount(written: string, mark: DecimalMark): Reading | undefined {
  if (written.length > LONGEST_AMOUNT) return undefined;
  const tidy = narrowed(written)
    .replace(/\s+/g, ' ')
    .replace(POWER_OF_TEN, (_, power: string) => `e${power.normalize('NFKC').replace('−', '-').replace('^', '')}`)
    .trim()
    .replace(APPROXIMATELY, '')
    .replace(/^百分之(.+)$/, '$1%')
    .replace(/^千分之(.+)$/, '$1‰')
    // A dash in place of the cents: 1.234,- €.
    .replace(NO_CENTS, (_, decimalMark) => `${decimalMark}00`)
    // Accountants write a negative amount in brackets, or with the sign last.
    .replace(/^(\p{Sc}?) ?\((\p{Sc}?[\d.,]+(?: ?%|[kmb]n?)?)\)$/iu, '-$1$2')
    .replace(/^(\p{Sc}?[\d.,]+[.,]\d\d)-$/u, '-$1')
    // A unit or scale in brackets belongs to the number: 3 (万元).
    .replace(/(?<=^\p{Sc}?[\d.,]+) ?\(([^\d()]+)\)$/u, (whole, inner: string) =>
      isUnit(inner) || NUMBER_WORD.test(inner) ? ` ${inner}` : whole,
    );
  const [comparator, bound] = BOUNDS.find(([, pattern]) => pattern.test(tidy)) ?? [];
  const text = bound ? tidy.replace(bound, '').trim() : tidy;
  const term = termOf(text, mark);
  if (term) {
    const parsed = shiftDecimal(term.value, term.power);
    return Number.isFinite(parsed) ? { parsed, ...withUnit(term.unit), ...(comparator && { comparator }) } : undefined;
  }
  const ranges = comparator ? [] : [...text.matchAll(RANGE_LINK)];
  return ranges
    .map(({ index, 0: whole, 1: link }) => rangeOf(text.slice(0, index), link, text.slice(index + whole.length), mark))
    .find(Boolean);
}
