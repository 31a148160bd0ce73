import type { Package } from './package.js';
import { parseXml, type Shortcut, streamXml, type XmlElement, type XmlHandler } from './xml.js';
import type { Zip } from './zip.js';

/** A package whose parts are the entries of a zip. */
export class ZipPackage implements Package {
  readonly names: readonly string[];
  readonly mayLackParts: boolean;

  constructor(private readonly zip: Zip) {
    this.names = zip.entries.map(({ name }) => name);
    this.mayLackParts = zip.recovered;
  }

  has(name: string): boolean {
    return this.zip.has(name);
  }

  read(name: string): Buffer | undefined {
    return this.zip.read(name);
  }

  parse(name: string): XmlElement {
    return parseXml(this.read(name), () => this.zip.warn('part-cut-short', { part: name }));
  }

  async stream(name: string, handler: XmlHandler, shortcut?: Shortcut): Promise<void> {
    if (!(await streamXml(this.zip.stream(name), handler, shortcut))) this.zip.warn('part-cut-short', { part: name });
  }
}
