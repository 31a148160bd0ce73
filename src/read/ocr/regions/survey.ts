// Tells a picture of text or of a table from a photograph, a chart or a logo, by its ink alone and in milliseconds.
import { defineDecision, type Place, ramp } from '../../../model/decision.js';
import { areaOf, type Box, heightOf, overlapX, overlapY, union, widthOf } from '../../../model/geometry.js';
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
/** More pieces are a halftone or noise. */
const MOST_BLOBS = 30_000;
/** Lengths of rows, in their heights, which is about one Chinese character or two letters. */
const SHORTEST_ROW = 1.8;
const LONG_ROW = 12;
const LEAST_TEXT = 30;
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
  /** Share of its ink, straight lines apart, that is in those rows. */
  inkShare: number;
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
  },
});

const sum = <Item>(items: readonly Item[], value: (item: Item) => number): number =>
  items.reduce((total, item) => total + value(item), 0);

/** The ink of a large blob that is no part of a table's grid: that in rows which are neither a rule's nor cross rules only. */
function drawnInk(blob: Blob): number {
  const { runs } = blob;
  let [ink, sideways] = [0, 0];
  const columns = new Uint16Array(widthOf(blob));
  for (let i = 0; i < runs.length; i += 3) {
    if (runs[i + 2] - runs[i + 1] > 0.5 * widthOf(blob)) continue;
    for (let x = runs[i + 1]; x < runs[i + 2]; x++) columns[x - blob.x0]++;
    ink += runs[i + 2] - runs[i + 1];
  }
  const isRule = (x: number): boolean => columns[x] > 0.5 * heightOf(blob);
  for (let x = 0; x < columns.length; x++) if (isRule(x) && !(isRule(x - 2) || isRule(x + 2))) sideways += columns[x];
  return ink - sideways;
}

function measure(image: GrayImage, place: Place): Survey | undefined {
  const tones = histogramOf([image.data]);
  const paper = levelAt(tones, 0.5);
  if (countIn(tones, paper - PAPER_RANGE, paper + PAPER_RANGE) < LEAST_PAPER_SHARE * image.data.length)
    return undefined;
  const isDark = paper < WHITE / 2;
  const positive = isDark ? { ...image, data: image.data.map((level) => WHITE - level) } : image;
  const blobs = findBlobs(positive, (isDark ? WHITE - paper : paper) - INK_CONTRAST);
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
  const otherInk = sum(
    blobs.filter((blob) => heightOf(blob) > HIGHEST_LETTER),
    drawnInk,
  );
  return {
    place,
    length,
    longShare:
      sum(
        rows.filter((row) => lengthOf(row) >= LONG_ROW),
        lengthOf,
      ) / length,
    coverage: sum(rows, areaOf) / areaOf(union(blobs)),
    inkShare: sum(rows, ({ parts }) => sum(parts, ({ area }) => area)) / (sum(letters, ({ area }) => area) + otherInk),
  };
}

export function kindOfPicture(image: GrayImage, place: Place): PictureKind {
  const survey = measure(image, place);
  if (!survey) return 'other';
  const shortfall = textPicture.threshold - textPicture.score(survey);
  if (shortfall <= 0) return 'text';
  return shortfall < MIXED_MARGIN && survey.length >= LEAST_TEXT_IF_MIXED ? 'mixed' : 'other';
}
