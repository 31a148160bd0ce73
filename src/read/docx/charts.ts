// The words and figures of charts and SmartArt, which are parts of their own.
import { childOf, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import type { FlowCell, FlowItem } from '../flow/items.js';

/** The paragraphs of DrawingML text, a line each. */
export const drawnText = (part: XmlElement): string =>
  descendantsOf(part, 'p')
    .map((paragraph) => descendantsOf(paragraph, 't').map(textOf).join('').trim())
    .filter(Boolean)
    .join('\n');

const cellOf = (text = ''): FlowCell => ({ items: [{ kind: 'paragraph', runs: text ? [{ text }] : [] }] });

/** The saved values of one of a series' references, by index. */
function pointsOf(series: XmlElement, ...names: string[]): Map<string | undefined, string> {
  const reference = names.map((name) => childOf(series, name)).find(Boolean);
  return new Map(descendantsOf(reference, 'pt').map((point) => [point.attributes.idx, textOf(point).trim()]));
}

/** A chart's saved data: a row for each category, and a column for each series. */
export function tableOfChart(chart: XmlElement): FlowItem[] {
  const series = descendantsOf(chart, 'ser');
  if (series.length === 0) return [];
  const names = series.map((each) => descendantsOf(childOf(each, 'tx'), 'v').map(textOf).join(' '));
  const categories = pointsOf(series[0], 'cat', 'xVal');
  const values = series.map((each) => pointsOf(each, 'val', 'yVal'));
  const indices = new Set([categories, ...values].flatMap((points) => [...points.keys()]));
  const rows = [...indices].map((index) => ({
    cells: [categories, ...values].map((points) => cellOf(points.get(index))),
  }));
  return [{ kind: 'table', rows: [{ header: true, cells: ['', ...names].map((name) => cellOf(name)) }, ...rows] }];
}
