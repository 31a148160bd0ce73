// Makes any page black on white: shadows, tinted paper and shaded cells go, and light text on a dark panel is inverted.
import { areaOf, type Box, boxOf, heightOf, middleX, middleY, widthOf } from '../../../model/geometry.js';
import type { Shape } from '../../../model/page.js';
import { type GrayImage, WHITE } from '../../image/raster.js';
import { type Blob, findBlobs } from './blobs.js';
import { findTexturedAreas } from './photographs.js';
import { countIn, histogramOf, levelAt } from './tones.js';

/** After `evenLight`, what is darker than this is ink. */
export const INK = 160;

/** Shares of the page's long side: strokes are thinner than the first, and panels higher than the second. */
const WIDEST_STROKE = 1 / 70;
const LOWEST_PANEL = 1 / 110;
const SMALLEST_PHOTOGRAPH = 1 / 16;
/** Pixels. A smaller picture may be a cutting from a page, with strokes as wide as the whole page's. */
const LEAST_PAGE_SIDE = 1600;
/** Pixels. In such a cutting, anything narrower may be a bold letter on its side. */
const NARROWEST_PANEL = 60;
/** Share of the paper's brightness below which an area is dark. */
const DARK = 0.6;
/** Shares of a dark area's pixels: that are dark, that have its main tone if it is plain, and that its text takes. */
const SOLID_SHARE = 0.55;
const PLAIN_SHARE = 0.6;
const LEAST_TEXT_SHARE = 0.01;
/** Share of its box that a dark area fills, even if it slants; a grid of rules fills less. */
const FILLED_SHARE = 0.3;
/** Grey levels. */
const PLAIN_RANGE = 22;
const LEAST_CONTRAST = 60;
const LEAST_TINT = 7;
/** Share of its box that a rectangle fills. */
const RECTANGLE_SHARE = 0.92;

/** What is neither paper nor ink. */
export interface Areas {
  photographs: Box[];
  fills: Shape[];
}

const fillOf = (box: Box, level: number): Shape => ({ ...boxOf(box), kind: 'fill', color: level * 0x010101 });

/** For each row of a blob, the image's pixels from its first run to its last, unless a wide gap parts them. */
function rowsWithin({ width, data }: GrayImage, { runs }: Blob, widestHole: number): Uint8Array[] {
  const rows: Uint8Array[] = [];
  for (let i = 0; i < runs.length; i += 3) {
    const start = runs[i + 1];
    while (runs[i + 3] === runs[i] && runs[i + 4] - runs[i + 2] < widestHole) i += 3;
    rows.push(data.subarray(runs[i] * width + start, runs[i] * width + runs[i + 2]));
  }
  return rows;
}

/** Inverts, in place, the plain dark areas that hold light text. Gives those, and the dark areas that are photographs. */
function settleDarkAreas(image: GrayImage, brightest: number): Areas {
  const side = Math.max(image.width, image.height);
  const photographs: Box[] = [];
  const fills: Shape[] = [];
  for (const blob of findBlobs(image, DARK * brightest)) {
    if (heightOf(blob) < LOWEST_PANEL * side || widthOf(blob) < Math.max(NARROWEST_PANEL, 3 * LOWEST_PANEL * side))
      continue;
    const rows = rowsWithin(image, blob, 3 * WIDEST_STROKE * side);
    const tones = histogramOf(rows);
    const total = countIn(tones, 0, 256);
    if (blob.area < SOLID_SHARE * total || total < FILLED_SHARE * areaOf(blob)) continue;
    const tone = levelAt(tones, 0.4);
    const lighter = countIn(tones, tone + LEAST_CONTRAST, 256);
    const darker = countIn(tones, 0, tone / 2 - PLAIN_RANGE / 2);
    if (countIn(tones, tone - PLAIN_RANGE, tone + PLAIN_RANGE) < PLAIN_SHARE * (total - lighter / 2)) {
      if (
        total > SOLID_SHARE * areaOf(blob) &&
        Math.min(widthOf(blob), heightOf(blob)) > SMALLEST_PHOTOGRAPH * Math.max(side, LEAST_PAGE_SIDE)
      )
        photographs.push(boxOf(blob));
    } else if (lighter > LEAST_TEXT_SHARE * total && lighter > darker && isSolid(blob, total, side)) {
      if (total > RECTANGLE_SHARE * areaOf(blob)) fills.push(fillOf(blob, tone));
      const gain = WHITE / Math.max(LEAST_CONTRAST, levelAt(tones, 0.995) - tone);
      for (const row of rows) {
        for (let i = 0; i < row.length; i++) row[i] = Math.max(0, Math.min(WHITE, WHITE - (row[i] - tone) * gain));
      }
    }
  }
  return { photographs, fills };
}

/** Tells a panel from heavy letters, by its unbroken rows above and below the text, which are longer than it is high. */
function isSolid(blob: Blob, total: number, side: number): boolean {
  let inLongRuns = 0;
  for (let i = 0; i < blob.runs.length; i += 3) {
    const length = blob.runs[i + 2] - blob.runs[i + 1];
    if (length >= Math.min(1.4 * heightOf(blob), side / 8)) inLongRuns += length;
  }
  return inLongRuns > 0.3 * total;
}

/**
 * Replaces each pixel by the brightest within `radius` in its row, and writes rows as columns. It takes
 * three steps a pixel whatever the radius (van Herk's method). `flip` is 255 to invert, or 0 to leave the levels.
 */
function brightestInRows({ width, height, data }: GrayImage, radius: number, flip: number): GrayImage {
  const span = 2 * radius + 1;
  const row = new Uint8Array(Math.ceil((width + span) / span) * span);
  const [rising, falling] = [new Uint8Array(row.length), new Uint8Array(row.length)];
  const result = new Uint8Array(data.length);
  for (let y = 0; y < height; y++) {
    row.set(data.subarray(y * width, (y + 1) * width), radius);
    for (let start = 0; start < row.length; start += span) {
      for (let i = start, j = start + span - 1, up = 0, down = 0; j >= start; i++, j--) {
        if (row[i] > up) up = row[i];
        if (row[j] > down) down = row[j];
        rising[i] = up;
        falling[j] = down;
      }
    }
    for (let x = 0; x < width; x++) result[x * height + y] = Math.max(falling[x], rising[x + span - 1]) ^ flip;
  }
  return { width: height, height: width, data: result };
}

/** The page without its strokes: a morphological closing, which keeps the edges of shaded areas where they are. */
function paperOf(image: GrayImage): GrayImage {
  const radius = Math.round((Math.max(image.width, image.height, LEAST_PAGE_SIDE) * WIDEST_STROKE) / 2);
  const inverseOfBrightest = (source: GrayImage): GrayImage =>
    brightestInRows(brightestInRows(source, radius, 0), radius, WHITE);
  return inverseOfBrightest(inverseOfBrightest(image));
}

/** Rectangles of tinted paper, such as a table's shaded rows. */
function findTints(paper: GrayImage): Shape[] {
  const white = levelAt(histogramOf([paper.data]), 0.9);
  const side = Math.max(paper.width, paper.height);
  return findBlobs(paper, white - LEAST_TINT, NARROWEST_PANEL)
    .filter((blob) => heightOf(blob) >= LOWEST_PANEL * side && blob.area > RECTANGLE_SHARE * areaOf(blob))
    .filter((blob) => areaOf(blob) < paper.data.length / 2)
    .map((blob) => fillOf(blob, paper.data[Math.floor(middleY(blob)) * paper.width + Math.floor(middleX(blob))]));
}

/** Works in place. */
export function evenLight(image: GrayImage): Areas {
  const tones = histogramOf([image.data]);
  // A page that is light on dark has its brightest tone in its letters.
  const brightest = Math.max(levelAt(tones, 0.9), levelAt(tones, 0.998) * DARK);
  const { photographs, fills } = settleDarkAreas(image, brightest);
  photographs.push(...findTexturedAreas(image, brightest));
  const { data } = image;
  const paper = paperOf(image).data;
  fills.push(...findTints({ ...image, data: paper }));
  // Adding a little to both keeps the noise of a black area from being taken for ink.
  for (let i = 0; i < data.length; i++)
    data[i] = data[i] >= paper[i] ? WHITE : (WHITE * (data[i] + 8)) / (paper[i] + 8);

  const histogram = histogramOf([data]);
  const usual = levelAt(histogram, 0.5);
  // The grain of the paper reaches about as far below its usual level as above.
  const white = Math.max(INK, usual - (WHITE - usual) / 2 - 6);
  const black = Math.min(levelAt(histogram, 0.1, white - LEAST_CONTRAST / 2), white - 1.5 * LEAST_CONTRAST);
  const stretched = Uint8ClampedArray.from(histogram, (_, level) => (WHITE * (level - black)) / (white - black));
  for (let i = 0; i < data.length; i++) data[i] = stretched[data[i]];
  return { photographs, fills };
}
