// What one cell of an OpenDocument sheet holds. Its text is saved as it was displayed.
import type { Cell, Run } from '../../../model/blocks.js';
import { appendRun, textOfRuns } from '../../../model/text.js';
import { type Attributes, childrenOf, type XmlElement } from '../../container/xml.js';
import type { FlowItem } from '../../flow/items.js';
import type { Story } from '../../odt/story.js';
import { type Drawing, numberOrText } from '../sheet.js';

export function rawOf(attributes: Attributes): Cell['raw'] {
  const type = attributes['office:value-type'];
  if (type === 'date') return attributes['office:date-value']?.replace(/(T00:00:00)?(\.\d+)?$/, '');
  if (type === 'boolean') return attributes['office:boolean-value'] === 'true';
  if (type !== 'time')
    return type === 'string' || !attributes['office:value'] ? undefined : numberOrText(attributes['office:value']);
  const [hours, minutes, seconds] = attributes['office:time-value']?.match(/[\d.]+/g)?.map(Number) ?? [];
  if (hours >= 24) return (hours + minutes / 60 + seconds / 3600) / 24;
  return [hours, minutes, seconds].map((part) => String(Math.floor(part || 0)).padStart(2, '0')).join(':');
}

/** The paragraphs of a cell or comment. */
export function textIn(element: XmlElement, story: Story, strike?: boolean): string | Run[] {
  const children = childrenOf(element).filter(({ name }) => name.startsWith('text:'));
  const [only, ...others] = children[0]?.children ?? [''];
  if (children.length <= 1 && others.length === 0 && typeof only === 'string') return only;
  const runs: Run[] = [];
  for (const [i, item] of story.itemsOf({ ...element, children }, { strike }).entries()) {
    if (i > 0) appendRun(runs, { text: '\n' });
    if (item.kind === 'paragraph') for (const run of item.runs) appendRun(runs, run);
  }
  return runs;
}

export function commentIn(annotation: XmlElement, story: Story): string {
  const text = textIn(annotation, story);
  return typeof text === 'string' ? text : textOfRuns(text);
}

/** A chart's table is left out, since the sheet has its values. */
export function drawingsOf(items: FlowItem[]): Omit<Drawing, 'row' | 'column'>[] {
  return items.flatMap((item) => {
    if (item.kind === 'paragraph') return [{ paragraphs: [item.runs] }, ...drawingsOf(item.anchored ?? [])];
    if (item.kind !== 'figure') return [];
    const { text, description, image } = item;
    return [{ figure: { text, ...(description && { description }), ...(image && { image }) } }];
  });
}
