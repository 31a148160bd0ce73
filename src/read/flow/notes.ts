import type { FlowItem, FlowNote } from './items.js';
import { numeral } from './numerals.js';

export type NoteKind = 'footnote' | 'endnote' | 'comment';

/** A document's notes, numbered in the order of their references. */
export class Notes {
  readonly all: FlowNote[] = [];
  private readonly counts = { footnote: 0, endnote: 0, comment: 0 };

  /** `marker` is for a note whose mark the file spells out. */
  add(kind: NoteKind, items: FlowItem[], marker?: string): FlowNote {
    const note = { id: `note-${this.all.length + 1}`, marker: marker || this.nextMarker(kind), items };
    this.all.push(note);
    return note;
  }

  private nextMarker(kind: NoteKind): string {
    const count = ++this.counts[kind];
    if (kind === 'comment') return `comment ${count}`;
    return numeral(count, kind === 'endnote' ? 'lowerRoman' : 'decimal');
  }
}
