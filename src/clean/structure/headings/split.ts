// Parts numbered headings from the paragraphs that they were read into.
import type { Block } from '../../../model/blocks.js';
import { flatMap, groupBy, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { textOfRuns } from '../../../model/text.js';
import { headingNumber } from '../../../text/section-numbers.js';
import { endsOpen } from '../../../text/sentences.js';
import { type DrawnParagraph, isPlainParagraph, retyped } from '../../drawn-blocks.js';
import type { Habits } from '../../habits.js';
import { columnOf } from '../../line-shape.js';
import { lineOfRow } from '../../lines.js';
import { paragraphOf } from '../../runs.js';
import { hasOwnTypeface, isMostlyBold } from './style.js';

/** In font sizes: a line that leaves this much of its column unused was ended on purpose. */
const SHORT_BY = 1.5;
/** In characters. */
const LONGEST_RUN_IN = 90;
/** The least share of the titles with one kind of number that must stand alone for the others to be parted. */
const STANDING_ALONE = 0.3;

const isShort = (line: Line): boolean => columnOf(line).x1 - line.x1 > SHORT_BY * line.size;

/** Whether a line is a numbered section's title by itself, in a type that is not the body's. */
const isTitleLine = (line: Line, habits: Habits): boolean =>
  isShort(line) &&
  headingNumber(line.text)?.isSectional === true &&
  !endsOpen(line.text) &&
  ((isMostlyBold(habits.pages, line) && !habits.bodyFont?.bold) || hasOwnTypeface(line, undefined, habits));

/** Cuts a paragraph before each title line in it, and after it unless the next line is more of the title. */
function cutAtTitleLines(block: DrawnParagraph, habits: Habits): Block[] {
  const { lines } = block;
  if (lines.length === 1 || !lines.some((line) => isTitleLine(line, habits))) return [block];
  const isTitle = lines.map((line) => isTitleLine(line, habits));
  const parts: Line[][] = [];
  lines.forEach((line, k) => {
    if (k === 0 || isTitle[k] || (isTitle[k - 1] && line.font !== lines[k - 1].font)) parts.push([line]);
    else parts[parts.length - 1].push(line);
  });
  return parts.length === 1 ? [block] : parts.map((part) => paragraphOf(habits.pages.of(part[0]), part, habits));
}

export const withTitleLinesParted = (blocks: Block[], habits: Habits): Block[] =>
  flatMap(blocks, (block) => (isPlainParagraph(block) ? cutAtTitleLines(block, habits) : [block]));

/** The lines of the bold words that open a paragraph, and the lines of the rest. */
function cutAfterBold(page: DrawnPage, lines: Line[]): [Line[], Line[]] | undefined {
  const { words, fonts } = page.content;
  for (const [k, line] of lines.entries()) {
    const at = line.words.findIndex((i) => !fonts[words.font[i]]?.bold && /\p{L}/u.test(words.text[i]));
    if (at < 0) continue;
    if (at === 0) return k > 0 ? [lines.slice(0, k), lines.slice(k)] : undefined;
    const part = (indexes: number[]): Line => Object.assign(lineOfRow(page, indexes), { column: line.column });
    return [
      [...lines.slice(0, k), part(line.words.slice(0, at))],
      [part(line.words.slice(at)), ...lines.slice(k + 1)],
    ];
  }
  return undefined;
}

/** Whether a paragraph opens with a bold number and title, and goes on in plain type. */
function hasRunInTitle({ runs }: DrawnParagraph): boolean {
  const title = runs[0].text;
  if (runs.length === 1 || !runs[0].bold || title.length >= LONGEST_RUN_IN) return false;
  const number = headingNumber(title);
  return number !== undefined && /\p{L}{2}/u.test(title.slice(number.text.length));
}

/**
 * Makes headings of run-in titles, where others with that kind of number stand alone as headings.
 * Their text would otherwise count to the section before.
 */
export function withRunInTitlesParted(blocks: Block[], habits: Habits): Block[] {
  const runIn = blocks.filter((block) => isPlainParagraph(block) && hasRunInTitle(block));
  if (runIn.length === 0) return blocks;
  const titled = runIn.concat(blocks.filter((block) => block.type === 'heading' && block.lines?.[0].bold));
  const kindOf = (block: Block): string | undefined =>
    'runs' in block ? headingNumber(textOfRuns(block.runs))?.kind : undefined;
  const parted = new Set(
    [...groupBy(titled, kindOf)]
      .filter(([kind, series]) => kind && shareOf(series, (block) => block.type === 'heading') >= STANDING_ALONE)
      .flatMap(([, series]) => series),
  );
  return flatMap(blocks, (block): Block[] => {
    if (!parted.has(block) || !isPlainParagraph(block)) return [block];
    const page = habits.pages.of(block.lines[0]);
    const [title, rest] = cutAfterBold(page, block.lines) ?? [];
    if (!title || !rest) return [block];
    return [retyped(paragraphOf(page, title, habits), { type: 'heading', level: 1 }), paragraphOf(page, rest, habits)];
  });
}
