// Names the glyphs of fonts that have no usable map, by reading a few words that each stands in.
import { type Box, heightOf, holdsMiddleOf, middleX, union, widthOf } from '../../../model/geometry.js';
import { addTo, groupBy, heaviest } from '../../../model/numbers.js';
import type { UnnamedGlyph } from '../../../model/page.js';
import { type Word, WordFlag } from '../../../model/words.js';
import { blankImage, WHITE } from '../../image/raster.js';
import { type Canvas, pixelsOf, rowsIn } from '../canvas.js';
import type { OcrLine, OcrText } from '../options.js';
import type { Read } from '../reading.js';
import { indexBoxes, widened } from '../scan/blobs.js';
import { histogramOf, levelAt } from '../scan/tones.js';

/** What each glyph has been read as, and how often. It is kept for a whole document. */
export type GlyphMap = Map<string, { sightings: number; votes: Map<string, number> }>;

/** A word, and a glyph for each of its replacement characters. */
interface Garbled extends Word {
  unnamed: UnnamedGlyph[];
}

/** Summed confidence that settles a glyph: one sure reading of a Chinese character, or three of anything else. */
const SETTLED_IDEOGRAPH = 0.95;
const SETTLED = 2.5;
const MOST_SIGHTINGS = 6;
/** A glyph that is less sure than this stays unnamed; so does a whole font, which is then one of signs. */
const LEAST_CONFIDENCE = 0.4;
const LEAST_FONT_CONFIDENCE = 0.75;
/** A font with fewer of its glyphs inked is not embedded and could not be drawn. Its blanks are no spaces. */
const LEAST_INKED_SHARE = 0.6;
/** In font sizes: the space between words set in a line for the engine, that line's length, and its room above and below. */
const WORD_GAP = 0.4;
const LONGEST_LINE = 24;
const HEADROOM = 0.08;
/** The cost of pairing a glyph with no character or with two, against a distance in font sizes. */
const MISMATCH_COST = 0.8;
const INK_CONTRAST = 60;
const INDEX_CELL = 40;

const keyOf = ({ font, code }: UnnamedGlyph): string => `${font} ${code}`;

function nameOf(map: GlyphMap, glyph: UnnamedGlyph): { text: string; confidence: number; isSettled: boolean } {
  const { sightings = 0, votes = new Map<string, number>() } = map.get(keyOf(glyph)) ?? {};
  const text = heaviest(votes) ?? '';
  const weight = votes.get(text) ?? 0;
  const needed = /^[\p{sc=Han} ]$/u.test(text) ? SETTLED_IDEOGRAPH : SETTLED;
  const confidence = weight / (sightings || 1);
  return { text, confidence, isSettled: sightings >= MOST_SIGHTINGS || (weight >= needed && confidence > 0.6) };
}

function addSighting(map: GlyphMap, glyph: UnnamedGlyph, text: string, confidence: number): void {
  const entry = map.get(keyOf(glyph)) ?? { sightings: 0, votes: new Map() };
  map.set(keyOf(glyph), entry);
  entry.sightings++;
  // Punctuation that takes a whole square is Chinese.
  const isWide = /^[,;:?!()]$/.test(text) && widthOf(glyph) > 0.9 * heightOf(glyph);
  addTo(entry.votes, isWide ? String.fromCharCode(text.charCodeAt(0) + 0xfee0) : text, confidence);
}

/** An inked glyph, and the column of its middle in a line's image. */
interface Placed {
  glyph: UnnamedGlyph;
  x: number;
}

/** Sets the words side by side, dark on white. Their glyphs without ink are spaces, which is noted in `map`. */
function compose(canvas: Canvas, words: readonly Garbled[], map: GlyphMap): { image: OcrLine; placed: Placed[] } {
  const runs = words.flatMap(({ unnamed }) => {
    const starts = [...unnamed.keys()].filter(
      (i) => i === 0 || unnamed[i].x0 - unnamed[i - 1].x1 > 0.2 * heightOf(unnamed[i]),
    );
    return starts.map((start, k) => unnamed.slice(start, starts[k + 1]));
  });
  const size = heightOf(runs[0][0]);
  const gap = Math.round(WORD_GAP * size * canvas.scale);
  const boxes = runs
    .map(union)
    .map((box) => pixelsOf(canvas, { ...box, y0: box.y0 - HEADROOM * size, y1: box.y1 + (HEADROOM * size) / 2 }));
  const image = blankImage(
    boxes.reduce((sum, box) => sum + widthOf(box) + gap, 1 - gap),
    Math.max(1, ...boxes.map(heightOf)),
  );
  const placed: Placed[] = [];
  boxes.reduce((left, box, i) => {
    const rows = rowsIn(canvas.image, box);
    const paper = levelAt(histogramOf(rows), 0.5);
    const darknessOf = (level: number): number => Math.abs(level - paper) * (WHITE / Math.max(paper, WHITE - paper));
    for (const [y, row] of rows.entries())
      image.data.set(
        row.map((level) => WHITE - darknessOf(level)),
        y * image.width + left,
      );
    for (const glyph of runs[i]) {
      const inner = pixelsOf(canvas, widened(glyph, -widthOf(glyph) / 8));
      const hasInk = rowsIn(canvas.image, inner).some((row) => row.some((level) => darknessOf(level) > INK_CONTRAST));
      if (hasInk) placed.push({ glyph, x: left + middleX(inner) - box.x0 });
      else addSighting(map, glyph, ' ', 1);
    }
    return left + widthOf(box) + gap;
  }, 0);
  return { image, placed };
}

/** Gives each glyph its characters, in order and as near as can be: one as a rule, but none if missed, or two if a ligature. */
function pair(placed: readonly Placed[], texts: readonly OcrText[], size: number): OcrText[][] {
  if (placed.length === texts.length) return texts.map((text) => [text]);
  const columns = texts.length + 1;
  const costs = new Float32Array((placed.length + 1) * columns).fill(Number.POSITIVE_INFINITY);
  const taken = new Uint8Array(costs.length);
  costs[0] = 0;
  for (let at = columns; at < costs.length; at++) {
    const [i, j] = [Math.floor(at / columns) - 1, at % columns];
    for (let count = 0; count <= Math.min(3, j); count++) {
      const distance = count ? Math.abs((texts[j - count].x0 + texts[j - 1].x1) / 2 - placed[i].x) / size : 0;
      const cost = costs[at - columns - count] + distance + MISMATCH_COST * Math.abs(count - 1);
      if (cost < costs[at]) [costs[at], taken[at]] = [cost, count];
    }
  }
  const paired: OcrText[][] = [];
  for (let i = placed.length, j = texts.length; i > 0; j -= taken[i-- * columns + j])
    paired[i - 1] = texts.slice(j - taken[i * columns + j], j);
  return paired;
}

/** An engine may give a word as one text. */
const charactersOf = ({ text, x0, x1, confidence }: OcrText): OcrText[] =>
  [...text].map((character, i, { length }) => ({
    text: character,
    x0: x0 + ((x1 - x0) * i) / length,
    x1: x0 + ((x1 - x0) * (i + 1)) / length,
    confidence,
  }));

/** Reads, a line's worth at a time, the words that still have a glyph in doubt. */
async function learn(canvas: Canvas, words: readonly Garbled[], map: GlyphMap, read: Read): Promise<void> {
  for (const sameType of groupBy(words, ({ size }) => Math.round(size)).values()) {
    let line: Garbled[] = [];
    for (const word of sameType) {
      if (word.unnamed.some((glyph) => !nameOf(map, glyph).isSettled)) line.push(word);
      const isFull = line.reduce((sum, each) => sum + widthOf(each), 0) > LONGEST_LINE * word.size;
      if (line.length === 0 || !(isFull || word === sameType.at(-1))) continue;
      const { image, placed } = compose(canvas, line, map);
      const [texts] = placed.length > 0 ? await read([image]) : [[]];
      pair(placed, texts.flatMap(charactersOf), image.height).forEach((own, i) => {
        const confidence = own.length ? Math.min(...own.map((text) => text.confidence)) : 0;
        addSighting(map, placed[i].glyph, own.map(({ text }) => text).join(''), confidence);
      });
      line = [];
    }
  }
}

/** The word with its glyphs named, and cut where they are spaces. */
function respell(
  word: Garbled,
  nameAt: (glyph: UnnamedGlyph) => { text: string; confidence: number } | undefined,
): Word[] {
  const { unnamed, ...whole } = word;
  const start = { ...whole, glyphs: undefined, text: '', confidence: 1 };
  const pieces = [{ ...start }];
  let next = 0;
  for (const character of word.text) {
    const piece = pieces[pieces.length - 1];
    const glyph = character === '\ufffd' ? unnamed[next++] : undefined;
    const name = glyph && nameAt(glyph);
    if (glyph && name?.text === ' ') {
      piece.x1 = glyph.x0;
      pieces.push({ ...start, x0: glyph.x1, flags: (word.flags ?? 0) | WordFlag.spaceBefore });
    } else {
      piece.text += name?.text ?? character;
      if (glyph) piece.confidence = Math.min(piece.confidence, name?.confidence ?? 0);
    }
  }
  return pieces.filter(({ text }) => text);
}

/** For each of the words whose unnamed glyphs are all listed, the words that replace it. `draw` gives the page's picture. */
export async function nameGlyphs(
  words: readonly Word[],
  glyphs: readonly UnnamedGlyph[],
  map: GlyphMap,
  draw: () => Promise<Canvas>,
  read: Read,
): Promise<Map<Word, Word[]>> {
  const near = indexBoxes(glyphs, INDEX_CELL);
  const garbled = new Map<Word, Garbled>();
  for (const word of words) {
    const isOwn = (glyph: Box): boolean => holdsMiddleOf(word, glyph) && Math.abs(glyph.y1 - word.y1) < 0.1 * word.size;
    const unnamed = near(word)
      .map((i) => glyphs[i])
      .filter(isOwn)
      .sort((a, b) => a.x0 - b.x0);
    if (unnamed.length > 0 && unnamed.length === word.text.split('\ufffd').length - 1)
      garbled.set(word, { ...word, unnamed });
  }
  const used = [...garbled.values()].flatMap(({ unnamed }) => unnamed);
  if (used.some((glyph) => !nameOf(map, glyph).isSettled)) await learn(await draw(), [...garbled.values()], map, read);

  const legible = new Set<number>();
  for (const [font, own] of groupBy(used, (glyph) => glyph.font)) {
    const inked = own.map((glyph) => nameOf(map, glyph)).filter(({ text }) => text !== ' ');
    const total = inked.reduce((sum, { confidence }) => sum + confidence, 0);
    if (inked.length >= LEAST_INKED_SHARE * own.length && total >= LEAST_FONT_CONFIDENCE * inked.length)
      legible.add(font);
  }
  const nameAt = (glyph: UnnamedGlyph): ReturnType<typeof nameOf> | undefined => {
    const name = nameOf(map, glyph);
    return legible.has(glyph.font) && name.confidence >= LEAST_CONFIDENCE ? name : undefined;
  };
  return new Map([...garbled].map(([word, own]) => [word, respell(own, nameAt)]));
}
