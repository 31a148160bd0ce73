// The text of a cell: its lines as paragraphs, and their styles where plain text would mislead.

import type { Cell, Run } from '../../model/blocks.js';
import { widthOf } from '../../model/geometry.js';
import { countOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { appendRun, endsUnspaced, startsUnspaced } from '../../model/text.js';
import { WordFlag } from '../../model/words.js';
import { opensWithLabel } from '../../text/labels.js';
import { withoutClosingLeader } from '../../text/leaders.js';
import { readMarker } from '../../text/markers.js';
import { endsOpen, endsSentence } from '../../text/sentences.js';
import { runsOfLines, scriptOf } from '../runs.js';
import { textOfLines } from '../wrapping.js';
import { isFullBefore } from './line-pairs.js';

/** Font sizes of clear space that make a blank line. */
const BLANK_LINE = 1.1;
/** In font sizes: more than a cell's padding and a word that did not fit. */
export const SPARE_WIDTH = 5;
const WRAPPED_WIDTH = 12;
/** In characters: a label is often broken by hand into lines this short. */
const LONGEST_BROKEN_LABEL = 4;

/** Whether a line of Chinese leaves so much of its cell empty that it was ended on purpose. No space would show that. */
const endsEarly = (line: Line, next: Line, cellWidth: number): boolean =>
  endsUnspaced(line.text) &&
  !endsOpen(line.text) &&
  startsUnspaced(next.text) &&
  Math.max(line.text.length, next.text.length) > LONGEST_BROKEN_LABEL &&
  cellWidth - widthOf(line) > SPARE_WIDTH * line.size;

function paragraphsOf(lines: Line[], cellWidth: number): Line[][] {
  const width = lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 0);
  const items = lines.map((line) => readMarker(line.text) !== undefined);
  const labels = lines.map((line) => opensWithLabel(line.text));
  const hasItems = countOf(items, Boolean) > 1;
  const hasLabels = countOf(labels, Boolean) > 1;
  // Long lines of one width were wrapped to it, whatever room the cell has.
  const isWrapped =
    width > WRAPPED_WIDTH * lines[0].size && countOf(lines, (line) => width - widthOf(line) < line.size) > 1;
  const paragraphs = [[lines[0]]];
  for (let i = 1; i < lines.length; i++) {
    const above = lines[i - 1];
    const line = lines[i];
    const starts =
      (hasItems && items[i]) ||
      (hasLabels && labels[i]) ||
      (!isWrapped && endsEarly(above, line, cellWidth)) ||
      (endsSentence(above.text) && (!isFullBefore(above, line, width) || line.y0 - above.y1 > BLANK_LINE * line.size));
    if (starts) paragraphs.push([line]);
    else paragraphs[paragraphs.length - 1].push(line);
  }
  return paragraphs;
}

/** Whether plain text would lose a link or a strike, or read 10² as 102. */
function needsRuns(page: DrawnPage, lines: readonly Line[]): boolean {
  const { link, formulas, flags } = page.content.words;
  for (let l = 0; l < lines.length; l++) {
    const { words } = lines[l];
    for (let k = 0; k < words.length; k++) {
      const i = words[k];
      if (link[i] >= 0 || formulas?.[i] || flags[i] & WordFlag.struck || scriptOf(page, lines[l], i)) return true;
    }
  }
  return false;
}

/** `width` is that of a body cell between its borders, or 0. */
export function fillCell(cell: Cell, page: DrawnPage, lines: Line[], width = 0): void {
  const paragraphs = lines.length === 1 ? [lines] : paragraphsOf(lines, width);
  const text = lines.length === 1 ? lines[0].text : paragraphs.map((each) => textOfLines(each)).join('\n');
  cell.lines = lines;
  cell.text = withoutClosingLeader(text);
  if (!needsRuns(page, lines)) return;
  const runs: Run[] = [];
  for (const [i, paragraph] of paragraphs.entries()) {
    if (i > 0) appendRun(runs, { text: '\n' });
    // The cells around it are written plain.
    for (const { bold, italic, code, ...run } of runsOfLines(page, paragraph, {})) appendRun(runs, run);
  }
  const last = runs[runs.length - 1];
  last.text = withoutClosingLeader(last.text);
  cell.runs = runs;
}
