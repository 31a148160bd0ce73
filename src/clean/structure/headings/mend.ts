// Mends headings that were cut in two, and labels those that only repeat an earlier one.
import type { Block, Heading } from '../../../model/blocks.js';
import type { Line } from '../../../model/page.js';
import { sourcesOfLines } from '../../../model/sources.js';
import { comparable, textOfRuns } from '../../../model/text.js';
import { withoutContinued } from '../../../text/continued.js';
import { headingNumber, isNumberAlone } from '../../../text/section-numbers.js';
import { goesDown, isPlainParagraph, lastLine } from '../../drawn-blocks.js';
import type { Habits } from '../../habits.js';
import { appendAcross } from '../../runs.js';
import { seamBetween } from '../../wrapping.js';
import { keyOfStyle, styleOfLine } from './style.js';

/** A chapter's number: its least size in body sizes, and its greatest distance from the title in its own. */
const NUMBER_SIZE = 1.3;
const NUMBER_GAP = 3;
/** A title's least size in body sizes, and the widest pitch of its lines in its own. */
const TITLE_SIZE = 1.15;
const TITLE_PITCH = 1.7;
const MOST_TITLE_LINES = 4;

type DrawnHeading = Heading & { lines: Line[] };

/** Whether `line` is a chapter's number that stands large and alone above the heading. */
const isNumberOf = (line: Line, { lines: [first] }: DrawnHeading, bodySize: number): boolean =>
  line.size >= NUMBER_SIZE * bodySize && first.y0 - line.y1 <= NUMBER_GAP * line.size && isNumberAlone(line.text);

/** Whether the heading is the rest of the title whose last line is `line`. */
function goesOnFrom(line: Line, { lines: [first] }: DrawnHeading, { pages, bodySize }: Habits): boolean {
  const pitch = (first.baseline - line.baseline) / line.size;
  return (
    line.size >= TITLE_SIZE * bodySize &&
    pitch > 0 &&
    pitch <= TITLE_PITCH &&
    keyOfStyle(styleOfLine(pages, line)) === keyOfStyle(styleOfLine(pages, first))
  );
}

/** Puts `block` at the start of the heading after it, if it is that heading's number or first lines. */
function prefixes(block: Block, next: Block | undefined, habits: Habits): boolean {
  if (next?.type !== 'heading' || !next.lines) return false;
  if ((block.type !== 'heading' && !isPlainParagraph(block)) || !block.lines) return false;
  const heading = next as DrawnHeading;
  const line = lastLine({ lines: block.lines });
  if (!goesDown(line, heading.lines[0]) || block.lines.length + heading.lines.length > MOST_TITLE_LINES) return false;
  const isNumber = block.lines.length === 1 && isNumberOf(line, heading, habits.bodySize);
  if (!isNumber && !(block.type === 'heading' && goesOnFrom(line, heading, habits))) return false;
  if (headingNumber(textOfRuns(next.runs))) return false;
  appendAcross(block.runs, next.runs, isNumber ? 'space' : seamBetween(line.text, heading.lines[0].text));
  next.runs = block.runs;
  next.lines = [...block.lines, ...heading.lines];
  next.sources = sourcesOfLines(next.lines);
  return true;
}

/** The blocks, with each heading joined to its number or first lines where these were a block of their own. */
export const withWholeTitles = (blocks: Block[], habits: Habits): Block[] =>
  blocks.filter((block, index) => !prefixes(block, blocks[index + 1], habits));

/** Labels as a repeat each line that says an earlier one again with "(continued)", as reports do on a new page. */
export function labelContinued(blocks: Block[]): void {
  const isMarked = (text: string): boolean => withoutContinued(text) !== text;
  if (!blocks.some((block) => block.type === 'heading' && block.lines && isMarked(block.lines[0].text))) return;
  const seen = new Set<string>();
  for (const block of blocks) {
    if ((block.type !== 'heading' && block.type !== 'paragraph') || block.layer !== 'body') continue;
    if (block.lines?.length !== 1) continue;
    const [{ text }] = block.lines;
    const stem = comparable(withoutContinued(text));
    if (isMarked(text) && seen.has(stem)) block.layer = 'repeat';
    else if (stem) seen.add(stem);
  }
}
