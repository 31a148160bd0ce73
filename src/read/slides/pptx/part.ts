import type { Package, Relationships } from '../../container/package.js';
import type { XmlElement } from '../../container/xml.js';
import type { Scheme } from '../../drawing/colors.js';
import type { ReadContext } from '../../reader.js';

/** A slide or page of notes, with what its shapes refer to. */
export interface SlidePart {
  number: number;
  parts: Package;
  relationships: Relationships;
  context: ReadContext;
  layout?: XmlElement;
  master?: XmlElement;
  scheme?: Scheme;
}
