// Sets what was recognised as a page's content, in the same terms as a PDF's.
import { areaOf, type Box, heightOf, holdsMiddleOf, middleY, overlapX, overlapY } from '../../model/geometry.js';
import { quantile } from '../../model/numbers.js';
import { emptyContent, type Font, type PageContent } from '../../model/page.js';
import { ASCENT, DESCENT, packWords, type Word, WordFlag } from '../../model/words.js';
import { DOUBTFUL_WORD } from './doubt.js';
import type { ReadLine } from './reading.js';
import { cluster, indexBoxes, widened } from './scan/blobs.js';
import type { CutLine } from './scan/cut.js';
import type { Scan } from './scan/index.js';
import { placeOf } from './scan/lines.js';
import type { Mark } from './scan/marks.js';
import { hasIdeograph, type Metrics, measureLine, type Sized, snapSizes, strokeWidthOf } from './type.js';
import { CLOSING, type LineWord, OPENING, wordsOfLine } from './words.js';

interface SetLine extends Box, Metrics, Sized {
  ink: CutLine;
  words: LineWord[];
}

const REGULAR: Font = { name: 'OCR', bold: false, italic: false, monospace: false, color: 0 };
/** Strokes so many times as wide as the page's usual ones, size for size, are bold. */
const BOLD_RATIO = 1.25;
const NEARLY_BOLD_RATIO = 1.13;
/** In font sizes: the white beside a letter's ink, the empty half of Chinese punctuation, and the reach of a row. */
const BEARING = 0.03;
const PUNCTUATION_BEARING = 0.55;
const ROW_GAP = 2.5;
const BASELINE_ERROR = 0.2;
/** In font sizes: the widest gap in a phrase, and the least that two words of a row overlap. */
const WIDEST_SPACE = 1;
const ROW_OVERLAP = 0.6;
/** A superscript's share of the size of its line, and its rise. */
const RAISED_SIZE = 0.65;
const RISE = 0.36;
/** A drawing with more of its area in text is a frame, a stamp or a watermark, and no picture. */
const MOST_TEXT_IN_PICTURE = 0.08;

function setLine({ line, texts }: ReadLine): SetLine {
  const words = wordsOfLine(line, texts);
  const text = words.map((word) => word.text).join('');
  const { x0, y0, x1, y1 } = line;
  return {
    x0,
    y0,
    x1,
    y1,
    ...measureLine(line, text),
    length: text.length,
    ideographic: hasIdeograph(text),
    ink: line,
    words,
  };
}

/** Groups lines that go on from one another, and gives each group the baseline of its longest. */
function alignRows(lines: SetLine[], glyph: number): void {
  const inRow = (a: SetLine, b: SetLine): boolean =>
    Math.abs(a.baseline - b.baseline) < BASELINE_ERROR * Math.min(a.size, b.size);
  for (const row of cluster(lines, 4 * glyph, (line) => widened(line, ROW_GAP * line.size), inRow)) {
    const { baseline } = row.reduce((longest, line) => (line.length > longest.length ? line : longest));
    for (const line of row) line.baseline = baseline;
  }
}

/** Tells which words are bold. Chinese and Latin are judged apart, since Chinese strokes are finer. */
function boldWords(lines: SetLine[]): Set<LineWord> {
  const weighed = lines.flatMap(({ ink, size, words }) => {
    // Blur and hinting thicken small text, so strokes grow more slowly than the size.
    const weightOf = (spans: LineWord['spans']): number => strokeWidthOf(ink.image, spans) / size ** 0.8;
    const ofLine = weightOf(ink.spans);
    return words.map((word) => {
      const chinese = hasIdeograph(word.text);
      const trust = word.text.length / (word.text.length + (chinese ? 1 : 3));
      return { word, chinese, weight: trust * weightOf(word.spans) + (1 - trust) * ofLine };
    });
  });
  const [latin, chinese] = [false, true].map((script) =>
    quantile(
      weighed.flatMap((one) => (one.chinese === script ? new Array(one.word.text.length).fill(one.weight) : [])),
      0.35,
    ),
  );
  const ratios = new Map(
    weighed.map(({ word, weight, chinese: isChinese }) => [word, weight / (isChinese ? chinese : latin)]),
  );
  const bold = new Set<LineWord>();
  // A bold word makes bold those beside it that are nearly so, which keeps a phrase from flickering.
  for (const words of lines.flatMap((line) => [line.words, line.words.toReversed()])) {
    words.forEach((word, i) => {
      if ((ratios.get(word) ?? 0) > (bold.has(words[i - 1]) ? NEARLY_BOLD_RATIO : BOLD_RATIO)) bold.add(word);
    });
  }
  // Smudges have thick strokes too.
  for (const { words } of lines)
    if (words.every(({ confidence }) => confidence < DOUBTFUL_WORD)) for (const word of words) bold.delete(word);
  return bold;
}

const standingOn = ({ size, baseline }: Metrics): Pick<Word, 'y0' | 'y1' | 'size'> => ({
  y0: baseline - ASCENT * size,
  y1: baseline + DESCENT * size,
  size,
});

function placeWords(line: SetLine, bold: Set<LineWord>): Word[] {
  const { words, size, ideographic: chinese } = line;
  const edges = words.map(({ spans }) => [spans[0].x0, spans[spans.length - 1].x1]);
  let reached = Number.NEGATIVE_INFINITY;
  return words.map((word, i) => {
    const before = chinese && OPENING.test(word.text) ? PUNCTUATION_BEARING : BEARING;
    const after = chinese && CLOSING.test(word.text) ? PUNCTUATION_BEARING : BEARING;
    const x0 = Math.max(edges[i][0] - before * size, reached);
    reached = Math.min(edges[i][1] + after * size, edges[i + 1]?.[0] ?? Number.POSITIVE_INFINITY);
    const isVertical = chinese && line.ink.turn === 1;
    const flags = (word.spaceBefore ? WordFlag.spaceBefore : 0) | (isVertical ? WordFlag.vertical : 0);
    return {
      text: word.text,
      ...placeOf(line.ink, { x0, x1: reached, ...standingOn(line) }),
      size,
      turn: line.ink.turn,
      font: Number(bold.has(word)),
      flags,
      confidence: word.confidence,
    };
  });
}

/** Marks and superscripts are set in the size of the line beside them. */
function placeMarks(
  marks: (Mark & { raised?: boolean; confidence?: number })[],
  lines: SetLine[],
  glyph: number,
): Word[] {
  const near = indexBoxes(lines, 4 * glyph);
  return marks.map((mark) => {
    const [host] = near(widened(mark, 3 * glyph))
      .map((i) => lines[i])
      .filter((line) => overlapY(line, mark) >= heightOf(mark) / 3)
      .sort((a, b) => overlapX(b, mark) - overlapX(a, mark));
    const size = host?.size ?? lines[0]?.size ?? glyph;
    const baseline = host?.baseline ?? middleY(mark) + 0.3 * size;
    const metrics = mark.raised ? { size: RAISED_SIZE * size, baseline: baseline - RISE * size } : { size, baseline };
    const flags = mark.raised ? 0 : WordFlag.spaceBefore;
    return {
      text: mark.text,
      x0: mark.x0,
      x1: mark.x1,
      ...standingOn(metrics),
      flags,
      confidence: mark.confidence ?? 1,
    };
  });
}

/** Row by row across the whole page. Any other order would be taken for evidence of columns and cells. */
function inRows(words: Word[], glyph: number): Word[] {
  const shareRow = (a: Word, b: Word): boolean => overlapY(a, b) > ROW_OVERLAP * Math.min(a.size, b.size);
  const isNext = (a: Word, b: Word): boolean => shareRow(a, b) && overlapX(a, b) < a.size / 2;
  const phrases = cluster(words, 4 * glyph, (word) => widened(word, WIDEST_SPACE * word.size), isNext);
  for (const phrase of phrases) phrase.sort((a, b) => a.x0 - b.x0);
  const rows: Word[][][] = [];
  for (const phrase of phrases.sort(([a], [b]) => middleY(a) - middleY(b))) {
    const row = rows.at(-1);
    if (row && shareRow(row[0][0], phrase[0])) row.push(phrase);
    else rows.push([phrase]);
  }
  return rows.flatMap((row) => row.sort(([a], [b]) => a.x0 - b.x0).flat());
}

/** A box of the scan in points of the page. `scale` is in points a pixel. */
export const inPoints = ({ origin }: Scan, { x0, y0, x1, y1 }: Box, scale: number): Box => ({
  x0: (x0 - origin.x) * scale,
  y0: (y0 - origin.y) * scale,
  x1: (x1 - origin.x) * scale,
  y1: (y1 - origin.y) * scale,
});

export function contentOf(scan: Scan, read: ReadLine[], pictures: Box[], scale: number): PageContent {
  const lines = read.filter(({ line }) => !line.raised).map(setLine);
  snapSizes(lines, scan.grain);
  const horizontal = lines.filter(({ ink }) => ink.turn === 0);
  alignRows(horizontal, scan.glyph);
  const bold = boldWords(lines);
  const raised = read
    .filter(({ line }) => line.raised)
    .map(({ line, texts }) => ({
      ...line,
      text: texts
        .map(({ text }) => text)
        .join('')
        .replace(/^[lI|\]!]$/, '1'),
      confidence: texts[0].confidence,
    }));
  const marks = scan.symbols.filter(
    (mark) => !pictures.some((picture) => holdsMiddleOf(picture, mark) && mark.text !== '☐' && mark.text !== '☑'),
  );
  const placed = horizontal.flatMap((line) => placeWords(line, bold));
  const words = [
    ...inRows([...placed, ...placeMarks([...marks, ...raised], horizontal, scan.glyph)], scan.glyph),
    ...lines.filter(({ ink }) => ink.turn !== 0).flatMap((line) => placeWords(line, bold)),
  ];
  const textIn = (picture: Box): number =>
    lines.reduce((sum, line) => sum + (holdsMiddleOf(picture, line) ? areaOf(line) : 0), 0) / areaOf(picture);
  const toPoints = (box: Box): Box => inPoints(scan, box, scale);
  return {
    ...emptyContent(),
    words: packWords(words.map((word) => ({ ...word, ...toPoints(word), size: word.size * scale }))),
    fonts: [REGULAR, { ...REGULAR, name: 'OCR-Bold', bold: true }],
    shapes: scan.fills.map((fill) => ({ ...fill, ...toPoints(fill) })),
    rules: scan.rules.map(toPoints),
    images: pictures.filter((picture) => textIn(picture) < MOST_TEXT_IN_PICTURE).map(toPoints),
  };
}
