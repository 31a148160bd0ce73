import type { Block } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import type { Page } from '../../model/page.js';
import { pageFinder } from '../../write/flow.js';
import { pagesOf } from '../../write/fragments.js';
import { rounded } from '../../write/geometry.js';
import type { OutputFile } from '../../write/options.js';
import { picturesBeside } from '../../write/pictures.js';
import { type Element, Elements, parsrBox } from './elements.js';

function pageOf({ number, width, height, turn = 0 }: Page, all: readonly Element[]): object {
  // Parsr has one element for a whole table of contents.
  const elements: Element[] = [];
  for (const element of all) {
    const last = elements.at(-1);
    if (element.type !== 'table-of-contents' || last?.type !== element.type) elements.push(element);
    else absorb(last, element);
  }
  for (const [order, element] of elements.entries()) element.properties.order = order;
  return {
    pageNumber: number,
    box: parsrBox({ x0: 0, y0: 0, x1: width, y1: height }),
    margins: { top: -1, left: -1, bottom: -1, right: -1 },
    rotation: {
      degrees: turn * 90,
      origin: { x: rounded(width / 2), y: rounded(height / 2) },
      translation: { x: 0, y: 0 },
    },
    elements,
  };
}

function absorb(into: Element, { box, content }: Element): void {
  const { l, t, w, h } = into.box;
  const [x1, y1] = [Math.max(l + w, box.l + box.w), Math.max(t + h, box.t + box.h)];
  into.box = parsrBox({ x0: Math.min(l, box.l), y0: Math.min(t, box.t), x1, y1 });
  (into.content as Element[]).push(...(content as Element[]));
}

/** Writes each page once the last block that touches it is made, so that the elements of all are never held at once. */
function* piecesOf(document: Document, elements: Elements): Generator<string> {
  const pages = pagesOf(document);
  const find = pageFinder(document.pages);
  const indexOf = (block: Pick<Block, 'sources'>): number => find(block) ?? 0;
  const blocks = document.blocks.filter((block) => block.layer !== 'hidden');
  const lastBlockOn = new Int32Array(pages.length).fill(-1);
  for (const [i, { sources }] of blocks.entries()) {
    lastBlockOn[indexOf({ sources })] = i;
    for (const source of sources) lastBlockOn[indexOf({ sources: [source] })] = i;
  }
  const waiting = pages.map((): Element[] => []);
  let next = 0;
  yield '{"pages":[';
  for (const [index, page] of pages.entries()) {
    for (; next <= lastBlockOn[index]; next++) {
      for (const made of elements.ofBlock(blocks[next])) waiting[indexOf(made.fragment)].push(...made.elements);
    }
    yield `${index > 0 ? ',' : ''}\n${JSON.stringify(pageOf(page, waiting[index].splice(0)))}`;
  }
  yield `\n],"metadata":${JSON.stringify(elements.metadata)},"fonts":${JSON.stringify(elements.fonts)}}\n`;
}

export function writeParsr(document: Document, name: string): OutputFile[] {
  const pictures = picturesBeside(document.blocks, name);
  return [
    { path: `${name}.parsr.json`, content: piecesOf(document, new Elements(document, pictures)) },
    ...pictures.files(),
  ];
}
