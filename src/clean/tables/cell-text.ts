// The text of a cell: its lines as paragraphs, and their styles where plain text would mislead.
import type { Cell, Run } from '../../model/blocks.js';
import { widthOf } from '../../model/geometry.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { appendRun } from '../../model/text.js';
import { WordFlag } from '../../model/words.js';
import { opensWithLabel } from '../../text/labels.js';
import { withoutClosingLeader } from '../../text/leaders.js';
import { readMarker } from '../../text/markers.js';
import { endsSentence } from '../../text/sentences.js';
import { runsOfLines, scriptOf } from '../runs.js';
import { textOfLines } from '../wrapping.js';
import { isFullBefore } from './line-pairs.js';

/** Font sizes of clear space that make a blank line. */
const BLANK_LINE = 1.1;

function paragraphsOf(lines: Line[]): Line[][] {
  if (lines.length === 1) return [lines];
  const width = lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 0);
  const hasItems = lines.filter((line) => readMarker(line.text)).length > 1;
  const hasLabels = lines.filter((line) => opensWithLabel(line.text)).length > 1;
  const paragraphs: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    const above: Line | undefined = lines[i - 1];
    const starts =
      !above ||
      (hasItems && readMarker(line.text) !== undefined) ||
      (hasLabels && opensWithLabel(line.text)) ||
      (endsSentence(above.text) && (!isFullBefore(above, line, width) || line.y0 - above.y1 > BLANK_LINE * line.size));
    if (starts) paragraphs.push([line]);
    else paragraphs[paragraphs.length - 1].push(line);
  }
  return paragraphs;
}

/** Whether plain text would lose a link or a strike, or read 10² as 102. */
const needsRuns = (page: DrawnPage, line: Line): boolean =>
  line.words.some(
    (i) =>
      page.content.words.link[i] >= 0 ||
      page.content.words.formulas?.[i] !== undefined ||
      page.content.words.flags[i] & WordFlag.struck ||
      scriptOf(page, line, i) !== undefined,
  );

export function fillCell(cell: Cell, page: DrawnPage, lines: Line[]): void {
  const paragraphs = paragraphsOf(lines);
  cell.lines = lines;
  cell.text = lines.length === 1 ? lines[0].text : paragraphs.map((each) => textOfLines(each)).join('\n');
  cell.text = withoutClosingLeader(cell.text);
  if (!lines.some((line) => needsRuns(page, line))) return;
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
