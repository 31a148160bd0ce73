import { Parser } from 'htmlparser2';
import { DocstitchError } from '../../model/errors.js';
import { subtrees } from '../container/xml.js';
import type { Page } from './page.js';
import { BLOCKS, SET_APART } from './tags.js';

/** Well above XML's limit, because old pages leave many tags unclosed. */
const DEEPEST_NESTING = 5000;
/** Within an element that is read as a tree, such as a formula. */
const DEEPEST_TREE = 500;

/** Only past this depth are tags taken to be left open by mistake. */
const UNCLOSED_DEPTH = 200;
/** Characters. Too few to hold the tags between that depth and the limit. */
const STRIDE = 4096;
const LINE_START = /<(tr|li|p|br)[\s/>]/gi;
/** The blocks that each of those ends, beside any inline element. */
const ENDED_BY: Record<string, string[]> = { tr: ['tr', 'td', 'th', 'p'], li: ['li', 'p'], p: ['p'], br: [] };

/**
 * To htmlparser2, a row, item or paragraph ends the last one only if nothing in that is still open. An export that never
 * closes its <font> would nest deeper with each row, so every so often the closing tags are written for it.
 */
function feed(parser: Parser, html: string, open: readonly string[]): void {
  for (let from = 0; from < html.length; ) {
    LINE_START.lastIndex = from + STRIDE;
    const next = LINE_START.exec(html);
    parser.write(html.slice(from, next?.index));
    from = next?.index ?? html.length;
    if (!next || open.length < UNCLOSED_DEPTH || open.some((tag) => SET_APART.has(tag))) continue;
    const kept = open.findLastIndex((tag) => BLOCKS.has(tag) && !ENDED_BY[next[1].toLowerCase()].includes(tag));
    for (const tag of open.slice(kept + 1).reverse()) parser.write(`</${tag}>`);
  }
  parser.end();
}

export function parseInto(page: Page, html: string): void {
  const handler = subtrees(
    (tag) => SET_APART.has(tag),
    (element) => page.take(element),
    page,
  );
  const open: string[] = [];
  let treeDepth = 0;
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (treeDepth > 0 || SET_APART.has(tag)) treeDepth++;
      const limit = open.push(tag) > DEEPEST_NESTING ? DEEPEST_NESTING : treeDepth > DEEPEST_TREE && DEEPEST_TREE;
      if (limit) throw new DocstitchError('limit-exceeded', `its tags are nested more than ${limit} deep`);
      handler.open(tag, attributes);
    },
    ontext: (text) => handler.text(text),
    onclosetag(tag) {
      open.pop();
      if (treeDepth > 0) treeDepth--;
      handler.close(tag);
    },
  });
  feed(parser, html, open);
  page.endParagraph();
}
