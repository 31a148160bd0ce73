// Puts one word in the place of each formula's glyphs, so that later modules see a formula as they see any word.
import { type Box, overlapY } from '../../model/geometry.js';
import type { PageFormula, PrintedGlyph } from '../../model/math.js';
import { addTo, heaviest } from '../../model/numbers.js';
import type { PageContent } from '../../model/page.js';
import { ASCENT, allocateWords, DESCENT, WordFlag, type Words, wordBox } from '../../model/words.js';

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

/** A word of the page, or those of its glyphs that are a formula or stand beside one, such as the comma after it. */
interface Part {
  word: number;
  glyphs: PrintedGlyph[];
  isStart: boolean;
  formula: FoundFormula | undefined;
}

const textOf = (glyphs: PrintedGlyph[]): string =>
  glyphs.map((glyph) => glyph.text.replace(/[ﬀ-ﬄ]/, (ligature) => ligature.normalize('NFKC'))).join('');

/** The new words: the index of each that stays as it is, and the parts of the others. */
function cutAtFormulas(words: Words, formulas: readonly FoundFormula[]): (number | Part)[] {
  const owners = new Map<PrintedGlyph, FoundFormula>();
  for (const formula of formulas) for (const glyph of formula.glyphs) owners.set(glyph, formula);
  const placed = new Set<FoundFormula>();
  const list: (number | Part)[] = [];
  for (let word = 0; word < words.count; word++) {
    const all = words.glyphs?.[word];
    if (!Array.isArray(all) || !all.some((glyph) => owners.has(glyph))) {
      list.push(word);
      continue;
    }
    for (let from = 0, to = 1; from < all.length; from = to++) {
      const formula = owners.get(all[from]);
      while (to < all.length && owners.get(all[to]) === formula) to++;
      const glyphs = all.slice(from, to);
      if (formula ? !placed.has(formula) : textOf(glyphs)) list.push({ word, glyphs, isStart: from === 0, formula });
      if (formula) placed.add(formula);
    }
  }
  return list;
}

function copyWord(from: Words, i: number, to: Words, at: number): void {
  to.text[at] = from.text[i];
  to.x0[at] = from.x0[i];
  to.y0[at] = from.y0[i];
  to.x1[at] = from.x1[i];
  to.y1[at] = from.y1[i];
  to.size[at] = from.size[i];
  to.font[at] = from.font[i];
  to.flags[at] = from.flags[i];
  to.turn[at] = from.turn[i];
  to.tag[at] = from.tag[i];
  to.link[at] = from.link[i];
  if (from.confidence && to.confidence) to.confidence[at] = from.confidence[i];
}

/** Makes the word at `at`, a copy of the whole, into its part. */
function setPart(words: Words, at: number, { glyphs, isStart, formula }: Part): void {
  words.flags[at] &= ~WordFlag.overprint & ~(isStart ? 0 : WordFlag.spaceBefore);
  words.text[at] = formula?.text ?? textOf(glyphs);
  words.x0[at] = formula?.box.x0 ?? glyphs[0].x0;
  words.x1[at] = formula?.end ?? glyphs[glyphs.length - 1].x1;
  if (!formula) return;
  const { size, baseline, latex, box, isDisplayed, isDoubtful } = formula;
  words.y0[at] = baseline - ASCENT * size;
  words.y1[at] = baseline + DESCENT * size;
  words.size[at] = size;
  words.formulas ??= new Array(words.count).fill(undefined);
  words.formulas[at] = { latex, box, isDisplayed, isDoubtful };
}

/** Gives each formula the font of the text beside it or, where it stands alone, of most text. Its own say nothing of its line. */
function takeTextFonts(words: Words): void {
  const { count, text, font, formulas = [] } = words;
  const isText = (i: number): boolean => i >= 0 && i < count && !formulas[i] && /\p{L}/u.test(text[i]);
  const commonestFont = (): number | undefined => {
    const letters = new Map<number, number>();
    for (let i = 0; i < count; i++) if (isText(i)) addTo(letters, font[i], text[i].length);
    return heaviest(letters);
  };
  let commonest: number | undefined;
  for (let i = 0; i < count; i++) {
    if (!formulas[i]) continue;
    const beside = [i + 1, i - 1, i + 2, i - 2].find(
      (other) => isText(other) && overlapY(wordBox(words, other), wordBox(words, i)) > words.size[i] / 2,
    );
    if (beside === undefined) commonest ??= commonestFont();
    font[i] = beside === undefined ? (commonest ?? font[i]) : font[beside];
  }
}

export function setFormulaWords(content: PageContent, formulas: readonly FoundFormula[]): void {
  const list = cutAtFormulas(content.words, formulas);
  const words = allocateWords(list.length);
  if (content.words.confidence) words.confidence = new Float32Array(list.length);
  list.forEach((entry, at) => {
    copyWord(content.words, typeof entry === 'number' ? entry : entry.word, words, at);
    if (typeof entry !== 'number') setPart(words, at, entry);
  });
  takeTextFonts(words);
  content.words = words;
  const strokes = new Set(formulas.flatMap((formula) => formula.strokes));
  content.rules = content.rules.filter((rule) => !strokes.has(rule));
  content.images = content.images.filter((image) => !strokes.has(image));
  content.shapes = content.shapes.filter((shape) => !strokes.has(shape));
}
