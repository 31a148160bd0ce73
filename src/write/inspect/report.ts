import type { Source } from '../../model/blocks.js';
import type { TraceEntry } from '../../model/decision.js';
import { groupBy } from '../../model/numbers.js';
import { pageFinder } from '../flow.js';
import { escapeHtml, htmlOfRuns, htmlOfText } from '../html/inline.js';
import type { JsonBlock, JsonDocument, JsonPage, JsonRow, JsonText } from '../json/form.js';
import { DECISIONS_STYLE, htmlOfDecisions } from './decisions.js';
import { describeBlock, describeJoin, marksByPage } from './marks.js';
import { OVERLAY_STYLE } from './overlay.js';
import { MOST_ROWS_SHOWN, slotsOf } from './slots.js';
import { svgOfPage } from './svg.js';

const SWITCHES = { block: 'Blocks', order: 'Reading order', line: 'Lines', cell: 'Cells', join: 'Joins' };

const STYLE = `
body { margin: 0; font: 14px/1.45 system-ui, sans-serif; color: #1b1b1b; background: #eee; }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 0 1.2em; align-items: center; padding: 0.5em 1em; background: #fff; border-bottom: 1px solid #ccc; }
h1 { margin: 0; font-size: 1.1em; } h2 { margin: 1em 1em 0.3em; font-size: 1em; }
section { display: flex; gap: 1em; align-items: flex-start; margin: 0 1em; content-visibility: auto; contain-intrinsic-size: auto 1000px; }
.overlay { position: sticky; top: 3em; flex: none; width: min(56%, 1000px); background: #fff; box-shadow: 0 0 3px #999; }
.blocks { flex: 1; min-width: 0; }
article { margin-bottom: 4px; padding: 3px 8px; overflow-x: auto; white-space: pre-wrap; background: #fff; border-left: 4px solid var(--ink); }
article small { display: block; color: var(--ink); } article .join { color: #ad1457; }
article.chosen { outline: 2px solid var(--ink); } .overlay .mark-block.chosen rect { fill-opacity: 0.3; }
table { border-collapse: collapse; } td, th { padding: 1px 5px; border: 1px solid #bbb; }
.doubt { margin: 0.3em 1em; padding: 3px 8px; background: #fff3cd; border-left: 4px solid #e69500; }
.unshown { color: #757575; text-decoration: line-through; }`;

const SCRIPT = `
addEventListener('change', ({ target }) => document.body.classList.toggle('no-' + target.name, !target.checked));
addEventListener('click', ({ target }) => {
  const from = target.closest('[data-block]');
  if (!from) return;
  for (const old of document.querySelectorAll('.chosen')) old.classList.remove('chosen');
  const all = [...document.querySelectorAll('[data-block="' + from.dataset.block + '"]')];
  for (const element of all) element.classList.add('chosen');
  all.find((element) => element.tagName !== from.tagName)?.scrollIntoView({ block: 'nearest' });
});`;

function placeOf(source: Source): string {
  if ('page' in source) return `page ${source.page}`;
  return 'sheet' in source ? source.cell : `paragraph ${source.paragraph}`;
}

const htmlOfJsonText = ({ text = '', runs, type }: Partial<JsonBlock>): string =>
  runs ? htmlOfRuns(runs, {}, type === 'formula') : htmlOfText(text);

function htmlOfRows(rows: readonly JsonRow[]): string {
  const shown = slotsOf(rows.slice(0, MOST_ROWS_SHOWN)).map((slots, y) => {
    const { header, layer } = rows[y];
    const tag = header ? 'th' : 'td';
    const cells = slots.map((cell) => {
      if (!cell) return '<td></td>';
      const { columnSpan = 1, rowSpan = 1 } = cell;
      const content = cell.blocks?.map(contentOf).join('<br>') ?? htmlOfJsonText(cell);
      return `<${tag} colspan="${columnSpan}" rowspan="${rowSpan}"${layer || cell.hidden ? ' class="unshown"' : ''}>${content}</${tag}>`;
    });
    return `<tr>${cells.join('')}</tr>`;
  });
  const rest = rows.length - shown.length;
  return `<table>${shown.join('')}</table>${rest ? `<small>and ${rest} more rows</small>` : ''}`;
}

function contentOf(block: JsonBlock): string {
  const marked = (marker: string | undefined, text: Partial<JsonText>): string =>
    (marker ? `<b>${escapeHtml(marker)}</b> ` : '') + htmlOfJsonText(text);
  if (block.rows) return htmlOfRows(block.rows);
  if (!block.items) return marked(block.marker, block);
  return block.items
    .map((item) => `<div style="margin-left:${item.depth * 1.5}em">${marked(item.marker || '·', item)}</div>`)
    .join('');
}

function cardOf(block: JsonBlock, index: number): string {
  const places = [...new Set(block.sources.map(placeOf))].join(', ');
  const joins = (block.joins ?? []).map((join) => `<small class="join">${escapeHtml(describeJoin(join))}</small>`);
  const label = escapeHtml(`${index + 1}. ${describeBlock(block)} · ${places}`);
  const classes = escapeHtml(`type-${block.type} layer-${block.layer}`);
  return `<article class="${classes}" data-block="${index}"><small>${label}</small>${contentOf(block)}${joins.join('')}</article>`;
}

const titleOf = ({ kind, number, name, engine }: JsonPage): string =>
  escapeHtml([`${kind[0].toUpperCase()}${kind.slice(1)} ${number}`, name, engine].filter(Boolean).join(' · '));

/** One HTML page that needs nothing else. `pictures` has the address of each rendered page, by its number. */
export function reportOf(
  document: JsonDocument,
  pictures: ReadonlyMap<number, string>,
  trace: readonly TraceEntry[] = [],
): string {
  const decisions = groupBy(trace, (entry) => entry.page);
  const doubts = groupBy(
    document.warnings.filter(({ code }) => code === 'doubtful-page'),
    (warning) => warning.page,
  );
  const marks = marksByPage(document);
  const pageOf = pageFinder(document.pages);
  const byPage = groupBy(document.blocks.keys(), (index) => pageOf(document.blocks[index]));
  const cards = (page?: number): string =>
    `<div class="blocks">${(byPage.get(page) ?? []).map((index) => cardOf(document.blocks[index], index)).join('\n')}</div>`;
  const sections = document.pages.map((page, index) => {
    const drawing = page.width > 0 ? svgOfPage(page, marks.get(page.number) ?? [], pictures.get(page.number)) : '';
    return [
      `<h2 id="page-${page.number}">${titleOf(page)}</h2>`,
      ...(doubts.get(page.number) ?? []).map(({ message }) => `<p class="doubt">${escapeHtml(message)}</p>`),
      htmlOfDecisions(decisions.get(page.number) ?? []),
      `<section>${drawing}${cards(index)}</section>`,
    ].join('\n');
  });
  if (byPage.has(undefined)) sections.push(`<h2>Blocks</h2>\n<section>${cards()}</section>`);
  sections.push(htmlOfDecisions(decisions.get(undefined) ?? []));
  const name = escapeHtml(document.metadata.name ?? 'document');
  const switches = Object.entries(document.pages.some((page) => page.width > 0) ? SWITCHES : {}).map(
    ([kind, label]) => `<label><input type="checkbox" name="${kind}" autocomplete="off" checked> ${label}</label>`,
  );
  const warnings = document.warnings.map(
    ({ code, message, page }) => `<li>${escapeHtml(`${page ? `page ${page}: ` : ''}${message} (${code})`)}</li>`,
  );
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${name}</title><style>${STYLE}${OVERLAY_STYLE}${DECISIONS_STYLE}</style></head>
<body>
<header><h1>${name}</h1>${switches.join('')}</header>
${warnings.length ? `<h2>Warnings</h2><ul>${warnings.join('')}</ul>` : ''}
${sections.join('\n')}
<script>${SCRIPT}</script>
</body>
</html>
`;
}
