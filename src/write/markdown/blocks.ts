import type {
  Block,
  Cell,
  Code,
  ContentsEntry,
  Figure,
  Footnote,
  Formula,
  ListItem,
  Row,
  Run,
  Table,
} from '../../model/blocks.js';
import { isEmphasised } from '../../model/cells.js';
import { isOnPage } from '../../model/sources.js';
import { PARAGRAPH_BREAK, textOfRuns } from '../../model/text.js';
import { descriptionOf, isIcon } from '../figures.js';
import { fieldsOf, type Grid, gridOf } from '../grid.js';
import { DEEPEST_HEADING, type HtmlContext, headingRuns, htmlOfGrid } from '../html/blocks.js';
import { isBullet, nestingOf, numberOfMarker } from '../markers.js';
import { escapeInline, escapeLineStart, fenceFor } from './escape.js';
import { inertLatex, type LabelOf, markdownOfRuns, markdownOfText } from './inline.js';
import type { Notes } from './notes.js';

export interface MarkdownContext extends Pick<HtmlContext, 'sourceOf'> {
  notes: Notes;
  /** Even the tables that pipes could show. */
  htmlTables?: boolean;
}

/** A cell that can be written as it is. */
const PLAIN_CELL = /^(?!\s)[^\\*_~`$<&[\]|\r\n]*(?<!\s)$/;

const paragraph = (runs: readonly Run[], labelOf: LabelOf, indent = ''): string =>
  markdownOfRuns(runs, labelOf).map(escapeLineStart).join(`  \n${indent}`);

const marked = (marker: string, runs: readonly Run[]): readonly Run[] =>
  marker ? [{ text: `${marker} ` }, ...runs] : runs;

/** A block in pieces, with no line feed at its end. */
export function markdownOfBlock(block: Exclude<Block, ContentsEntry>, context: MarkdownContext): Iterable<string> {
  const { refer } = context.notes;
  switch (block.type) {
    case 'table':
      return markdownOfTable(block, context);
    case 'list':
      return list(block.items, refer);
    case 'heading':
      return [heading(block.level, block.runs, refer)];
    case 'code':
      return [code(block)];
    case 'figure':
      return [figure(block, context)];
    case 'footnote':
      return [footnote(block, context.notes)];
    case 'formula':
      return [formula(block, context)];
    default:
      return [paragraph(block.runs, refer)];
  }
}

function heading(level: number, runs: readonly Run[], labelOf: LabelOf): string {
  const oneLine = headingRuns(runs).map((run) => ({ ...run, text: run.text.replace(/[\r\n]+/g, ' ') }));
  const [text] = markdownOfRuns(oneLine, labelOf);
  return text ? `${'#'.repeat(Math.min(level, DEEPEST_HEADING))} ${text.replace(/(?<=^|[ \t])#+$/, '\\$&')}` : '';
}

function code({ runs, language = '' }: Code): string {
  const text = textOfRuns(runs).trimEnd();
  const fence = fenceFor(text, 3);
  return text && `${fence}${language.replace(/[^\w+#.-]/g, '')}\n${text}\n${fence}`;
}

function formula(block: Formula, context: MarkdownContext): string {
  const { runs } = block;
  const source = context.sourceOf(block);
  const picture = source ? `![formula](${source})\n\n` : '';
  const shown = runs.filter((run) => !run.hidden && run.text.trim());
  if (shown.length === 0) return '';
  if (!shown.some((run) => run.math))
    return `${picture || '<!-- formula -->\n\n'}${paragraph(runs, context.notes.refer)}`;
  if (!shown.every((run) => run.math)) return paragraph(runs, context.notes.refer);
  const latex = inertLatex(shown.map((run) => run.text).join(' '));
  return `${picture}$$\n${latex.replace(/\s+/g, ' ').trim()}\n$$`;
}

/** A link to the picture, or a comment in its place; then, as a quotation, the alternative text and the text drawn in it. */
function figure(block: Figure, context: MarkdownContext): string {
  const source = context.sourceOf(block);
  if (!source && isIcon(block)) return '';
  const description = descriptionOf(block);
  const alt = escapeInline(description, { delimiters: '*_~`$[' }).replace(/^\^/, '\\^');
  const quoted = [source || !description ? [] : [{ text: description, italic: true as const }], block.runs]
    .map((runs) => paragraph(runs, context.notes.refer, '> '))
    .filter(Boolean);
  const marker = source ? `![${alt}](${source})` : '<!-- figure -->';
  return quoted.length ? `${marker}\n\n> ${quoted.join('\n>\n> ')}` : marker;
}

function footnote({ id, marker, runs }: Footnote, { labelIfReferred }: Notes): string {
  const label = labelIfReferred(id);
  if (!label) return paragraph(marked(marker, runs), labelIfReferred);
  return `[^${label}]: ${paragraph(runs, labelIfReferred, '    ')}`;
}

/** An item's paragraphs, which a run of one empty line parts. */
function paragraphsOf(runs: readonly Run[]): Run[][] {
  const paragraphs: Run[][] = [[]];
  for (const run of runs) {
    if (run.text === PARAGRAPH_BREAK && !run.hidden) paragraphs.push([]);
    else paragraphs[paragraphs.length - 1].push(run);
  }
  return paragraphs.filter((part) => paragraphs.length === 1 || textOfRuns(part).trim());
}

function* list(all: readonly ListItem[], labelOf: LabelOf): Generator<string> {
  const items = all.filter(({ marker, runs }) => textOfRuns(runs).trim() || (runs.length === 0 && !isBullet(marker)));
  const nesting = nestingOf(items);
  const indents = [''];
  for (const [i, { marker, runs }] of items.entries()) {
    const number = numberOfMarker(marker);
    const lead = number ? `${number}. ` : '- ';
    const indent = indents[nesting[i]];
    indents[nesting[i] + 1] = indent + ' '.repeat(lead.length);
    const inner = indents[nesting[i] + 1];
    const text = paragraphsOf(number || isBullet(marker) ? runs : marked(marker, runs))
      .map((part) => paragraph(part, labelOf, inner))
      .join(`\n\n${inner}`);
    // Directly under its parent's text, a numbered list is only seen if it starts at 1, with some text.
    const needsGap = nesting[i] > nesting[i - 1] && number && (number !== '1' || !text);
    yield `${i === 0 ? '' : needsGap ? '\n\n' : '\n'}${indent}${lead}${text}`;
  }
}

const needsHtml = ({ rows }: Grid): boolean =>
  rows.some(({ cells }) => cells.some((cell) => cell.blocks || (cell.rowSpan ?? 1) > 1 || (cell.columnSpan ?? 1) > 1));

/**
 * A sheet's reader tells a header from a form's first row. Elsewhere a header is often unmarked, so a table is known to
 * lack one only if each row opens with an emphasised label before its plain value.
 */
function lacksHeader({ sheet, sources }: Table, { rows }: Grid): boolean {
  if (rows.length < 2 || rows[0].header) return false;
  if (sheet) return true;
  const isField = ({ cells: [label, value] }: Row): boolean =>
    value !== undefined && isEmphasised(label) && !isEmphasised(value);
  return !sources.some(isOnPage) && rows.every(isField);
}

function markdownOfTable(table: Table, context: MarkdownContext): Iterable<string> {
  const grid = gridOf(table);
  if (context.htmlTables || needsHtml(grid)) return htmlOfGrid(grid, { ...context, keepsLatex: true });
  return pipeTable(
    lacksHeader(table, grid) ? { ...grid, rows: [{ cells: [] }, ...grid.rows] } : grid,
    context.notes.refer,
  );
}

/** A bar in a formula would end its cell, and means another sign once it is escaped. */
const withoutBars = (run: Run): Run =>
  run.math
    ? {
        ...run,
        text: run.text.replace(/\\\\|\\?\|/g, (bar) => (bar === '|' ? '\\vert ' : bar === '\\|' ? '\\Vert ' : bar)),
      }
    : run;

function* pipeTable(grid: Grid, labelOf: LabelOf): Generator<string> {
  if (grid.columnCount === 0) return;
  const textOf = ({ runs, text }: Cell, escaped: string): string => {
    if (!runs && PLAIN_CELL.test(text)) return text;
    const lines = runs ? markdownOfRuns(runs.map(withoutBars), labelOf, escaped) : markdownOfText(text, escaped);
    return lines.join('<br>').replaceAll('|', '\\|');
  };
  for (const [y, row] of grid.rows.entries()) {
    // A reader that knows no tables would pair the dollar signs of two cells.
    const withDollars = row.cells.filter(({ text, runs }) => text.includes('$') || runs?.some((run) => run.math));
    const line = `| ${fieldsOf(grid, row, (cell) => textOf(cell, withDollars.length > 1 ? '$' : '')).join(' | ')} |`;
    yield y === 0 ? `${line}\n|${' --- |'.repeat(grid.columnCount)}` : `\n${line}`;
  }
}
