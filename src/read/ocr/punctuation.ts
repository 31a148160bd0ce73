// Mends punctuation, which engines drop or confuse more than anything else, and on which labels and paragraphs end.
import { areaOf, heightOf, middleY, overlapY, widthOf } from '../../model/geometry.js';
import { endsUnspaced, startsUnspaced } from '../../model/text.js';
import type { OcrText } from './options.js';
import type { CutLine, Span } from './scan/cut.js';

const FULL_WIDTH: Record<string, string> = {
  ',': '，',
  ';': '；',
  ':': '：',
  '?': '？',
  '!': '！',
  '(': '（',
  ')': '）',
};
/** In line heights. */
const LARGEST_DOT = 0.3;
const LARGEST_STOP = 0.42;
const REACH = 0.9;
const SHAPE_CONFIDENCE = 0.9;

/** Two round dots, one above the other. The lower mark of a semicolon is longer. */
function isColon({ blobs }: Span, height: number): boolean {
  if (blobs.length !== 2 || overlapY(blobs[0], blobs[1]) > -0.1 * height) return false;
  const sides = blobs.flatMap((blob) => [widthOf(blob), heightOf(blob)]);
  return Math.max(...sides) <= LARGEST_DOT * height && Math.max(...sides) - Math.min(...sides) <= 1 + height / 50;
}

const textAt = (text: string, span: Span): OcrText => ({
  text,
  x0: span.left,
  x1: span.left + widthOf(span),
  confidence: SHAPE_CONFIDENCE,
  joined: true,
});

function restoreColons(texts: OcrText[], line: CutLine): void {
  const height = heightOf(line);
  for (const span of line.spans.filter((one, i) => i > 0 && isColon(one, height))) {
    const isLast = span === line.spans.at(-1);
    const distanceOf = (text: OcrText): number => Math.max(text.x0 - span.left, span.left - text.x1, 0);
    const near = isLast ? texts.slice(-1) : texts.filter((text) => distanceOf(text) < REACH * height);
    if (near.some(({ text }) => /[:：]/.test(text))) continue;
    const mistaken =
      near.find(({ text }) => /^[;；]$/.test(text)) ?? near.find(({ text }) => /^[,，.。、]$/.test(text));
    if (mistaken) texts[texts.indexOf(mistaken)] = textAt(':', span);
    else if (isLast) texts.push(textAt(':', span));
  }
}

/** A small mark at the foot of a Chinese line's end, which the engine passed over. A full stop is a ring. */
function restoreLastStop(texts: OcrText[], line: CutLine): void {
  const span = line.spans[line.spans.length - 1];
  const [blob] = span.blobs;
  const size = Math.max(widthOf(span), heightOf(span)) / heightOf(line);
  const isStop = span.blobs.length === 1 && size > LARGEST_STOP / 2 && size < LARGEST_STOP && span.y0 > middleY(line);
  const text = texts[texts.length - 1].text;
  if (!isStop || !/[\p{sc=Han}》）]$/u.test(text) || span.x0 - (line.spans.at(-2)?.x1 ?? span.x0) < 2) return;
  const isRing = blob.runs.length / 3 > heightOf(blob) + 1 && blob.area > 0.4 * areaOf(blob);
  if (isRing) texts.push(textAt('。', span));
}

/** Tesseract's Chinese model gives most punctuation in its narrow form. */
function widen(texts: OcrText[]): OcrText[] {
  const wide = texts.map(({ text }, i) => {
    const before = texts[texts[i - 1]?.text === '”' ? i - 2 : i - 1]?.text ?? '';
    return Object.hasOwn(FULL_WIDTH, text) && (endsUnspaced(before) || startsUnspaced(texts[i + 1]?.text ?? ''));
  });
  const opened: number[] = [];
  texts.forEach(({ text }, i) => {
    if (text === '(') opened.push(i);
    const partner = text === ')' ? opened.pop() : undefined;
    if (partner !== undefined && wide[i] !== wide[partner]) wide[i] = wide[partner] = true;
  });
  return texts
    .map((text, i) => (wide[i] ? { ...text, text: FULL_WIDTH[text.text] } : text))
    .filter(({ text }, i, all) => !(/^[，。、；：]$/.test(text) && /^[，。、；：]$/.test(all[i - 1]?.text ?? '')));
}

export function mendPunctuation(recognised: readonly OcrText[], line: CutLine): OcrText[] {
  // A bar at either end is what is left of a cell's border.
  const inner = recognised.filter(({ text }, i) => text !== '|' || (i > 0 && i < recognised.length - 1));
  const texts = inner.length > 0 ? inner : [...recognised];
  restoreColons(texts, line);
  restoreLastStop(texts, line);
  return widen(texts);
}
