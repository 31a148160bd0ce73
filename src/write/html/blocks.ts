import type { Block, Cell, ContentsEntry, Figure, ListItem, Pictured, Run } from '../../model/blocks.js';
import { textOfRuns } from '../../model/text.js';
import { descriptionOf, isIcon } from '../figures.js';
import { isShown, withContentsAsLists } from '../flow.js';
import { filledRows, type Grid, gridOf } from '../grid.js';
import { isBullet, nestingOf, numberOfMarker } from '../markers.js';
import { htmlOfRuns, htmlOfText, type InlineContext, markDollars, settleDollars } from './inline.js';

export interface HtmlContext extends InlineContext {
  sourceOf(block: Pictured): string | undefined;
}

export const DEEPEST_HEADING = 6;

/** A heading is bold already, and a style that covers all of it tells nothing. */
export function headingRuns(runs: readonly Run[]): Run[] {
  const allItalic = runs.every((run) => run.italic || !run.text.trim());
  return runs.map((run) => ({ ...run, bold: undefined, italic: allItalic ? undefined : run.italic }));
}

/** A block in pieces, without blank lines. */
export function htmlOfBlock(block: Exclude<Block, ContentsEntry>, context: HtmlContext): Iterable<string> {
  if (block.type === 'table') return htmlOfGrid(gridOf(block), context);
  if (block.type === 'list') return [htmlOfList(block.items, context)];
  const text = htmlOfRuns(
    block.type === 'heading' ? headingRuns(block.runs) : block.runs,
    context,
    block.type === 'formula',
  );
  if (block.type === 'figure') return [htmlOfFigure(block, text, context)];
  if (!text) return [];
  switch (block.type) {
    case 'heading': {
      const tag = `h${Math.min(block.level, DEEPEST_HEADING)}`;
      return [`<${tag}>${text}</${tag}>`];
    }
    case 'code':
      return [`<pre><code>${htmlOfText(textOfRuns(block.runs), '&#10;')}</code></pre>`];
    case 'footnote': {
      const anchor = context.anchorOf?.(block.id);
      return [
        `<p class="footnote"${anchor ? ` id="${anchor}"` : ''}><sup>${htmlOfText(block.marker)}</sup> ${text}</p>`,
      ];
    }
    case 'formula': {
      const source = context.sourceOf(block);
      return [`<p class="formula">${source ? `<img src="${htmlOfText(source)}" alt=""><br>` : ''}${text}</p>`];
    }
    case 'paragraph':
      return [block.layer === 'body' ? `<p>${text}</p>` : `<p class="${block.layer}">${text}</p>`];
    default:
      return [`<p class="${block.type}">${text}</p>`];
  }
}

function htmlOfFigure(figure: Figure, text: string, context: HtmlContext): string {
  const source = context.sourceOf(figure);
  if (!source && isIcon(figure)) return '';
  const description = htmlOfText(descriptionOf(figure));
  const image = source
    ? `<img src="${htmlOfText(source)}" alt="${description}">`
    : description && `<p class="description">${description}</p>`;
  return `<figure>${image}${text && `<p>${text}</p>`}</figure>`;
}

function htmlOfList(items: readonly ListItem[], context: HtmlContext): string {
  const nesting = nestingOf(items);
  const open: string[] = [];
  let html = '';
  const closeTo = (depth: number): void => {
    while (open.length > depth) html += `</li></${open.pop()}>`;
  };
  items.forEach(({ marker, runs }, i) => {
    const number = numberOfMarker(marker);
    const tag = number ? 'ol' : 'ul';
    closeTo(open[nesting[i]] === tag ? nesting[i] + 1 : nesting[i]);
    if (open.length > nesting[i]) html += '</li>';
    else html += `<${open[open.push(tag) - 1]}>`;
    if (number) html += `<li value="${number}">`;
    else html += isBullet(marker) ? '<li>' : `<li class="marked">${htmlOfText(marker)} `;
    html += htmlOfRuns(runs, context);
  });
  closeTo(0);
  return html;
}

function htmlOfCell(cell: Cell, context: HtmlContext): string {
  if (!cell.blocks) return cell.runs ? htmlOfRuns(cell.runs, context) : markDollars(htmlOfText(cell.text), context);
  const blocks = withContentsAsLists(cell.blocks.filter((block) => isShown(block)));
  return blocks.map((block) => [...htmlOfBlock(block, context)].join('')).join('\n');
}

/** One piece a row. Rows are not grouped under thead, which would cut a span that reaches out of the header. */
export function* htmlOfGrid(grid: Grid, context: HtmlContext): Generator<string> {
  if (grid.rows.length === 0 || grid.columnCount === 0) return;
  const span = (name: string, count = 1): string => (count > 1 ? ` ${name}="${count}"` : '');
  yield '<table>\n';
  let y = 0;
  for (const cells of filledRows(grid)) {
    const tag = grid.rows[y++].header ? 'th' : 'td';
    let html = '<tr>';
    for (const cell of cells) {
      const spans = span('rowspan', cell.rowSpan) + span('colspan', cell.columnSpan);
      html += `<${tag}${spans}>${htmlOfCell(cell, context).replace(/\n{2,}/g, '\n')}</${tag}>`;
    }
    yield `${settleDollars(html)}</tr>\n`;
  }
  yield '</table>';
}
