// Characters that a page draws with lines, such as tick boxes and blanks, and their places among its words.
import { BoxGrid } from '../../../model/box-grid.js';
import type { Box } from '../../../model/geometry.js';
import type { PageContent, Shape } from '../../../model/page.js';
import { ASCENT, allocateWords, baselineOf, DESCENT, isVisible, WordFlag, type Words } from '../../../model/words.js';

export const staysIn = (inner: Box, outer: Box): boolean =>
  inner.x0 >= outer.x0 && inner.x1 <= outer.x1 && inner.y0 >= outer.y0 && inner.y1 <= outer.y1;

/** A visible horizontal word. */
export interface PlacedWord extends Box {
  index: number;
  text: string;
  size: number;
  baseline: number;
}

/** A page's words, rules and shapes, indexed when first searched: most pages have nothing to look for. */
export class PageGrids {
  private readonly content: PageContent;
  private wordGrid: BoxGrid<PlacedWord> | undefined;
  private ruleGrid: BoxGrid<Box> | undefined;
  private shapeGrid: BoxGrid<Shape> | undefined;

  constructor(content: PageContent) {
    this.content = content;
  }

  get words(): BoxGrid<PlacedWord> {
    if (this.wordGrid) return this.wordGrid;
    const { words } = this.content;
    const { x0, y0, x1, y1, size, text } = words;
    const placed: PlacedWord[] = [];
    for (let i = 0; i < words.count; i++) {
      if (words.turn[i] !== 0 || !isVisible(words, i)) continue;
      placed.push({
        x0: x0[i],
        y0: y0[i],
        x1: x1[i],
        y1: y1[i],
        index: i,
        text: text[i],
        size: size[i],
        baseline: baselineOf(words, i),
      });
    }
    this.wordGrid = new BoxGrid(placed);
    return this.wordGrid;
  }

  get shapes(): BoxGrid<Shape> {
    this.shapeGrid ??= new BoxGrid(this.content.shapes);
    return this.shapeGrid;
  }

  get rules(): BoxGrid<Box> {
    this.ruleGrid ??= new BoxGrid(this.content.rules);
    return this.ruleGrid;
  }
}

/** A word to add, in the line, font and size of the word `beside` it. */
export interface DrawnWord {
  text: string;
  x0: number;
  x1: number;
  beside: PlacedWord;
  /** The index of a typed word that it stands for, as an X in a tick box. */
  replaces?: number;
}

const COPIED_COLUMNS = ['x0', 'y0', 'x1', 'y1', 'size', 'font', 'flags', 'turn', 'tag'] as const;

/** The words with the drawn ones among them, each next to its neighbour in drawing order, and the `moved` at their new places. */
export function withDrawnWords(words: Words, drawn: readonly DrawnWord[], moved: Map<number, number>): Words {
  if (drawn.length + moved.size === 0) return words;
  const replaced = new Set(drawn.map((word) => word.replaces));
  const entries: { index: number; place: number; word?: DrawnWord }[] = [
    ...words.text
      .map((_, index) => ({ index, place: moved.get(index) ?? index }))
      .filter(({ index }) => !replaced.has(index)),
    ...drawn.map((word) => {
      const { index, x0 } = word.beside;
      return { index, place: (moved.get(index) ?? index) + (word.x0 < x0 ? -0.25 : 0.25), word };
    }),
  ].sort((a, b) => a.place - b.place);
  const all = allocateWords(entries.length);
  entries.forEach(({ index, word }, at) => {
    for (const column of COPIED_COLUMNS) all[column][at] = words[column][index];
    all.text.push(word?.text ?? words.text[index]);
    if (!word) return;
    const { baseline, size } = word.beside;
    all.x0[at] = word.x0;
    all.x1[at] = word.x1;
    all.y0[at] = baseline - ASCENT * size;
    all.y1[at] = baseline + DESCENT * size;
    all.flags[at] = WordFlag.drawn | (words.flags[index] & WordFlag.artifact);
  });
  if (words.glyphs) all.glyphs = entries.map(({ index, word }) => (word ? undefined : words.glyphs?.[index]));
  return all;
}
