// Where OpenDocument's shapes are, and which of them are opaque.
import type { Box } from '../../model/geometry.js';
import { type Attributes, childOf, childrenOf, type XmlElement } from '../container/xml.js';
import { pointsOf } from '../drawing/lengths.js';
import type { FloatingDrawing, FloatingShape, FlowItem } from '../flow/items.js';
import type { Style, Styles } from './styles.js';

const RECTANGLE = /^(?:(?:ooxml-)?rect|rectangle|text-box|mso-spt202|flowchart-process|ooxml-flowChartProcess)$/;
const ROUNDED = /^(?:(?:ooxml-)?ellipse|circle|round-rectangle|ooxml-roundRect)$/;

/** A turned shape gives its place as part of its transform. */
export function boxOf(attributes: Attributes): Box {
  const [, movedX, movedY] = /translate\s*\(\s*(\S+)\s+([^\s)]+)/.exec(attributes['draw:transform'] ?? '') ?? [];
  const lengths = [
    attributes['svg:x'] ?? movedX,
    attributes['svg:y'] ?? movedY,
    attributes['svg:width'],
    attributes['svg:height'],
  ];
  const [x0, y0, width, height] = lengths.map((length) => pointsOf(length) || 0);
  return { x0, y0, x1: x0 + width, y1: y0 + height };
}

export function styleOfShape({ attributes }: XmlElement, styles: Styles): Style {
  const own = attributes['presentation:style-name'];
  return own ? styles.get('presentation', own) : styles.get('graphic', attributes['draw:style-name']);
}

export function placedShapeOf(shape: XmlElement, items: FlowItem[], styles: Styles): FloatingShape {
  const { local, attributes } = shape;
  const geometry =
    (local === 'frame' ? childrenOf(shape)[0]?.local : childOf(shape, 'enhanced-geometry')?.attributes['draw:type']) ??
    local;
  const isFilled = typeof styleOfShape(shape, styles).background === 'number';
  return {
    box: boxOf(attributes),
    items,
    isSolid: isFilled && (RECTANGLE.test(geometry) || ROUNDED.test(geometry)),
    isOpaque: isFilled && RECTANGLE.test(geometry),
    isTurned: attributes['draw:transform'] !== undefined,
  };
}

/** `shapes` are the shape that the element is, or the members of the group that it is. */
export function floatingDrawingOf(element: XmlElement, shapes: FloatingShape[], styles: Styles): FloatingDrawing {
  const { graphic = {}, isBehindText } = styleOfShape(element, styles);
  const { 'text:anchor-type': anchor, 'draw:z-index': order } = element.attributes;
  const isInLine = anchor === 'as-char';
  const axes = ['horizontal', 'vertical'];
  const isOffset = axes.every((axis) => /^from-(?:left|top)$/.test(graphic[`style:${axis}-pos`] ?? 'from-top'));
  const origins = axes.map((axis) => graphic[`style:${axis}-rel`]);
  return {
    shapes,
    origin:
      isOffset && !isInLine && !/char|line/.test(`${origins}`) ? `${origins} ${Boolean(isBehindText)}` : undefined,
    order: Number(order) || 0,
    isOverText: !isInLine && !isBehindText && graphic['style:wrap'] === 'run-through',
  };
}
