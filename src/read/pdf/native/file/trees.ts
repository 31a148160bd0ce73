import { MAX_DEPTH } from '../../engine.js';
import { asDict, type Dict, type Value } from './objects.js';

/** A name tree (`Names`) or number tree (`Nums`) as a map. Its values may still be references. */
export function flattenTree(root: Dict | undefined, leaves: 'Names' | 'Nums'): Map<string | number, Value> {
  const map = new Map<string | number, Value>();
  const seen = new Set<Dict>();
  const visit = (node: Dict | undefined, depth: number): void => {
    if (!node || seen.has(node) || depth > MAX_DEPTH) return;
    seen.add(node);
    const pairs = node.get(leaves);
    for (let i = 0; Array.isArray(pairs) && i + 1 < pairs.length; i += 2) {
      const key = node.file.resolve(pairs[i]);
      map.set(Buffer.isBuffer(key) ? key.toString('latin1') : Number(key), pairs[i + 1]);
    }
    for (const kid of node.list('Kids')) visit(asDict(kid), depth + 1);
  };
  visit(root, 0);
  return map;
}

export interface PageTree {
  /** With a gap for each page that is missing. */
  pages: (Dict | undefined)[];
  hasLoop: boolean;
}

/** Without recursion: a program that appends pages one by one can nest them thousands deep. */
export function readPageTree(root: Dict | undefined): PageTree {
  const tree: PageTree = { pages: [], hasLoop: false };
  const seen = new Set<Dict>();
  const waiting: Value[] = root ? [root] : [];
  while (waiting.length > 0) {
    const node = asDict(waiting.pop());
    if (!node?.entries.has('Kids')) tree.pages.push(node);
    else if (seen.has(node)) tree.hasLoop = true;
    else {
      seen.add(node);
      for (const kid of node.list('Kids').reverse()) waiting.push(kid);
    }
  }
  return tree;
}
