// A page on its way from one thread to another. Node copies strings and objects slowly, and gives the copies hidden
// classes of their own. So the words' texts and the lines, which are most of a page, travel as numbers.
import type { PageResult } from '../../api/pages.js';
import type { Layer } from '../../model/blocks.js';
import { emptyContent, type Line } from '../../model/page.js';
import { allocateWords } from '../../model/words.js';

interface PackedLines {
  /** `NUMBERS_OF_A_LINE` for each line, and then the indexes of its words. */
  numbers: Float64Array;
  texts: string[];
  layers: Layer[];
}

export interface PageParcel {
  result: PageResult;
  /** For each word, the place of its text among all that this thread has sent; and the texts that are new there. */
  textIds: Uint32Array;
  newTexts: string[];
  lines?: PackedLines;
}

const NUMBERS_OF_A_LINE = 12;

function packLines(lines: readonly Line[]): PackedLines {
  const numbers: number[] = [];
  for (const { x0, y0, x1, y1, size, font, baseline, bold, italic, turn, bulletX = Number.NaN, words } of lines) {
    numbers.push(x0, y0, x1, y1, size, font, baseline, Number(bold), Number(italic), turn, bulletX, words.length);
    for (const index of words) numbers.push(index);
  }
  return {
    numbers: new Float64Array(numbers),
    texts: lines.map(({ text }) => text),
    layers: lines.map(({ layer }) => layer),
  };
}

function unpackLines({ numbers, texts, layers }: PackedLines, page: number): Line[] {
  let at = 0;
  const next = (): number => numbers[at++];
  return texts.map((text, k) => {
    const first = at + NUMBERS_OF_A_LINE;
    const words = new Array<number>(numbers[first - 1]);
    for (let i = 0; i < words.length; i++) words[i] = numbers[first + i] | 0;
    const line: Line = {
      x0: next(),
      y0: next(),
      x1: next(),
      y1: next(),
      page,
      words,
      text,
      size: next(),
      font: next() | 0,
      baseline: next(),
      bold: next() === 1,
      italic: next() === 1,
      turn: next() | 0,
      layer: layers[k],
      bulletX: Number.isNaN(numbers[at]) ? undefined : numbers[at],
      column: undefined,
    } satisfies Record<keyof Line, unknown>;
    at = first + words.length;
    return line;
  });
}

/**
 * Makes the function that packs one thread's pages, which are of no use afterwards. `withLines` must be false where a
 * config may have run modules that point at lines, or add to them.
 */
export function pagePacker(withLines: boolean): (result: PageResult) => PageParcel {
  const ids = new Map<string, number>();
  return (result) => {
    const { content } = result.page;
    const { words } = content;
    const newTexts: string[] = [];
    const textIds = new Uint32Array(words.count);
    for (let i = 0; i < words.count; i++) {
      let id = ids.get(words.text[i]);
      if (id === undefined) {
        id = ids.size;
        ids.set(words.text[i], id);
        newTexts.push(words.text[i]);
      }
      textIds[i] = id;
    }
    words.text = [];
    const lines = withLines && content.lines ? packLines(content.lines) : undefined;
    if (lines) content.lines = undefined;
    return { result, textIds, newTexts, lines };
  };
}

/** Makes the function that unpacks the parcels of one `pagePacker`, in the order in which they were packed. */
export function pageUnpacker(): (parcel: PageParcel) => PageResult {
  const texts: string[] = [];
  return ({ result, textIds, newTexts, lines }) => {
    const { page } = result;
    for (const text of newTexts) texts.push(text);
    // Moved into objects of the usual hidden classes, with whatever a plugin has added.
    const words = Object.assign(allocateWords(0), page.content.words);
    words.text = new Array<string>(words.count);
    for (let i = 0; i < words.count; i++) words.text[i] = texts[textIds[i]];
    page.content = Object.assign(emptyContent(), page.content, { words });
    if (lines) page.content.lines = unpackLines(lines, page.number);
    return result;
  };
}
