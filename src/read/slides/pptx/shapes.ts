// A slide's shapes, with what they inherit from the placeholders of its layout and master.

import type { Box } from '../../../model/geometry.js';
import { chosenChildren } from '../../container/alternatives.js';
import { type Attributes, childOf, childrenOf, type XmlElement } from '../../container/xml.js';
import { fillOfShape, hasOpaqueFill, statedFill } from '../../drawing/colors.js';
import { figureOf } from '../../drawing/picture.js';
import { isOn } from '../../drawing/text.js';
import { boxIn, isTurned, placedByGroup, rotatedBoxIn, transformOf } from '../../drawing/transform.js';
import type { FlowItem } from '../../flow/items.js';
import { NOWHERE, type Role, type Shape } from '../slide.js';
import { frameItems } from './frames.js';
import { paragraphsOf } from './paragraphs.js';
import type { SlidePart } from './part.js';

const ROLES = new Map<string | undefined, Role>([
  ['title', 'title'],
  ['ctrTitle', 'title'],
  ['hdr', 'header'],
  ['ftr', 'footer'],
  ['dt', 'footer'],
  ['sldNum', 'page-number'],
]);

export const shapeTreeOf = (slide: XmlElement | undefined): XmlElement | undefined => childOf(slide, 'cSld', 'spTree');

/** Every kind of shape begins with its non-visual properties. */
export const placeholderOf = (shape: XmlElement): Attributes | undefined =>
  childOf(childrenOf(shape)[0], 'nvPr', 'ph')?.attributes;

/** A master has one placeholder for titles, one for each kind of footer, and one for all other text. */
const kindOf = ({ type }: Attributes): string | undefined =>
  type === 'ctrTitle' ? 'title' : ROLES.has(type) ? type : 'body';

/** The shapes of the layout and master that a placeholder inherits from. */
function ancestorsOf(own: Attributes, { layout, master }: SlidePart): XmlElement[] {
  const find = (slide: XmlElement | undefined, matches: (other: Attributes) => boolean): XmlElement | undefined =>
    childrenOf(shapeTreeOf(slide)).find((shape) => {
      const other = placeholderOf(shape);
      return other && matches(other);
    });
  const isSameKind = (other: Attributes): boolean => kindOf(other) === kindOf(own);
  const inLayout = find(layout, (other) => isSameKind(other) && other.idx === own.idx) ?? find(layout, isSameKind);
  return [inLayout, find(master, isSameKind)].filter((shape) => shape !== undefined);
}

/** Whether list styles surely give the text's colour: no shape style sets another, and the layout has this very placeholder. */
function inheritsColor(shape: XmlElement, ancestors: XmlElement[]): boolean {
  const [own, inLayout] = [shape, ancestors[0]].map((one) => one && placeholderOf(one));
  const isMatched = !own || kindOf(own) !== 'body' || own.idx === inLayout?.idx;
  return isMatched && ![shape, ...ancestors].some((one) => childOf(one, 'style'));
}

function itemsOf(shape: XmlElement, ancestors: XmlElement[], part: SlidePart): FlowItem[] {
  const { parts, relationships, context, master } = part;
  if (shape.local === 'graphicFrame') return frameItems(shape, part);
  if (shape.local === 'pic')
    return [{ kind: 'figure', ...figureOf(shape, relationships, context.options.images ? parts : undefined) }];
  const placeholder = placeholderOf(shape);
  const inherited = ancestors.map((ancestor) => childOf(ancestor, 'txBody', 'lstStyle'));
  if (placeholder) inherited.push(childOf(master, 'txStyles', `${kindOf(placeholder)}Style`));
  const paragraphs = paragraphsOf(childOf(shape, 'txBody'), inherited, part, inheritsColor(shape, ancestors));
  // A shape that is filled with a picture, or that has only alternative text, is a figure.
  const isFigure =
    childOf(shape, 'spPr', 'blipFill') || (shape.local === 'sp' && paragraphs.length === 0 && !placeholder);
  const figure = isFigure ? figureOf(shape, relationships, context.options.images ? parts : undefined) : {};
  return figure.description || figure.image ? [{ kind: 'figure', ...figure }, ...paragraphs] : paragraphs;
}

/** The places of a layout's or master's own pictures and filled shapes. A group counts as one filled shape. */
export function decorationsOf(template: XmlElement | undefined): Shape[] {
  const isOpaque = (shape: XmlElement): boolean =>
    shape.local === 'sp' ? fillOfShape(shape) !== undefined : ['pic', 'grpSp', 'graphicFrame'].includes(shape.local);
  const placeOf = (transform: XmlElement | undefined): Box =>
    Number(transform?.attributes.rot) ? NOWHERE : (boxIn(transform) ?? NOWHERE);
  return chosenChildren(shapeTreeOf(template))
    .filter((shape) => !placeholderOf(shape) && isOpaque(shape))
    .map((shape) => ({ box: placeOf(transformOf(shape)), items: [], fill: 'unknown' }));
}

const PANEL_OUTLINES = /Rect|^(?:rect|ellipse|flowChart(?:Alternate)?Process)$/;

function drawnAs(shape: XmlElement, isFilled: boolean): Shape['drawn'] {
  const [line, outline = ''] = [childOf(shape, 'spPr', 'ln'), childOf(shape, 'spPr', 'prstGeom')?.attributes.prst];
  const hasHead = ['headEnd', 'tailEnd'].some((end) =>
    /^(?:triangle|arrow|stealth)$/.test(childOf(line, end)?.attributes.type ?? ''),
  );
  if (hasHead || childOf(shape, 'nvCxnSpPr', 'cNvCxnSpPr', 'endCxn')) return 'arrow';
  const lineFill = statedFill(line);
  const hasLine = lineFill ? lineFill !== 'transparent' : Number(childOf(shape, 'style', 'lnRef')?.attributes.idx) > 0;
  return shape.local === 'sp' && PANEL_OUTLINES.test(outline) && (isFilled || hasLine) ? 'panel' : undefined;
}

export function shapesOf(tree: XmlElement | undefined, part: SlidePart): Shape[] {
  return chosenChildren(tree).flatMap((shape): Shape[] => {
    const hidden = isOn(childOf(childrenOf(shape)[0], 'cNvPr')?.attributes.hidden);
    if (shape.local === 'grpSp') {
      return shapesOf(shape, part).map((member) => ({
        ...member,
        box: placedByGroup(member.box, transformOf(shape)),
        hidden: hidden || member.hidden,
        isTurned: isTurned(shape) || member.isTurned,
      }));
    }
    const placeholder = placeholderOf(shape);
    const ancestors = placeholder ? ancestorsOf(placeholder, part) : [];
    const box = [shape, ...ancestors].map((one) => rotatedBoxIn(transformOf(one))).find(Boolean) ?? NOWHERE;
    const fill = fillOfShape(
      [shape, ...ancestors].find((one) => statedFill(childOf(one, 'spPr'))) ?? shape,
      part.scheme,
    );
    const isOpaque = childOf(shape, 'spPr', 'prstGeom')?.attributes.prst === 'rect' && hasOpaqueFill(shape);
    const [role, items] = [ROLES.get(placeholder?.type), itemsOf(shape, ancestors, part)];
    const drawn = drawnAs(shape, fill !== undefined);
    return [{ box, hidden, fill, drawn, role, items, isOpaque, isTurned: [shape, ...ancestors].some(isTurned) }];
  });
}
