import type { AltText, Tag } from '../../../model/page.js';
import { MAX_DEPTH } from '../engine.js';
import { oneLine } from '../page/characters.js';
import { newAltText } from '../page/paint.js';
import { isBlockRole, tagWithin } from '../page/roles.js';
import type { PdfFile } from './file/file.js';
import { Token } from './file/lexer.js';
import { asDict, type Dict, Ref, type Value } from './file/objects.js';
import { flattenTree } from './file/trees.js';

const MAX_ROLE_STEPS = 8;
const MOST_RESERVED = 1_000_000;

/** What an element gives its content: its tag, and its figure's alternative text. */
export interface Tagging {
  tag: Tag | undefined;
  altText: AltText | undefined;
}

/** All that is kept of a structure element: a long report has hundreds of thousands. */
interface Element extends Tagging {
  role: string;
  /** Its object number, or 0. */
  parent: number;
  /** The last reading of a page that met it, for which its tagging holds. */
  reading: number;
}

/** The structure tree, climbed from each piece of content that is drawn. */
export class Tags {
  private readonly file: PdfFile;
  private readonly roleMap: Dict | undefined;
  private readonly byPage: Map<string | number, Value>;
  /** By object number. */
  private readonly elements: (Element | undefined)[];
  private reading = 0;

  constructor(file: PdfFile, root: Dict | undefined) {
    this.file = file;
    this.elements = new Array(root ? Math.min(file.places.length, MOST_RESERVED) : 0);
    this.roleMap = root?.dict('RoleMap');
    this.byPage = flattenTree(root?.dict('ParentTree'), 'Nums');
  }

  /** A look-up by marked-content id, valid until the next page's. Pages share no tags, so they may be read in any order. */
  ofPage(page: Dict): (id: number) => Tagging | undefined {
    const entry = this.byPage.get(page.number('StructParents', -1));
    const listed = entry instanceof Ref ? this.file.load(entry.id) : entry;
    const owners = Array.isArray(listed) ? listed : [];
    this.reading++;
    return (id) => {
      const owner = id < owners.length ? owners[id] : undefined;
      return owner instanceof Ref ? this.elementOf(owner.id, 0) : undefined;
    };
  }

  private elementOf(id: number, depth: number): Element | undefined {
    if (id <= 0 || depth > MAX_DEPTH) return undefined;
    const element = this.elements[id] ?? this.readElement(id);
    if (element.reading !== this.reading) {
      const outer = this.elementOf(element.parent, depth + 1);
      element.tag = tagWithin(outer?.tag, element.role);
      element.altText = (element.role === 'Figure' ? this.altTextOf(id) : undefined) ?? outer?.altText;
      element.reading = this.reading;
    }
    return element;
  }

  private altTextOf(id: number): AltText | undefined {
    const text = oneLine(asDict(this.file.load(id))?.text('Alt') ?? '');
    return text ? newAltText(text) : undefined;
  }

  private readElement(id: number): Element {
    const element: Element = { role: '', parent: 0, tag: undefined, altText: undefined, reading: 0 };
    const lexer = this.file.lexerFor(id);
    const isDict = lexer?.next() === Token.openDict;
    while (isDict && !(element.role && element.parent) && lexer.nextKey()) {
      if (lexer.name === 'P') element.parent = lexer.nextNumber() | 0;
      else if (lexer.name !== 'S') lexer.skipValue();
      else if (lexer.next() === Token.name) element.role = this.standardRole(lexer.name);
    }
    this.elements[id] = element;
    return element;
  }

  private standardRole(own: string): string {
    let role = own;
    for (let step = 0; step < MAX_ROLE_STEPS && this.roleMap?.entries.has(role) && !isBlockRole(role); step++)
      role = this.roleMap.name(role);
    return role;
  }
}
