import * as z from 'zod';
import type { Block, Code } from '../../model/blocks.js';
import { defineModule } from '../../model/module.js';
import { addTo, countOf, median, shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { sourcesOfLines } from '../../model/sources.js';
import { startsUnspaced } from '../../model/text.js';
import { isProgramLine } from '../../text/code.js';
import { type DrawnPages, sameSize } from '../body-style.js';
import { type DrawnParagraph, goesDown, isPlainParagraph, lastLine, mergeStretches } from '../drawn-blocks.js';
import { habitsOf } from '../habits.js';
import { columnOf, insetOf } from '../line-shape.js';
import { isSpaced } from '../lines.js';

/** Share of a block's characters, Chinese comments aside, that are of fixed width. */
const MONOSPACE_SHARE = 0.9;
/** In font sizes: two empty lines may stand within a listing. */
const WIDEST_SPACE = 3.2;
/** In body sizes: a heading may be the name of a file or a function. */
const HEADING_SIZE = 1.3;
const MOST_SPACES = 80;
const COMMENT_OR_STRING = /\/[/*]|^\*|[#"'=;<]|--/;
/** In font sizes: words nearer than this in height are on one line. */
const LEAST_PITCH = 0.8;
/** As a multiple of the listing's leading. */
const EMPTY_LINE_PITCH = 1.6;
/** A listing in an ordinary font has this many lines that read as a program, and this share of them. */
const FEWEST_PROGRAM_LINES = 3;
const PROGRAM_SHARE = 0.5;

/** Whether a paragraph is set in a fixed-width font. Its Chinese may be in any font, but only in comments and strings. */
function isInFixedWidthFont({ runs, lines }: DrawnParagraph): boolean {
  if (!runs[0].code) return false;
  const length = { fixed: 0, chinese: 0, other: 0 };
  for (const { text, code } of runs)
    length[code ? 'fixed' : startsUnspaced(text.trim()) ? 'chinese' : 'other'] += code
      ? text.length
      : text.trim().length;
  const isProse = length.chinese > length.fixed && !lines.some(({ text }) => COMMENT_OR_STRING.test(text));
  return !isProse && length.fixed > MONOSPACE_SHARE * (length.fixed + length.other);
}

/** The line with its indentation and inner spacing counted in characters. */
function spacedText({ content: { words } }: DrawnPage, line: Line, left: number, advance: number): string {
  let text = '';
  let x = left;
  line.words.forEach((i, k) => {
    const fewest = k > 0 && isSpaced(words, line.words[k - 1], i) ? 1 : 0;
    text +=
      ' '.repeat(Math.min(MOST_SPACES, Math.max(fewest, Math.round((words.x0[i] - x) / advance)))) + words.text[i];
    x = words.x1[i];
  });
  return text;
}

/** The width of one character, in points. */
const advanceOf = ({ content: { words } }: DrawnPage, lines: Line[]): number =>
  median(lines.map(({ words: [i] }) => (words.x1[i] - words.x0[i]) / words.text[i].length)) || 1;

const leastInset = (lines: Line[]): number => lines.reduce((least, line) => Math.min(least, insetOf(line)), Infinity);

/** The text of a listing's rest after a break, indented as far from the listing's start as it stood. */
export function indentedUnder(start: Code, rest: Code, pages: DrawnPages): string {
  const [earlier, lines] = [start.lines as Line[], rest.lines as Line[]];
  const firstBreak = earlier.findIndex((line, k) => k > 0 && !goesDown(earlier[k - 1], line));
  const margin = leastInset(firstBreak < 0 ? earlier : earlier.slice(0, firstBreak));
  const spaces = Math.round((leastInset(lines) - margin) / advanceOf(pages.of(lines[0]), lines));
  return rest.runs[0].text.replace(/^(?=.)/gm, ' '.repeat(Math.min(MOST_SPACES, Math.max(0, spaces))));
}

function codeOf(page: DrawnPage, parts: DrawnParagraph[]): Code {
  const lines = parts.flatMap((part) => part.lines);
  const advance = advanceOf(page, lines);
  const left = lines.reduce((least, line) => Math.min(least, line.x0), columnOf(lines[0]).x1);
  const pitches = lines.slice(1).map((line, k) => line.baseline - lines[k].baseline);
  const leading = pitches.reduce(
    (least, pitch) => (pitch > LEAST_PITCH * lines[0].size ? Math.min(least, pitch) : least),
    Infinity,
  );
  const text = lines
    .map((line, k) => (pitches[k - 1] > EMPTY_LINE_PITCH * leading ? '\n' : '') + spacedText(page, line, left, advance))
    .join('\n');
  return { type: 'code', layer: 'body', sources: sourcesOfLines(lines), runs: [{ text }], lines, size: lines[0].size };
}

const standsUnder = (previous: DrawnParagraph, { lines: [next] }: DrawnParagraph): boolean =>
  goesDown(lastLine(previous), next) && next.y0 - lastLine(previous).y1 < WIDEST_SPACE * next.size;

const readsAsProgram = ({ lines }: DrawnParagraph): boolean => lines.some((line) => isProgramLine(line.text));

/** Whether a paragraph may stand in a listing that is set in an ordinary font: it is no prose. */
const mayBeProgram = (block: DrawnParagraph): boolean =>
  shareOf(block.lines, (line) => isProgramLine(line.text)) >= PROGRAM_SHARE ||
  (block.lines.length <= 2 &&
    !/[.。：？]$|^\p{sc=Han}|^\d|(?: [a-z]+){6}/u.test(lastLine(block).text) &&
    !block.lines[0].bold);

/** The paragraphs from the first to the last that reads as a program become one listing, if enough lines do. */
function withProgram(page: DrawnPage, parts: DrawnParagraph[]): Block[] {
  const [first, end] = [parts.findIndex(readsAsProgram), parts.findLastIndex(readsAsProgram) + 1];
  const program = first < 0 ? [] : parts.slice(first, end);
  const lines = program.flatMap((part) => part.lines);
  const count = countOf(lines, (line) => isProgramLine(line.text));
  if (count < FEWEST_PROGRAM_LINES || count < PROGRAM_SHARE * lines.length) return parts;
  return [...parts.slice(0, first), codeOf(page, program), ...parts.slice(end)];
}

/** The numbers of the pages on which enough lines read as a program. */
function pagesThatMayHaveProgram(blocks: readonly Block[]): Set<number> {
  const counts = new Map<number, number>();
  for (const block of blocks.filter(isPlainParagraph))
    for (const { page, text } of block.lines) if (isProgramLine(text)) addTo(counts, page);
  return new Set([...counts.keys()].filter((page) => (counts.get(page) ?? 0) >= FEWEST_PROGRAM_LINES));
}

export const codeDetection = defineModule({
  name: 'code-detection',
  description: 'Keeps listings as code, line for line: text in a fixed-width font, or that reads as a program.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents', 'captions', 'footnotes'],
  gives: ['code'],
  options: z.object({}),
  run(document) {
    const { pages, bodySize } = habitsOf(document);
    const mayBeCode = (block: Block): block is DrawnParagraph =>
      isPlainParagraph(block) && block.lines[0].turn === 0 && block.lines[0].size < HEADING_SIZE * bodySize;
    const pageOf = ([first]: DrawnParagraph[]): DrawnPage => pages.of(first.lines[0]);
    const withFixedWidth = mergeStretches(
      document.blocks,
      (block): block is DrawnParagraph => mayBeCode(block) && isInFixedWidthFont(block),
      standsUnder,
      (parts) => [codeOf(pageOf(parts), parts)],
    );
    const pagesWithProgram = pagesThatMayHaveProgram(withFixedWidth);
    document.blocks = mergeStretches(
      withFixedWidth,
      (block): block is DrawnParagraph =>
        mayBeCode(block) &&
        pagesWithProgram.has(block.lines[0].page) &&
        !block.runs.some((run) => run.math) &&
        mayBeProgram(block),
      (previous, next) => standsUnder(previous, next) && sameSize(previous.lines[0].size, next.lines[0].size),
      (parts) => withProgram(pageOf(parts), parts),
    );
  },
});
