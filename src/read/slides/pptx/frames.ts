// What a graphic frame holds: a table, a chart, a diagram or an embedded object.

import { childOf, childrenOf, descendantsOf, prefixedAttribute, type XmlElement } from '../../container/xml.js';
import { chartItems } from '../../drawing/chart.js';
import { statedFill } from '../../drawing/colors.js';
import { chartIn, diagramTextIn } from '../../drawing/graphic.js';
import { descriptionOf } from '../../drawing/picture.js';
import { isOn } from '../../drawing/text.js';
import { type Color, colorOf } from '../../flow/colors.js';
import type { FlowCell, FlowItem } from '../../flow/items.js';
import { objectFigure } from '../../flow/objects.js';
import { paragraphsOf } from './paragraphs.js';
import type { SlidePart } from './part.js';

function backgroundOf(cell: XmlElement, { scheme }: SlidePart): Color {
  const fill = statedFill(childOf(cell, 'tcPr'), scheme);
  return typeof fill === 'number' ? fill : 'unknown';
}

function tableOf(table: XmlElement, part: SlidePart): FlowItem {
  const cellOf = (cell: XmlElement): FlowCell => ({
    items: paragraphsOf(childOf(cell, 'txBody'), [], part),
    columnSpan: Number(cell.attributes.gridSpan) || 1,
    rowSpan: Number(cell.attributes.rowSpan) || 1,
    background: backgroundOf(cell, part),
    fill: colorOf(childOf(cell, 'tcPr', 'solidFill', 'srgbClr')?.attributes.val),
  });
  const isCovered = ({ attributes }: XmlElement): boolean => isOn(attributes.hMerge) || isOn(attributes.vMerge);
  const hasHeader = isOn(childOf(table, 'tblPr')?.attributes.firstRow);
  const rows = childrenOf(table, 'tr').map((row, i) => ({
    header: hasHeader && i === 0,
    cells: childrenOf(row, 'tc')
      .filter((cell) => !isCovered(cell))
      .map(cellOf),
  }));
  return { kind: 'table', rows };
}

export function frameItems(frame: XmlElement, part: SlidePart): FlowItem[] {
  const { parts, relationships, context } = part;
  const [table] = descendantsOf(frame, 'tbl');
  if (table) return [tableOf(table, part)];
  const chart = chartIn(frame, parts, relationships);
  const { description } = descriptionOf(frame);
  if (chart) return chartItems(chart, context.options.locale, description);
  const [object] = descendantsOf(frame, 'oleObj');
  if (object) {
    const name = relationships.get(prefixedAttribute(object.attributes, 'id') ?? '')?.target ?? '';
    return [objectFigure(() => parts.read(name), context, { kind: 'figure', description })];
  }
  const diagram = diagramTextIn(frame, parts, relationships);
  if (!diagram) context.warn('embedded-object-skipped', { page: part.number });
  const nodes = (diagram ?? []).map(
    (runs): FlowItem => ({ kind: 'paragraph', runs, label: { marker: '•', level: 0 } }),
  );
  return description ? [{ kind: 'figure', description }, ...nodes] : nodes;
}
