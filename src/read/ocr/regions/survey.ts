// Tells a picture of text or of a table from a photograph, a chart or a logo, by its ink alone and in milliseconds.
import { defineDecision, type Place, ramp } from '../../../model/decision.js';
import { areaOf, type Box, heightOf, overlapX, overlapY, union, widthOf } from '../../../model/geometry.js';
import { median, shareOf } from '../../../model/numbers.js';
import { type GrayImage, WHITE } from '../../image/raster.js';
import { type Blob, cluster, findBlobs, widened } from '../scan/blobs.js';
import { countIn, histogramOf, levelAt } from '../scan/tones.js';
import WEIGHTS from '../weights.json' with { type: 'json' };

/** `mixed` has much text among other things, as a diagram has. */
export type PictureKind = 'text' | 'mixed' | 'other';

/** Pixels a point at which a page's pictures are surveyed. */
export const SURVEY_SCALE = 1.4;
/** Grey levels: that count as the paper's, and by which ink differs from it. */
const PAPER_RANGE = 30;
const INK_CONTRAST = 70;
const LEAST_PAPER_SHARE = 0.5;
/** Pixels. */
const LOWEST_LETTER = 3;
const HIGHEST_LETTER = 48;
const STRAIGHT_LENGTH = 8;
const FILL_CELL = 6;
/** A fill across more of the picture's width than this shades a row of a table. */
const SHADED_ROW_SHARE = 0.45;
/** More pieces are a halftone or noise. */
const MOST_BLOBS = 30_000;
/** Lengths of rows, in their heights, which is about one Chinese character or two letters. */
const SHORTEST_ROW = 1.8;
const LONG_ROW = 12;
const ODD_SIZE = Math.log(1.4);
const LEAST_TEXT = 40;
const LEAST_TEXT_IF_MIXED = 120;
/** How far short of the threshold a picture may fall and still be worth a warning. */
const MIXED_MARGIN = 0.5;

interface Survey {
  place: Place;
  /** The length of all its rows of text, in their heights; and the share of that in long rows. */
  length: number;
  longShare: number;
  /** Share of the inked area that rows of text cover. */
  coverage: number;
  /** Share of its letter-sized ink that is in those rows. */
  inkShare: number;
  /** Ink in curves, over that in text; and the share of its area that is filled. */
  curves: number;
  fills: number;
  /** Share of the rows that are far from the usual height, as in a word cloud. */
  oddSizes: number;
}

const textPicture = defineDecision({
  id: 'textPicture',
  ...WEIGHTS.textPicture,
  locate: ({ place }: Survey) => place,
  rejectIf: { hasLittleText: ({ length }) => length < LEAST_TEXT },
  features: {
    textCoverage: ({ coverage }) => ramp(coverage, 0.06, 0.2),
    textShareOfInk: ({ inkShare }) => ramp(inkShare, 0.45, 0.85),
    longRows: ({ longShare }) => ramp(longShare, 0.2, 0.7),
    curves: ({ curves }) => ramp(curves, 0.02, 0.12),
    oddSizes: ({ oddSizes }) => ramp(oddSizes, 0.25, 0.5),
    fills: ({ fills }) => ramp(fills, 0.015, 0.05),
  },
});

const sum = <Item>(items: readonly Item[], value: (item: Item) => number): number =>
  items.reduce((total, item) => total + value(item), 0);

/** The pixels of the blobs that lie on no long horizontal or vertical line, as those of curves and arrows do. */
function curvedInk({ width, data }: GrayImage, blobs: readonly Blob[], threshold: number): number {
  const isInk = (at: number): boolean => data[at] < threshold;
  const reach = (STRAIGHT_LENGTH / 2) * width;
  let ink = 0;
  for (const { runs } of blobs) {
    for (let i = 0; i < runs.length; i += 3) {
      if (runs[i + 2] - runs[i + 1] >= STRAIGHT_LENGTH) continue;
      for (let at = runs[i] * width + runs[i + 1]; at < runs[i] * width + runs[i + 2]; at++) {
        const runsOn = (step: number): boolean => isInk(at + step / 2) && isInk(at + step) && isInk(at + 2 * step);
        if (!runsOn(reach) && !runsOn(-reach)) ink++;
      }
    }
  }
  return ink;
}

/** The share of the picture that is filled with flat tones, as bars and slices are. A table's shaded rows do not count. */
function filledShare({ width, height, data }: GrayImage, paper: number): number {
  const [columns, rows] = [Math.floor(width / FILL_CELL), Math.floor(height / FILL_CELL)];
  const isFilled = (column: number, row: number): boolean => {
    for (let y = row * FILL_CELL; y < (row + 1) * FILL_CELL; y++)
      for (let x = column * FILL_CELL; x < (column + 1) * FILL_CELL; x++)
        if (paper - data[y * width + x] <= PAPER_RANGE) return false;
    return true;
  };
  let filled = 0;
  for (let row = 0; row < rows; row++) {
    let count = 0;
    for (let column = 0; column < columns; column++) if (isFilled(column, row)) count++;
    if (count < SHADED_ROW_SHARE * columns) filled += count;
  }
  return filled / (columns * rows);
}

function measure(image: GrayImage, place: Place): Survey | undefined {
  const tones = histogramOf([image.data]);
  const paper = levelAt(tones, 0.5);
  if (countIn(tones, paper - PAPER_RANGE, paper + PAPER_RANGE) < LEAST_PAPER_SHARE * image.data.length)
    return undefined;
  const isDark = paper < WHITE / 2;
  const white = isDark ? WHITE - paper : paper;
  const positive = isDark ? { ...image, data: image.data.map((level) => WHITE - level) } : image;
  const blobs = findBlobs(positive, white - INK_CONTRAST);
  if (blobs.length === 0 || blobs.length > MOST_BLOBS) return undefined;
  const isSmall = (blob: Blob): boolean => heightOf(blob) <= HIGHEST_LETTER && widthOf(blob) < 10 * heightOf(blob);
  const letters = blobs.filter((blob) => isSmall(blob) && heightOf(blob) >= LOWEST_LETTER);
  const inRow = (a: Box, b: Box): boolean =>
    overlapY(a, b) > 0.5 * Math.min(heightOf(a), heightOf(b)) &&
    Math.max(heightOf(a), heightOf(b)) < 3 * Math.min(heightOf(a), heightOf(b)) &&
    -overlapX(a, b) < 1.2 * Math.max(heightOf(a), heightOf(b));
  const rows = cluster(letters, HIGHEST_LETTER, (blob) => widened(blob, 1.2 * heightOf(blob)), inRow)
    .map((parts) => ({ ...union(parts), parts }))
    .filter((row) => row.parts.length > 1 && heightOf(row) < (2 * sum(row.parts, heightOf)) / row.parts.length + 2)
    .filter((row) => heightOf(row) > LOWEST_LETTER + 1 && widthOf(row) >= SHORTEST_ROW * heightOf(row));
  const lengthOf = (row: Box): number => widthOf(row) / heightOf(row);
  const length = sum(rows, lengthOf);
  const usualHeight = median(rows.map(heightOf));
  const textInk = sum(rows, ({ parts }) => sum(parts, ({ area }) => area));
  const large = blobs.filter((blob) => heightOf(blob) > HIGHEST_LETTER);
  return {
    place,
    length,
    longShare:
      sum(
        rows.filter((row) => lengthOf(row) >= LONG_ROW),
        lengthOf,
      ) / length,
    coverage: sum(rows, areaOf) / areaOf(union(blobs)),
    inkShare: textInk / sum(letters, ({ area }) => area),
    curves: curvedInk(positive, large, white - INK_CONTRAST) / textInk,
    oddSizes: shareOf(rows, (row) => Math.abs(Math.log(heightOf(row) / usualHeight)) > ODD_SIZE),
    fills: filledShare(positive, white),
  };
}

/** A picture with `muchText`, in the heights of its rows, is at least `mixed`, however little it looks like a page. */
export function kindOfPicture(image: GrayImage, place: Place, muchText = Number.POSITIVE_INFINITY): PictureKind {
  const survey = measure(image, place);
  if (!survey) return 'other';
  const shortfall = textPicture.threshold - textPicture.score(survey);
  if (shortfall <= 0) return 'text';
  if (survey.length >= muchText) return 'mixed';
  return shortfall < MIXED_MARGIN && survey.length >= LEAST_TEXT_IF_MIXED ? 'mixed' : 'other';
}
