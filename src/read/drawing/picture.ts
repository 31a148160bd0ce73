import type { Package, Relationships } from '../container/package.js';
import { descendantsOf, prefixedAttribute, type XmlElement } from '../container/xml.js';
import type { FlowFigure } from '../flow/items.js';
import { pictureNamed } from '../flow/pictures.js';

export type FigureContent = Omit<FlowFigure, 'kind'>;

/** The alternative text of a shape, picture or frame. */
export function descriptionOf(shape: XmlElement): Pick<FigureContent, 'description'> {
  const { descr, title } = descendantsOf(shape, 'cNvPr')[0]?.attributes ?? {};
  const description = descr?.trim() || title?.trim();
  return description ? { description } : {};
}

/** A DrawingML picture. Its bytes are read only if `parts` is given. */
export function figureOf(picture: XmlElement, relationships: Relationships, parts?: Package): FigureContent {
  const id = prefixedAttribute(descendantsOf(picture, 'blip')[0]?.attributes, 'embed');
  const part = relationships.get(id ?? '')?.target;
  const image = part && pictureNamed(part, parts?.read(part));
  return { ...descriptionOf(picture), ...(image && { image }) };
}
