// Whether a paragraph is a heading, by its own look, wording and place. peers.ts then weighs it beside the others.
import type { Block } from '../../../model/blocks.js';
import { colorDistance } from '../../../model/colors.js';
import { defineDecision, ramp } from '../../../model/decision.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced, textOfRuns } from '../../../model/text.js';
import { captionKind, isNoteStart } from '../../../text/captions.js';
import { isProgramLine } from '../../../text/code.js';
import { isContinuationNote } from '../../../text/continued.js';
import { isBullet } from '../../../text/markers.js';
import { headingNumber } from '../../../text/section-numbers.js';
import { endsClause, endsOpen, endsSentence, startsLowerCase } from '../../../text/sentences.js';
import {
  isKeywordsOrUnitLine,
  isMasthead,
  isStandardTitle,
  isTitleCase,
  namesInstitution,
  opensWithHonorific,
} from '../../../text/titles.js';
import { sameSize } from '../../body-style.js';
import { isPlainParagraph, textOf } from '../../drawn-blocks.js';
import { columnOf, markerOf, tagRoleOf, widestGap } from '../../line-shape.js';
import { isSlide } from '../../page-style.js';
import { placeOfBlock } from '../place.js';
import weights from '../weights.json' with { type: 'json' };
import { type HeadingCandidate, isProseParagraph, textLengthOf } from './candidates.js';
import { hasOwnTypeface, isMostlyBold, keyOfStyle, styleOfLine } from './style.js';

// Size ratios over which the features rise from 0 to 1.
const LARGER = [1.01, 1.16] as const;
const MUCH_LARGER = [1.16, 1.6] as const;
const SMALLER = [0.94, 0.84] as const;
// Lengths, in font sizes.
const LONG = [38, 52] as const;
const LONG_INTRODUCTION = 25;
const SHORT_TITLE = 30;
const NARROW_COLUMN = 12;
const TAB_GAP = 2.2;
const TAB_AFTER_NUMBER = 5;
/** In body sizes, beyond the leading. */
const CLEAR_SPACE = 0.4;
const NO_SPACE = 0.1;
// In characters.
const LONGEST_NAME = 40;
const LONGEST_LABEL = 20;
const MOST_DIGIT_SHARE = 0.45;
/** Out of 255 in each channel: black and a dark grey look alike. */
const SAME_COLOUR = 40;

const firstLine = (c: HeadingCandidate): Line => c.block.lines[0];
/** Whether it is bold. In a document whose body is bold, it must also be larger, or lead plain prose or a table. */
const isBold = (c: HeadingCandidate): boolean =>
  c.block.lines.every((line) => isMostlyBold(c.habits.pages, line)) &&
  (!c.habits.bodyFont?.bold ||
    c.prose?.bold === false ||
    c.after?.type === 'table' ||
    c.sizeRatio > (LARGER[0] + LARGER[1]) / 2);
/** From 1 at the size of the text to 0 where it is plainly larger. Large type excuses odd wording. */
const atTextSize = (c: HeadingCandidate): number => 1 - ramp(c.sizeRatio, LARGER[0], MUCH_LARGER[1]);

/** Whether a neighbour is as short, looks the same and is numbered alike. */
const isTwin = (c: HeadingCandidate, other: Block | undefined): boolean =>
  isPlainParagraph(other) &&
  other.lines.length <= Math.min(2, c.block.lines.length + Number(c.style.bold)) &&
  other.lines[0].font === firstLine(c).font &&
  keyOfStyle(styleOfLine(c.habits.pages, other.lines[0])) === keyOfStyle(c.style) &&
  headingNumber(textOf(other))?.kind === c.number?.kind;

/** Whether a neighbour looks the same, as in an address or a list; but not if they are a heading and its subheading. */
function isOneOfAStack(c: HeadingCandidate): boolean {
  const above = c.spaceAbove !== undefined && isTwin(c, c.before);
  const below = c.spaceBelow !== undefined && isTwin(c, c.after);
  if (above === below) return above;
  const [space = 0, led] = above ? [c.spaceAbove, c.after] : [c.spaceBelow, c.afterNext];
  return !(c.style.bold && space > NO_SPACE && isProseParagraph(led) && !led.lines[0].bold);
}

const leadsProse = ({ after, prose, style }: HeadingCandidate): boolean =>
  after?.type === 'contents-entry' ||
  (prose !== undefined && (prose.size < style.size || sameSize(prose.size, style.size)));

/** Whether a block is one that a few words often lead up to: a listing, a formula or a list's item. */
const isIntroduced = (block: Block | undefined, page: DrawnPage): boolean =>
  block?.type === 'code' ||
  block?.type === 'formula' ||
  (isPlainParagraph(block) &&
    block.lines[0].page === page.number &&
    !block.lines[0].bold &&
    markerOf(page, block.lines[0]) !== undefined);

/** Whether a table, a listing, a formula, a list, a numbered subsection or a line of plainer text follows. */
function leadsOtherContent({ after, afterNext, prose, number, page, style }: HeadingCandidate): boolean {
  if (after?.type === 'table' || after?.type === 'code' || after?.type === 'formula') return true;
  if (after?.type === 'caption') return captionKind(textOfRuns(after.runs)) === 'table';
  if (!isPlainParagraph(after) || prose || after.lines[0].page !== page.number) return false;
  const [line] = after.lines;
  // Above a row of cells stand the titles of columns.
  if (widestGap(page, line) > TAB_AFTER_NUMBER) return false;
  const next = headingNumber(line.text);
  if (next) return next.kind !== number?.kind;
  const isPlainer = style.bold ? !line.bold : line.size * LARGER[1] <= style.size;
  if ((isPlainer || (number?.isSectional && !line.bold)) && isIntroduced(afterNext, page)) return true;
  return (
    markerOf(page, line) !== undefined ||
    (isPlainer && (textLengthOf(after) > NARROW_COLUMN || endsSentence(line.text)))
  );
}

/** Whether it is a few numbered words without punctuation, above prose, with no neighbour that is numbered alike. */
function isNumberedAboveProse({ block, number, title, prose, before }: HeadingCandidate): boolean {
  if (!number || number.isSectional || !prose || textLengthOf(block) > LONG_INTRODUCTION || /[\p{P}=]/u.test(title))
    return false;
  const isNumberedAlike = (text: string): boolean => headingNumber(text)?.kind === number.kind;
  return (
    !isNumberedAlike(prose.text) &&
    !(isPlainParagraph(before) && isNumberedAlike(textOf(before))) &&
    !startsLowerCase(title)
  );
}

/** Whether only figures and a few words stand around it, as in a chart, a diagram or a panel. */
function isAmongLabels(c: HeadingCandidate): boolean {
  const isLabel = (other: Block | undefined): boolean =>
    !other || other.type === 'figure' || (isPlainParagraph(other) && textOf(other).length < LONGEST_LABEL);
  if (!c.before || c.isPageTitle || !isLabel(c.before) || !isLabel(c.after) || leadsOtherContent(c)) return false;
  const { x0, x1 } = columnOf(firstLine(c));
  return x1 - x0 < NARROW_COLUMN * c.style.size || (isSlide(c.page) && isLabel(c.afterNext));
}

/** Whether it holds an e-mail or web address, names a person over no prose, or lists several names on the first page. */
function isByline({ block, text, page, prose, isPageTitle }: HeadingCandidate): boolean {
  if (/@|https?:|www\./.test(text) || (!prose && !isPageTitle && opensWithHonorific(text))) return true;
  if (page.number !== 1 || isPageTitle) return false;
  return text.split(/[,，·]/).length > 2 || block.runs.filter((run) => run.script).length > 1;
}

/** Whether it is, on the first page, an institution, a name that stands over one, or a journal's masthead. */
function isCredit({ page, text, after, style, isPageTitle }: HeadingCandidate): boolean {
  if (page.number !== 1) return false;
  if (isMasthead(text)) return true;
  if (isPageTitle) return false;
  const isOverInstitution = isPlainParagraph(after) && after.lines.length <= 2 && namesInstitution(textOf(after));
  return (
    (isOverInstitution && !style.capitals && text.length < LONGEST_NAME) ||
    (namesInstitution(text) && /[,，]/.test(text))
  );
}

/** Whether it is a few words alone between two paragraphs of prose. */
function isAloneAmongProse({ before, after, text, number }: HeadingCandidate): boolean {
  const isParagraph = (block: Block | undefined): boolean => isPlainParagraph(block) && block.lines.length > 1;
  if (number || text.length >= LONGEST_NAME || !isParagraph(after) || !isPlainParagraph(before)) return false;
  return isParagraph(before) && /^\p{Lu}[\p{L} -]+:?$|^\p{sc=Han}{2,14}$/u.test(text) && endsSentence(textOf(before));
}

/** Whether it is a clause's title, which may end in a full stop: "5. Limitation of Liability.", "（一）总则。" */
function isClauseTitle(c: HeadingCandidate): boolean {
  if (!c.number || textLengthOf(c.block) > SHORT_TITLE || /[.,，；。].*[.。]/.test(c.title)) return false;
  return (
    isTitleCase(c.title) ||
    (c.title.endsWith('。') && (c.style.bold || hasOwnTypeface(firstLine(c), c.prose, c.habits)))
  );
}

const endsAsSentence = (c: HeadingCandidate): boolean =>
  /[.。!！;；]["”)）]?$/.test(c.text.slice(-2)) && !isClauseTitle(c);
const isNumberedSentence = (c: HeadingCandidate): boolean => c.number?.isSectional === false && endsAsSentence(c);

const isItalic = (c: HeadingCandidate): boolean => c.style.italic && !c.habits.bodyFont?.italic;
/** Black is no colour of its own, even where most of the text is grey. */
const hasOwnColour = (c: HeadingCandidate): boolean =>
  c.style.color !== 0 &&
  colorDistance(c.style.color, c.habits.bodyFont?.color ?? 0) > SAME_COLOUR &&
  !c.block.runs[0].link;
/** Whether it is one line of plain words, all in a colour that the text after it does not have. */
function isSetOffByColour(c: HeadingCandidate): boolean {
  const { block, style, after, habits, page } = c;
  if (style.bold || style.italic || block.lines.length > 1 || !hasOwnColour(c) || isSlide(page)) return false;
  const { words, fonts } = page.content;
  const isInTextColour = (line: Line): boolean =>
    colorDistance(habits.pages.fontOf(line)?.color ?? 0, habits.bodyFont?.color ?? 0) <= SAME_COLOUR;
  return (
    textLengthOf(block) < LONG_INTRODUCTION &&
    !/[\d:：(（]/.test(c.title) &&
    firstLine(c).words.every((i) => fonts[words.font[i]]?.color === style.color) &&
    (after?.type === 'table' || (isPlainParagraph(after) && isInTextColour(after.lines[0])))
  );
}
const isInOwnTypeface = (c: HeadingCandidate): boolean =>
  !c.style.bold && hasOwnTypeface(firstLine(c), c.prose, c.habits);
const isTagged = (c: HeadingCandidate): boolean => /^(?:H\d?|Title)$/.test(tagRoleOf(c.page, firstLine(c)) ?? '');

/** Whether its look, or what the file says of it, sets it apart from the text. */
const standsOut = (c: HeadingCandidate): boolean =>
  c.sizeRatio > LARGER[0] ||
  c.style.capitals ||
  c.isUnderlined ||
  c.isBookmarked ||
  c.isPageTitle ||
  isBold(c) ||
  isItalic(c) ||
  hasOwnColour(c) ||
  isTagged(c) ||
  isInOwnTypeface(c);

export const HEADING = defineDecision({
  id: 'heading',
  ...weights.heading,
  locate: ({ block }: HeadingCandidate) => placeOfBlock(block),
  rejectIf: {
    likeAnyText: (c) =>
      (!c.number || isNumberedSentence(c)) && !standsOut(c) && !isStandardTitle(c.title) && !isAloneAmongProse(c),
    paragraph: (c) => c.block.lines.length > 2 && c.sizeRatio <= LARGER[0] && !isBold(c) && endsSentence(c.text),
    formulas: ({ block: { runs }, isBookmarked, number }) =>
      !isBookmarked &&
      !number?.isSectional &&
      runs.some((run) => run.math) &&
      !runs.some((run) => !run.math && /\p{L}{2}|\p{sc=Han}/u.test(run.text)),
    programLine: (c) =>
      !c.isPageTitle && !c.isBookmarked && !c.number && c.sizeRatio <= LARGER[0] && isProgramLine(c.text),
  },
  acceptIf: { slideTitle: (c) => c.isPageTitle && isSlide(c.page) && !c.text.endsWith('。') },
  features: {
    // Its look.
    larger: (c) => ramp(c.sizeRatio, ...LARGER),
    muchLarger: (c) => ramp(c.sizeRatio, ...MUCH_LARGER),
    smaller: (c) => ramp(c.sizeRatio, ...SMALLER),
    bold: isBold,
    italic: isItalic,
    capitals: (c) => c.style.capitals,
    underlined: (c) => c.isUnderlined,
    ownColour: hasOwnColour,
    colourAlone: isSetOffByColour,
    ownTypeface: isInOwnTypeface,
    // What the file says.
    bookmarked: (c) => c.isBookmarked,
    taggedAsHeading: isTagged,
    // Its wording.
    numbered: (c) => c.number !== undefined,
    numberedAsSection: (c) => c.number?.isSectional === true,
    boldNumber: ({ number, style, block: { runs } }) =>
      number !== undefined && !style.bold && runs[0].bold === true && runs[0].text.length <= number.text.length + 1,
    standardTitle: (c) => isStandardTitle(c.title),
    endsSentence: endsAsSentence,
    endsMidPhrase: (c) => endsOpen(c.text) && !c.text.endsWith(' -'),
    endsInColon: (c) => endsClause(c.text) && c.sizeRatio < LARGER[1],
    introducesList: (c) => /[:：]$/.test(c.text) && textLengthOf(c.block) > LONG_INTRODUCTION,
    labelAndValue: (c) =>
      !c.number &&
      !(isBold(c) && (leadsProse(c) || c.after?.type === 'table')) &&
      /^[^:：]{1,20}[:：]\s?\S/.test(c.text)
        ? atTextSize(c)
        : 0,
    // A name in camel case, such as iPhone, keeps its small letter in a title.
    startsInLowerCase: (c) =>
      (!c.number || c.number.isSectional) &&
      startsLowerCase(c.text) &&
      !c.isPageTitle &&
      !/^[a-z]+[A-Z\d]/.test(c.text),
    long: (c) => ramp(textLengthOf(c.block) / Math.max(1, c.sizeRatio), ...LONG),
    manyLines: (c) => (c.block.lines.length > 2 ? atTextSize(c) : 0),
    severalClauses: (c) => /[，；。].+[，；。]|[a-z]{3}\. [A-Z].*\. /.test(c.title),
    hardlyAnyLetters: ({ title, text }) =>
      !/\p{L}.?\p{L}/u.test(text) || (title.match(/\d/g)?.length ?? 0) > MOST_DIGIT_SHARE * text.length,
    inBrackets: (c) => /^[([（][^)\]）]*[)\]）]\.?$/.test(c.text) || (!c.number && /^[^(（]{4,}[)）]$/.test(c.text)),
    bullet: (c) => {
      const marker = markerOf(c.page, firstLine(c));
      return marker !== undefined && isBullet(marker);
    },
    tabbed: (c) =>
      widestGap(c.page, firstLine(c)) > (c.number ? TAB_AFTER_NUMBER : TAB_GAP) && !isStandardTitle(c.title),
    byline: isByline,
    credit: isCredit,
    note: ({ text }) => isNoteStart(text) || isContinuationNote(text) || isKeywordsOrUnitLine(text),
    // Its place.
    spaceAbove: (c) => (c.spaceAbove ?? 1) > CLEAR_SPACE,
    centredInBold: (c) =>
      c.block.align === 'center' &&
      c.block.lines.length === 1 &&
      isBold(c) &&
      c.after?.type !== 'figure' &&
      c.before?.type !== 'figure' &&
      (c.spaceAbove ?? 1) > CLEAR_SPACE,
    nearerToTextAbove: (c) => (c.spaceAbove ?? 1) < NO_SPACE && (c.spaceBelow ?? 0) > CLEAR_SPACE,
    leadsProse,
    leadsOtherContent,
    numberedAboveProse: isNumberedAboveProse,
    aloneAmongProse: isAloneAmongProse,
    titleCaseAmongProse: (c) => isAloneAmongProse(c) && isTitleCase(c.text),
    oneOfAStack: isOneOfAStack,
    aboveAFigureCaption: ({ after, number }) =>
      !number && after?.type === 'caption' && captionKind(textOfRuns(after.runs)) === 'figure',
    amongLabels: isAmongLabels,
    setToTheRight: (c) =>
      !c.block.align && firstLine(c).x0 > (columnOf(firstLine(c)).x0 + columnOf(firstLine(c)).x1) / 2,
    sentenceGoesOn: ({ after, style, text }) =>
      isPlainParagraph(after) &&
      // A Chinese sentence may well begin with a Latin term in lower case.
      !endsUnspaced(text) &&
      startsLowerCase(after.lines[0].text) &&
      sameSize(after.lines[0].size, style.size) &&
      !headingNumber(after.lines[0].text),
    nothingFollows: (c) => c.after === undefined,
  },
});
