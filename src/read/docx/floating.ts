// Floating drawings, as far as they lie behind the text or over it.
import { childOf, childrenOf, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import { hasOpaqueFill, statedFill } from '../drawing/colors.js';
import { pointsOf } from '../drawing/lengths.js';
import { isOn } from '../drawing/text.js';
import type { ShapeBehind } from '../flow/items.js';
import type { Part } from './part.js';

const EMUS_PER_POINT = 12_700;
/** Points. A thinner shape is a rule, which is neither the ground of a letter nor its cover. */
const THICKEST_RULE = 4;
const COVER_GEOMETRY = /^(?:rect|round[rR]ect|ellipse|oval|flowChartProcess)$/;

const sidesOf = (anchor: XmlElement): number[] =>
  ['cx', 'cy'].map((side) => Number(childOf(anchor, 'extent')?.attributes[side]) / EMUS_PER_POINT);

/** Nothing for a picture or a group. */
const loneShapeOf = (anchor: XmlElement): XmlElement | undefined => childOf(anchor, 'graphic', 'graphicData', 'wsp');

const vmlLength = (style: string, name: string): number =>
  pointsOf(new RegExp(`(?:^|;)\\s*${name}:([^;]+)`).exec(style)?.[1]);

function anchoredShape(anchor: XmlElement): ShapeBehind | undefined {
  const [, height] = sidesOf(anchor);
  const shape = loneShapeOf(anchor);
  const isFrame = statedFill(childOf(shape, 'spPr')) === 'transparent' && !childOf(shape, 'txbx');
  const isTurned = descendantsOf(anchor, 'xfrm').some(({ attributes }) => Number(attributes.rot));
  const outline = Number(childOf(shape, 'spPr', 'ln')?.attributes.w ?? 0) / EMUS_PER_POINT;
  if (outline <= THICKEST_RULE && (isFrame || (height <= THICKEST_RULE && !isTurned))) return undefined;
  const position = childOf(anchor, 'positionV');
  const offset = position?.attributes.relativeFrom === 'paragraph' ? childOf(position, 'posOffset') : undefined;
  const top = offset && !isTurned && height > 0 ? Number(textOf(offset)) / EMUS_PER_POINT : Number.NaN;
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

function isVmlCover(shape: XmlElement): boolean {
  const { style = '', filled = 't' } = shape.attributes;
  return (
    COVER_GEOMETRY.test(shape.local) &&
    /absolute/.test(style) &&
    !/z-index:\s*-|visibility:\s*hidden/.test(style) &&
    filled.startsWith('t') &&
    !childOf(shape, 'fill')?.attributes.opacity &&
    (childOf(shape, 'wrap')?.attributes.type ?? 'none') === 'none' &&
    ['width', 'height'].every((side) => vmlLength(style, side) > THICKEST_RULE)
  );
}

/** Whether a drawing is an opaque box with no text, in front of the text, which does not flow around it. */
export function isCover(drawing: XmlElement, { isFurniture }: Part): boolean {
  if (isFurniture || descendantsOf(drawing, 't').some((text) => textOf(text).trim())) return false;
  const anchor = childOf(drawing, 'anchor');
  if (!anchor) return childrenOf(drawing).some(isVmlCover);
  const shape = loneShapeOf(anchor);
  return (
    shape !== undefined &&
    // A linked box shows the rest of another's text.
    !childOf(shape, 'linkedTxbx') &&
    !isOn(anchor.attributes.behindDoc) &&
    childOf(anchor, 'wrapNone') !== undefined &&
    COVER_GEOMETRY.test(childOf(shape, 'spPr', 'prstGeom')?.attributes.prst ?? '') &&
    hasOpaqueFill(shape) &&
    sidesOf(anchor).every((side) => side > THICKEST_RULE)
  );
}
