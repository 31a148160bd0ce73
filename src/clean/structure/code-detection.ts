import { z } from 'zod';
import type { Block, Code } from '../../model/blocks.js';
import { defineModule } from '../../model/module.js';
import { median } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { sourcesOfLines } from '../../model/sources.js';
import { isUnspaced } from '../../model/text.js';
import type { DrawnPages } from '../body-style.js';
import { type DrawnParagraph, goesDown, isPlainParagraph, lastLine, mergeStretches } from '../drawn-blocks.js';
import { habitsOf } from '../habits.js';
import { columnOf, insetOf } from '../line-shape.js';

/** Share of a block's characters, Chinese comments aside, that are of fixed width. */
const MONOSPACE_SHARE = 0.9;
/** In font sizes: two empty lines may stand within a listing. */
const WIDEST_SPACE = 3.2;
/** In body sizes: a heading may be the name of a file or a function. */
const HEADING_SIZE = 1.3;
const MOST_SPACES = 80;

function isFixedWidth({ runs }: DrawnParagraph): boolean {
  if (!runs[0].code) return false;
  let fixed = 0;
  let other = 0;
  for (const { text, code } of runs) {
    if (code) fixed += text.length;
    else if (!isUnspaced(text.trim().charCodeAt(0))) other += text.trim().length;
  }
  return fixed > MONOSPACE_SHARE * (fixed + other);
}

/** The line with its indentation and inner spacing counted in characters. */
function spacedText({ content: { words } }: DrawnPage, line: Line, left: number, advance: number): string {
  let text = '';
  let x = left;
  for (const i of line.words) {
    text += ' '.repeat(Math.min(MOST_SPACES, Math.max(0, Math.round((words.x0[i] - x) / advance)))) + words.text[i];
    x = words.x1[i];
  }
  return text;
}

const advanceOf = ({ content: { words } }: DrawnPage, lines: Line[]): number =>
  median(lines.map(({ words: [i] }) => (words.x1[i] - words.x0[i]) / words.text[i].length)) || 1;

/** The text of a listing's rest after a break, as far in from the listing's start as it stood. */
export function indentedUnder(start: Code, rest: Code, pages: DrawnPages): string {
  const [first, lines] = [start.lines as Line[], rest.lines as Line[]];
  const inset = lines.reduce((least, line) => Math.min(least, insetOf(line)), Number.POSITIVE_INFINITY);
  const further = Math.round((inset - insetOf(first[0])) / advanceOf(pages.of(lines[0]), lines));
  const spaces = start.runs[0].text.search(/\S/) + further;
  return rest.runs[0].text.replace(/^(?=.)/gm, ' '.repeat(Math.min(MOST_SPACES, Math.max(0, spaces))));
}

function codeOf(page: DrawnPage, parts: DrawnParagraph[]): Code {
  const lines = parts.flatMap((part) => part.lines);
  const advance = advanceOf(page, lines);
  const left = lines.reduce((least, line) => Math.min(least, line.x0), columnOf(lines[0]).x1);
  const pitches = lines.slice(1).map((line, k) => line.baseline - lines[k].baseline);
  const leading = Math.min(...pitches.slice(0, 50).filter((pitch) => pitch > 0.8 * lines[0].size));
  const text = lines
    .map((line, k) => (pitches[k - 1] > 1.6 * leading ? '\n' : '') + spacedText(page, line, left, advance))
    .join('\n');
  return { type: 'code', layer: 'body', sources: sourcesOfLines(lines), runs: [{ text }], lines, size: lines[0].size };
}

export const codeDetection = defineModule({
  name: 'code-detection',
  description: 'Keeps text in a fixed-width font as code, line for line.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents', 'captions', 'footnotes'],
  gives: ['code'],
  options: z.object({}),
  run(document) {
    const { pages, bodySize } = habitsOf(document);
    document.blocks = mergeStretches(
      document.blocks,
      (block: Block): block is DrawnParagraph =>
        isPlainParagraph(block) &&
        block.lines[0].turn === 0 &&
        block.lines[0].size < HEADING_SIZE * bodySize &&
        isFixedWidth(block),
      (previous, { lines: [next] }) =>
        goesDown(lastLine(previous), next) && next.y0 - lastLine(previous).y1 < WIDEST_SPACE * next.size,
      (parts) => [codeOf(pages.of(parts[0].lines[0]), parts)],
    );
  },
});
