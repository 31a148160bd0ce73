import { heightOf, middleX, middleY, widthOf } from '../../model/geometry.js';
import { rounded } from '../geometry.js';
import { escapeHtml } from '../html/inline.js';
import type { JsonPage } from '../json/form.js';
import type { Mark } from './marks.js';

/** Each type of block has a `--ink`. An ancestor's class such as `no-line` hides that kind of mark. */
export const OVERLAY_STYLE = `
.type-paragraph { --ink: #1565c0; } .type-heading { --ink: #c62828; } .type-list, .type-contents-entry { --ink: #2e7d32; }
.type-table { --ink: #6a1b9a; } .type-figure { --ink: #00838f; } .type-caption, .type-footnote { --ink: #a15c00; }
.type-code, .type-formula { --ink: #4e342e; }
.layer-header, .layer-footer, .layer-page-number, .layer-repeat, .layer-hidden { --ink: #616161; }
.overlay rect { fill: var(--ink); fill-opacity: 0; stroke: var(--ink); stroke-width: 0.4; }
.overlay .mark-block rect { fill-opacity: 0.06; stroke-width: 0.9; }
.overlay .mark-line rect { stroke-opacity: 0.35; }
.overlay g:not(.layer-body) rect { stroke-dasharray: 2 1.5; }
.overlay .layer-repeat rect { fill-opacity: 0.25; }
.overlay rect:hover { fill-opacity: 0.2; }
.overlay text { font: bold 7px sans-serif; fill: var(--ink); text-anchor: end; paint-order: stroke; stroke: #fff; stroke-width: 2; }
.overlay .mark-order { fill: none; stroke: #e65100; stroke-opacity: 0.55; stroke-width: 0.8; pointer-events: none; }
.overlay path { fill: #d81b60; stroke: #fff; stroke-width: 0.6; }
.no-block .mark-block, .no-cell .mark-cell, .no-line .mark-line, .no-order .mark-order, .no-join [class*="mark-join"] { display: none; }`;

function shapeOf({ kind, box, block }: Mark): string {
  if (kind === 'join-from') return `<path d="M${rounded(box.x1 - 5)} ${box.y1}h10l-5 8z"/>`;
  if (kind === 'join-to') return `<path d="M${rounded(box.x0 - 5)} ${rounded(box.y0 - 8)}h10l-5 8z"/>`;
  const [width, height] = [widthOf(box), heightOf(box)].map(rounded);
  const rectangle = `<rect x="${box.x0}" y="${box.y0}" width="${width}" height="${height}"/>`;
  if (kind !== 'block') return rectangle;
  return `${rectangle}<text x="${rounded(box.x0 - 2)}" y="${rounded(box.y0 + 6)}">${block + 1}</text>`;
}

/** A picture of the page as displayed, turned as its boxes are. */
function imageOf({ width, height, turn = 0 }: JsonPage, url: string): string {
  const [across, down] = turn % 2 ? [height, width] : [width, height];
  const corner = [`0 0`, `${width} 0`, `${width} ${height}`, `0 ${height}`][turn];
  const placing = `width="${across}" height="${down}" transform="translate(${corner}) rotate(${turn * 90})"`;
  return `<image href="${escapeHtml(url)}" ${placing} preserveAspectRatio="none"/>`;
}

/** One page as SVG, in points, over its picture if there is one. Every mark has its block's index as `data-block`. */
export function svgOfPage(page: JsonPage, marks: readonly Mark[], pictureUrl?: string): string {
  const groups = marks.map((mark) => {
    const classes = escapeHtml(`mark-${mark.kind} type-${mark.type} layer-${mark.layer}`);
    return `<g class="${classes}" data-block="${mark.block}"><title>${escapeHtml(mark.title)}</title>${shapeOf(mark)}</g>`;
  });
  const order = marks
    .filter((mark) => mark.kind === 'block' && mark.layer === 'body')
    .map(({ box }) => `${rounded(middleX(box))},${rounded(middleY(box))}`);
  return [
    `<svg class="overlay" viewBox="0 0 ${page.width} ${page.height}" role="img" aria-label="Page ${page.number}">`,
    pictureUrl ? imageOf(page, pictureUrl) : '',
    ...groups,
    `<polyline class="mark-order" points="${order.join(' ')}"/></svg>`,
  ].join('');
}
