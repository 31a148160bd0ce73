// Recognises parts of a page, and sets what they say among the page's own words.
import { type Box, grown, heightOf, overlapX, overlapY, union } from '../../../model/geometry.js';
import type { DrawnPage, PageContent } from '../../../model/page.js';
import type { Warn } from '../../../model/warnings.js';
import { packWords, type Word } from '../../../model/words.js';
import { WHITE } from '../../image/raster.js';
import type { PagedFile, ReadContext } from '../../reader.js';
import { type Canvas, crop, drawPage, erase, fillsItsBox, listWords } from '../canvas.js';
import { warnOfDoubt } from '../doubt.js';
import { engineFor } from '../engines/index.js';
import { readerOf } from '../reading.js';
import { recognize } from '../recognize.js';
import { cluster } from '../scan/blobs.js';
import { histogramOf, levelAt } from '../scan/tones.js';
import type { Region } from './find.js';
import { type GlyphMap, nameGlyphs } from './glyphs.js';

export interface Work {
  /** Indexes of the words that are garbled. */
  garbled: number[];
  lettering: Region[];
  pictures: Region[];
}

/** Mean confidences below which what was read is not used: ornaments look like lettering, and read badly. */
const LEAST_CONFIDENCE = { lettering: 0.85, picture: 0.75, garbled: 0.7 };
/** In points: the margin around a region, the gap across which garbled words are read together, and an index's cell. */
const MARGIN = 2;
const GARBLED_REACH = 12;
const INDEX_CELL = 40;
/** A recognised size that is within this ratio of one of the page's own is taken to be that. */
const SIZE_ERROR = 1.1;

/** A page's content while regions are added to it. */
interface Draft extends Omit<PageContent, 'words'> {
  words: Word[];
  recognised: Word[];
  illegible: Box[];
}

/** Where a region's words go in drawing order: before the first word that follows it in its line or column. */
function insertionIndex(words: readonly Word[], region: Box): number {
  const distanceTo = (word: Word): number => {
    const inLine = overlapY(word, region) > heightOf(word) / 2 && heightOf(region) < 2 * heightOf(word);
    if (inLine && word.x0 >= region.x1 - MARGIN && word.x0 < region.x1 + 2 * word.size) return 0;
    const isBelow = word.y0 >= region.y1 - MARGIN && overlapX(word, region) > 0;
    return isBelow ? word.y1 - region.y1 + (word.x0 - region.x0) / 100 : Number.POSITIVE_INFINITY;
  };
  let [index, least] = [words.length, Number.POSITIVE_INFINITY];
  words.forEach((word, i) => {
    if (distanceTo(word) < least) [index, least] = [i, distanceTo(word)];
  });
  while (index > 0 && index < words.length && least > 0 && Math.abs(words[index - 1].y1 - words[index].y1) < MARGIN)
    index--;
  return index;
}

/** Reads a region into the draft, in place of its garbled `words`, if it has any. Says whether it was legible. */
async function readRegion(
  draft: Draft,
  whole: Canvas,
  region: Region & { kind: keyof typeof LEAST_CONFIDENCE; words?: Word[] },
  context: ReadContext,
): Promise<boolean> {
  const replaced = new Set(region.words);
  const kept = draft.words.filter((word) => !replaced.has(word));
  const { image, scale, x, y } = erase(crop(whole, grown(region, MARGIN)), kept.filter(fillsItsBox));
  if (levelAt(histogramOf([image.data]), 0.5) < WHITE / 2) image.data = image.data.map((level) => WHITE - level);
  const read = await recognize(image, 1 / scale, true, context);
  if (!read || read.content.words.count === 0 || read.confidence < LEAST_CONFIDENCE[region.kind]) return false;

  const onPage = <Part extends Box>(part: Part): Part => ({
    ...part,
    x0: part.x0 + x,
    y0: part.y0 + y,
    x1: part.x1 + x,
    y1: part.y1 + y,
  });
  const sizes = [...new Set(kept.map(({ size }) => size))];
  const words = listWords(read.content.words).map((word) => {
    const errorOf = (size: number): number => Math.max(size / word.size, word.size / size);
    const [size = word.size] = sizes.filter((own) => errorOf(own) < SIZE_ERROR).sort((a, b) => errorOf(a) - errorOf(b));
    return { ...onPage(word), size, font: draft.fonts.length + (word.font ?? 0) };
  });
  const parts = new Set<Box>(region.parts);
  const at = insertionIndex(kept, region);
  draft.words = [...kept.slice(0, at), ...words, ...kept.slice(at)];
  draft.fonts = [...draft.fonts, ...read.content.fonts];
  draft.shapes = draft.shapes.filter((shape) => !parts.has(shape));
  draft.rules = draft.rules.filter((rule) => !parts.has(rule));
  draft.images = draft.images.filter((picture) => !parts.has(picture));
  if (region.kind === 'picture') {
    draft.images.push(...read.content.images.map(onPage));
    draft.rules = draft.rules.concat(read.content.rules.map(onPage));
    draft.shapes = draft.shapes.concat(read.content.shapes.map(onPage));
    draft.illegible.push(...read.illegible.map(onPage));
  }
  draft.recognised = [...draft.recognised, ...words];
  return true;
}

/** The page with what could be read of its regions. `map` holds what is known of the document's unnamed glyphs. */
export async function readRegions(
  file: PagedFile,
  page: DrawnPage,
  work: Work,
  map: GlyphMap,
  context: ReadContext,
  warn: Warn,
): Promise<DrawnPage> {
  const { number, content } = page;
  const draft: Draft = { ...content, words: listWords(content.words), recognised: [], illegible: [] };
  const engine = await engineFor(context.options);
  let drawing: Promise<Canvas> | undefined;
  const draw = (): Promise<Canvas> => (drawing ??= drawPage(file, page));

  const garbled = work.garbled.map((i) => draft.words[i]);
  const named = await nameGlyphs(garbled, content.unnamedGlyphs ?? [], map, draw, readerOf(engine, context.signal));
  draft.words = draft.words.flatMap((word) => named.get(word) ?? word);
  draft.recognised = [...named.values()].flat().filter(({ text }) => !text.includes('\ufffd'));

  // Words whose glyphs cannot be told apart, or that are turned, are read from the picture like any other text.
  const unread: Box[] = [];
  const rest = garbled.filter((word) => !named.has(word));
  for (const words of cluster(
    rest,
    INDEX_CELL,
    (word) => grown(word, GARBLED_REACH),
    () => true,
  )) {
    const region = { ...union(words), parts: [] };
    if (!(await readRegion(draft, await draw(), { ...region, kind: 'garbled', words }, context))) unread.push(region);
  }
  // The reader has warned already of replacement characters.
  if (unread.length > 0 && !content.unnamedGlyphs) warn('garbled-words-unread', { page: number, box: union(unread) });
  for (const region of work.lettering) await readRegion(draft, await draw(), { ...region, kind: 'lettering' }, context);
  for (const region of work.pictures) {
    if (!(await readRegion(draft, await draw(), { ...region, kind: 'picture' }, context)))
      warn('picture-text-unread', { page: number, box: region });
  }

  const { words, recognised, illegible, ...others } = draft;
  const isPartlyNamed = [...named].some(([word, pieces]) => pieces[0]?.text !== word.text);
  if (recognised.length === 0 && !isPartlyNamed) return page;
  warnOfDoubt(number, recognised, illegible, warn);
  return { ...page, engine: `${page.engine}+${engine.name}`, content: { ...others, words: packWords(words) } };
}
