// The control words that say how notes are numbered, for the document (\ftnstart) or for a section (\sftnstart).
import type { NoteNumbering, NumberedKind } from '../flow/notes.js';
import type { Control } from './tokens.js';

const SETTING = /^(s?)(a?)ftn(start|restart|rstpg|rstcont|n[a-z]+)$/;
const FORMATS: Record<string, string | undefined> = {
  nar: 'decimal',
  nalc: 'lowerLetter',
  nauc: 'upperLetter',
  nrlc: 'lowerRoman',
  nruc: 'upperRoman',
  nchi: 'chicago',
  ncnum: 'decimalEnclosedCircle',
  ngbnumk: 'decimalEnclosedCircle',
};

export class NoteSettings {
  private readonly ofDocument: Record<NumberedKind, NoteNumbering> = { footnote: {}, endnote: {} };
  private ofSection: Record<NumberedKind, NoteNumbering> = { footnote: {}, endnote: {} };

  change({ word, value }: Control): void {
    if (word === 'sectd') this.ofSection = { footnote: {}, endnote: {} };
    const [, inSection, isEndnote, name] = SETTING.exec(word) ?? [];
    if (!name) return;
    const numbering = (inSection ? this.ofSection : this.ofDocument)[isEndnote ? 'endnote' : 'footnote'];
    if (name === 'start') numbering.start = value;
    else if (name.startsWith('r')) numbering.restarts = name !== 'rstcont';
    else numbering.format = FORMATS[name] ?? 'decimal';
  }

  readonly numberingOf = (kind: NumberedKind): NoteNumbering => ({ ...this.ofDocument[kind], ...this.ofSection[kind] });
}
