import type { Reading } from '../../model/records.js';

const COMPARATORS: [RegExp, Reading['comparator']][] = [
  [/^(?:<=|≤|≦|不大于|不超过|不高于|max\.?|up to)/i, '<='],
  [/^(?:>=|≥|≧|不小于|不少于|不低于|min\.?|at least)/i, '>='],
  [/^(?:<|小于|低于|less than)/i, '<'],
  [/^(?:>|大于|高于|more than)/i, '>'],
];

const DIGITS = String.raw`[-+]?(?:\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|\d(?:[\d.,]*\d)?|\.\d+)(?:[eE][-+]?\d+)?`;
const CURRENCY = String.raw`[A-Z]{0,3} ?\p{Sc}|USD|EUR|GBP|CNY|RMB|JPY|HKD|AUD|CAD|CHF|SGD|INR|人民币`;
const AMOUNT = new RegExp(
  String.raw`^(-?)(${CURRENCY})? ?(${DIGITS}) ?(?:([^\d\s~±-]*) ?(~|-|至|到|to|±) ?(?:${CURRENCY})? ?(${DIGITS}))? ?([^\d\s.,:].{0,19})?$`,
  'u',
);
const POWER_OF_TEN = /(?<=\d) ?[×x*] ?10(\^-?\d+|⁻?[⁰¹²³⁴-⁹]+)/;
const LONGEST_AMOUNT = 80;

/** Commas are thousands where they can be, and a decimal comma where they cannot: 1,234 and 1.234,5 and 0,25. */
function numberOf(digits: string): number {
  const tight = digits.replace(/[ '’]/g, '');
  if (/^[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$/.test(tight)) return Number(tight.replaceAll(',', ''));
  const isContinental = /^[-+]?\d{1,3}(?:\.\d{3})+,\d+$|^[-+]?\d{1,3}(?:\.\d{3}){2,}$/.test(tight);
  return Number((isContinental ? tight.replaceAll('.', '') : tight).replace(',', '.'));
}

/** Reads a number with its unit or currency, a bound such as "<0.01", or a range; undefined if the text is none. */
export function parseAmount(written: string): Reading | undefined {
  if (written.length > LONGEST_AMOUNT) return undefined;
  // Only digits and signs are made narrow: NFKC would turn m³ into m3.
  const text = written
    .replace(/[！-～￥]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–—]/g, '-')
    .replace(/\s+/g, ' ')
    .replace(POWER_OF_TEN, (_, power: string) => `e${power.normalize('NFKC').replace('−', '-').replace('^', '')}`)
    .trim()
    .replace(/^(?:约|共计?|approx\.?|about) ?/i, '')
    .replace(/^\((\p{Sc}?[\d.,]+)\)$/u, '-$1');
  const [bound, comparator] = COMPARATORS.find(([pattern]) => pattern.test(text)) ?? [];
  const match = AMOUNT.exec(bound ? text.replace(bound, '').trim() : text);
  if (!match) return undefined;
  const [, minus, currency, digits, firstUnit, link, otherDigits, lastUnit] = match;
  const [number, other] = [numberOf(digits) * (minus ? -1 : 1), link ? numberOf(otherDigits) : 0];
  const unit = (lastUnit || firstUnit || currency)?.trim();
  if (!Number.isFinite(number) || !Number.isFinite(other) || /\d{2}|^[-~]|^\/\d/.test(unit ?? '')) return undefined;
  const units = unit ? { unit } : {};
  if (!link) return { parsed: number, ...units, ...(comparator && { comparator }) };
  const exact = (value: number): number => Number(value.toPrecision(12));
  if (link === '±') return { parsed: number, range: [exact(number - other), exact(number + other)], ...units };
  return other >= number ? { range: [number, other], ...units } : undefined;
}
