import type { Box } from '../../../model/geometry.js';
import type { Font, Tag } from '../../../model/page.js';
import { allocateWords, type Words } from '../../../model/words.js';
import { snap } from './matrix.js';

const COLUMNS = ['x0', 'y0', 'x1', 'y1', 'size', 'font', 'flags', 'turn', 'tag'] as const;
/** `Words.font` holds no more. */
const MAX_FONTS = 0x10000;
/** `Words.tag` holds no more. Later words are read as in a file without tags. */
const MAX_TAGS = 0x8000;
/** In points. Layout measures in font sizes, and so divides by them. */
const LEAST_SIZE = 0.1;
const MOST_SIZE = 10_000;
const reusedWords = allocateWords(1 << 12);

function copyOf(words: Words, count: number, capacity: number): Words {
  const copy = allocateWords(capacity);
  for (const column of COLUMNS) copy[column].set(words[column].subarray(0, count));
  return copy;
}

/** Collects a page's words, with the fonts and tags that they use. */
export class WordList {
  readonly fonts: Font[] = [];
  readonly tags: Tag[] = [];
  private readonly text: string[] = [];
  private words = reusedWords;
  private readonly fontIndexes = new Map<string, Map<number, number>>();
  private readonly tagIndexes = new Map<Tag, number>();

  get count(): number {
    return this.text.length;
  }

  indexOfFont(font: Font): number {
    const variants = this.fontIndexes.get(font.name) ?? new Map<number, number>();
    const key = font.color * 8 + (font.bold ? 4 : 0) + (font.italic ? 2 : 0) + (font.monospace ? 1 : 0);
    let index = variants.get(key);
    if (index === undefined && this.fonts.length < MAX_FONTS) {
      index = this.fonts.push(font) - 1;
      this.fontIndexes.set(font.name, variants.set(key, index));
    }
    return index ?? 0;
  }

  indexOfTag(tag: Tag | undefined): number {
    if (!tag) return -1;
    let index = this.tagIndexes.get(tag);
    if (index === undefined) {
      if (this.tags.length === MAX_TAGS) return -1;
      index = this.tags.push(tag) - 1;
      this.tagIndexes.set(tag, index);
    }
    return index;
  }

  add(text: string, box: Box, size: number, font: number, flags: number, turn: number, tag: number): void {
    const at = this.text.push(text) - 1;
    if (at === this.words.count) this.words = copyOf(this.words, at, at * 2);
    const { words } = this;
    words.x0[at] = snap(box.x0);
    words.y0[at] = snap(box.y0);
    words.x1[at] = snap(box.x1);
    words.y1[at] = snap(box.y1);
    words.size[at] = size > LEAST_SIZE ? Math.min(size, MOST_SIZE) : LEAST_SIZE;
    words.font[at] = font;
    words.flags[at] = flags;
    words.turn[at] = turn;
    words.tag[at] = tag;
  }

  finish(): Words {
    const words = copyOf(this.words, this.text.length, this.text.length);
    // A copy, since an array that has grown keeps up to half as much room again.
    words.text = this.text.slice();
    return words;
  }
}
