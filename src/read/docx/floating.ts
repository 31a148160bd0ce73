// Floating drawings, as far as they lie behind the text or over it.

import type { Box } from '../../model/geometry.js';
import { childOf, childrenOf, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import { hasOpaqueFill, statedFill } from '../drawing/colors.js';
import { EMUS_PER_POINT, pointsOf } from '../drawing/lengths.js';
import { isOn } from '../drawing/text.js';
import { boxIn, isTurned, mapped, transformOf } from '../drawing/transform.js';
import { THICKEST_RULE } from '../flow/covers.js';
import type { FloatingDrawing, FloatingShape, FlowItem, ShapeBehind } from '../flow/items.js';
import type { Part } from './part.js';

const SOLID_GEOMETRY = /^(?:rect|round[rR]ect|ellipse|oval|flowChartProcess)$/;
const VML_TEXT_BOX = '#_x0000_t202';
/** The box of a shape whose place and size are not stated. */
const UNPLACED: Box = { x0: Number.NaN, y0: Number.NaN, x1: Number.NaN, y1: Number.NaN };

/** What was read from each text box, by its w:txbxContent. */
export type TextBoxes = ReadonlyMap<XmlElement | undefined, FlowItem[]>;

const sidesOf = (anchor: XmlElement): number[] =>
  ['cx', 'cy'].map((side) => Number(childOf(anchor, 'extent')?.attributes[side]) / EMUS_PER_POINT);

/** Nothing for a picture or a group. */
const loneShapeOf = (anchor: XmlElement): XmlElement | undefined => childOf(anchor, 'graphic', 'graphicData', 'wsp');

const vmlProperty = (style: string, name: string): string | undefined =>
  new RegExp(`(?:^|;)\\s*${name}:([^;]+)`).exec(style)?.[1];

const vmlLength = (style: string, name: string): number => pointsOf(vmlProperty(style, name));

function anchoredShape(anchor: XmlElement): ShapeBehind | undefined {
  const [, height] = sidesOf(anchor);
  const shape = loneShapeOf(anchor);
  const isFrame = statedFill(childOf(shape, 'spPr')) === 'transparent' && !childOf(shape, 'txbx');
  const isRotated = descendantsOf(anchor, 'xfrm').some(({ attributes }) => Number(attributes.rot));
  const outline = Number(childOf(shape, 'spPr', 'ln')?.attributes.w ?? 0) / EMUS_PER_POINT;
  if (outline <= THICKEST_RULE && (isFrame || (height <= THICKEST_RULE && !isRotated))) return undefined;
  const position = childOf(anchor, 'positionV');
  const offset = position?.attributes.relativeFrom === 'paragraph' ? childOf(position, 'posOffset') : undefined;
  const top = offset && !isRotated && height > 0 ? Number(textOf(offset)) / EMUS_PER_POINT : Number.NaN;
  return { height: height || Number.POSITIVE_INFINITY, top: Number.isNaN(top) ? undefined : top };
}

/** A floating drawing that may be the ground of the text; nothing for any other. */
export function shapeBehindText(drawing: XmlElement, { isFurniture }: Part): ShapeBehind | undefined {
  const anchor = childOf(drawing, 'anchor');
  if (anchor) return isFurniture || isOn(anchor.attributes.behindDoc) ? anchoredShape(anchor) : undefined;
  // A watermark's letters are too thin to be the ground for other text.
  const shapes = childrenOf(drawing).filter((shape) => !childOf(shape, 'textpath'));
  const style = shapes
    .map(({ attributes }) => attributes.style ?? '')
    .find((one) => (isFurniture ? /absolute/ : /z-index:\s*-/).test(one));
  return style ? { height: vmlLength(style, 'height') || Number.POSITIVE_INFINITY } : undefined;
}

const vmlGeometryOf = ({ local, attributes }: XmlElement): string =>
  attributes.type === VML_TEXT_BOX ? 'rect' : local;

function isSolidVml(shape: XmlElement): boolean {
  if (shape.local === 'group') return childrenOf(shape).some(isSolidVml);
  const { filled = 't' } = shape.attributes;
  const { on = 't', opacity } = childOf(shape, 'fill')?.attributes ?? {};
  return SOLID_GEOMETRY.test(vmlGeometryOf(shape)) && filled.startsWith('t') && on.startsWith('t') && !opacity;
}

/** A group counts as one shape. */
function vmlDrawingOf(shape: XmlElement, boxes: TextBoxes): FloatingDrawing {
  const { style = '' } = shape.attributes;
  const hidden = /visibility:\s*hidden/.test(style);
  const [x0, y0] = ['left', 'top'].map(
    (side) => (vmlLength(style, `margin-${side}`) || 0) + (vmlLength(style, side) || 0),
  );
  const box = { x0, y0, x1: x0 + vmlLength(style, 'width'), y1: y0 + vmlLength(style, 'height') };
  const items = descendantsOf(shape, 'txbxContent').flatMap((content) => boxes.get(content) ?? []);
  const isSolid = isSolidVml(shape);
  const isOpaque = isSolid && vmlGeometryOf(shape) === 'rect';
  const axes = ['mso-position-horizontal', 'mso-position-vertical'];
  const isOffset = axes.every((axis) => (vmlProperty(style, axis) ?? 'absolute') === 'absolute');
  const order = Number(vmlProperty(style, 'z-index')) || 0;
  return {
    shapes: [{ box, items, hidden, isSolid, isOpaque, isTurned: /rotation:/.test(style) }],
    origin: isOffset ? `vml ${axes.map((axis) => vmlProperty(style, `${axis}-relative`) ?? 'text')}` : undefined,
    order,
    isOverText: order >= 0 && (childOf(shape, 'wrap')?.attributes.type ?? 'none') === 'none',
  };
}

/** A shape, or the shapes of a group or canvas, when it takes up `box`. */
function shapesOf(element: XmlElement, box: Box, boxes: TextBoxes): FloatingShape[] {
  if (element.local === 'wsp') {
    const geometry = childOf(element, 'spPr', 'prstGeom')?.attributes.prst ?? '';
    // A linked box shows the rest of another's text.
    const isSolid = SOLID_GEOMETRY.test(geometry) && hasOpaqueFill(element) && !childOf(element, 'linkedTxbx');
    const items = boxes.get(childOf(element, 'txbx', 'txbxContent')) ?? [];
    const hidden = isOn(childOf(element, 'cNvPr')?.attributes.hidden);
    return [{ box, items, hidden, isSolid, isOpaque: isSolid && geometry === 'rect', isTurned: isTurned(element) }];
  }
  if (!/^(?:wgp|grpSp|wpc)$/.test(element.local)) return [];
  const space = boxIn(transformOf(element), 'chOff', 'chExt') ?? {
    x0: 0,
    y0: 0,
    x1: box.x1 - box.x0,
    y1: box.y1 - box.y0,
  };
  return childrenOf(element)
    .flatMap((member) => shapesOf(member, mapped(boxIn(transformOf(member)) ?? UNPLACED, space, box), boxes))
    .map((shape) => ({ ...shape, isTurned: shape.isTurned || isTurned(element) }));
}

/** Where a drawing's shapes are, and which of them are opaque. */
export function floatingDrawingOf(drawing: XmlElement, boxes: TextBoxes): FloatingDrawing | undefined {
  const anchor = childOf(drawing, 'anchor') ?? childOf(drawing, 'inline');
  if (!anchor) {
    const shape = childrenOf(drawing).find(({ attributes }) => /position:\s*absolute/.test(attributes.style ?? ''));
    return shape && vmlDrawingOf(shape, boxes);
  }
  const positions = [childOf(anchor, 'positionH'), childOf(anchor, 'positionV')];
  const offsets = positions.map((position) => childOf(position, 'posOffset'));
  const [x0, y0] = offsets.map((offset) => Number(textOf(offset)) / EMUS_PER_POINT);
  const [width, height] = sidesOf(anchor);
  const box = { x0, y0, x1: x0 + width, y1: y0 + height };
  const origins = positions.map((position) => position?.attributes.relativeFrom);
  const isBehind = isOn(anchor.attributes.behindDoc);
  const shapes = childrenOf(childOf(anchor, 'graphic', 'graphicData')).flatMap((one) => shapesOf(one, box, boxes));
  if (isOn(childOf(anchor, 'docPr')?.attributes.hidden)) for (const shape of shapes) shape.hidden = true;
  return {
    shapes,
    // Each drawing that is placed from its character or line has its own.
    origin: offsets.every(Boolean) && !/character|line/.test(`${origins}`) ? `${origins} ${isBehind}` : undefined,
    order: Number(anchor.attributes.relativeHeight) || 0,
    isOverText: !isBehind && childOf(anchor, 'wrapNone') !== undefined,
  };
}
