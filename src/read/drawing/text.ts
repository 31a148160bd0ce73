// Text in DrawingML, which slides, charts and a sheet's text boxes share.
import type { Run } from '../../model/blocks.js';
import { appendRun } from '../../model/text.js';
import type { Relationships } from '../container/package.js';
import { childOf, childrenOf, descendantsOf, prefixedAttribute, textOf, type XmlElement } from '../container/xml.js';

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';

/** The children, with each choice between new and old markup replaced by the first on offer. */
export const chosenChildren = (parent: XmlElement | undefined): XmlElement[] =>
  childrenOf(parent).flatMap((child) =>
    child.local === 'AlternateContent' ? chosenChildren(childrenOf(child)[0]) : child,
  );

function runOf(element: XmlElement, relationships?: Relationships): Run {
  const properties = childOf(element, 'rPr');
  const { b, i, u = 'none', strike = 'noStrike', baseline } = properties?.attributes ?? {};
  const link = relationships?.get(prefixedAttribute(childOf(properties, 'hlinkClick')?.attributes, 'id') ?? '');
  const run: Run = { text: element.local === 'br' ? '\n' : descendantsOf(element, 't').map(textOf).join('') };
  const rise = Number.parseFloat(baseline ?? '0');
  if (isOn(b)) run.bold = true;
  if (isOn(i)) run.italic = true;
  if (strike !== 'noStrike') run.strike = true;
  if (rise) run.script = rise > 0 ? 'super' : 'sub';
  if (link?.external) run.link = link.target;
  else if (u !== 'none') run.underline = true;
  return run;
}

export function runsOf(paragraph: XmlElement, relationships?: Relationships): Run[] {
  const runs: Run[] = [];
  for (const child of chosenChildren(paragraph)) appendRun(runs, runOf(child, relationships));
  return runs;
}
