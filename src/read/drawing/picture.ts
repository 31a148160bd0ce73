import type { Relationships } from '../container/package.js';
import { descendantsOf, prefixedAttribute, type XmlElement } from '../container/xml.js';
import type { Zip } from '../container/zip.js';
import type { FlowFigure } from '../flow/items.js';
import { pictureNamed } from '../flow/pictures.js';

export type FigureContent = Omit<FlowFigure, 'kind'>;

/** A DrawingML picture. Its bytes are read only if `zip` is given. */
export function figureOf(picture: XmlElement, relationships: Relationships, zip?: Zip): FigureContent {
  const description = descendantsOf(picture, 'cNvPr')[0]?.attributes.descr?.trim();
  const id = prefixedAttribute(descendantsOf(picture, 'blip')[0]?.attributes, 'embed');
  const part = relationships.get(id ?? '')?.target;
  const image = part && pictureNamed(part, zip?.read(part));
  return { ...(description && { description }), ...(image && { image }) };
}
