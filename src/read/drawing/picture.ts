import type { Picture } from '../../model/blocks.js';
import type { Package, Relationships } from '../container/package.js';
import { childOf, descendantsOf, prefixedAttribute, type XmlElement } from '../container/xml.js';
import type { FlowFigure } from '../flow/items.js';
import { pictureNamed } from '../flow/pictures.js';

export type FigureContent = Omit<FlowFigure, 'kind'>;

/** The alternative text of a shape, picture or frame. */
export function descriptionOf(shape: XmlElement): Pick<FigureContent, 'description'> {
  const { descr, title } = descendantsOf(shape, 'cNvPr')[0]?.attributes ?? {};
  const description = descr?.trim() || title?.trim();
  return description ? { description } : {};
}

/** A crop is stated in thousandths of a percent. */
const WHOLE_SIDE = 100_000;

/** The picture with the crop that an element such as blipFill gives it. */
export function withCrop(picture: Picture | undefined, fill: XmlElement | undefined): Picture | undefined {
  const { l, t, r, b } = childOf(fill, 'srcRect')?.attributes ?? {};
  const [left, top, right, bottom] = [l, t, r, b].map((cut) => Number(cut) / WHOLE_SIDE || 0);
  if (!picture || !(left || top || right || bottom)) return picture;
  return { ...picture, crop: { x0: left, y0: top, x1: 1 - right, y1: 1 - bottom } };
}

/** A DrawingML picture. Its bytes are read only if `parts` is given. */
export function figureOf(picture: XmlElement, relationships: Relationships, parts?: Package): FigureContent {
  const id = prefixedAttribute(descendantsOf(picture, 'blip')[0]?.attributes, 'embed');
  const part = relationships.get(id ?? '')?.target;
  const image = part && withCrop(pictureNamed(part, parts?.read(part)), descendantsOf(picture, 'blipFill')[0]);
  return { ...descriptionOf(picture), ...(image && { image }) };
}
