import type { Tag } from '../../../model/page.js';
import { MAX_DEPTH } from '../engine.js';
import { isBlockRole, tagWithin } from '../page/roles.js';
import type { PdfFile } from './file/file.js';
import { Token } from './file/lexer.js';
import { type Dict, Ref, type Value } from './file/objects.js';
import { flattenTree } from './file/trees.js';

const MAX_ROLE_STEPS = 8;
const MOST_RESERVED = 1_000_000;

/** All that is kept of a structure element: a long report has hundreds of thousands. */
interface Element {
  role: string;
  /** Its object number, or 0. */
  parent: number;
  /** Its tag in the last reading of a page that met it. */
  tag: Tag | undefined;
  reading: number;
}

/** The structure tree, climbed from each piece of content that is drawn. */
export class Tags {
  private readonly file: PdfFile;
  private readonly roleMap: Dict | undefined;
  private readonly byPage: Map<string | number, Value>;
  /** By object number. */
  private readonly elements: (Element | undefined)[];
  private readings = 0;

  constructor(file: PdfFile, root: Dict | undefined) {
    this.file = file;
    this.elements = new Array(root ? Math.min(file.places.length, MOST_RESERVED) : 0);
    this.roleMap = root?.dict('RoleMap');
    this.byPage = flattenTree(root?.dict('ParentTree'), 'Nums');
  }

  /** Gives the tag for a marked-content id. Pages share no tags, so they may be read in any order. */
  ofPage(page: Dict): (id: number) => Tag | undefined {
    const entry = this.byPage.get(page.number('StructParents', -1));
    const owners = entry instanceof Ref ? this.file.load(entry.id) : entry;
    const reading = ++this.readings;
    const tagOf = (id: number, depth: number): Tag | undefined => {
      if (id <= 0 || depth > MAX_DEPTH) return undefined;
      const element = this.elements[id] ?? this.readElement(id);
      if (element.reading !== reading) {
        element.tag = tagWithin(tagOf(element.parent, depth + 1), element.role);
        element.reading = reading;
      }
      return element.tag;
    };
    return (id) => {
      const owner = Array.isArray(owners) ? owners[id] : undefined;
      return owner instanceof Ref ? tagOf(owner.id, 0) : undefined;
    };
  }

  private readElement(id: number): Element {
    const element: Element = { role: '', parent: 0, tag: undefined, reading: 0 };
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
