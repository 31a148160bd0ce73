// What Office Open XML and OpenDocument packages say about their parts and themselves.
import { posix } from 'node:path';
import type { Metadata } from '../../model/document.js';
import {
  childOf,
  childrenOf,
  parseXml,
  type Shortcut,
  streamXml,
  textOf,
  type XmlElement,
  type XmlHandler,
} from './xml.js';
import type { Zip } from './zip.js';

export interface Relationship {
  /** The last word of its type, such as `styles`, `image` or `hyperlink`. */
  type: string;
  /** A part's name in the zip or, if external, an address. */
  target: string;
  external: boolean;
}

export type Relationships = Map<string, Relationship>;

/** A part's tree, with a warning if its XML is cut short. A missing part gives an empty one. */
export const parsePart = (zip: Zip, name: string): XmlElement => parseXml(zip.read(name), () => zip.warnOfDamage(name));

/** Streams a part, with a warning if its XML is cut short. */
export async function streamPart(zip: Zip, name: string, handler: XmlHandler, shortcut?: Shortcut): Promise<void> {
  if (!(await streamXml(zip.stream(name), handler, shortcut))) zip.warnOfDamage(name);
}

/** A part's relationships by id. Those of the package are those of the part ''. */
export function relationshipsOf(zip: Zip, part: string): Relationships {
  const { dir, base } = posix.parse(part);
  const relationships: Relationships = new Map();
  for (const { attributes } of childrenOf(parseXml(zip.read(posix.join(dir, '_rels', `${base}.rels`))))) {
    const { Id = '', Type = '', Target = '', TargetMode } = attributes;
    const external = TargetMode === 'External';
    const target = external ? Target : posix.resolve('/', dir, Target.replaceAll('\\', '/')).slice(1);
    relationships.set(Id, { type: posix.basename(Type), target, external });
  }
  return relationships;
}

export const targetsOf = (relationships: Relationships, type: string): string[] =>
  [...relationships.values()].filter((one) => one.type === type).map((one) => one.target);

/** The tree of the first related part of a type; an empty one if there is none. */
export function relatedXml(zip: Zip, relationships: Relationships, type: string): XmlElement {
  const [target] = targetsOf(relationships, type);
  return parsePart(zip, target ?? '');
}

/** The name of the document, workbook or presentation part, if the package names one that it has. */
export const mainPartOf = (zip: Zip): string | undefined =>
  targetsOf(relationshipsOf(zip, ''), 'officeDocument').find((target) => zip.has(target));

/** The title and author of either kind of package. */
export function metadataOf(zip: Zip, format: string): Metadata {
  const properties = childOf(parseXml(zip.read('meta.xml')), 'meta') ?? parseXml(zip.read('docProps/core.xml'));
  const title = textOf(childOf(properties, 'title')).trim();
  const author = textOf(childOf(properties, 'initial-creator') ?? childOf(properties, 'creator')).trim();
  return { format, ...(title && { title }), ...(author && { author }) };
}
