// What a graphic frame holds: a table, a chart, a diagram or an embedded object.
import { childOf, childrenOf, descendantsOf, type XmlElement } from '../../container/xml.js';
import { chartIn, chartSeries, chartTitles, diagramTextIn, type Points } from '../../drawing/graphic.js';
import { isOn } from '../../drawing/text.js';
import type { FlowCell, FlowItem, FlowRow } from '../../flow/items.js';
import { EMBEDDED_OBJECT } from '../../flow/pictures.js';
import { NumberFormats } from '../../sheet/number-format.js';
import { colorOf } from '../../sheet/style.js';
import { paragraphOf } from '../slide.js';
import { paragraphsOf } from './paragraphs.js';
import type { SlidePart } from './shapes.js';

function tableOf(table: XmlElement, { relationships }: SlidePart): FlowItem {
  const cellOf = (cell: XmlElement): FlowCell => ({
    items: paragraphsOf(childOf(cell, 'txBody'), [], relationships),
    columnSpan: Number(cell.attributes.gridSpan) || 1,
    rowSpan: Number(cell.attributes.rowSpan) || 1,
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

/** Its titles, and a table of its values with a row for each category. */
function chartItems(chart: XmlElement, locale: string | undefined): FlowItem[] {
  const series = chartSeries(chart);
  const numbers = new NumberFormats(locale);
  const shown = ({ texts, pattern }: Points, index: number): string => {
    const text = texts.get(index) ?? '';
    return pattern === undefined || !Number.isFinite(Number.parseFloat(text))
      ? text
      : numbers.byPattern(pattern).show(Number(text));
  };
  const rowOf = (texts: string[]): FlowRow => ({ cells: texts.map((text) => ({ items: [paragraphOf(text)] })) });
  const indexes = [...new Set(series.flatMap(({ values }) => [...values.texts.keys()]))].sort((a, b) => a - b);
  const rows = indexes.map((i) =>
    rowOf([shown(series[0].categories, i), ...series.map(({ values }) => shown(values, i))]),
  );
  const header = { ...rowOf(['', ...series.map(({ name }) => name)]), header: true };
  const figure: FlowItem = { kind: 'figure', text: chartTitles(chart) };
  return rows.length > 0 ? [figure, { kind: 'table', rows: [header, ...rows] }] : [figure];
}

export function frameItems(frame: XmlElement, part: SlidePart): FlowItem[] {
  const { zip, relationships, context } = part;
  const [table] = descendantsOf(frame, 'tbl');
  if (table) return [tableOf(table, part)];
  const chart = chartIn(frame, zip, relationships);
  if (chart) return chartItems(chart, context.options.locale);
  const diagram = diagramTextIn(frame, zip, relationships);
  if (!diagram) context.warn('skipped-content', EMBEDDED_OBJECT, part.number);
  return (diagram ?? []).map((runs) => ({ kind: 'paragraph', runs, label: { marker: '•', level: 0 } }));
}
