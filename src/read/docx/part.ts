import type { Package } from '../container/package.js';
import { type Relationships, relatedXml, relationshipsOf, targetsOf } from '../container/package.js';
import { childrenOf, type XmlElement } from '../container/xml.js';
import type { chartItems } from '../drawing/chart.js';
import { type Scheme, schemeOf } from '../drawing/colors.js';
import type { Color } from '../flow/colors.js';
import type { FlowItem } from '../flow/items.js';
import type { NoteKind, Notes } from '../flow/notes.js';
import type { ReadContext } from '../reader.js';
import { Controls } from './controls.js';
import { Numbering } from './numbering.js';
import { attributeOf } from './properties.js';
import { Styles } from './styles.js';

/** A part that holds text: the document, a header, the footnotes. Each has its own links and pictures. */
export interface Part {
  file: WordFile;
  relationships: Relationships;
  /** All the shapes of a header or footer lie behind the body's text. */
  isFurniture?: boolean;
}

/** What all parts of a document share. */
export class WordFile {
  readonly main: Part;
  readonly styles: Styles;
  readonly numbering: Numbering;
  readonly settings: XmlElement;
  readonly controls: Controls;
  /** The colour of the page. */
  background?: Color;
  private themeScheme?: Scheme;
  /** The content of each imported part (w:altChunk), by its name. */
  readonly imports = new Map<string, FlowItem[]>();
  /** Loaded only for a file that has charts, because their number formats are slow to load. */
  chartItems?: typeof chartItems;
  private readonly unreadNotes = new Map<string, { element: XmlElement; part: Part }>();

  constructor(
    readonly parts: Package,
    mainName: string,
    readonly context: ReadContext,
    readonly notes: Notes,
  ) {
    this.main = this.partNamed(mainName);
    const related = (type: string): XmlElement => relatedXml(parts, this.main.relationships, type);
    this.styles = new Styles(related('styles'));
    this.numbering = new Numbering(related('numbering'));
    this.settings = related('settings');
    this.controls = new Controls(parts, this.main.relationships);
    for (const kind of ['footnote', 'endnote', 'comment']) {
      for (const name of targetsOf(this.main.relationships, `${kind}s`)) {
        const part = this.partNamed(name);
        for (const element of childrenOf(parts.parse(name), kind)) {
          this.unreadNotes.set(`${kind} ${attributeOf(element, 'id')}`, { element, part });
        }
      }
    }
  }

  /** The theme is read only if a text box refers to its colours. */
  readonly scheme: Scheme = (name) => {
    this.themeScheme ??= schemeOf(relatedXml(this.parts, this.main.relationships, 'theme'));
    return this.themeScheme(name);
  };

  partNamed(name: string): Part {
    return { file: this, relationships: relationshipsOf(this.parts, name) };
  }

  /** Each note is given once, so that one which refers to itself ends. */
  takeNote(kind: NoteKind, id: string | undefined): { element: XmlElement; part: Part } | undefined {
    const note = this.unreadNotes.get(`${kind} ${id}`);
    this.unreadNotes.delete(`${kind} ${id}`);
    return note;
  }
}
