// Splits a range of dates, amounts or anything else into its two ends.
import { narrowed, parseAmount } from './amount.js';
import { findDates, MONTH_NAME } from './date.js';

const LINK = String.raw`\s*(?:-+|~|至|到|\bto\b|\bthrough\b|\bthru\b|\buntil\b)\s*`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const MONTH = `${MONTH_NAME}\\.?`;
const YEAR = String.raw`,? \d{4}`;

/** Ranges that give the year or month only once, each with how to write its two ends in full. */
const SHORTENED: [pattern: string, start: string, end: string][] = [
  [String.raw`(\d{4}\s*年)(\s*\d+\s*月)(\s*\d+\s*[日号]?)${LINK}(\d+\s*[日号])`, '$1$2$3', '$1$2$4'],
  [String.raw`(\d{4}\s*年)(\s*\d+\s*月(?:\s*\d+\s*[日号])?)${LINK}(\d+\s*月(?:\s*\d+\s*[日号])?)`, '$1$2', '$1$3'],
  [String.raw`(\d{4}[./-])(\d\d?[./-]\d\d?)${LINK}(\d\d?[./-]\d\d?)`, '$1$2', '$1$3'],
  [String.raw`(\d\d?/\d\d?)${LINK}(\d\d?/\d\d?)(/\d{2,4})`, '$1$3', '$2$3'],
  [`(${DAY})${LINK}(${DAY})( ${MONTH}${YEAR})`, '$1$3', '$2$3'],
  [`(${MONTH} )(${DAY})${LINK}(${DAY})(${YEAR})`, '$1$2$4', '$1$3$4'],
  [`(${DAY} ${MONTH}|${MONTH}(?: ${DAY})?)${LINK}(${DAY} ${MONTH}|${MONTH}(?: ${DAY})?)(${YEAR})`, '$1$3', '$2$3'],
];

/** The ends of a shortened range of dates. One that crosses New Year has none, as its ends differ in the year. */
function shortenedEnds(text: string): [string, string] | undefined {
  for (const [source, ...templates] of SHORTENED) {
    const pattern = new RegExp(`^(?:from |自|从)?${source}止?$`, 'i');
    if (!pattern.test(text)) continue;
    const [start, end] = templates.map((template) => text.replace(pattern, template));
    const [starts, ends] = [start, end].map((each) => findDates(each)[0]?.readings ?? []);
    return starts.some((first) => ends.some((last) => first <= last)) ? [start, end] : undefined;
  }
  return undefined;
}

/** The two ends of a range, each with the year or unit that they share; undefined if the text is no range. */
export function endsOfRange(written: string): [start: string, end: string] | undefined {
  const dates = findDates(written).map(({ start, end }) => written.slice(start, end));
  if (dates.length === 2) return [dates[0], dates[1]];
  const text = narrowed(written).replace(/\s+/g, ' ').trim();
  const shortened = shortenedEnds(text);
  if (shortened) return shortened;
  const { range, unit = '' } = parseAmount(text, 'point') ?? parseAmount(text, 'comma') ?? {};
  const withUnit = (value: number): string => (/^\p{Sc}$/u.test(unit) ? `${unit}${value}` : `${value} ${unit}`.trim());
  if (range) return [withUnit(range[0]), withUnit(range[1])];
  const sides = text.replace(/^(?:from |自|从)/i, '').split(/ - | ?[~至到] ?| to |(?<=\d:\d\d(?: ?[ap]m)?)-/i);
  return sides.length === 2 && sides.every(Boolean) ? [sides[0], sides[1]] : undefined;
}
