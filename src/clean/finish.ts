import type { Document } from '../model/document.js';
import { isDrawn } from '../model/page.js';
import { boxOfItem, sourcesOfLines } from '../model/sources.js';
import { freeWords, linesOfWords } from './lines.js';

/** Makes blocks of whatever the modules left on the pages, so that no list of modules loses text. */
export function finishDocument(document: Document): void {
  for (const page of document.pages.filter(isDrawn)) {
    const { lines = linesOfWords(page, freeWords(page)), tables } = page.content;
    page.content.lines = lines;
    for (const item of [...lines, ...tables].sort((a, b) => boxOfItem(a).y0 - boxOfItem(b).y0)) {
      if ('type' in item) document.blocks.push(item);
      else
        document.blocks.push({
          type: 'paragraph',
          layer: item.layer,
          sources: sourcesOfLines([item]),
          runs: [{ text: item.text }],
          lines: [item],
        });
    }
  }
}
