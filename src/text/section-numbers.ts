// How sections are numbered, and which kinds of number stand above which.
import { readMarker } from './markers.js';

export interface HeadingNumber {
  /** As printed. */
  text: string;
  /** Shared by the numbers of one level: `1`, `1.1`, `chapter`, `第章`, `一、`… */
  kind: string;
  /** Whether this form is seldom used for the items of a list. */
  isSectional: boolean;
  ordinal?: number;
}

const DIVISION =
  /^(part|chapter|section|appendix|annex|unit|lesson|module|article)\s(?:\d{1,2}(?:\.\d{1,2})*|[IVXL]{1,6}|[A-Z]|one|two|three|four|five|six|seven|eight|nine|ten)\b[.:]?/i;
/** These words number a section only where a mark follows the number: Item 1A., Note 2 –, Question 3. */
const MARKED_DIVISION =
  /^(item|note|question|problem|exercise|schedule|step)\s\d{1,2}[A-C]?(?:[.:](?!\d)|\s?[–—-]\s|$)/i;
/** 5. 3. 2 and ５．３, as Chinese standards and journals set them. */
const LOOSELY_DOTTED = /^[\d０-９]{1,2}(?: ?[.．] ?[\d０-９]{1,2}){1,5}(?=\s?[\u4e00-\u9fff]|\s?[A-Z][a-z])/;
/** 任务一：, 案例二　, 第三讲. */
const CHINESE_DIVISION =
  /^(?!其中|星期)(\p{sc=Han}{2})[一二三四五六七八九十]{1,2}(?:[：:]|\s)|^第[一二三四五六七八九十\d]{1,3}([讲课步]|单元)(?=[\s：:.])/u;
const APPENDIX = /^附\s?[录件]\s?[A-Z\d一二三四五六七八九十]?/;
const BARE_NUMBER = /^\d{1,2}(?=\s[\p{Lu}\p{Lo}]|[\u4e00-\u9fff]{2})(?![年月日个家名万亿元次项种类])/u;

/** How the patterns above begin. Most texts fail this one test. */
const MAY_BE_NUMBERED =
  /^(?:[\d０-９第附]|..[一二三四五六七八九十]|[a-z]{4,8}\s(?:\d|[a-z]\b|[ivxl]{2}|one|t[whe]|f[oi]|s[ie]|eight|nine))/iu;

const SPELLED = /^(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|twenty\w*)$/i;

/** Whether a line is only a chapter's number, such as 3, THREE, Chapter 3 or 第三章, with the title on another line. */
export const isNumberAlone = (text: string): boolean =>
  SPELLED.test(text) || (headingNumber(text)?.text === text && /^[\p{L}]/u.test(text));

/** Whether a text is only the number of an article, section or item, such as 12., (3), Article 5 or 第五条. */
export function isBareNumber(text: string): boolean {
  const number = text.trim();
  return number !== '' && headingNumber(`${number} Title`)?.text.trim() === number;
}

function englishDivision(text: string): HeadingNumber | undefined {
  const division = DIVISION.exec(text) ?? MARKED_DIVISION.exec(text);
  return division ? { text: division[0], kind: division[1].toLowerCase(), isSectional: true } : undefined;
}

function chineseDivision(text: string): HeadingNumber | undefined {
  const division = CHINESE_DIVISION.exec(text);
  if (division) return { text: division[0], kind: division[1] ?? division[2], isSectional: false };
  const appendix = APPENDIX.exec(text)?.[0];
  return appendix ? { text: appendix, kind: 'appendix', isSectional: true } : undefined;
}

/** The section number that opens a text, if one does. */
export function headingNumber(text: string): HeadingNumber | undefined {
  const firstMarker = readMarker(text);
  if (!firstMarker && !MAY_BE_NUMBERED.test(text)) return undefined;
  const division = englishDivision(text) ?? chineseDivision(text);
  if (division) return division;
  const dotted = LOOSELY_DOTTED.exec(text)?.[0];
  const isLoose = dotted !== undefined && dotted !== firstMarker?.text;
  const marker = isLoose ? readMarker(dotted.normalize('NFKC').replaceAll(' ', '')) : firstMarker;
  if (marker?.ordinal !== undefined) {
    const isOutermost = marker.kind === '1.' || (marker.kind === '1.1' && /^\d+\.0\b/.test(text));
    return {
      text: dotted ?? marker.text,
      kind: isOutermost ? '1' : marker.kind,
      isSectional: /^(?:1\.1|第[^条款]|一、|\(一\))/.test(marker.kind),
      ordinal: marker.ordinal,
    };
  }
  const bare = BARE_NUMBER.exec(text)?.[0];
  return bare ? { text: bare, kind: '1', isSectional: false, ordinal: Number(bare) } : undefined;
}

/** The kinds of number that sections usually have, from the outermost. */
const SECTION_KINDS = [
  ['part', '第编', '第篇', '第部分'],
  ['chapter', '第章'],
  ['第节'],
  ['一、', '一.', 'I.'],
  ['(一)'],
  ['1', '1、'],
  ['1.1'],
  ['1.1.1'],
  ['1.1.1.1', '1.1.1.1.1', '1.1.1.1.1.1'],
];

/** How deep the section number that opens a text usually lies, from 0 for a part. Nothing if it has no such number. */
export function sectionRank(text: string): number | undefined {
  const kind = headingNumber(text)?.kind ?? '';
  const rank = SECTION_KINDS.findIndex((kinds) => kinds.includes(kind));
  return rank < 0 ? undefined : rank;
}

/** Whether the text is only a number such as 2.1 or 3.4.1. */
export const isDottedNumber = (text: string): boolean => /^\d{1,2}(?:\.\d{1,2})+\.?$/.test(text);

/** Kinds of number whose order is fixed by custom, outermost first. Kinds that share no list have no fixed order. */
export const CUSTOMARY_ORDERS = [
  ['第编', '第篇', '第部分', '第章', '第节', '一、', '(一)', '1、', '(1)', '1)', '①'],
  ['第章', '第节', '一、', '(一)', '1', '(1)', '1)'],
  ['part', 'chapter', 'section', '1.1', '1.1.1', '1.1.1.1', '1.1.1.1.1'],
  ['第章', '1.1', '1.1.1', '1.1.1.1'],
  ['1', '1.1', '1.1.1', '1.1.1.1', '1.1.1.1.1'],
];
