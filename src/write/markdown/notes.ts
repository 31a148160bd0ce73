import type { Footnote } from '../../model/blocks.js';
import { addTo } from '../../model/numbers.js';

const USABLE_LABEL = /^[\p{L}\p{N}][\p{L}\p{N}-]{0,19}$/u;

const labelOfMarker = (marker: string): string => marker.replaceAll(' ', '-');

/** Gives footnotes their labels, and remembers which were referred to: a renderer drops the others. */
export class Notes {
  private readonly labels = new Map<string, string>();
  private readonly referred = new Set<string>();

  constructor(footnotes: readonly Footnote[]) {
    const uses = new Map<string, number>();
    for (const { marker } of footnotes) addTo(uses, labelOfMarker(marker).toLowerCase());
    const taken = new Set(uses.keys());
    for (const { id, marker } of footnotes) {
      let label = labelOfMarker(marker);
      if (!USABLE_LABEL.test(label) || uses.get(label.toLowerCase()) !== 1) {
        label = id.replace(/[^\p{L}\p{N}]+/gu, '-');
        while (!label || taken.has(label.toLowerCase())) label = `note-${label}`;
        taken.add(label.toLowerCase());
      }
      this.labels.set(id, label);
    }
  }

  /** For a reference in the body. */
  readonly refer = (id: string): string | undefined => {
    this.referred.add(id);
    return this.labels.get(id);
  };

  readonly labelIfReferred = (id: string): string | undefined =>
    this.referred.has(id) ? this.labels.get(id) : undefined;
}
