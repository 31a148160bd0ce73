import type { Block } from '../../model/blocks.js';
import { defineDecision } from '../../model/decision.js';
import type { Box } from '../../model/geometry.js';
import { startsUnspaced } from '../../model/text.js';
import { isNoteStart } from '../../text/captions.js';
import { isContinuationNote } from '../../text/continued.js';
import { isBullet } from '../../text/markers.js';
import { type HeadingNumber, headingNumber } from '../../text/section-numbers.js';
import { endsOpen, endsSentence, startsLowerCase } from '../../text/sentences.js';
import { sameSize } from '../body-style.js';
import { type DrawnParagraph, isPlainParagraph, textOf } from '../drawn-blocks.js';
import type { Habits } from '../habits.js';
import { columnOf, markerOf, widestGap } from '../line-shape.js';
import { type HeadingStyle, keyOfStyle, styleOfLine } from './heading-style.js';
import weights from './weights.json' with { type: 'json' };

const MOST_RULES = 2000;
/** In font sizes. */
const LONG_TEXT = 45;
const LONG_INTRODUCTION = 25;
const PROSE_LINE = 26;
const STANDARD_TITLE =
  /^(?:abstract|introduction|background|methods?|materials and methods|results|discussion|conclusions?|summary|references|bibliography|acknowledge?ments?|(?:table of )?contents|appendix|摘要|引言|前言|目录|目次|结论|参考文献|致谢)[:：]?$/i;

/** In characters. */
const LONGEST_NAME = 40;
const INSTITUTION =
  /\b(?:universi\w+|institute|faculty|department|college|school) of\b|\buniversi(?:ty|tät|té|tà|dade?)(?!\w)|大学|学院|研究[所院]/i;
const FIRM = /\b(?:Inc|Ltd)\.$/;
const MASTHEAD = /\bjournal of\b|\bvol(?:ume|\.) ?\d+\W+(?:no|issue)\b|\bISSN\b|第\s?\d+\s?卷\s?第\s?\d+\s?期/i;
const TITLE_CASE = /^\p{Lu}[\p{L}-]+(?: (?:\p{Lu}[\p{L}-]+|of|and|the|in|for|to))*:?$/u;

/** A short paragraph, in its surroundings. */
export interface Candidate {
  index: number;
  block: DrawnParagraph;
  text: string;
  style: HeadingStyle;
  habits: Habits;
  number?: HeadingNumber;
  before?: Block;
  after?: Block;
  /** Space above and below, beyond the body's leading, in body sizes; undefined at a break. */
  spaceAbove?: number;
  spaceBelow?: number;
  isBookmarked: boolean;
  role?: string;
  score: number;
}

const ratio = (c: Candidate): number => c.style.size / c.habits.bodySize;
const opensDocument = (c: Candidate): boolean => c.before === undefined && ratio(c) > 1.3;
const widthInSizes = ({ block }: Pick<Candidate, 'block'>): number =>
  block.lines.reduce((sum, line) => sum + (line.x1 - line.x0) / line.size, 0);
const family = (name: string): string => name.replace(/[-,].*|(?:MT|PS|Bold|Italic|\d)+$/gi, '');

/** No word of it is in the body's font: Chinese headings are often told only by their typeface. */
function hasOwnFont({ block, habits, style }: Candidate): boolean {
  const [line] = block.lines;
  const { words, fonts } = habits.pages.of(line).content;
  const body = family(habits.bodyFont?.name ?? '');
  const isChinese = /[\u4e00-\u9fff]/.test(line.text);
  if (isChinese !== habits.isUnspaced || family(style.font) === body) return false;
  return !line.words.some(
    (i) => family(fonts[words.font[i]]?.name ?? '') === body && (!isChinese || startsUnspaced(words.text[i])),
  );
}

function isLike(c: Candidate, other: DrawnParagraph): boolean {
  return (
    other.lines[0].font === c.block.lines[0].font &&
    keyOfStyle(styleOfLine(c.habits.pages, other.lines[0])) === keyOfStyle(c.style)
  );
}

/** The next paragraph looks the same and is no subsection: lines of an address, or items. */
function hasTwinBeside(c: Candidate): boolean {
  const isTwin = (other: Block | undefined): boolean =>
    isPlainParagraph(other) &&
    other.lines.length <= Math.min(2, c.block.lines.length + Number(c.style.bold)) &&
    isLike(c, other) &&
    headingNumber(textOf(other))?.kind === c.number?.kind;
  return (c.spaceBelow !== undefined && isTwin(c.after)) || (c.spaceAbove !== undefined && isTwin(c.before));
}

function isUnderlined({
  block: {
    lines: [line],
    runs,
  },
  habits,
}: Candidate): boolean {
  const { rules } = habits.pages.of(line).content;
  const fits = (rule: Box): boolean =>
    rule.y0 > line.baseline &&
    rule.y1 < line.y1 + 0.1 * line.size &&
    Math.abs(rule.x1 - line.x1) < line.size &&
    rule.x0 - line.x0 < 3 * line.size &&
    rule.x0 > line.x0 - line.size;
  return !runs[0].link && rules.length < MOST_RULES && rules.some(fits);
}

const leadsProse = ({ after, style }: Candidate): boolean =>
  after?.type === 'contents-entry' ||
  (isPlainParagraph(after) &&
    after.lines[0].size < style.size * 1.05 &&
    (after.lines.length > 1 || widthInSizes({ block: after }) > PROSE_LINE));

/** Short text before it and after it, in a column hardly wider than itself: part of a chart or a panel. */
function standsAmongScraps({ block, before, after }: Candidate): boolean {
  const [line] = block.lines;
  const isScrap = (other: Block | undefined): boolean =>
    other === undefined || other.type === 'figure' || (isPlainParagraph(other) && textOf(other).length < 20);
  return (
    before !== undefined && isScrap(before) && isScrap(after) && columnOf(line).x1 - columnOf(line).x0 < 12 * line.size
  );
}

const looksLikeNames = ({ block, text }: Candidate): boolean =>
  /@|https?:|www\./.test(text) ||
  (block.lines[0].page === 1 && (text.split(/[,，·]/).length > 2 || block.runs.filter((run) => run.script).length > 1));

/** On a first page: an institution, the name that stands over one, or a journal's masthead. */
function isCredit({ block, text, after, style }: Candidate): boolean {
  if (block.lines[0].page !== 1) return false;
  const isOverInstitution =
    isPlainParagraph(after) &&
    after.lines.length <= 2 &&
    [INSTITUTION, FIRM].some((kind) => kind.test(textOf(after))) &&
    text.length < LONGEST_NAME;
  return (
    MASTHEAD.test(text) || (!style.capitals && isOverInstitution) || (INSTITUTION.test(text) && /[,，]/.test(text))
  );
}

/** A few words alone between two paragraphs of prose. */
function isAloneAmongProse(c: Candidate): boolean {
  const { before, after, text } = c;
  if (!isPlainParagraph(before) || !isPlainParagraph(after) || before.lines.length < 2 || after.lines.length < 2)
    return false;
  return (
    !c.number &&
    text.length < LONGEST_NAME &&
    /^\p{Lu}[\p{L} -]+:?$|^\p{sc=Han}{2,14}$/u.test(text) &&
    endsSentence(textOf(before))
  );
}

export const HEADING_CLUES = defineDecision({
  id: 'heading',
  ...weights.heading,
  locate: (_subject: Candidate) => ({}),
  features: {
    aLittleLarger: (c) => ratio(c) > 1.04,
    larger: (c) => ratio(c) > 1.13,
    muchLarger: (c) => ratio(c) > 1.3,
    underlined: isUnderlined,
    smaller: (c) => ratio(c) < 0.88,
    bold: (c) => c.block.lines.every((line) => line.bold) && !c.habits.bodyFont?.bold,
    italic: (c) => c.style.italic && !c.habits.bodyFont?.italic,
    capitals: (c) => c.style.capitals,
    itsOwnColour: (c) => c.style.color !== (c.habits.bodyFont?.color ?? 0) && !c.block.runs[0].link,
    itsOwnFont: (c) => !c.style.bold && hasOwnFont(c),
    numbered: (c) => c.number !== undefined,
    boldNumber: (c) =>
      c.number !== undefined &&
      !c.style.bold &&
      c.block.runs[0].bold === true &&
      c.block.runs[0].text.length <= c.number.text.length + 1,
    numberedAsASection: (c) => c.number?.isSectional === true,
    standardTitle: (c) =>
      STANDARD_TITLE.test(
        c.text
          .slice(c.number?.text.length ?? 0)
          .trim()
          .replace(/(?<=[\u4e00-\u9fff]) /g, ''),
      ),
    bookmarked: (c) => c.isBookmarked,
    taggedAsAHeading: (c) => /^(?:H\d?|Title)$/.test(c.role ?? ''),
    spaceAbove: (c) => (c.spaceAbove ?? 1) > 0.4,
    noSpaceAbove: (c) => (c.spaceAbove ?? 1) < 0.1 && (c.spaceBelow ?? 0) > 0.4,
    leadsProse: leadsProse,
    aloneAmongProse: isAloneAmongProse,
    capitalisedAmongProse: (c) => isAloneAmongProse(c) && TITLE_CASE.test(c.text),
    endsASentence: (c) => /[.。!！;；]["”)）]?$/.test(c.text),
    endsInMidPhrase: (c) => endsOpen(c.text),
    endsInAColon: (c) => /[:：]$/.test(c.text),
    labelAndValue: (c) => /^[^:：]{1,20}[:：]\s?\S/.test(c.text) && !c.number,
    startsInLowerCase: (c) => !c.number && startsLowerCase(c.text) && !opensDocument(c),
    long: (c) => widthInSizes(c) > LONG_TEXT * Math.max(1, ratio(c)),
    manyLines: (c) => c.block.lines.length > 2 && ratio(c) < 1.25,
    clauses: (c) => /[，；。].+[，；。]|[a-z]{3}\. [A-Z].*\. /.test(c.text),
    hardlyAnyLetters: (c) =>
      !/\p{L}.?\p{L}/u.test(c.text) ||
      c.text.replace(/[^\d]/g, '').length > 0.45 * c.text.length + (c.number?.text.length ?? 0),
    bullet: (c) => {
      const marker = markerOf(c.habits.pages.of(c.block.lines[0]), c.block.lines[0]);
      return marker !== undefined && isBullet(marker);
    },
    tabbed: (c) => widestGap(c.habits.pages.of(c.block.lines[0]), c.block.lines[0]) > (c.number ? 5 : 2.2),
    namesOrAnAddress: looksLikeNames,
    aCredit: isCredit,
    note: (c) =>
      isNoteStart(c.text) || isContinuationNote(c.text) || /^(?:key ?words|关键词)\s?[:：].|^单位[:：]/i.test(c.text),
    oneOfSeveralAlike: hasTwinBeside,
    setToTheRight: (c) =>
      !c.block.align && c.block.lines[0].x0 > (columnOf(c.block.lines[0]).x0 + columnOf(c.block.lines[0]).x1) / 2,
    textGoesOn: (c) =>
      isPlainParagraph(c.after) &&
      startsLowerCase(c.after.lines[0].text) &&
      sameSize(c.after.lines[0].size, c.style.size) &&
      !headingNumber(c.after.lines[0].text),
    aLabelAmongOthers: standsAmongScraps,
    introducesAList: (c) => /[:：]$/.test(c.text) && widthInSizes(c) > LONG_INTRODUCTION,
    closesABracketOfTheLineAbove: (c) => !c.number && /^[^(（]{4,}[)）]$/.test(c.text),
    inBrackets: (c) => /^[([（][^)\]）]*[)\]）]$/.test(c.text),
    plainLineRightUnderALargerOne: (c) =>
      !c.style.bold &&
      !c.number &&
      ratio(c) <= 1.04 &&
      (c.spaceAbove ?? 1) < 0.5 &&
      isPlainParagraph(c.before) &&
      c.before.lines[0].size > 1.13 * c.style.size,
    nothingFollows: (c) => c.after === undefined,
  },
});
