import type { OutlineEntry } from '../../../model/document.js';
import { MAX_BOOKMARKS, MAX_DEPTH } from '../engine.js';
import { oneLine } from '../page/characters.js';
import { asDict, type Dict, type Value } from './file/objects.js';
import { flattenTree } from './file/trees.js';

export function readOutline(catalog: Dict | undefined, pages: (Dict | undefined)[]): OutlineEntry[] {
  const root = catalog?.dict('Outlines');
  if (!catalog || !root?.entries.has('First')) return [];
  const { file } = catalog;
  const numbers = new Map<Value, number>(pages.map((page, i) => [page, i + 1]));
  let named: Map<string | number, Value> | undefined;

  const pageOf = (item: Dict): number | undefined => {
    let target = item.get('Dest') ?? item.dict('A')?.get('D');
    if (typeof target === 'string' || Buffer.isBuffer(target)) {
      const name = typeof target === 'string' ? target : target.toString('latin1');
      named ??= flattenTree(catalog.dict('Names')?.dict('Dests'), 'Names');
      target = file.resolve(named.get(name)) ?? catalog.dict('Dests')?.get(name);
    }
    target = asDict(target)?.get('D') ?? target;
    const page = Array.isArray(target) ? file.resolve(target[0]) : undefined;
    return typeof page === 'number' ? page + 1 : page ? numbers.get(page) : undefined;
  };

  const entries: OutlineEntry[] = [];
  const seen = new Set<Dict>();
  const visit = (parent: Dict, level: number): void => {
    for (
      let item = parent.dict('First');
      item && !seen.has(item) && seen.size < MAX_BOOKMARKS;
      item = item.dict('Next')
    ) {
      seen.add(item);
      const title = oneLine(item.text('Title'));
      const page = pageOf(item);
      if (title) entries.push(page ? { title, level, page } : { title, level });
      if (level < MAX_DEPTH) visit(item, level + 1);
    }
  };
  visit(root, 1);
  return entries;
}
