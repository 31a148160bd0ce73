// What Office Open XML and OpenDocument packages say about their parts and themselves.
import { posix } from 'node:path';
import type { Metadata } from '../../model/document.js';
import { childOf, childrenOf, type Shortcut, textOf, type XmlElement, type XmlHandler } from './xml.js';

/** The named parts of one document, whether they come from a zip or from a single XML file. */
export interface Package {
  readonly names: readonly string[];
  /** Whether parts may be missing, because the file is cut short. */
  readonly mayLackParts: boolean;
  has(name: string): boolean;
  /** Nothing if the part is missing or cannot be read. */
  read(name: string): Buffer | undefined;
  /** A part's tree, with a warning if its XML is cut short. A missing part gives an empty one. */
  parse(name: string): XmlElement;
  /** Like `parse`, but as events, so that a large part is never whole in memory. */
  stream(name: string, handler: XmlHandler, shortcut?: Shortcut): Promise<void>;
}

export interface Relationship {
  /** The last word of its type, such as `styles`, `image` or `hyperlink`. */
  type: string;
  /** A part's name in the package or, if external, an address. */
  target: string;
  external: boolean;
}

export type Relationships = Map<string, Relationship>;

/** A part's relationships by id. Those of the package are those of the part ''. */
export function relationshipsOf(parts: Package, part: string): Relationships {
  const { dir, base } = posix.parse(part);
  const relationships: Relationships = new Map();
  for (const { attributes } of childrenOf(parts.parse(posix.join(dir, '_rels', `${base}.rels`)))) {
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
export function relatedXml(parts: Package, relationships: Relationships, type: string): XmlElement {
  const [target] = targetsOf(relationships, type);
  return parts.parse(target ?? '');
}

/** The name of the document, workbook or presentation part, if the package names one that it has. */
export const mainPartOf = (parts: Package): string | undefined =>
  targetsOf(relationshipsOf(parts, ''), 'officeDocument').find((target) => parts.has(target));

/** The title and author of either kind of package. */
export function metadataOf(parts: Package, format: string): Metadata {
  const properties = childOf(parts.parse('meta.xml'), 'meta') ?? parts.parse('docProps/core.xml');
  const title = textOf(childOf(properties, 'title')).trim();
  const author = textOf(childOf(properties, 'initial-creator') ?? childOf(properties, 'creator')).trim();
  return { format, ...(title && { title }), ...(author && { author }) };
}
