// The slant and direction of a page's lines, from where its characters stand.
import { type Box, heightOf, middleX, middleY, overlapX, overlapY, widthOf } from '../../../model/geometry.js';
import { type Blob, cluster, longSideOf, widened } from './blobs.js';

const DEGREE = Math.PI / 180;
const MAX_SKEW = 15 * DEGREE;
const MOST_SAMPLES = 40_000;
/** How much sharper than level a slant must be, lest a word or two be turned for nothing. */
const LEAST_GAIN = 1.01;
const FEWEST_GLYPHS = 8;

/** How abruptly ink and paper alternate down the page, seen along lines of this slope. */
function sharpness(points: number[], slope: number, bin: number, extent: number): number {
  const profile = new Float32Array(Math.ceil((3 * extent) / bin) + 2);
  for (let i = 0; i < points.length; i += 3) {
    const place = (points[i + 1] - points[i] * slope + extent) / bin;
    const [row, share] = [place | 0, place - (place | 0)];
    profile[row] += points[i + 2] * (1 - share);
    profile[row + 1] += points[i + 2] * share;
  }
  let sum = 0;
  for (let i = 1; i < profile.length; i++) sum += profile[i] ** 2;
  return sum;
}

/** The clockwise angle of the lines, in radians. `extent` is the page's long side. */
export function findSkew(blobs: readonly Blob[], glyph: number, extent: number): number {
  const strokes = blobs.filter((blob) => heightOf(blob) < 4 * glyph && longSideOf(blob) > glyph / 3);
  if (strokes.length < FEWEST_GLYPHS) return 0;
  const stride = Math.ceil(strokes.reduce((sum, { runs }) => sum + runs.length / 3, 0) / MOST_SAMPLES);
  const points: number[] = [];
  let seen = 0;
  for (const { runs } of strokes) {
    for (let i = 0; i < runs.length; i += 3) {
      if (seen++ % stride) continue;
      // Rows are whole numbers, which would favour a level page: spread each point over its pixel.
      const y = runs[i] + ((seen * 0.618034) % 1);
      points.push((runs[i + 1] + runs[i + 2]) / 2, y, Math.min(glyph, runs[i + 2] - runs[i + 1]));
    }
  }
  const search = (around: number, range: number, step: number, bin: number): number => {
    let [best, most] = [around, 0];
    for (let angle = around - range; angle <= around + range; angle += step) {
      const score = sharpness(points, Math.tan(angle), bin, extent);
      if (score > most) [best, most] = [angle, score];
    }
    return best;
  };
  const fineBin = Math.max(1, glyph / 12);
  const rough = search(0, MAX_SKEW, 0.3 * DEGREE, glyph / 3);
  const angle = search(rough, 0.5 * DEGREE, 0.025 * DEGREE, fineBin);
  const gain = sharpness(points, Math.tan(angle), fineBin, extent) / sharpness(points, 0, fineBin, extent);
  return gain > LEAST_GAIN ? angle : 0;
}

/** Whether the characters stand closer above one another than side by side, as on a page that lies on its side. */
export function runsDown(blobs: readonly Blob[], glyph: number): boolean {
  const glyphs: Box[] = blobs.filter((blob) => longSideOf(blob) > glyph / 2 && longSideOf(blob) < 3 * glyph);
  const chainsOf = (boxes: Box[]): number =>
    cluster(
      boxes,
      2 * glyph,
      (box) => widened(box, glyph / 2),
      (a, b) => -overlapX(a, b) < glyph / 2 && overlapY(a, b) > Math.min(heightOf(a), heightOf(b)) / 2,
    ).length;
  return chainsOf(glyphs.map(({ x0, y0, x1, y1 }) => ({ x0: y0, y0: x0, x1: y1, y1: x1 }))) < chainsOf(glyphs);
}

/** Where a box's middle lands when its image is rotated as by `rotate`; the box keeps its size. */
export function rotatedBox(box: Box, angle: number, from: Box, to: Box): Box {
  const [dx, dy] = [middleX(box) - middleX(from), middleY(box) - middleY(from)];
  const x = middleX(to) + dx * Math.cos(angle) + dy * Math.sin(angle);
  const y = middleY(to) - dx * Math.sin(angle) + dy * Math.cos(angle);
  return { x0: x - widthOf(box) / 2, y0: y - heightOf(box) / 2, x1: x + widthOf(box) / 2, y1: y + heightOf(box) / 2 };
}
