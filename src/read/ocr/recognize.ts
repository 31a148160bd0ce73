// Reads one page from its picture: finds which way is up, hands its lines to the engine, and keeps what is text.
import { DocstitchError, messageOf } from '../../model/errors.js';
import { type Box, heightOf, holdsMiddleOf, type Turn, turned, widthOf } from '../../model/geometry.js';
import type { DrawnPage } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import { SLANTED, type Word, WordFlag, wordBox } from '../../model/words.js';
import type { PictureFile } from '../image/index.js';
import { type GrayImage, toGray, turnImage, WHITE } from '../image/raster.js';
import type { PagedFile, ReadContext } from '../reader.js';
import { contentOf, type ReadLine } from './content.js';
import { engineFor } from './engines/index.js';
import { listWords, withWords } from './merge.js';
import type { OcrEngine, OcrText } from './options.js';
import { indexBoxes } from './scan/blobs.js';
import type { CutLine } from './scan/cut.js';
import { mergePictures, prepareSheet, type Scan, type Sheet, scanSheet } from './scan/index.js';
import { hasIdeograph } from './type.js';

/** Pixels a point: a PDF is drawn at 250 to the inch. */
const PDF_SCALE = 250 / 72;
/** A larger picture is shrunk to this first: A2 at 250 to the inch. */
const MOST_PIXELS = 24_000_000;
/** Several times those of a broadsheet newspaper. Only the longest are read. */
const MOST_LINES = 4000;
const SAMPLE_LINES = 4;
/** Points. */
const INDEX_CELL = 40;
/** Mean confidences: of a page that is surely upright, that needs a warning; of text in a picture, and anywhere else. */
const UPRIGHT = 0.85;
const DOUBTFUL_PAGE = 0.8;
const LEGIBLE_IN_PICTURE = 0.88;
const LEGIBLE = 0.45;
/** How much better than its first guess another turn of the page must read. */
const TURN_ADVANTAGE = 0.08;

type Read = (lines: CutLine[]) => Promise<ReadLine[]>;

/** Asks the engine for each line once only. */
function readerOf(engine: OcrEngine, signal: AbortSignal | undefined): Read {
  const known = new Map<CutLine, OcrText[]>();
  return async (lines) => {
    const fresh = lines.filter((line) => !known.has(line));
    try {
      const results = fresh.length
        ? await engine.recognize(
            fresh.map(({ image }) => image),
            signal,
          )
        : [];
      if (results.length !== fresh.length)
        throw new Error(`it gave ${results.length} results for ${fresh.length} lines`);
      for (const [i, line] of fresh.entries()) known.set(line, results[i].flatMap(splitAtSpaces));
    } catch (cause) {
      if (cause instanceof DocstitchError) throw cause;
      throw new DocstitchError('ocr-unavailable', `the OCR engine ${engine.name} failed: ${messageOf(cause)}`, {
        cause,
      });
    }
    return lines.map((line) => ({ line, texts: known.get(line) ?? [] }));
  };
}

/** An engine may give a whole phrase as one text. Its words are then placed by their share of its letters. */
function splitAtSpaces(phrase: OcrText): OcrText[] {
  const columnOf = (index: number): number => phrase.x0 + ((phrase.x1 - phrase.x0) * index) / phrase.text.length;
  return [...phrase.text.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
    text,
    x0: columnOf(index),
    x1: columnOf(index + text.length),
    confidence: phrase.confidence,
    joined: index === 0 && phrase.joined,
  }));
}

function confidenceOf(read: readonly ReadLine[]): number {
  const texts = read.flatMap((one) => one.texts);
  const characters = texts.reduce((sum, { text }) => sum + text.length, 0);
  return texts.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (characters || 1);
}

const inPicture = (scan: Scan, line: Box): boolean => scan.pictures.some((picture) => holdsMiddleOf(picture, line));

/** The lines that are most surely text: those with the most pieces side by side. */
const longestOf = (lines: readonly CutLine[], count: number): CutLine[] =>
  [...lines].sort((a, b) => b.spans.length - a.spans.length).slice(0, count);

/** Reads a few lines in each turn of the page, the likeliest first, until they read well. */
async function scanUpright(sheet: Sheet, read: Read): Promise<Scan> {
  const attempt = async (turn: Turn): Promise<{ scan: Scan; score: number }> => {
    const scan = scanSheet(sheet, turn);
    const sample = await read(longestOf(scan.lines, SAMPLE_LINES));
    // Single characters read well enough in any turn; a page on its side gives little else.
    const characters = sample.reduce((sum, { texts }) => sum + texts.length, 0);
    return { scan, score: confidenceOf(sample) * Math.min(1, 0.7 + characters / (10 * sample.length || 1)) };
  };
  const [first, ...others]: Turn[] = sheet.sideways ? [1, 3, 0, 2] : [0, 2, 1, 3];
  let best = await attempt(first);
  for (const turn of others) {
    if (best.score >= UPRIGHT) break;
    const other = await attempt(turn);
    if (other.score > best.score + (turn === 0 ? -TURN_ADVANTAGE : TURN_ADVANTAGE)) best = other;
  }
  return best.scan;
}

function isText(scan: Scan, one: ReadLine): boolean {
  const text = one.texts.map((part) => part.text).join('');
  const letters = text.replace(/[^\p{L}\p{N}]/gu, '').length;
  const confidence = confidenceOf([one]);
  const outsize = heightOf(one.line) > 2.5 * scan.glyph;
  if (inPicture(scan, one.line) || outsize) {
    const long = letters >= 8 && confidence >= DOUBTFUL_PAGE - 0.1;
    return long || (confidence >= LEGIBLE_IN_PICTURE && letters >= (hasIdeograph(text) || outsize ? 2 : 3));
  }
  return text !== '' && (letters >= 4 || confidence >= (letters ? LEGIBLE / 2 : LEGIBLE));
}

function scaleFor(file: PagedFile | PictureFile, { number, width, height }: DrawnPage): number {
  const own = 'pixelsAPoint' in file ? file.pixelsAPoint(number) : PDF_SCALE;
  return Math.min(own, Math.sqrt(MOST_PIXELS / (width * height)));
}

/** The page's picture, turned as its words are, with the boxes of `erased` painted white. */
async function pictureOf(file: PagedFile, page: DrawnPage, erased: readonly Box[]): Promise<GrayImage> {
  const scale = scaleFor(file, page);
  const image = turnImage(toGray(await file.renderPage(page.number, scale)), page.turn ?? 0);
  for (const box of erased) {
    const [x0, x1] = [box.x0, box.x1].map((x) => Math.min(image.width, Math.max(0, Math.round(x * scale))));
    for (let y = Math.max(0, Math.round(box.y0 * scale)); y < Math.min(image.height, box.y1 * scale); y++)
      image.data.fill(WHITE, y * image.width + x0, y * image.width + x1);
  }
  return image;
}

/** The page's words but for those at the `garbled` indexes. */
function soundWords({ content }: DrawnPage, garbled: readonly number[]): Word[] {
  const dropped = new Set(garbled);
  return listWords(content.words).filter((_, i) => !dropped.has(i));
}

const isShown = (word: Word): boolean => !((word.flags ?? 0) & WordFlag.hidden) && word.turn !== SLANTED;

/** The page with its `garbled` words read from its picture, or undefined if none could be. */
export async function recognizeWords(
  file: PagedFile,
  page: DrawnPage,
  garbled: readonly number[],
  context: ReadContext,
  warn: Warn,
): Promise<DrawnPage | undefined> {
  const kept = soundWords(page, garbled);
  const read = await recognizePicture(await pictureOf(file, page, kept.filter(isShown)), page, true, context, warn);
  const boxes = garbled.map((i) => wordBox(page.content.words, i));
  const near = indexBoxes(boxes, INDEX_CELL);
  const added = read ? listWords(read.content.words).filter((word) => near(word).length > 0) : [];
  if (!read || added.length === 0) return undefined;
  return { ...page, content: withWords(page.content, kept, added, read.content.fonts) };
}

/** The page as OCR reads it, or undefined if it is blank. Given its `garbled` words, it keeps its others. */
export async function recognizePage(
  file: PagedFile,
  page: DrawnPage,
  garbled: readonly number[] | undefined,
  context: ReadContext,
  warn: Warn,
): Promise<DrawnPage | undefined> {
  const kept = garbled ? soundWords(page, garbled).filter(isShown) : [];
  const read = await recognizePicture(await pictureOf(file, page, kept), page, false, context, warn);
  if (!read || read.content.words.count === 0) return undefined;
  const turn = read.turn ?? 0;
  const stamps = kept.map((word) => ({
    ...word,
    ...turned(word, turn, page.width, page.height),
    turn: (((word.turn ?? 0) + turn) & 3) as Turn,
    tag: -1,
  }));
  return {
    ...read,
    turn: ((((page.turn ?? 0) + turn) & 3) as Turn) || undefined,
    content: withWords(read.content, listWords(read.content.words), stamps, page.content.fonts),
  };
}

/** With `isUpright`, the picture is neither turned nor deskewed. */
async function recognizePicture(
  picture: GrayImage,
  page: DrawnPage,
  isUpright: boolean,
  { options, signal }: ReadContext,
  warn: Warn,
): Promise<DrawnPage | undefined> {
  const { number } = page;
  const engine = await engineFor(options);
  const sheet = prepareSheet(picture);
  if (!sheet) return undefined;
  const read = readerOf(engine, signal);
  const scan = isUpright ? scanSheet(sheet, 0, false) : await scanUpright(sheet, read);

  let lines = scan.lines.filter((line) => !inPicture(scan, line) || widthOf(line) > 1.5 * heightOf(line));
  if (lines.length > MOST_LINES) {
    warn(
      'limit-reached',
      `page ${number} has ${lines.length} pieces of text; only the longest ${MOST_LINES} were read`,
      number,
    );
    lines = longestOf(lines, MOST_LINES);
  }
  const all = await read(lines);
  const kept = all.filter((one) => isText(scan, one));
  const drawings = all
    .filter((one) => heightOf(one.line) > 2.5 * scan.glyph && !isText(scan, one))
    .map(({ line }) => line);
  const confidence = confidenceOf(all.filter(({ line }) => !inPicture(scan, line)));
  if (kept.length > 0 && confidence > 0 && confidence < DOUBTFUL_PAGE) {
    const advice = 'the picture may be poor, or in a language that was not asked for';
    warn('low-confidence', `OCR is only ${Math.round(100 * confidence)}% sure of page ${number}: ${advice}`, number);
  }

  const [width, height] = scan.turn % 2 ? [page.height, page.width] : [page.width, page.height];
  const content = contentOf(scan, kept, mergePictures([...scan.pictures, ...drawings], scan.glyph), width / scan.width);
  return {
    number,
    kind: 'page',
    width,
    height,
    ...(scan.turn ? { turn: scan.turn } : {}),
    engine: engine.name,
    content,
  };
}
