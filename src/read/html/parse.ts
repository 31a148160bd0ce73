import { Parser } from 'htmlparser2';
import { DocstitchError } from '../../model/errors.js';
import { subtrees } from '../container/xml.js';
import type { Page } from './page.js';
import { SET_APART } from './tags.js';

/** Well above XML's limit, because old pages leave many tags unclosed. */
const DEEPEST_NESTING = 5000;
/** Within an element that is read as a tree, such as a formula. */
const DEEPEST_TREE = 500;

export function parseInto(page: Page, html: string): void {
  const handler = subtrees(
    (tag) => SET_APART.has(tag),
    (element) => page.take(element),
    page,
  );
  let depth = 0;
  let treeDepth = 0;
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (treeDepth > 0 || SET_APART.has(tag)) treeDepth++;
      const limit = ++depth > DEEPEST_NESTING ? DEEPEST_NESTING : treeDepth > DEEPEST_TREE && DEEPEST_TREE;
      if (limit) throw new DocstitchError('limit-exceeded', `its tags are nested more than ${limit} deep`);
      handler.open(tag, attributes);
    },
    ontext: (text) => handler.text(text),
    onclosetag(tag) {
      depth--;
      if (treeDepth > 0) treeDepth--;
      handler.close(tag);
    },
  });
  parser.end(html);
  page.endParagraph();
}
