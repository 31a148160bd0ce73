// Puts one word in the place of each formula's glyphs, so that later modules see a formula as they see any word.
import { type Box, overlapY } from '../../model/geometry.js';
import { type PageFormula, type PrintedGlyph, printedGlyphs } from '../../model/math.js';
import type { PageContent } from '../../model/page.js';
import { ASCENT, DESCENT, packWords, type Word, WordFlag, wordAt } from '../../model/words.js';

export interface FoundFormula extends PageFormula {
  /** Its characters as printed. */
  text: string;
  glyphs: PrintedGlyph[];
  strokes: Box[];
  size: number;
  baseline: number;
  /** Where its word ends along the line. */
  end: number;
}

/** What is left of a word beside a formula, such as the comma after it. */
function remainder(word: Word, glyphs: PrintedGlyph[], isStart: boolean): Word {
  const text = glyphs.map((glyph) => glyph.text.replace(/[ﬀ-ﬄ]/, (ligature) => ligature.normalize('NFKC'))).join('');
  const flags = (word.flags ?? 0) & ~WordFlag.overprint & ~(isStart ? 0 : WordFlag.spaceBefore);
  return { ...word, text, flags, x0: glyphs[0].x0, x1: glyphs[glyphs.length - 1].x1 };
}

function wordOfFormula(
  { text, size, baseline, end, latex, box, isDisplayed, isDoubtful }: FoundFormula,
  first: Word,
): Word {
  const place = { x0: box.x0, x1: end, y0: baseline - ASCENT * size, y1: baseline + DESCENT * size };
  return { ...first, ...place, text, size, formula: { latex, box, isDisplayed, isDoubtful } };
}

/** Gives each formula the font of the text beside it or, where it stands alone, of most text. Its own say nothing of its line. */
function takeTextFonts(words: Word[]): void {
  const isText = (word: Word | undefined): word is Word =>
    word !== undefined && !word.formula && /\p{L}/u.test(word.text);
  const letters = new Map<number | undefined, number>();
  for (const word of words.filter(isText)) letters.set(word.font, (letters.get(word.font) ?? 0) + word.text.length);
  const commonest = [...letters].sort((a, b) => b[1] - a[1])[0]?.[0];
  words.forEach((word, k) => {
    if (!word.formula) return;
    const beside = [1, -1, 2, -2]
      .map((step) => words[k + step])
      .find((other) => isText(other) && overlapY(other, word) > word.size / 2);
    word.font = beside?.font ?? commonest ?? word.font;
  });
}

export function setFormulaWords(content: PageContent, formulas: readonly FoundFormula[]): void {
  const { words } = content;
  const owners = new Map(formulas.flatMap((formula) => formula.glyphs.map((glyph) => [glyph, formula] as const)));
  const placed = new Set<FoundFormula>();
  const list: Word[] = [];
  for (let i = 0; i < words.count; i++) {
    const word = wordAt(words, i);
    const glyphs = printedGlyphs(word.glyphs);
    word.glyphs = undefined;
    if (!glyphs.some((glyph) => owners.has(glyph))) {
      list.push(word);
      continue;
    }
    for (let from = 0, to = 1; from < glyphs.length; from = to++) {
      const owner = owners.get(glyphs[from]);
      while (to < glyphs.length && owners.get(glyphs[to]) === owner) to++;
      const part = remainder(word, glyphs.slice(from, to), from === 0);
      if (owner && !placed.has(owner)) list.push(wordOfFormula(owner, part));
      if (owner) placed.add(owner);
      else if (part.text) list.push(part);
    }
  }
  takeTextFonts(list);
  content.words = packWords(list);
  const strokes = new Set(formulas.flatMap((formula) => formula.strokes));
  content.rules = content.rules.filter((rule) => !strokes.has(rule));
  content.images = content.images.filter((image) => !strokes.has(image));
  content.shapes = content.shapes.filter((shape) => !strokes.has(shape));
}
