// Gathers pieces of ink into lines of text. A line ends at a wide gap or a rule, so it never leaves its cell or column.
import {
  type Box,
  grown,
  heightOf,
  middleX,
  middleY,
  overlapX,
  overlapY,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { countOf, groupBy, quantile } from '../../../model/numbers.js';
import { type Blob, cluster, indexBoxes, longSideOf, widened } from './blobs.js';

export interface InkLine extends Box {
  blobs: Blob[];
  /** The height of its highest blob. */
  highest: number;
}

/** In glyph sizes: what is lower than the first is a dot, a comma or a lone stroke; the second is a speck. */
const LOWEST_LETTER = 0.5;
const LARGEST_SPECK = 0.06;
/** On a page full of specks, larger ones are dirt too. A full stop is just larger than this. */
const LARGEST_DIRT = 0.12;
/** Gaps, in line heights: within a line, to a mark that belongs to it, and to a lone character such as a spaced label's. */
const WORD_GAP = 0.85;
const MARK_GAP = 1;
const LONE_GAP = 2.4;
/** The most that one part of a line is higher than another. */
const HEIGHT_RATIO = 2.3;

function lineOf(parts: InkLine[]): InkLine {
  if (parts.length === 1) return parts[0];
  const { x0, y0, x1, y1 } = union(parts);
  const highest = parts.reduce((most, part) => Math.max(most, part.highest), 0);
  return { x0, y0, x1, y1, blobs: parts.flatMap((part) => part.blobs), highest };
}

function pieceOf(blob: Blob): InkLine {
  const { x0, y0, x1, y1 } = blob;
  return { x0, y0, x1, y1, blobs: [blob], highest: y1 - y0 };
}

/** A line's height, but no more than its characters explain: a tangle of ink must not reach ever further as it grows. */
const bodyOf = (line: InkLine, glyph: number): number => Math.min(heightOf(line), 1.5 * Math.max(line.highest, glyph));
const isTangle = (line: InkLine, glyph: number): boolean => heightOf(line) > 2 * Math.max(line.highest, glyph);
const higher = (a: Box, b: Box): number => Math.max(heightOf(a), heightOf(b));
const lower = (a: Box, b: Box): number => Math.min(heightOf(a), heightOf(b));
const gapOf = (a: Box, b: Box): number => -overlapX(a, b);

type Parted = (a: Box, b: Box) => boolean;

function partedBy(rules: readonly Box[]): Parted {
  const upright = rules.filter((rule) => heightOf(rule) > widthOf(rule));
  return (a, b) => {
    const [left, right, y] = [Math.min(a.x1, b.x1) - 1, Math.max(a.x0, b.x0) + 1, middleY(a)];
    return upright.some((rule) => middleX(rule) >= left && middleX(rule) <= right && rule.y0 < y && rule.y1 > y);
  };
}

function join(parts: InkLine[], glyph: number, gap: number, linked: (a: InkLine, b: InkLine) => boolean): InkLine[] {
  const reach = (part: InkLine): Box => widened(part, gap * bodyOf(part, glyph));
  const near = (a: InkLine, b: InkLine): boolean => gapOf(a, b) <= gap * bodyOf(a, glyph) && linked(a, b);
  return cluster(parts, 2 * glyph, reach, near).map(lineOf);
}

/** Joins the strokes of characters such as 二, 三 and 六, which stand above one another and have no tall piece. */
function stackStrokes(marks: InkLine[], glyph: number): InkLine[] {
  const stacked = (a: Box, b: Box): boolean =>
    Math.max(widthOf(a), widthOf(b)) > 0.6 * glyph &&
    Math.max(widthOf(a), widthOf(b)) < 2 * glyph &&
    overlapX(a, b) > 0.6 * Math.min(widthOf(a), widthOf(b)) &&
    -overlapY(a, b) < 0.7 * Math.max(widthOf(a), widthOf(b));
  return cluster(marks, 2 * glyph, (mark) => grown(mark, glyph), stacked).map(lineOf);
}

/** Joins the halves of a character that stands alone, such as 品 or 号 in a spaced label. */
function stackHalves(parts: InkLine[], glyph: number): InkLine[] {
  const stacked = (a: Box, b: Box): boolean =>
    Math.min(widthOf(a), widthOf(b)) < 2.5 * glyph &&
    overlapX(a, b) > 0.5 * Math.min(widthOf(a), widthOf(b)) &&
    heightOf(union([a, b])) < Math.min(1.5 * glyph, 1.4 * Math.max(widthOf(a), widthOf(b)));
  return cluster(parts, 2 * glyph, (part) => grown(part, glyph / 4), stacked).map(lineOf);
}

/** How far a part is from a line that it could belong to, as a mark or a piece of a character; else undefined. */
function distanceTo(line: InkLine, part: InkLine, glyph: number): number | undefined {
  const height = bodyOf(line, glyph);
  const highestMark = Math.min(0.62 * height, (widthOf(part) > 2 * heightOf(part) ? LOWEST_LETTER : 1.5) * glyph);
  const isMark = heightOf(part) < highestMark && widthOf(part) < 3 * height;
  const isPiece =
    overlapX(line, part) > 0 &&
    overlapY(line, part) > 0.7 * heightOf(part) &&
    heightOf(part) < height &&
    height < 2.5 * Math.max(glyph, heightOf(part));
  const outside = Math.max(0, line.y0 - middleY(part), middleY(part) - line.y1);
  // The dot of an i stands well clear of a word that has no tall letter.
  const leeway = longSideOf(part) < 0.4 * height ? 0.45 : 0.3;
  if (!(isMark || isPiece) || outside > leeway * height) return undefined;
  // A closing mark is near the text before it; only an opening one is nearer to the text after.
  return 4 * outside + Math.max(0, gapOf(line, part)) * (part.x0 < line.x0 ? 1.5 : 1);
}

/** Gives each small part to the nearest line whose band it lies in. Returns the parts that none took. */
function absorb(parts: InkLine[], glyph: number, parted: Parted): InkLine[] {
  const hosts = new Map<number, { host: number; distance: number }>();
  const near = indexBoxes(parts, 2 * glyph);
  parts.forEach((line, host) => {
    const height = bodyOf(line, glyph);
    if (height < LOWEST_LETTER * glyph || isTangle(line, glyph)) return;
    for (const index of near(widened(grown(line, height / 2), (MARK_GAP - 0.5) * height))) {
      const distance = distanceTo(line, parts[index], glyph);
      if (distance === undefined || parted(parts[index], line)) continue;
      if (distance < (hosts.get(index)?.distance ?? Number.POSITIVE_INFINITY)) hosts.set(index, { host, distance });
    }
  });
  // A host is higher than what it takes, so the chain ends.
  const rootOf = (index: number): number => (hosts.has(index) ? rootOf(hosts.get(index)?.host ?? index) : index);
  return [...groupBy(parts.keys(), rootOf).values()].map((members) => lineOf(members.map((i) => parts[i])));
}

const isLone = (line: Box): boolean => widthOf(line) < 1.7 * heightOf(line);

/** The lines, from the top down. */
export function findLines(blobs: readonly Blob[], rules: readonly Box[], glyph: number): InkLine[] {
  const parted = partedBy(rules);
  const inRow = (share: number, ratio: number) => (a: Box, b: Box) =>
    overlapY(a, b) >= share * lower(a, b) && higher(a, b) <= ratio * lower(a, b) && !parted(a, b);
  const isLetter = (part: Box): boolean => heightOf(part) >= LOWEST_LETTER * glyph;

  // A drop capital, a bracket or two letters that touch can tie lines together: then only equals may join.
  const words = join(blobs.filter(isLetter).map(pieceOf), glyph, WORD_GAP, inRow(0.6, HEIGHT_RATIO)).flatMap((part) =>
    heightOf(part) > 1.6 * Math.max(glyph, quantile(part.blobs.map(heightOf), 0.9))
      ? join(part.blobs.map(pieceOf), glyph, WORD_GAP, inRow(0.7, 1.5))
      : [part],
  );
  const dust = countOf(blobs, (blob) => blob.area <= (LARGEST_SPECK * glyph) ** 2 + 1);
  const speck = (dust > countOf(blobs, isLetter) / 2 ? LARGEST_DIRT : LARGEST_SPECK) * glyph;
  const marks = blobs.filter((blob) => !isLetter(blob) && blob.area > speck ** 2).map(pieceOf);
  let parts = absorb([...words, ...marks], glyph, parted);
  parts = [
    ...parts.filter(isLetter),
    ...stackStrokes(
      parts.filter((part) => !isLetter(part)),
      glyph,
    ),
  ];
  for (let round = 0; round < 2; round++) {
    parts = absorb(join(stackHalves(parts, glyph), glyph, WORD_GAP, inRow(0.6, 1.8)), glyph, parted);
  }
  const aligned = inRow(0.8, 1.4);
  return join(parts, glyph, LONE_GAP, (a, b) => (isLone(a) || isLone(b)) && isLetter(a) && aligned(a, b))
    .filter((line) => longSideOf(line) > 0.4 * glyph)
    .sort((a, b) => middleY(a) - middleY(b) || a.x0 - b.x0);
}
