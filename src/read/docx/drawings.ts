import { textOfRuns } from '../../model/text.js';
import { childOf, childrenOf, descendantsOf, prefixedAttribute, type XmlElement } from '../container/xml.js';
import { runsOf } from '../drawing/text.js';
import { type FlowFigure, type FlowItem, pushAll } from '../flow/items.js';
import { pictureNamed } from '../flow/pictures.js';
import type { Part } from './part.js';

/** Of the alternatives that a file offers for one thing, the one to read. */
export const chosenAlternative = (element: XmlElement): XmlElement | undefined =>
  childOf(element, 'Choice') ?? childOf(element, 'Fallback');

/** The paragraphs of DrawingML text, a line each. */
const drawnText = (part: XmlElement): string =>
  descendantsOf(part, 'p')
    .map((paragraph) => textOfRuns(runsOf(paragraph)).trim())
    .filter(Boolean)
    .join('\n');

/** The text boxes, pictures, charts and diagrams of a drawing, new (DrawingML) or old (VML). */
export function itemsOfDrawing(
  drawing: XmlElement,
  part: Part,
  readBox: (content: XmlElement) => FlowItem[],
): FlowItem[] {
  const { parts, context } = part.file;
  const items: FlowItem[] = [];
  let description: string | undefined;
  const targetOf = (element: XmlElement, attribute: string): string =>
    part.relationships.get(prefixedAttribute(element.attributes, attribute) ?? '')?.target ?? '';
  const addFigure = (content: Partial<FlowFigure>): void => {
    items.push({ kind: 'figure', description, ...content });
    description = undefined;
  };
  const visit = (element: XmlElement | undefined): void => {
    switch (element?.local) {
      case 'AlternateContent':
        visit(chosenAlternative(element));
        return;
      case 'txbxContent':
        pushAll(items, readBox(element));
        return;
      case 'blip':
      case 'imagedata': {
        const name = targetOf(element, element.local === 'blip' ? 'embed' : 'id');
        if (name) addFigure({ image: context.options.images ? pictureNamed(name, parts.read(name)) : undefined });
        return;
      }
      case 'chart': {
        const chart = part.file.chartItems?.(parts.parse(targetOf(element, 'id')), context.options.locale) ?? [];
        if (!chart.some((item) => item.kind === 'table')) context.warn('chart-data-skipped');
        pushAll(items, chart);
        return;
      }
      case 'relIds':
        addFigure({ text: drawnText(parts.parse(targetOf(element, 'dm'))) });
        return;
      case 'textpath':
        if (element.attributes.string)
          items.push({ kind: 'paragraph', role: 'plain', runs: [{ text: element.attributes.string }] });
        return;
      case 'txBody':
        addFigure({ text: drawnText(element) });
        return;
      case 'OLEObject':
      case 'control':
        context.warn('embedded-object-skipped');
        return;
      default:
        description = (element?.attributes.descr ?? element?.attributes.alt)?.trim() || description;
        for (const child of childrenOf(element)) visit(child);
    }
  };
  visit(drawing);
  return items;
}
