// What kind of thing the text of a cell is.

import { isSureBullet, readMarker } from './markers.js';
import { startsLowerCase } from './sentences.js';

export type CellKind = 'empty' | 'number' | 'code' | 'text';

const NUMBER =
  /^(?:[A-Z]{1,2}\$|RMB|USD|HKD|EUR|CHF|INR|Rs\.?|人民币|港[币元]|美元)?[<>≤≥~≈±+\-−–(（[$€£¥￥₹\s]*[.,]?\d[\d\s.,，'’:/×±+\-−–~()（）[\];%‰$€£¥]*(?:[eE][+\-−]?\d+)?[\s)）\]]*(?:[*†‡]+|[a-zA-Z]|(?:百万|[万亿])[元股]?|[元倍]|个百分点)?$/;
const NO_VALUE = /^(?:[$€£¥￥₹] ?)?(?:[-–—−_/×xX*†‡#.…✓✔✗✘√●○◯◎]{1,3} ?%?|n\.?\/?[adm]\.?|不适用)$/i;
const LETTER = /\p{L}/gu;
const DIGIT = /\d/g;
// In characters.
const LONGEST_MARKER = 8;
const LONGEST_CODE = 40;

/** A number, amount, date or range in digits, or the mark that stands for a missing one. */
export const isValue = (text: string): boolean =>
  text.length <= LONGEST_CODE && (NUMBER.test(text) || NO_VALUE.test(text));

/** A year or a span of years, perhaps with a letter for "actual" or "estimated". */
export const isYear = (text: string): boolean => /^(?:19|20)\d\d(?:[-–/]\d{2,4})?\D?$/.test(text);

/** A value with digits that is no year, since years also head columns. */
export const isNumber = (text: string): boolean => isValue(text) && /\d/.test(text) && !isYear(text);

/** A number with a short unit. */
export const isMeasure = (text: string): boolean => /^[-−+*<>~]?\d[\d.,–-]* ?[\p{L}°/]{1,4}$/u.test(text);

/** A `code` is an identifier or a measure: it has at least half as many digits as letters. */
export function kindOf(text: string): CellKind {
  if (!text) return 'empty';
  if (isValue(text)) return 'number';
  const isCode =
    text.length <= LONGEST_CODE &&
    /\d/.test(text) &&
    2 * (text.match(DIGIT)?.length ?? 0) >= (text.match(LETTER)?.length ?? 0);
  return isCode ? 'code' : 'text';
}

export const isCurrencySign = (text: string): boolean => text.length <= 3 && /^[A-Z]{0,2}[$€£¥￥₹]$/.test(text);

export const isOneHanCharacter = (text: string): boolean => text.length === 1 && /\p{sc=Han}/u.test(text);

/** A bullet, or a list's number or letter with its stop or brackets, and nothing else. */
export const isListMarker = (text: string): boolean => {
  const marker = text.length <= LONGEST_MARKER ? readMarker(text) : undefined;
  return (marker?.text === text && !/^\d+\.\d/.test(text)) || /^(?:o|\d{1,3}:|\[\d{1,4}\])$/.test(text);
};

export function isBulletSign(text: string): boolean {
  const marker = text.length === 1 ? readMarker(text) : undefined;
  return marker !== undefined && isSureBullet(marker);
}

/** Whether the text starts in lower case, other than with a term such as mRNA or pH. */
export const startsMidSentence = (text: string): boolean => startsLowerCase(text) && !/^.\p{Lu}/u.test(text);

export const endsWithColon = (text: string): boolean => text.endsWith(':') || text.endsWith('：');

/** Whether two texts, one under the other, are two values, and not one number that was too long for its cell. */
export function areTwoValues(above: string, below: string): boolean {
  if (!isValue(above) || !isValue(below)) return false;
  const isCut =
    /\d[.,\-–/~]$/.test(above) ||
    (/^[.,]\d*$/.test(below) && /,\d{3}$/.test(above)) ||
    (/,\d{1,2}$|,\d{3}\.\d$/.test(above) && above.length > 2 * below.length + 1);
  return !isCut;
}

/** Whether the lower text is a bracketed addition to the value above, such as its share or error. */
export const qualifiesValue = (above: string, below: string): boolean =>
  isValue(above) && /^[(（[]/.test(below) && !/^[(（[]/.test(above);

/** Whether a row's label says that it is the table's total. */
export const isTotalLabel = (text: string): boolean =>
  /^(?:(?:grand )?totals?\b|合\s*计|总\s*计)|(?:总计|合计)$/i.test(text);
