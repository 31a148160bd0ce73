// Gathers what is on the pages into blocks, so that no text is lost whichever modules ran.
import type { Block, Layer } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { middleY, overlapY } from '../model/geometry.js';
import { type DrawnPage, isDrawn, isLine, type Region } from '../model/page.js';
import { boxOfItem, firstPlace } from '../model/sources.js';
import { WordFlag } from '../model/words.js';
import { freeWords, linesOfWords } from './lines.js';
import { paragraphOf } from './runs.js';

const BLANK = /^[\s\p{Cf}]*$/u;

const asBlock = (page: DrawnPage, item: Region['items'][number]): Block =>
  isLine(item) ? paragraphOf(page, [item]) : item;

function layerOfWord(flags: number): Layer {
  if (flags & WordFlag.hidden) return 'hidden';
  if (flags & WordFlag.watermark) return 'header';
  return flags & WordFlag.overprint ? 'repeat' : 'body';
}

/** The words that no module reads, as one block for each layer. */
function unseenBlocks(page: DrawnPage): Block[] {
  const { words } = page.content;
  const unseen: number[] = [];
  for (let i = 0; i < words.count; i++)
    if (layerOfWord(words.flags[i]) !== 'body' && !BLANK.test(words.text[i])) unseen.push(i);
  if (unseen.length === 0) return [];
  return (['hidden', 'repeat', 'header'] as const).flatMap((layer) => {
    const lines = linesOfWords(
      page,
      unseen.filter((i) => layerOfWord(words.flags[i]) === layer),
    );
    for (const line of lines) line.layer = layer;
    return lines.length ? [paragraphOf(page, lines)] : [];
  });
}

/** A page's body with its other layers around it: headers first, footers last. */
export function withFurniture(page: DrawnPage, body: Block[]): Block[] {
  const { lines = [], tables, figures } = page.content;
  page.content.gathered = true;
  const floats = [...tables, ...figures].filter((float) => float.layer !== 'body' && !body.includes(float));
  const furniture = [...lines.filter((line) => line.layer !== 'body'), ...floats]
    .sort((a, b) => {
      const [first, second] = [boxOfItem(a), boxOfItem(b)];
      return overlapY(first, second) > 0 ? first.x0 - second.x0 : first.y0 - second.y0;
    })
    .map((item) => asBlock(page, item));
  const isAbove = (block: Block): boolean => middleY(firstPlace(block).box) < page.height / 2;
  return [
    ...furniture.filter(isAbove),
    ...body,
    ...unseenBlocks(page),
    ...furniture.filter((block) => !isAbove(block)),
  ];
}

/** Makes blocks of the pages that no module has gathered: one paragraph for each line. */
export function finishDocument(document: Document): void {
  for (const page of document.pages.filter(isDrawn)) {
    if (page.content.gathered) continue;
    page.content.lines ??= linesOfWords(page, freeWords(page));
    const { lines, tables, figures, regions } = page.content;
    const items = regions
      ? regions.flatMap((region) => region.items)
      : [...lines, ...tables, ...figures]
          .filter((item) => item.layer === 'body')
          .sort((a, b) => boxOfItem(a).y0 - boxOfItem(b).y0);
    for (const block of withFurniture(
      page,
      items.map((item) => asBlock(page, item)),
    ))
      document.blocks.push(block);
  }
}
