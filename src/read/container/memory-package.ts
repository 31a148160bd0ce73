import type { Package } from './package.js';
import { elementNamed, parseXml, walkXml, type XmlElement, type XmlHandler } from './xml.js';
import { keyOf } from './zip.js';

/** Each part's tree or bytes, by its name. */
export type Parts = Map<string, XmlElement | Buffer>;

/** A package whose parts are in memory already: cut from a single XML file, or decrypted. */
export class MemoryPackage implements Package {
  readonly names: readonly string[];
  readonly mayLackParts = false;
  private readonly parts: Parts;

  constructor(parts: Parts) {
    this.names = [...parts.keys()].map((name) => name.replace(/^\//, ''));
    this.parts = new Map([...parts].map(([name, part]) => [keyOf(name), part]));
  }

  has(name: string): boolean {
    return this.parts.has(keyOf(name));
  }

  /** A part that is held as a tree has no bytes. */
  read(name: string): Buffer | undefined {
    const part = this.parts.get(keyOf(name));
    return Buffer.isBuffer(part) ? part : undefined;
  }

  parse(name: string): XmlElement {
    const part = this.parts.get(keyOf(name)) ?? elementNamed('');
    return Buffer.isBuffer(part) ? parseXml(part) : part;
  }

  async stream(name: string, handler: XmlHandler): Promise<void> {
    if (this.has(name)) walkXml(this.parse(name), handler);
  }
}
