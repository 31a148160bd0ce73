// Reads the digits of one number, whichever marks part its thousands and its decimals.
import type { DecimalMark } from '../../model/profile.js';

/** Digits with their separators and exponent, as the source of a regular expression. */
export const DIGITS = String.raw`(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d(?:[\d.,]*\d)?|\.\d+)(?:[eE][-+]?\d+)?`;

/** A JavaScript number holds this many decimal digits exactly. */
const MOST_EXACT_DIGITS = 15;

const SPELLINGS: Record<DecimalMark, { pattern: RegExp; thousands: string }> = {
  // Indian numbers have groups of two before the last group: 12,34,567.
  point: { pattern: /^(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d+)?$/, thousands: ',' },
  comma: { pattern: /^(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?$/, thousands: '.' },
};

/** The value of the digits with the given decimal mark; undefined if they cannot be read so. */
export function numberWith(mark: DecimalMark, digits: string): number | undefined {
  const [mantissa, exponent = '0'] = digits.replace(/[ '’]/g, '').split(/e/i);
  const { pattern, thousands } = SPELLINGS[mark];
  if (!pattern.test(mantissa)) return undefined;
  const value = Number(`${mantissa.replaceAll(thousands, '').replace(',', '.')}e${exponent}`);
  return Number.isFinite(value) ? value : undefined;
}

/** Whether reading the text as a number would change its last digits. */
export function hasTooManyDigits(text: string): boolean {
  return (text.match(new RegExp(DIGITS, 'g')) ?? []).some((digits) => {
    const significant = digits
      .replace(/e.*/i, '')
      .replace(/\D/g, '')
      .replace(/^0+|0+$/g, '');
    const value = numberWith('point', digits) ?? numberWith('comma', digits) ?? 0;
    // A spreadsheet's 0.30000000000000004 is a number's own spelling, and a long whole number is a code.
    return significant.length > MOST_EXACT_DIGITS && (Number.isInteger(value) || value >= LEAST_INEXACT);
  });
}

/**
 * Numbers that only one convention writes. Short decimals count only with a unit, as 1,2 may be a list
 * and 1.2 a section.
 */
const PROOF: Record<DecimalMark, RegExp> = {
  point:
    /(?<![\d.,])(?:\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,}|0\.\d+|\d+\.\d\d|\d+\.\d(?= ?[%°\p{Sc}]| ?[a-z]{1,2}\b))(?![.,]?\d)/gu,
  comma: /(?<![\d.,])(?:\d{1,3}(?:\.\d{3})+,\d+|0,\d+|\d+,\d\d|\d+,\d(?= ?[%°\p{Sc}]| ?[a-z]{1,2}\b))(?![.,]?\d|-)/gu,
};
/** One convention must be this many times as frequent as the other to be the document's. */
const LEAST_MAJORITY = 3;

/** From this value, a number with too many digits would lose its cents. */
const LEAST_INEXACT = 10 ** 13;

/** The decimal mark that the numbers in the texts show: `mixed` if they show both, and undefined if neither. */
export function decimalMarkOf(texts: Iterable<string>): DecimalMark | 'mixed' | undefined {
  let [points, commas] = [0, 0];
  for (const text of texts) {
    points += text.match(PROOF.point)?.length ?? 0;
    commas += text.match(PROOF.comma)?.length ?? 0;
  }
  if (points + commas === 0) return undefined;
  if (points >= LEAST_MAJORITY * commas) return 'point';
  return commas >= LEAST_MAJORITY * points ? 'comma' : 'mixed';
}
