// Text in DrawingML, which slides, charts and a sheet's text boxes share.
import type { Run } from '../../model/blocks.js';
import { appendRun } from '../../model/text.js';
import type { Relationships } from '../container/package.js';
import { childOf, childrenOf, descendantsOf, prefixedAttribute, textOf, type XmlElement } from '../container/xml.js';
import { latexOfOmml } from '../flow/omml.js';
import { shapesOf } from '../flow/symbols.js';

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';

/** The children, with each choice between new and old markup replaced by the first on offer. */
export const chosenChildren = (parent: XmlElement | undefined): XmlElement[] =>
  childrenOf(parent).flatMap((child) =>
    child.local === 'AlternateContent' ? chosenChildren(childrenOf(child)[0]) : child,
  );

function runOf(element: XmlElement, relationships?: Relationships): Run {
  const [equation] = element.local === 'm' ? descendantsOf(element, 'oMath') : [];
  if (equation) return { text: latexOfOmml(equation), math: true };
  const properties = childOf(element, 'rPr');
  const { b, i, u = 'none', strike = 'noStrike', baseline } = properties?.attributes ?? {};
  const link = relationships?.get(prefixedAttribute(childOf(properties, 'hlinkClick')?.attributes, 'id') ?? '');
  const run: Run = { text: element.local === 'br' ? '\n' : descendantsOf(element, 't').map(textOf).join('') };
  run.text = shapesOf(run.text, childOf(properties, 'latin')?.attributes.typeface);
  const symbolFont = childOf(properties, 'sym')?.attributes.typeface;
  run.text = run.text.replace(/[\uf020-\uf0ff]/g, (symbol) => shapesOf(symbol, symbolFont));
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
