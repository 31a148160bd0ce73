// Headings that an author made by bold and size alone, without a style.

import { defineDecision } from '../../model/decision.js';
import { addTo, groupBy, heaviest, median } from '../../model/numbers.js';
import { textOfRuns } from '../../model/text.js';
import { HAN } from '../../text/labels.js';
import { sectionRank } from '../../text/section-numbers.js';
import { endsWithPunctuation } from '../../text/sentences.js';
import { isContentsTitle } from '../../text/titles.js';
import type { FlowItem, FlowParagraph } from './items.js';
import weights from './weights.json' with { type: 'json' };

/** Times the body's size. */
const LARGER = 1.12;
const MUCH_LARGER = 1.35;
/** In Latin characters. */
const LONGEST_HEADING = 100;
const LONGEST_PLAIN_HEADING = 44;
const CHINESE_SECTIONS = [sectionRank('一、概述'), sectionRank('（一）概述')];
/** The rank of 1, 2, 3, which authors use at several levels of one document. */
const PLAIN_NUMBER = sectionRank('1. Title');
const DEEPEST_LEVEL = 6;
const DEFAULT_SIZE = 11;
/** Paragraphs at the start of the body, among which a title stands. */
const OPENING_ITEMS = 20;
const HEAVY_FONT = /黑体|黑體|simhei|小标宋|大标宋|\bblack\b/i;
const DATE_ALONE = /^[\d〇○零一二三四五六七八九]{4}\s*年[\s\d一二三四五六七八九十月日]*$/;

interface Look {
  paragraph: FlowParagraph;
  text: string;
  size: number;
  bold: boolean;
  /** The rank of its section number, or -1 if it has none. */
  numbering: number;
}

interface Candidate extends Look {
  body: { size: number; bold: boolean };
  /** Neighbours in the same size and weight. */
  alikeBefore: boolean;
  alikeAfter: boolean;
  next?: Look;
  last: boolean;
}

/** In Latin characters; a Chinese one counts as two. */
export const widthOfText = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** A short line with 一、 or （一）, over prose or a lower number. Plain documents mark their sections by that alone. */
function opensChineseSection({ text, numbering, next }: Candidate): boolean {
  if (!next || !CHINESE_SECTIONS.includes(numbering) || widthOfText(text) > LONGEST_PLAIN_HEADING) return false;
  return next.numbering < 0 ? widthOfText(next.text) > LONGEST_PLAIN_HEADING : next.numbering > numbering;
}

/** Whether a paragraph without a heading style is a heading. */
const UNSTYLED_HEADING = defineDecision({
  id: 'unstyled-heading',
  ...weights.unstyledHeading,
  locate: ({ text }: Candidate) => ({ text }),
  rejectIf: {
    ornament: ({ text }) => !/\p{L}/u.test(text) || /^[*＊=—-].*[*＊=—-]$/.test(text),
    // A remark or a date under a title.
    aside: ({ text }) => /^[(（][^()（）]*[)）]$/.test(text) || DATE_ALONE.test(text),
  },
  acceptIf: { contentsTitle: ({ text }) => isContentsTitle(text) },
  features: {
    bold: ({ bold, body }) => bold && !body.bold,
    larger: ({ size, body }) => size >= body.size * LARGER,
    muchLarger: ({ size, body }) => size >= body.size * MUCH_LARGER,
    smaller: ({ size, body }) => size * LARGER <= body.size,
    centred: ({ paragraph }) => paragraph.align === 'center',
    sectionNumber: ({ numbering }) => numbering >= 0,
    chineseDivision: ({ numbering, text }) => numbering >= 0 && text.startsWith('第'),
    opensChineseSection,
    listItem: (candidate) => candidate.paragraph.label !== undefined && !opensChineseSection(candidate),
    bulleted: ({ paragraph }) => /^[^\p{L}\p{N}]$/u.test(paragraph.label?.marker ?? ''),
    rightAligned: ({ paragraph }) => paragraph.align === 'right',
    long: ({ text }) => widthOfText(text) > LONGEST_HEADING,
    endsWithPunctuation: ({ text }) => endsWithPunctuation(text),
    beginsInLowerCase: ({ text }) => /^\p{Ll}+ \p{Ll}/u.test(text),
    hasColon: ({ text }) => /[:：]/.test(text),
    hasTabOrBlank: ({ text }) => /\S{2}.{6}\t|_{3}/.test(text),
    sameStyleOnBothSides: ({ alikeBefore, alikeAfter }) => alikeBefore && alikeAfter,
    lastInDocument: ({ last }) => last,
  },
});

function lookOf(paragraph: FlowParagraph): Look {
  const text = `${paragraph.label?.marker ?? ''} ${textOfRuns(paragraph.runs)}`.trim();
  return {
    paragraph,
    text,
    size: paragraph.size ?? DEFAULT_SIZE,
    bold: isBold(paragraph) || HEAVY_FONT.test(paragraph.font ?? ''),
    numbering: sectionRank(text) ?? -1,
  };
}

export const isBold = ({ runs }: Pick<FlowParagraph, 'runs'>): boolean =>
  runs.every((run) => run.bold || run.hidden || run.note || !run.text.trim());

const isStyledHeading = ({ level, role }: FlowParagraph): boolean => level !== undefined && role === undefined;

/** Counts the characters of plain text in each size and weight. Tables count too, since a form has little else. */
function weighBody(items: readonly FlowItem[], sizes: Map<number, number>, weights: Map<boolean, number>): void {
  for (const item of items) {
    if (item.kind === 'table') {
      for (const row of item.rows) for (const cell of row.cells) weighBody(cell.items, sizes, weights);
    } else if (item.kind === 'paragraph' && item.level === undefined && item.runs.length) {
      const { length } = textOfRuns(item.runs).trim();
      addTo(sizes, item.size ?? DEFAULT_SIZE, length);
      addTo(weights, isBold(item) || HEAVY_FONT.test(item.font ?? ''), length);
    }
  }
}

function bodyLookOf(items: readonly FlowItem[]): Candidate['body'] {
  const sizes = new Map<number, number>();
  const weights = new Map<boolean, number>();
  weighBody(items, sizes, weights);
  return { size: heaviest(sizes) ?? DEFAULT_SIZE, bold: heaviest(weights) ?? false };
}

/** Whether a paragraph has a heading's style, but was made to look and read like the body: a sentence, or a line to fill in. */
function isRestyledAsBody({ paragraph, text, numbering }: Look, bodySize: number): boolean {
  if (!isStyledHeading(paragraph) || !paragraph.size || paragraph.size >= bodySize * LARGER) return false;
  return widthOfText(text) > LONGEST_HEADING || /_{3}/.test(text) || (numbering < 0 && endsWithPunctuation(text));
}

/** Moves a title or letterhead from the first section's header to the start of the body. Running headers are never so large. */
function takeTitleFromHeader(body: FlowItem[], bodySize: number): void {
  const [section] = body;
  if (section?.kind !== 'section') return;
  const textOf = ({ runs }: FlowParagraph): string => textOfRuns(runs).trim();
  const known = new Set(
    body.slice(0, OPENING_ITEMS).flatMap((item) => (item.kind === 'paragraph' ? textOf(item) : [])),
  );
  const titles: FlowParagraph[] = [];
  const take = (items: FlowItem[]): void => {
    for (const item of items) {
      if (item.kind === 'table') for (const { cells } of item.rows) for (const cell of cells) take(cell.items);
      if (item.kind !== 'paragraph') continue;
      if (
        titles.length < OPENING_ITEMS &&
        (item.size ?? 0) >= bodySize * MUCH_LARGER &&
        /\p{L}/u.test(textOf(item)) &&
        !known.has(textOf(item))
      ) {
        known.add(textOf(item));
        titles.push({ ...item, anchored: undefined });
        item.runs = [];
      }
      take(item.anchored ?? []);
    }
  };
  for (const { layer, items } of section.furniture) if (layer === 'header') take(items);
  body.splice(1, 0, ...titles);
}

/** Gives a `level` to each paragraph of the body that only looks like a heading, and takes it from those that do not. */
export function markHeadingsByLook(items: FlowItem[]): void {
  const body = bodyLookOf(items);
  takeTitleFromHeader(items, body.size);
  const looks = items
    .filter((item) => item.kind === 'table' || (item.kind === 'paragraph' && textOfRuns(item.runs).trim()))
    .map((item) => (item.kind === 'paragraph' ? lookOf(item) : undefined));
  for (const look of looks) {
    if (look && isRestyledAsBody(look, body.size)) Object.assign(look.paragraph, { level: undefined, role: 'plain' });
  }
  const styled = looks.filter((look): look is Look => look !== undefined && isStyledHeading(look.paragraph));
  const found = looks.filter((look, index): look is Look => {
    if (!look || look.paragraph.level !== undefined || look.paragraph.role) return false;
    if (!look.bold && look.size <= body.size && look.numbering < 0 && !isContentsTitle(look.text)) return false;
    const alike = (other: Look | undefined): boolean =>
      other?.size === look.size && other.bold === look.bold && other.numbering === look.numbering;
    const neighbours = { alikeBefore: alike(looks[index - 1]), alikeAfter: alike(looks[index + 1]) };
    return UNSTYLED_HEADING.accepts({
      ...look,
      ...neighbours,
      body,
      next: looks[index + 1],
      last: index === looks.length - 1,
    });
  });
  const hasTitle = looks.some((look) => look?.paragraph.role === 'title');
  assignLevels(found, styled, hasTitle);
  closeGaps(items, new Set(found.map(({ paragraph }) => paragraph)));
  joinTitleLines(items, body.size);
}

/** A centred Chinese title is often typed as two paragraphs. In English, the second is more likely a subtitle. */
function joinTitleLines(items: readonly FlowItem[], bodySize: number): void {
  const isTitleLine = (item: FlowItem | undefined): item is FlowParagraph =>
    item?.kind === 'paragraph' &&
    item.level === 1 &&
    item.align === 'center' &&
    (item.size ?? 0) >= bodySize * MUCH_LARGER &&
    lookOf(item).numbering < 0 &&
    HAN.test(lookOf(item).text) &&
    !isContentsTitle(lookOf(item).text);
  const first = items.slice(0, OPENING_ITEMS).findIndex(isTitleLine);
  const [upper, lower] = [items[first], items[first + 1]];
  if (!isTitleLine(upper) || !isTitleLine(lower) || upper.size !== lower.size || upper.font !== lower.font) return;
  upper.runs = [...upper.runs, { text: '\n' }, ...lower.runs];
  lower.runs = [];
}

/** Ranks the headings by size, then centred before not, then by kind of section number, and fits them under the styled ones. */
function assignLevels(found: Look[], styled: Look[], hasTitle: boolean): void {
  // 一、 and 四、 are of one level, even if the author set one of them smaller.
  const usualSizes = new Map(
    Array.from(
      groupBy(found, ({ numbering }) => numbering),
      ([numbering, looks]) => [numbering, median(looks.map(({ size }) => size))],
    ),
  );
  for (const look of found)
    if (look.numbering >= 0 && look.numbering !== PLAIN_NUMBER) look.size = usualSizes.get(look.numbering) ?? look.size;
  const rankOf = ({ size, paragraph, numbering }: Look): number =>
    -size * 1000 + (paragraph.align === 'center' ? 0 : 100) + numbering;
  const ranks = [...new Set(found.map(rankOf))].sort((a, b) => a - b).slice(0, DEEPEST_LEVEL);
  const styledSizes = new Map(styled.map(({ paragraph, size }) => [paragraph.level ?? 1, size]));
  for (const look of found) {
    let level = (ranks.indexOf(rankOf(look)) + 1 || DEEPEST_LEVEL) + Number(hasTitle);
    for (const [styledLevel, size] of styledSizes) {
      if (size >= look.size) level = Math.max(level, styledLevel + Number(size > look.size));
    }
    look.paragraph.level = Math.min(level, DEEPEST_LEVEL);
  }
}

/** Puts each of the `guessed` headings at most one level below the one that it stands under. */
function closeGaps(items: readonly FlowItem[], guessed: Set<FlowParagraph>): void {
  const open: { rank: number; level: number }[] = [];
  for (const heading of items) {
    if (heading.kind !== 'paragraph' || !heading.level || heading.role === 'contents') continue;
    const rank = heading.level;
    while ((open.at(-1)?.rank ?? 0) >= rank) open.pop();
    if (guessed.has(heading)) heading.level = Math.min(rank, (open.at(-1)?.level ?? rank) + 1);
    open.push({ rank, level: heading.level });
  }
}
