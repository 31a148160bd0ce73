import { textOfRuns } from '../../model/text.js';
import { chosenAlternative } from '../container/alternatives.js';
import { childrenOf, descendantsOf, prefixedAttribute, type XmlElement } from '../container/xml.js';
import { fillOfShape } from '../drawing/colors.js';
import { withCrop } from '../drawing/picture.js';
import { runsOf } from '../drawing/text.js';
import type { Color } from '../flow/colors.js';
import { type FlowFigure, type FlowItem, pushAll } from '../flow/items.js';
import { objectFigure } from '../flow/objects.js';
import { pictureNamed } from '../flow/pictures.js';
import { fillParagraphs } from '../flow/visibility.js';
import type { Part } from './part.js';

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
  let fill: Color | undefined;
  const targetOf = (element: XmlElement, attribute: string): string =>
    part.relationships.get(prefixedAttribute(element.attributes, attribute) ?? '')?.target ?? '';
  const addFigure = (content: Partial<FlowFigure>): void => {
    items.push({ kind: 'figure', description, ...content });
    description = undefined;
  };
  const visit = (element: XmlElement | undefined, parent?: XmlElement): void => {
    switch (element?.local) {
      case 'AlternateContent':
        visit(chosenAlternative(element));
        return;
      case 'txbxContent': {
        const content = readBox(element);
        fillParagraphs(content, fill);
        pushAll(items, content);
        return;
      }
      case 'blip':
      case 'imagedata': {
        const name = targetOf(element, element.local === 'blip' ? 'embed' : 'id') || targetOf(element, 'link');
        const picture = name && context.options.images ? pictureNamed(name, parts.read(name)) : undefined;
        if (name) addFigure({ image: withCrop(picture, parent) });
        return;
      }
      case 'chart': {
        const chart =
          part.file.chartItems?.(parts.parse(targetOf(element, 'id')), context.options.locale, description) ?? [];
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
      case 'objectEmbed': {
        const preview = items.at(-1)?.kind === 'figure' ? (items.pop() as FlowFigure) : undefined;
        items.push(objectFigure(() => parts.read(targetOf(element, 'id')), context, preview));
        return;
      }
      case 'control':
        context.warn('embedded-object-skipped');
        return;
      default:
        if (element?.local === 'wsp') fill = fillOfShape(element, part.file.scheme);
        description =
          (element?.attributes.descr ?? element?.attributes.alt)?.trim() ||
          description ||
          element?.attributes.title?.trim();
        for (const child of childrenOf(element)) visit(child, element);
    }
  };
  visit(drawing);
  // A drawing made only of shapes has nothing to show but its alternative text.
  if (description && items.length === 0) addFigure({});
  return items;
}
