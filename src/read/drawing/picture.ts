import type { Figure, Picture } from '../../model/blocks.js';
import type { Relationships } from '../container/package.js';
import { descendantsOf, prefixedAttribute, type XmlElement } from '../container/xml.js';
import type { Zip } from '../container/zip.js';
import { extensionOf } from '../formats.js';

export type FigureContent = Pick<Figure, 'runs' | 'description' | 'image'>;

const SUBTYPES: Record<string, string | undefined> = { jpg: 'jpeg', tif: 'tiff', svg: 'svg+xml' };

export function pictureIn(zip: Zip, part: string | undefined): Picture | undefined {
  const data = part ? zip.read(part) : undefined;
  return data && { mediaType: `image/${SUBTYPES[extensionOf(part)] ?? extensionOf(part)}`, data };
}

/** A DrawingML picture. Its bytes are read only if `zip` is given. */
export function figureOf(picture: XmlElement, relationships: Relationships, zip?: Zip): FigureContent {
  const description = descendantsOf(picture, 'cNvPr')[0]?.attributes.descr?.trim();
  const id = prefixedAttribute(descendantsOf(picture, 'blip')[0]?.attributes, 'embed');
  const image = zip && pictureIn(zip, relationships.get(id ?? '')?.target);
  return { runs: [], ...(description && { description }), ...(image && { image }) };
}
