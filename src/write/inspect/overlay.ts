import { heightOf, middleX, middleY, widthOf } from '../../model/geometry.js';
import { rounded } from '../geometry.js';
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
.overlay [data-block]:not(.layer-body) rect { stroke-dasharray: 2 1.5; }
.overlay .layer-repeat rect { fill-opacity: 0.25; }
.overlay rect:hover { fill-opacity: 0.2; }
.overlay text { font: bold 7px sans-serif; fill: var(--ink); text-anchor: end; paint-order: stroke; stroke: #fff; stroke-width: 2; }
.overlay .mark-order { fill: none; stroke: #e65100; stroke-opacity: 0.55; stroke-width: 0.8; pointer-events: none; }
.overlay path { fill: #d81b60; stroke: #fff; stroke-width: 0.6; }
.no-block .mark-block, .no-cell .mark-cell, .no-line .mark-line, .no-order .mark-order, .no-join [class*="mark-join"] { display: none; }`;

/** An SVG element as plain data, which a report writes as text and the workbench makes into nodes. */
export interface Shape {
  tag: string;
  attributes: Record<string, string | number>;
  children: (Shape | string)[];
}

const shape = (tag: string, attributes: Shape['attributes'], ...children: Shape['children']): Shape => ({
  tag,
  attributes,
  children,
});

function shapesOf({ kind, box, block }: Mark): Shape[] {
  if (kind === 'join-from') return [shape('path', { d: `M${rounded(box.x1 - 5)} ${box.y1}h10l-5 8z` })];
  if (kind === 'join-to') return [shape('path', { d: `M${rounded(box.x0 - 5)} ${rounded(box.y0 - 8)}h10l-5 8z` })];
  const [width, height] = [widthOf(box), heightOf(box)].map(rounded);
  const rectangle = shape('rect', { x: box.x0, y: box.y0, width, height });
  if (kind !== 'block') return [rectangle];
  return [rectangle, shape('text', { x: rounded(box.x0 - 2), y: rounded(box.y0 + 6) }, `${block + 1}`)];
}

/** A picture of the page as displayed, turned as its boxes are. */
export function shapeOfPicture({ width, height, turn = 0 }: JsonPage, href: string): Shape {
  const [across, down] = turn % 2 ? [height, width] : [width, height];
  const corner = [`0 0`, `${width} 0`, `${width} ${height}`, `0 ${height}`][turn];
  const transform = `translate(${corner}) rotate(${turn * 90})`;
  return shape('image', { href, width: across, height: down, transform, preserveAspectRatio: 'none' });
}

/** A page's marks and its reading order, in points. Every mark has its block's index as `data-block`. */
export function shapesOfMarks(marks: readonly Mark[]): Shape[] {
  const groups = marks.map((mark) => {
    const attributes = { class: `mark-${mark.kind} type-${mark.type} layer-${mark.layer}`, 'data-block': mark.block };
    return shape('g', attributes, shape('title', {}, mark.title), ...shapesOf(mark));
  });
  const order = marks
    .filter((mark) => mark.kind === 'block' && mark.layer === 'body')
    .map(({ box }) => `${rounded(middleX(box))},${rounded(middleY(box))}`);
  return [...groups, shape('polyline', { class: 'mark-order', points: order.join(' ') })];
}
