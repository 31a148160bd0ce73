import type { FlowItem, FlowNote } from './items.js';
import { numeral } from './numerals.js';

export type NoteKind = 'footnote' | 'endnote' | 'comment';

/** How a section numbers one kind of note. */
export interface NoteNumbering {
  /** A name that `numeral` knows. */
  format?: string;
  start?: number;
  /** Whether the count starts anew in this section. */
  restarts?: boolean;
}

const NUMBERED_KINDS = ['footnote', 'endnote'] as const;
export type NumberedKind = (typeof NUMBERED_KINDS)[number];

const DEFAULT_FORMATS = { footnote: 'decimal', endnote: 'lowerRoman' };

/** A document's notes, in the order of their references. */
export class Notes {
  readonly all: FlowNote[] = [];
  /** Of each kind, how many notes earlier sections have counted. */
  private readonly counts = { footnote: 0, endnote: 0, comment: 0 };
  private readonly inSection: Record<NumberedKind, FlowNote[]> = { footnote: [], endnote: [] };

  /** `marker` is for a note whose mark the file spells out. Any other has the default number until its section ends. */
  add(kind: NoteKind, items: FlowItem[], marker?: string): FlowNote {
    const id = `note-${this.all.length + 1}`;
    const note = { id, reference: { text: marker ?? '', note: id }, items };
    this.all.push(note);
    if (marker) return note;
    note.reference.text =
      kind === 'comment'
        ? `comment ${++this.counts.comment}`
        : numeral(this.counts[kind] + this.inSection[kind].push(note), DEFAULT_FORMATS[kind]);
    return note;
  }

  /** Gives the section's notes their printed numbers. Formats state the numbering only after the section's text. */
  endSection(numberingOf: (kind: NumberedKind) => NoteNumbering): void {
    for (const kind of NUMBERED_KINDS) {
      const { format = DEFAULT_FORMATS[kind], start = 1, restarts } = numberingOf(kind);
      if (restarts) this.counts[kind] = 0;
      for (const { reference } of this.inSection[kind].splice(0))
        reference.text = numeral(start + this.counts[kind]++, format);
    }
  }
}
