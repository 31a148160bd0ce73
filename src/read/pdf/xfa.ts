// A dynamic XFA form has only a placeholder page. Its content is XML: a template, and the data that was filled in.
import type { Block } from '../../model/blocks.js';
import { childOf, childrenOf, descendantsOf, parseXml, textOf, type XmlElement } from '../container/xml.js';
import { oneLine } from './page/characters.js';

interface FieldLook {
  caption: string;
  isPassword: boolean;
  isHidden: boolean;
  /** The text that a list shows for each value that it stores. */
  choices: Map<string, string>;
}

/** The text of a value, with a space between the paragraphs of rich text. */
const plainText = (node: XmlElement | string | undefined): string =>
  typeof node === 'string' || !node
    ? textOf(node)
    : node.children.map(plainText).join('') + (/^(?:p|br)$/.test(node.local) ? ' ' : '');

function lookOf(field: XmlElement): FieldLook {
  const lists = childrenOf(field, 'items');
  const [stored, shown] = [true, false].map((saves) =>
    childrenOf(lists.find((list) => (list.attributes.save === '1') === saves)).map((item) => oneLine(textOf(item))),
  );
  return {
    caption: oneLine(plainText(childOf(field, 'caption', 'value'))).replace(/\s*[:：]$/, ''),
    isPassword: childOf(field, 'ui', 'passwordEdit') !== undefined,
    isHidden: /^(?:hidden|invisible)$/.test(field.attributes.presence ?? ''),
    choices: new Map(stored.map((value, k) => [value, shown[k] ?? value])),
  };
}

/** By field name. A name that fields with different captions share has no caption. */
function readTemplate(template: XmlElement | undefined): Map<string, FieldLook> {
  const looks = new Map<string, FieldLook>();
  for (const field of descendantsOf(template, 'field')) {
    const [name, look] = [field.attributes.name ?? '', lookOf(field)];
    const other = looks.get(name);
    if (!other) looks.set(name, look);
    else if (other.caption !== look.caption) other.caption = '';
    if (other && look.isPassword) other.isPassword = true;
  }
  return looks;
}

/** A paragraph for each value that was filled in, after its field's caption or name. */
export function readXfaData(xml: Uint8Array): Block[] {
  const root = parseXml(xml);
  const looks = readTemplate(childOf(root, 'template'));
  const blocks: Block[] = [];
  const visit = (element: XmlElement): void => {
    const children = childrenOf(element);
    if (children.length > 0 && children[0].local !== 'body') {
      for (const child of children) visit(child);
      return;
    }
    const look = looks.get(element.local);
    const value = oneLine(plainText(element));
    if (!value || look?.isPassword) return;
    const text = `${look?.caption || element.local}: ${look?.choices.get(value) ?? value}`;
    const layer = look?.isHidden ? 'hidden' : 'body';
    blocks.push({ type: 'paragraph', layer, sources: [{ paragraph: blocks.length + 1 }], runs: [{ text }] });
  };
  for (const record of childrenOf(childOf(root, 'datasets', 'data'))) visit(record);
  return blocks;
}
