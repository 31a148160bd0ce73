// Word 2003's XML, which report generators save under the name .doc. It is docx's markup with a few other names,
// and with notes, headers and pictures in their places rather than in parts of their own.

import { DocstitchError } from '../../model/errors.js';
import { MemoryPackage, type Parts } from '../container/memory-package.js';
import { type Attributes, childOf, childrenOf, elementNamed, type XmlElement } from '../container/xml.js';
import { formStateOf } from '../doc/forms.js';
import { readDocx } from '../docx/index.js';
import { attributeOf } from '../docx/properties.js';
import { numberFormatOfCode } from '../flow/numerals.js';
import type { Reader } from '../reader.js';
import { bytesIn, rootOf } from './parts.js';

/** Of elements and attributes alike. */
const NEW_NAMES = new Map(
  Object.entries({
    'w:listDef': 'w:abstractNum',
    'w:listDefId': 'w:abstractNumId',
    'w:ilst': 'w:abstractNumId',
    'w:list': 'w:num',
    'w:listPr': 'w:numPr',
    'w:ilfo': 'w:numId',
    'w:listStyleLink': 'w:numStyleLink',
    'w:vmerge': 'w:vMerge',
    'w:hmerge': 'w:hMerge',
    'w:fareast': 'w:eastAsia',
    'w:bookmark': 'w:anchor',
    'o:Title': 'title',
    'o:Author': 'creator',
  }),
);
const SHARED_PARTS = { styles: 'styles', numbering: 'lists', settings: 'docPr' };

const valued = (name: string, value: string | undefined): XmlElement => elementNamed(name, { 'w:val': value });

/** A tick box or drop-down list keeps its state as a doc does. */
function formDataOf(data: XmlElement): XmlElement {
  const { ticked, choice } = formStateOf(bytesIn(data));
  return elementNamed('w:ffData', {}, [
    elementNamed('w:checkBox', {}, [valued('w:checked', ticked ? 'on' : 'off')]),
    elementNamed('w:ddList', {}, [valued('w:listEntry', choice)]),
  ]);
}

/** One part of the docx being made. */
class Part {
  private readonly relationships = elementNamed('Relationships');
  private readonly notes = new Map<string, { part: Part; root: XmlElement }>();

  constructor(
    private readonly parts: Parts,
    private readonly name: string,
  ) {
    parts.set(`_rels/${name}.rels`, this.relationships);
  }

  fill(root: string, old: XmlElement[]): string {
    this.parts.set(this.name, elementNamed(root, {}, this.converted(old)));
    return this.name;
  }

  /** Gives the relationship's id. */
  relate(type: string, target: string, mode?: 'External'): string {
    const id = String(this.relationships.children.length);
    this.relationships.children.push(
      elementNamed('Relationship', { Id: id, Type: type, Target: target, TargetMode: mode }),
    );
    return id;
  }

  private converted(nodes: XmlElement['children']): XmlElement['children'] {
    return nodes.flatMap<XmlElement | string>((node) => (typeof node === 'string' ? node : this.convert(node)));
  }

  private convert(old: XmlElement): XmlElement | XmlElement['children'] {
    const type = attributeOf(old, 'type');
    switch (old.local) {
      case 'nfc':
        return valued('w:numFmt', numberFormatOfCode(Number(attributeOf(old, 'val'))));
      case 'fldData':
        return formDataOf(old);
      case 'binData':
        this.parts.set(partOfPicture(attributeOf(old, 'name')), bytesIn(old));
        return [];
      case 'imagedata':
        return elementNamed(old.name, { 'r:id': this.relate('image', partOfPicture(old.attributes.src)) });
      case 'hlink': {
        const address = attributeOf(old, 'dest');
        return this.renamed(old, 'w:hyperlink', { 'r:id': address && this.relate('hyperlink', address, 'External') });
      }
      case 'hdr':
      case 'ftr': {
        const layer = old.local === 'hdr' ? 'header' : 'footer';
        const name = new Part(this.parts, `${layer}${this.parts.size}.xml`).fill(old.name, childrenOf(old));
        const pages = type === 'odd' ? 'default' : type;
        return elementNamed(`w:${layer}Reference`, { 'w:type': pages, 'r:id': this.relate(layer, name) });
      }
      case 'footnote':
      case 'endnote':
        return this.note(old.local, old);
      case 'annotation':
        if (type === 'Word.Comment') return this.note('comment', old);
        if (type === 'Word.Deletion') return elementNamed('w:del');
        return type === 'Word.Insertion' ? this.converted(childrenOf(childOf(old, 'content'))) : [];
      default:
        return this.renamed(old, NEW_NAMES.get(old.name) ?? old.name);
    }
  }

  private renamed(old: XmlElement, name: string, more?: Attributes): XmlElement {
    const attributes = Object.entries(old.attributes).map(([key, value]) => [NEW_NAMES.get(key) ?? key, value]);
    return elementNamed(name, { ...Object.fromEntries(attributes), ...more }, this.converted(old.children));
  }

  /** Moves a note to the part for its kind, and gives the reference that takes its place. */
  private note(kind: string, old: XmlElement): XmlElement {
    let home = this.notes.get(kind);
    if (!home) {
      const name = `${kind}s${this.parts.size}.xml`;
      home = { part: new Part(this.parts, name), root: elementNamed(`w:${kind}s`) };
      this.notes.set(kind, home);
      this.parts.set(name, home.root);
      this.relate(`${kind}s`, name);
    }
    const id = { 'w:id': `${this.name} ${home.root.children.length}` };
    home.root.children.push(home.part.renamed(old, `w:${kind}`, id));
    return elementNamed(`w:${kind}Reference`, id);
  }
}

/** Pictures have addresses such as wordml://01.png. */
const partOfPicture = (address = ''): string => `media/${address.replace(/[^\w.]/g, '')}`;

export const readWordMl: Reader = async (bytes, context) => {
  const root = rootOf(bytes, context);
  const bodies = childrenOf(root, 'body');
  if (bodies.length === 0) throw new DocstitchError('damaged-file', 'the file is cut short or damaged: it has no body');
  const parts: Parts = new Map();
  const main = new Part(parts, 'document.xml');
  new Part(parts, '').relate('officeDocument', main.fill('w:document', bodies));
  for (const [type, local] of Object.entries(SHARED_PARTS)) {
    main.relate(type, new Part(parts, `${type}.xml`).fill(`w:${type}`, childrenOf(childOf(root, local))));
  }
  new Part(parts, 'docProps/core.xml').fill('coreProperties', childrenOf(childOf(root, 'DocumentProperties')));
  return readDocx(new MemoryPackage(parts), context);
};
