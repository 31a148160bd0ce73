import type { Tag } from '../../../model/page.js';
import { MAX_DEPTH } from '../engine.js';
import { isBlockRole, tagWithin } from '../page/roles.js';
import type { PdfFile } from './file/file.js';
import { asDict, type Dict, Ref, type Value } from './file/objects.js';
import { flattenTree } from './file/trees.js';

const MAX_ROLE_STEPS = 8;

/** All that is kept of a structure element: a long report has hundreds of thousands. */
interface Element {
  role: string;
  parent: Value;
}

/** The structure tree, climbed from each piece of content that is drawn. */
export class Tags {
  private readonly file: PdfFile;
  private readonly roleMap: Dict | undefined;
  private readonly byPage: Map<string | number, Value>;
  private readonly elements = new Map<number, Element>();

  constructor(file: PdfFile, root: Dict | undefined) {
    this.file = file;
    this.roleMap = root?.dict('RoleMap');
    this.byPage = flattenTree(root?.dict('ParentTree'), 'Nums');
  }

  /** Gives the tag for a marked-content id. Pages share no tags, so they may be read in any order. */
  ofPage(page: Dict): (id: number) => Tag | undefined {
    const entry = this.byPage.get(page.number('StructParents', -1));
    const owners = entry instanceof Ref ? this.file.load(entry.id) : entry;
    const tags = new Map<number, Tag | undefined>();
    const tagOf = (owner: Value, depth: number): Tag | undefined => {
      if (!(owner instanceof Ref) || depth > MAX_DEPTH) return undefined;
      if (!tags.has(owner.id)) {
        const { role, parent } = this.element(owner.id);
        tags.set(owner.id, tagWithin(tagOf(parent, depth + 1), role));
      }
      return tags.get(owner.id);
    };
    return (id) => (Array.isArray(owners) ? tagOf(owners[id], 0) : undefined);
  }

  private element(id: number): Element {
    let element = this.elements.get(id);
    if (!element) {
      const dict = asDict(this.file.load(id));
      let role = dict?.name('S') ?? '';
      for (let step = 0; step < MAX_ROLE_STEPS && this.roleMap?.entries.has(role) && !isBlockRole(role); step++)
        role = this.roleMap.name(role);
      element = { role, parent: dict?.entries.get('P') };
      this.elements.set(id, element);
    }
    return element;
  }
}
