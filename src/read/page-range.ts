import { DocstitchError } from '../model/errors.js';

export type PageRange = readonly (readonly [first: number, last: number])[];

/** Reads `1-5,9,12-`, with commas and dashes of any width. No text means every page. */
export function parsePageRange(text: string | undefined): PageRange {
  if (text === undefined) return [[1, Number.POSITIVE_INFINITY]];
  return text
    .normalize('NFKC')
    .replace(/\s*[-–—~]\s*/g, '-')
    .trim()
    .split(/[,;、\s]+/)
    .map((part) => {
      const [, from, dash, to] = /^(\d+)(-)?(\d+)?$/.exec(part) ?? [];
      const first = Number(from);
      const last = dash ? Number(to ?? Number.POSITIVE_INFINITY) : first;
      if (first >= 1 && last >= first) return [first, last];
      throw new DocstitchError('usage', `"${text}" is no page range; write one such as 1-5,9, counting from 1`);
    });
}

export const inRange = (range: PageRange, page: number): boolean =>
  range.some(([first, last]) => page >= first && page <= last);
