// What a document does throughout, against which any one line is judged.

import type { Document } from '../model/document.js';
import { addTo, heaviest } from '../model/numbers.js';
import { type Font, isLine, type Line } from '../model/page.js';
import { isUnspaced } from '../model/text.js';
import { endsSentence } from '../text/sentences.js';
import { DrawnPages, roundedSize, sameSize } from './body-style.js';
import { listingTest } from './page-style.js';
import { Vocabulary } from './wrapping.js';

/** From baseline to baseline, in font sizes, where a document shows none. */
const USUAL_LEADING = 1.25;
const WIDEST_LEADING = 3.2;
/** A line that ends within this many font sizes of its column's edge fills it. */
const FULL_LINE = 2.5;
const JUSTIFIED = 0.25;
const LEAST_INDENT = 0.6;
const MOST_INDENT = 5;
const FEWEST_SAMPLES = 3;

export class Habits {
  readonly pages: DrawnPages;
  readonly vocabulary: Vocabulary;
  readonly bodySize: number;
  readonly bodyFont: Font | undefined;
  /** Whether wrapped lines end at one edge. */
  readonly justified: boolean;
  /** Whether the body is mostly Chinese or Japanese. */
  readonly isUnspaced: boolean;
  /** The first-line indent of body paragraphs, in points; 0 if most have none. */
  readonly indent: number;
  private readonly leadings = new Map<number, number>();

  constructor(document: Document) {
    this.pages = new DrawnPages(document);
    this.vocabulary = new Vocabulary(() => this.pages.lines());
    const isListing = listingTest(this.pages.all);
    this.bodySize = this.pages.bodySize;
    const pitches = new Map<number, Map<number, number>>();
    const indents = new Map<number, number>();
    const widths = new Map<string, number>();
    const fonts = new Map<string, Font>();
    let wrapped = 0;
    let flush = 0;
    let unspacedLead = 0;
    for (const page of this.pages.all) {
      for (const { items, x1 } of page.content.regions ?? []) {
        items.forEach((line, k) => {
          if (!isLine(line)) return;
          const isBody = sameSize(line.size, this.bodySize) && !isListing(page, line);
          const font = page.content.fonts[line.font];
          if (isBody && font) {
            unspacedLead += isUnspaced(line.text.charCodeAt(line.text.length >> 1)) ? 1 : -1;
            addTo(widths, font.name, line.x1 - line.x0);
            if (!fonts.has(font.name)) fonts.set(font.name, font);
          }
          const next = items[k + 1];
          if (!next || !isLine(next) || !sameSize(line.size, next.size) || x1 - line.x1 > FULL_LINE * 2 * line.size)
            return;
          if (endsSentence(line.text)) return;
          this.notePitch(pitches, line, next);
          if (!isBody) return;
          wrapped++;
          if (x1 - line.x1 < JUSTIFIED * line.size || Math.abs(line.x1 - next.x1) < JUSTIFIED * line.size) flush++;
          const hangs = next.x0 > line.x0 + LEAST_INDENT * line.size;
          if (!hangs && opensParagraph(items[k - 1], line, x1)) addTo(indents, indentOf(line, next));
        });
      }
    }
    for (const [size, counts] of pitches) {
      const pitch = heaviest(counts) as number;
      if ((counts.get(pitch) as number) >= FEWEST_SAMPLES || size === roundedSize(this.bodySize))
        this.leadings.set(size, pitch);
    }
    this.bodyFont = fonts.get(heaviest(widths) ?? '');
    this.isUnspaced = unspacedLead > 0;
    this.justified = flush > 0.7 * wrapped;
    this.indent = heaviest(indents) ?? 0;
  }

  private notePitch(pitches: Map<number, Map<number, number>>, line: Line, next: Line): void {
    const pitch = next.baseline - line.baseline;
    if (pitch < 0.8 * line.size || pitch > WIDEST_LEADING * line.size) return;
    const size = roundedSize(line.size);
    if (!pitches.has(size)) pitches.set(size, new Map());
    addTo(pitches.get(size) as Map<number, number>, Math.round(pitch * 2) / 2);
  }

  /** From baseline to baseline within a paragraph of this size, in points. */
  leading(size: number): number {
    const body = this.leadings.get(roundedSize(this.bodySize));
    return this.leadings.get(roundedSize(size)) ?? size * Math.max(USUAL_LEADING, (body ?? 0) / this.bodySize);
  }
}

/** After a short line that ends a sentence. */
function opensParagraph(previous: Line | { type: string } | undefined, line: Line, edge: number): boolean {
  if (!previous || 'type' in previous || line.bulletX !== undefined) return false;
  return (
    edge - previous.x1 > FULL_LINE * line.size && endsSentence(previous.text) && line.x1 - line.x0 > 10 * line.size
  );
}

function indentOf(first: Line, second: Line): number {
  const indent = first.x0 - second.x0;
  return indent > LEAST_INDENT * first.size && indent < MOST_INDENT * first.size ? Math.round(indent) : 0;
}

const measured = new WeakMap<Document, Habits>();

/** Measured once for each document, after its reading order is known. */
export function habitsOf(document: Document): Habits {
  const habits = measured.get(document) ?? new Habits(document);
  measured.set(document, habits);
  return habits;
}
