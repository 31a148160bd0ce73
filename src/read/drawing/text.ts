// Text in DrawingML, which slides, charts and a sheet's text boxes share.

import type { Run } from '../../model/blocks.js';
import { appendRun } from '../../model/text.js';
import { chosenChildren } from '../container/alternatives.js';
import type { Relationships } from '../container/package.js';
import { childOf, childrenOf, descendantsOf, prefixedAttribute, textOf, type XmlElement } from '../container/xml.js';
import { isTooSmall } from '../flow/colors.js';
import type { ColoredSpan } from '../flow/items.js';
import { latexOfOmml } from '../flow/omml.js';
import { shapesOf, withSymbolShapes } from '../flow/symbols.js';
import { colorIn, type Scheme, statedFill } from './colors.js';

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';

/** Whether an outline, shadow or link shows the letters whatever their fill is. */
function showsAnyway(properties: XmlElement | undefined): boolean {
  const isOutlined = (statedFill(childOf(properties, 'ln')) ?? 'transparent') !== 'transparent';
  const hasEffects = childrenOf(childOf(properties, 'effectLst')).length > 0;
  return isOutlined || hasEffects || childOf(properties, 'hlinkClick') !== undefined;
}

const textColorOf = (properties: XmlElement | undefined, scheme?: Scheme): ColoredSpan['color'] =>
  showsAnyway(properties) ? 'unknown' : statedFill(properties, scheme);

function runOf(element: XmlElement, relationships?: Relationships): Run {
  const [equation] = element.local === 'm' ? descendantsOf(element, 'oMath') : [];
  if (equation) return { text: latexOfOmml(equation), math: true };
  const properties = childOf(element, 'rPr');
  const { b, i, u = 'none', strike = 'noStrike', baseline, sz } = properties?.attributes ?? {};
  const link = relationships?.get(prefixedAttribute(childOf(properties, 'hlinkClick')?.attributes, 'id') ?? '');
  const run: Run = { text: element.local === 'br' ? '\n' : descendantsOf(element, 't').map(textOf).join('') };
  run.text = shapesOf(run.text, childOf(properties, 'latin')?.attributes.typeface);
  const symbolFont = childOf(properties, 'sym')?.attributes.typeface;
  run.text = withSymbolShapes(run.text, symbolFont);
  const rise = Number.parseFloat(baseline ?? '0');
  if (isOn(b)) run.bold = true;
  if (isOn(i)) run.italic = true;
  if (strike !== 'noStrike') run.strike = true;
  if (rise) run.script = rise > 0 ? 'super' : 'sub';
  if (run.text.trim() && (isTooSmall(Number(sz) / 100) || textColorOf(properties) === 'transparent')) run.hidden = true;
  if (link?.external) run.link = link.target;
  else if (u !== 'none') run.underline = true;
  return run;
}

export function runsOf(paragraph: XmlElement, relationships?: Relationships): Run[] {
  const runs: Run[] = [];
  for (const child of chosenChildren(paragraph)) appendRun(runs, runOf(child, relationships));
  return runs;
}

/** The stretches of `runsOf`'s text that have a colour. `inherited` are default run properties, nearest first. */
export function coloredSpansOf(
  paragraph: XmlElement,
  scheme?: Scheme,
  inherited: (XmlElement | undefined)[] = [],
): ColoredSpan[] {
  const usual = inherited.some(showsAnyway)
    ? 'unknown'
    : inherited.map((one) => statedFill(one, scheme)).find((color) => color !== undefined);
  let end = 0;
  return chosenChildren(paragraph).flatMap((child): ColoredSpan[] => {
    const { text } = runOf(child);
    const properties = childOf(child, 'rPr');
    const color = textColorOf(properties, scheme) ?? usual;
    const marked = childOf(properties, 'highlight') && colorIn(childOf(properties, 'highlight'), scheme);
    end += text.length;
    if (color === undefined || !text.trim()) return [];
    const start = end - text.trimStart().length;
    return [
      { start, end: start + text.trim().length, color, highlight: marked === 'transparent' ? undefined : marked },
    ];
  });
}
