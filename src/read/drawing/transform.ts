// Where shapes are: DrawingML's transforms, and the members of a group in any format.
import { type Box, heightOf, middleX, middleY, widthOf } from '../../model/geometry.js';
import { childOf, type XmlElement } from '../container/xml.js';
import { EMUS_PER_POINT } from './lengths.js';
import { isOn } from './text.js';

export const transformOf = (shape: XmlElement): XmlElement | undefined =>
  childOf(shape, 'xfrm') ?? childOf(shape, 'spPr', 'xfrm') ?? childOf(shape, 'grpSpPr', 'xfrm');

export function isTurned(shape: XmlElement): boolean {
  const { rot, flipH, flipV } = transformOf(shape)?.attributes ?? {};
  return Boolean(Number(rot) || isOn(flipH) || isOn(flipV));
}

export function boxIn(transform: XmlElement | undefined, offset = 'off', extent = 'ext'): Box | undefined {
  const { x, y, cx, cy } = { ...childOf(transform, offset)?.attributes, ...childOf(transform, extent)?.attributes };
  const [x0, y0, width, height] = [x, y, cx, cy].map((emus) => Number(emus) / EMUS_PER_POINT);
  return Number.isFinite(x0 + y0 + width + height) ? { x0, y0, x1: x0 + width, y1: y0 + height } : undefined;
}

/** Where a box lands when the `inner` space of its group is stretched over the group's `outer` box. */
export function mapped(box: Box, inner: Box, outer: Box): Box {
  const across = (outer.x1 - outer.x0) / (inner.x1 - inner.x0 || 1);
  const down = (outer.y1 - outer.y0) / (inner.y1 - inner.y0 || 1);
  const x = (value: number): number => outer.x0 + (value - inner.x0) * across;
  const y = (value: number): number => outer.y0 + (value - inner.y0) * down;
  return { x0: x(box.x0), y0: y(box.y0), x1: x(box.x1), y1: y(box.y1) };
}

/** Angles are stated in sixty-thousandths of a degree. */
const RADIANS_A_UNIT = Math.PI / 180 / 60_000;

/** The bounds of a box once a transform has flipped and rotated it about the middle of `frame`. */
function rotated(box: Box, frame: Box, transform: XmlElement | undefined): Box {
  const { rot, flipH, flipV } = transform?.attributes ?? {};
  const angle = Number(rot) * RADIANS_A_UNIT || 0;
  if (!angle && !isOn(flipH) && !isOn(flipV)) return box;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const dx = (middleX(box) - middleX(frame)) * (isOn(flipH) ? -1 : 1);
  const dy = (middleY(box) - middleY(frame)) * (isOn(flipV) ? -1 : 1);
  const [x, y] = [middleX(frame) + dx * cos - dy * sin, middleY(frame) + dx * sin + dy * cos];
  const across = (widthOf(box) * Math.abs(cos) + heightOf(box) * Math.abs(sin)) / 2;
  const down = (widthOf(box) * Math.abs(sin) + heightOf(box) * Math.abs(cos)) / 2;
  return { x0: x - across, y0: y - down, x1: x + across, y1: y + down };
}

/** The bounds of a shape as it is drawn. */
export function rotatedBoxIn(transform: XmlElement | undefined): Box | undefined {
  const box = boxIn(transform);
  return box && rotated(box, box, transform);
}

/** Where a group's transform puts one of its members. */
export function placedByGroup(member: Box, transform: XmlElement | undefined): Box {
  const [inner, outer] = [boxIn(transform, 'chOff', 'chExt'), boxIn(transform)];
  return inner && outer ? rotated(mapped(member, inner, outer), outer, transform) : member;
}
