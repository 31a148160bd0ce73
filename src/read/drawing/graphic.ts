// Charts and SmartArt diagrams, which a frame on a slide or sheet refers to.

import type { Run } from '../../model/blocks.js';
import { textOfRuns } from '../../model/text.js';
import type { Package, Relationships } from '../container/package.js';
import { childOf, descendantsOf, prefixedAttribute, textOf, type XmlElement } from '../container/xml.js';
import { runsOf } from './text.js';

function partOf(
  frame: XmlElement,
  local: string,
  id: string,
  parts: Package,
  related: Relationships,
): XmlElement | undefined {
  const target = related.get(prefixedAttribute(descendantsOf(frame, local)[0]?.attributes, id) ?? '')?.target;
  return target ? parts.parse(target) : undefined;
}

export const chartIn = (frame: XmlElement, parts: Package, relationships: Relationships): XmlElement | undefined =>
  partOf(frame, 'chart', 'id', parts, relationships);

/** The text of each of a diagram's nodes; nothing if the frame holds no diagram. */
export function diagramTextIn(frame: XmlElement, parts: Package, relationships: Relationships): Run[][] | undefined {
  const diagram = partOf(frame, 'relIds', 'dm', parts, relationships);
  return diagram && descendantsOf(diagram, 'p').map((paragraph) => runsOf(paragraph));
}

/** The titles of a chart and its axes, a line each. */
export function chartTitles(chart: XmlElement): string {
  const lines = descendantsOf(chart, 'title').flatMap((title) => [
    ...descendantsOf(childOf(title, 'tx'), 'p').map((paragraph) => textOfRuns(runsOf(paragraph))),
    ...descendantsOf(title, 'v').map(textOf),
  ]);
  return lines.filter((line) => line.trim()).join('\n');
}
