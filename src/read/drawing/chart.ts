import { childOf, childrenOf, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import type { FlowItem, FlowRow } from '../flow/items.js';
import { NumberFormats } from '../sheet/number-format.js';
import { chartTitles } from './graphic.js';

interface Series {
  name: string;
  /** Each by the index of its point. */
  categories: Points;
  values: Points;
}

interface Points {
  texts: Map<number, string>;
  /** The number format, if they are numbers. */
  pattern?: string;
}

function pointsOf(data: XmlElement | undefined): Points {
  // Of categories on several levels, the innermost come first.
  const points = descendantsOf(descendantsOf(data, 'lvl')[0] ?? data, 'pt');
  const texts = new Map(points.map((point) => [Number(point.attributes.idx), textOf(childOf(point, 'v'))]));
  const isNumbers = childrenOf(data).some((child) => child.local.startsWith('num'));
  return isNumbers ? { texts, pattern: textOf(descendantsOf(data, 'formatCode')[0]) } : { texts };
}

/** The values that were saved with the chart. */
const chartSeries = (chart: XmlElement): Series[] =>
  descendantsOf(chart, 'ser').map((series) => ({
    name: descendantsOf(childOf(series, 'tx'), 'v').map(textOf).join(' '),
    categories: pointsOf(childOf(series, 'cat') ?? childOf(series, 'xVal')),
    values: pointsOf(childOf(series, 'val') ?? childOf(series, 'yVal')),
  }));

/** A chart's titles, and a table of its values with a row for each category. */
export function chartItems(chart: XmlElement, locale: string | undefined, description?: string): FlowItem[] {
  const series = chartSeries(chart);
  const numbers = new NumberFormats(locale);
  const shown = ({ texts, pattern }: Points, index: number): string => {
    const text = texts.get(index) ?? '';
    return pattern === undefined || !Number.isFinite(Number.parseFloat(text))
      ? text
      : numbers.byPattern(pattern).show(Number(text));
  };
  const rowOf = (texts: string[]): FlowRow => ({
    cells: texts.map((text) => ({ items: [{ kind: 'paragraph', runs: [{ text }] }] })),
  });
  const indexes = [...new Set(series.flatMap(({ values }) => [...values.texts.keys()]))].sort((a, b) => a - b);
  const rows = indexes.map((i) =>
    rowOf([shown(series[0].categories, i), ...series.map(({ values }) => shown(values, i))]),
  );
  const header = { ...rowOf(['', ...series.map(({ name }) => name)]), header: true };
  const figure: FlowItem = { kind: 'figure', description, text: chartTitles(chart) };
  return rows.length > 0 ? [figure, { kind: 'table', rows: [header, ...rows] }] : [figure];
}
