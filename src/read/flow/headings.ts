// Headings that an author made by bold and size alone, without a style.
import { defineDecision } from '../../model/decision.js';
import { addTo, heaviest } from '../../model/numbers.js';
import { textOfRuns } from '../../model/text.js';
import type { FlowItem, FlowParagraph } from './items.js';
import weights from './weights.json' with { type: 'json' };

const ENOUGH_EVIDENCE = 2;
/** Times the body's size. */
const LARGER = 1.12;
const MUCH_LARGER = 1.35;
/** In Latin characters; a Chinese one counts as two. */
const LONGEST_HEADING = 100;
const DEEPEST_LEVEL = 6;
const DEFAULT_SIZE = 11;
const HEAVY_FONT = /黑体|黑體|simhei|小标宋|大标宋|\bblack\b/i;

/** Ways to number a section, from the outermost. */
const SECTION_NUMBERS = [
  /^(?:第[\d一二三四五六七八九十百]+(?:[编篇]|部分)|part\s+[\dIVX]+\b)/i,
  /^(?:第[\d一二三四五六七八九十百]+章|chapter\s+[\dIVX]+\b)/i,
  /^第[\d一二三四五六七八九十百]+[节節]/,
  /^(?:[一二三四五六七八九十]+[、．.]|[IVX]+\.\s)/,
  /^[（(][一二三四五六七八九十]+[）)]/,
  /^\d{1,2}(?:[、．]|\.(?!\d)|\s)/,
  /^\d{1,2}\.\d{1,2}(?![.\d]*\d)/,
  /^\d{1,2}\.\d{1,2}\.\d{1,2}(?![.\d]*\d)/,
  /^\d{1,2}(?:\.\d{1,2}){3}/,
];

interface Look {
  paragraph: FlowParagraph;
  text: string;
  size: number;
  bold: boolean;
  /** Index in `SECTION_NUMBERS`, or -1. */
  numbering: number;
}

interface Candidate extends Look {
  body: { size: number; bold: boolean };
  /** Neighbours in the same size and weight. */
  alikeBefore: boolean;
  alikeAfter: boolean;
  last: boolean;
}

const widthOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

const CLUES = defineDecision({
  id: 'headings',
  ...weights.headings,
  locate: (_subject: Candidate) => ({}),
  features: {
    bold: ({ bold, body }) => bold && !body.bold,
    larger: ({ size, body }) => size >= body.size * LARGER,
    muchLarger: ({ size, body }) => size >= body.size * MUCH_LARGER,
    smaller: ({ size, body }) => size * LARGER <= body.size,
    centred: ({ paragraph }) => paragraph.align === 'center',
    numberedAsASection: ({ numbering }) => numbering >= 0,
    namesAChapter: ({ numbering, text }) => numbering >= 0 && text.startsWith('第'),
    inAList: ({ paragraph }) => paragraph.label !== undefined,
    bulleted: ({ paragraph }) => /^[^\p{L}\p{N}]$/u.test(paragraph.label?.marker ?? ''),
    setRight: ({ paragraph }) => paragraph.align === 'right',
    long: ({ text }) => widthOf(text) > LONGEST_HEADING,
    endsAsASentence: ({ text }) => /[.。,，;；!！]$/.test(text),
    beginsInLowerCase: ({ text }) => /^\p{Ll}+ \p{Ll}/u.test(text),
    aLabel: ({ text }) => /[:：]/.test(text),
    setInColumns: ({ text }) => /\S{2}.{6}\t|_{3}/.test(text),
    ornament: ({ text }) => !/\p{L}/u.test(text) || /^[*＊=—-].*[*＊=—-]$/.test(text),
    amidItsLike: ({ alikeBefore, alikeAfter }) => alikeBefore && alikeAfter,
    headsNothing: ({ last }) => last,
  },
});

function lookOf(paragraph: FlowParagraph): Look {
  const text = `${paragraph.label?.marker ?? ''} ${textOfRuns(paragraph.runs)}`.trim();
  return {
    paragraph,
    text,
    size: paragraph.size ?? DEFAULT_SIZE,
    bold: isBold(paragraph) || HEAVY_FONT.test(paragraph.font ?? ''),
    numbering: SECTION_NUMBERS.findIndex((pattern) => pattern.test(text)),
  };
}

export const isBold = ({ runs }: Pick<FlowParagraph, 'runs'>): boolean =>
  runs.every((run) => run.bold || run.hidden || run.note || !run.text.trim());

const isStyledHeading = ({ level, role }: FlowParagraph): boolean => level !== undefined && role === undefined;

/** Tables count too: in a form, nearly all plain text stands in them. */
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

/** Gives a `level` to each paragraph of the body that only looks like a heading. */
export function markUnstyledHeadings(items: readonly FlowItem[]): void {
  const sizes = new Map<number, number>();
  const weights = new Map<boolean, number>();
  weighBody(items, sizes, weights);
  const looks = items
    .filter((item) => item.kind === 'table' || (item.kind === 'paragraph' && textOfRuns(item.runs).trim()))
    .map((item) => (item.kind === 'paragraph' ? lookOf(item) : undefined));
  const styled = looks.filter((look): look is Look => look !== undefined && isStyledHeading(look.paragraph));
  const body = {
    size: heaviest(sizes) ?? DEFAULT_SIZE,
    bold: heaviest(weights) ?? false,
  };
  const found = looks.filter((look, index): look is Look => {
    if (!look || look.paragraph.level !== undefined || look.paragraph.role) return false;
    if (!look.bold && look.size <= body.size && look.numbering < 0) return false;
    const alike = (other: Look | undefined): boolean =>
      other?.size === look.size && other.bold === look.bold && other.numbering === look.numbering;
    const neighbours = { alikeBefore: alike(looks[index - 1]), alikeAfter: alike(looks[index + 1]) };
    return CLUES.weigh({ ...look, ...neighbours, body, last: index === looks.length - 1 }).total >= ENOUGH_EVIDENCE;
  });
  const hasTitle = looks.some((look) => look?.paragraph.role === 'title');
  assignLevels(found, styled, hasTitle);
}

/** Larger is higher; in one size, centred is higher, and then the outer kind of numbering. */
function assignLevels(found: Look[], styled: Look[], hasTitle: boolean): void {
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
