import { childOf, childrenOf, type XmlElement } from '../container/xml.js';

/** Deleted text is usually moved to the list of changes, but LibreOffice may leave it in place between two marks. */
export class Deletions {
  private readonly ids = new Set<string | undefined>();
  private readonly open = new Set<string | undefined>();

  get isWithin(): boolean {
    return this.open.size > 0;
  }

  /** Takes note of the list of changes, or of a mark. */
  see(element: XmlElement): void {
    const id = element.attributes['text:change-id'];
    if (element.local === 'change-end') this.open.delete(id);
    else if (element.local === 'change-start' && this.ids.has(id)) this.open.add(id);
    else if (element.local === 'tracked-changes') {
      for (const region of childrenOf(element)) {
        if (childOf(region, 'deletion')) this.ids.add(region.attributes['text:id'] ?? region.attributes['xml:id']);
      }
    }
  }
}
