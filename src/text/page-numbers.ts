// How page numbers are written.
import { inPlainForms } from '../model/text.js';

const NUMBER = '(?:\\d{1,4}|[ivxl]{1,7})';
const PAGE_NUMBER = new RegExp(
  `^[-–—~·•|([ ]*(?:(?:page|pg?\\.|seite|página|pagina) ?|第 ?)?${NUMBER}(?: ?页)?` +
    '(?:[ ,]*(?:/|of|von|de|sur|共) ?共? ?\\d{1,4}(?: ?页)?)?(?: ?\\| ?p ?a ?g ?e)?[-–—~·•|)\\] ]*$' +
    '|^共 ?\\d+ ?页[ ,]*第 ?\\d+ ?页$',
  'i',
);
const LONGEST_PAGE_NUMBER = 30;

/** 7, - 7 -, vii, Page 7 of 9, 第 7 页 and the like. */
export const isPageNumber = (text: string): boolean =>
  text.length <= LONGEST_PAGE_NUMBER && PAGE_NUMBER.test(inPlainForms(text));

const BESIDE_TEXT =
  /^\d{1,4}\s*(?:[/·•]\s|[|│]\s?\D)|(?:\s[/·•]|\D\s?[|│])\s*\d{1,4}$|\bpage\s?\d+(?: of \d+)?\b|第\s?\d+\s?页/i;

/** A page number in a longer line: after the word "page", or parted from the words by a bar or dot. */
export const holdsPageNumber = (text: string): boolean => BESIDE_TEXT.test(inPlainForms(text));

const OF_PAGES =
  /第\s*(\d+)\s*页|(?:page\s*(?:no\.?)?|页[码次数]?:)\s*:?\s*(\d+)\s*(?:of|\/|\()\s*\d|(?<!\b(?:see|on|to|at) )\bpage:?\s*(\d+)$/i;

/** The page that a line says it is on, as in "Page 2 of 5", "Page 2 (5)" or 第 2 页. */
export function pageNumberIn(text: string): number | undefined {
  const digits = OF_PAGES.exec(text)?.slice(1).find(Boolean);
  return digits === undefined ? undefined : Number(digits);
}

/** The page in a bare "2 / 5". */
export function pageNumberOfFraction(text: string): number | undefined {
  const digits = /^(\d+) ?\/ ?\d+$/.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

const BARE_NUMBER = /^(?:\d{1,4}|[ivxl]{1,6})$/;

/** Whether a word is a page number as a contents entry gives it: 7 or vii. */
export const isBarePageNumber = (word: string): boolean => BARE_NUMBER.test(word);

/** Whether the text is a bare page number, or ends in one after a space or a leader. */
export const endsInPageNumber = (text: string): boolean => /(?:^|[\s.…])(?:\d{1,4}|[ivxlc]+)$/i.test(text);

/** Whether the text may stand at the top of a column of page numbers: "Page", 页码, or the first of them. */
export const mayHeadPageNumbers = (text: string): boolean => /^(?:p(?:ages?|\.)|页|\d|[ivx]+$)/i.test(text);
