// Cuts a line's own ink out of its strip, for the engine to read.
import { type Box, extend, heightOf, middleX, middleY, type Turn, union, widthOf } from '../../../model/geometry.js';
import { blankImage, type GrayImage, padded, WHITE } from '../../image/raster.js';
import { type Blob, eraseBlob, findBlobs } from './blobs.js';
import { INK } from './light.js';
import { REACH_ALONG, type Strip } from './strip.js';
import { findSuperscripts } from './superscripts.js';

/** A stretch of a line with ink in every column. It stands at `x0` on the page, and at `left` in the line's image. */
export interface Span extends Box {
  left: number;
  blobs: Blob[];
}

/** Its boxes are those that it would have on the page, were it horizontal. */
export interface CutLine extends Box {
  image: GrayImage;
  spans: Span[];
  /** Clockwise quarter turns about `pivot` that give it its real direction. */
  turn: Turn;
  pivot: Strip['pivot'];
  /** A superscript, cut from its line. */
  raised?: boolean;
}

/** Wider gaps are narrowed to this, in line heights: engines invent characters to fill them, and take longer. */
const WIDEST_GAP = 0.7;
/** Pixels of a stroke's blurred edge. */
const EDGE = 1;
/** In core thicknesses: the shortest underline, the side of the largest speck, and the height of a line's image. */
const SHORTEST_UNDERLINE = 4.5;
const LARGEST_SPECK = 0.13;
const LOWEST_IMAGE = 1.8;
/** How far above and below its letters a line's dots and commas may lie, as shares of the letters' height. */
const MARK_ABOVE = 0.35;
const MARK_BELOW = 0.3;

function eraseUnderlines({ image, coreTop, coreBottom }: Strip): void {
  const thickness = coreBottom - coreTop;
  for (const blob of findBlobs(image, INK, SHORTEST_UNDERLINE * thickness))
    if (blob.y0 >= coreBottom || blob.y1 <= coreTop) eraseBlob(image, blob, 0);
}

/** Whitens the rows from the emptiest one outwards, going from the core towards `edge`. */
function clipAtEmptiestRow({ width, data }: GrayImage, start: number, edge: number): void {
  const step = Math.sign(edge - start) || 1;
  let [emptiest, least] = [edge, Number.POSITIVE_INFINITY];
  for (let y = start; y !== edge + step; y += step) {
    let ink = 0;
    for (let at = y * width; at < (y + 1) * width; at++) if (data[at] < INK) ink++;
    if (ink < least) [emptiest, least] = [y, ink];
  }
  data.fill(WHITE, Math.min(emptiest, edge) * width, (Math.max(emptiest, edge) + 1) * width);
}

/** The blobs of the line itself, between two columns of the page. The others are erased from the strip. */
function ownInk(strip: Strip, left: number, right: number): Blob[] {
  const { image, coreTop, coreBottom } = strip;
  const inCore = (blob: Blob): boolean => blob.y0 < coreBottom && blob.y1 > coreTop;
  eraseUnderlines(strip);
  let blobs = findBlobs(image, INK);
  // Letters that touch those of the next line are parted where there is least ink.
  const touchesAbove = blobs.some((blob) => inCore(blob) && blob.y0 === 0);
  const touchesBelow = blobs.some((blob) => inCore(blob) && blob.y1 === image.height);
  if (touchesAbove) clipAtEmptiestRow(image, coreTop, 0);
  if (touchesBelow) clipAtEmptiestRow(image, coreBottom - 1, image.height - 1);
  if (touchesAbove || touchesBelow) blobs = findBlobs(image, INK);

  const thickness = coreBottom - coreTop;
  const isWithin = (blob: Blob): boolean => {
    const isCutOff = (blob.x0 === 0 || blob.x1 === image.width) && widthOf(blob) < REACH_ALONG * thickness;
    return !isCutOff && strip.x0 + middleX(blob) > left && strip.x0 + middleX(blob) < right;
  };
  const letters = blobs.filter((blob) => inCore(blob) && isWithin(blob));
  if (letters.length === 0) return [];
  const band = union(letters);
  const isMark = (blob: Blob): boolean =>
    blob.y0 > 0 &&
    blob.y1 < image.height &&
    middleY(blob) > band.y0 - MARK_ABOVE * heightOf(band) &&
    middleY(blob) < band.y1 + MARK_BELOW * heightOf(band);
  return blobs.filter((blob) => {
    const isOwn = isWithin(blob) && (inCore(blob) || isMark(blob));
    if (!isOwn) eraseBlob(image, blob, EDGE);
    return isOwn && blob.area > (LARGEST_SPECK * thickness) ** 2;
  });
}

function spansOf(blobs: readonly Blob[], widestGap: number): Span[] {
  const spans: Span[] = [];
  for (const blob of blobs.toSorted((a, b) => a.x0 - b.x0)) {
    const last = spans.at(-1);
    if (last && blob.x0 < last.x1) {
      extend(last, blob);
      last.blobs.push(blob);
    } else {
      const left = last ? last.left + widthOf(last) + Math.min(widestGap, blob.x0 - last.x1) : EDGE;
      spans.push({ x0: blob.x0, y0: blob.y0, x1: blob.x1, y1: blob.y1, left, blobs: [blob] });
    }
  }
  return spans;
}

/** Copies the columns of these blobs with what lies between them, but for the middle of each wide gap. */
function lineOf(strip: Strip, blobs: readonly Blob[], turn: Turn): CutLine {
  const box = union(blobs);
  const spans = spansOf(blobs, Math.round(WIDEST_GAP * Math.max(heightOf(box), strip.coreBottom - strip.coreTop)));
  const last = spans[spans.length - 1];
  const image = blankImage(last.left + widthOf(last) + EDGE, heightOf(box) + 2 * EDGE);
  const { width, height, data } = strip.image;
  spans.forEach((span, i) => {
    const [before, after] = [spans[i - 1], spans[i + 1]];
    const from = Math.max(0, span.x0 - (before ? (span.left - before.left - widthOf(before)) >> 1 : EDGE));
    const to = Math.min(width, span.x1 + (after ? (after.left - span.left - widthOf(span) + 1) >> 1 : EDGE));
    for (let y = Math.max(0, box.y0 - EDGE); y < Math.min(height, box.y1 + EDGE); y++) {
      const at = (y - box.y0 + EDGE) * image.width + span.left + from - span.x0;
      image.data.set(data.subarray(y * width + from, y * width + to), at);
    }
  });
  const onPage = <Part extends Box>(part: Part): Part => ({
    ...part,
    x0: part.x0 + strip.x0,
    y0: part.y0 + strip.y0,
    x1: part.x1 + strip.x0,
    y1: part.y1 + strip.y0,
  });
  return {
    ...onPage(box),
    image,
    turn,
    pivot: strip.pivot,
    spans: spans.map((span) => ({ ...onPage(span), blobs: span.blobs.map(onPage) })),
  };
}

export interface CutOptions {
  /** The columns of the page at which its neighbours begin. */
  left: number;
  right: number;
  turn: Turn;
  /** Whether the picture is sharp enough to tell superscripts from broken letters. */
  isSharp: boolean;
}

/** The line, and then its superscripts; or nothing if the strip has no ink. The strip is changed. */
export function cutLine(strip: Strip, { left, right, turn, isSharp }: CutOptions): CutLine[] {
  const blobs = ownInk(strip, left, right);
  const superscripts = findSuperscripts(isSharp ? spansOf(blobs, 0) : []).map((run) =>
    run.flatMap((span) => span.blobs),
  );
  const raised = superscripts.map((own) => ({ ...lineOf(strip, own, turn), raised: true }));
  const rest = new Set(blobs);
  for (const blob of superscripts.flat()) {
    rest.delete(blob);
    eraseBlob(strip.image, blob, EDGE);
  }
  if (rest.size === 0) return [];
  const line = lineOf(strip, [...rest], turn);
  // Without the room of the tall letters that it lacks, "so" would be read as "SO".
  const room = Math.round((LOWEST_IMAGE * (strip.coreBottom - strip.coreTop - 1) - heightOf(line)) / 2);
  return [room > 0 ? { ...line, image: padded(line.image, 0, room) } : line, ...raised];
}
