import { escapeHtml } from '../html/inline.js';
import type { JsonPage } from '../json/form.js';
import type { Mark } from './marks.js';
import { type Shape, shapeOfPicture, shapesOfMarks } from './overlay.js';

function markupOf(node: Shape | string): string {
  if (typeof node === 'string') return escapeHtml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeHtml(`${value}`)}"`);
  return `<${node.tag}${attributes.join('')}>${node.children.map(markupOf).join('')}</${node.tag}>`;
}

/** One page as SVG, over its picture if there is one. */
export function svgOfPage(page: JsonPage, marks: readonly Mark[], pictureUrl?: string): string {
  const { width, height, number } = page;
  return markupOf({
    tag: 'svg',
    attributes: { class: 'overlay', viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': `Page ${number}` },
    children: [...(pictureUrl ? [shapeOfPicture(page, pictureUrl)] : []), ...shapesOfMarks(marks)],
  });
}
