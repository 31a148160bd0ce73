import { type DefaultTreeAdapterTypes as Dom, defaultTreeAdapter, parse } from 'parse5';
import { DocstitchError } from '../../model/errors.js';
import { type Attributes, subtrees } from '../container/xml.js';
import type { Page } from './page.js';
import { SET_APART } from './tags.js';

/** Well above XML's limit, because old pages leave many tags unclosed. */
const DEEPEST_NESTING = 5000;
/** Within an element that is read as a tree, such as a formula. */
const DEEPEST_TREE = 500;
/** Elements that any page may have, beyond one for each of its characters. Unclosed tags are reopened in each paragraph. */
const FREE_ELEMENTS = 100_000;

const tooDeep = (limit: number): DocstitchError =>
  new DocstitchError('limit-exceeded', `its tags are nested more than ${limit} deep`);

/** The page's tree, with its markup repaired as a browser would, and its style sheets. */
function treeOf(html: string): { root: Dom.Document; styles: Dom.Element[] } {
  const styles: Dom.Element[] = [];
  let [depth, count] = [0, 0];
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(element) {
      if (++depth > DEEPEST_NESTING) throw tooDeep(DEEPEST_NESTING);
      if (++count > FREE_ELEMENTS + html.length)
        throw new DocstitchError('limit-exceeded', 'it leaves too many tags unclosed');
      if (element.tagName === 'style') styles.push(element);
    },
    onItemPop: () => void depth--,
  };
  return { root: parse(html, { treeAdapter, scriptingEnabled: false }), styles };
}

function attributesOf({ attrs }: Dom.Element): Attributes {
  const attributes: Attributes = {};
  for (const { name, value } of attrs) attributes[name] = value;
  return attributes;
}

export function parseInto(page: Page, html: string): void {
  const { root, styles } = treeOf(html);
  for (const style of styles) {
    const css = style.childNodes.map((node) => ('value' in node ? node.value : '')).join('');
    page.sheet.add(css, attributesOf(style).media);
  }
  const handler = subtrees(
    (tag) => SET_APART.has(tag),
    (element) => page.take(element),
    page,
  );
  // A loop, since the deepest nesting allowed would overflow the call stack. A tag's name stands for its end.
  const pending: (Dom.ChildNode | string)[] = root.childNodes.toReversed();
  let treeDepth = 0;
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === 'string') {
      if (treeDepth > 0) treeDepth--;
      handler.close(node);
    } else if ('value' in node) {
      handler.text(node.value);
    } else if ('tagName' in node) {
      if ((treeDepth > 0 || SET_APART.has(node.tagName)) && ++treeDepth > DEEPEST_TREE) throw tooDeep(DEEPEST_TREE);
      handler.open(node.tagName, attributesOf(node));
      pending.push(node.tagName);
      for (let i = node.childNodes.length - 1; i >= 0; i--) pending.push(node.childNodes[i]);
      // Frees the tree as it is read.
      node.childNodes = [];
    }
  }
  page.endParagraph();
}
