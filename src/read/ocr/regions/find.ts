// Finds the parts of a page that may show text which its text layer lacks. It runs on every page, so it draws nothing.
import { defineDecision, ramp } from '../../../model/decision.js';
import {
  areaOf,
  type Box,
  grown,
  heightOf,
  holdsMiddleOf,
  overlapX,
  overlapY,
  sharedArea,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { groupBy, median, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, PageImage } from '../../../model/page.js';
import { WordFlag, wordBox } from '../../../model/words.js';
import { captionKind } from '../../../text/captions.js';
import { cluster, indexBoxes, widened } from '../scan/blobs.js';
import WEIGHTS from '../weights.json' with { type: 'json' };

export interface Region extends Box {
  /** The pictures or paths that draw it. */
  parts: PageImage[];
}

export interface Regions {
  /** Lines of text that are drawn as outlines, or as a small picture for each word. */
  lettering: Region[];
  /** Pictures that are large enough to hold a paragraph or a table. */
  pictures: Region[];
}

/** Share of the page's height within which letterheads and logos begin. */
const MARGIN_SHARE = 0.15;
// In points.
const LOWEST_LETTERING = 5;
const HIGHEST_LETTERING = 40;
const NARROWEST_PICTURE = 180;
const LOWEST_PICTURE = 45;
const TILE_GAP = 1;
const DRAWING_REACH = 30;
const CAPTION_REACH = 36;
const INDEX_CELL = 40;
const LEAST_INDEX_CELL = 6;
/** In heights of a row of lettering. */
const SHORTEST_ROW = 2.5;
const WIDEST_LETTER_GAP = 2;
const FEWEST_OUTLINES = 4;
/** More paths than this are a map or a plot; a page of outlined text is read whole. */
const MOST_PATHS = 4000;
/** A picture with more of its area under the page's own words is their background, or has a text layer. */
const MOST_COVERED = 0.03;

interface Row extends Region {
  page: DrawnPage;
  isOfPictures: boolean;
  /** Whether its pictures are one patch of colour, stretched to several shapes. Word draws text so, through masks. */
  isMasked: boolean;
  wordsNear(area: Box): Box[];
  drawingsNear(area: Box): Box[];
}

const isPath = (box: Box): boolean => 'kind' in box && box.kind === 'path';

/** Paths for the letters of a text differ in size, as the markers of a plot and the dashes of a line do not. */
const hasVariedParts = ({ parts }: Region): boolean =>
  new Set(parts.map((part) => `${Math.round(4 * widthOf(part))} ${Math.round(4 * heightOf(part))}`)).size >=
  Math.min(FEWEST_OUTLINES, 0.6 * parts.length);

const lettering = defineDecision({
  id: 'lettering',
  ...WEIGHTS.lettering,
  locate: (row: Row) => ({ page: row.page.number, box: row }),
  rejectIf: {
    isShort: (row) => heightOf(row) < LOWEST_LETTERING || widthOf(row) < SHORTEST_ROW * heightOf(row),
    isSeveralRows: (row) => heightOf(row) > 1.8 * Math.max(...row.parts.map(heightOf)),
    isUnlikeLetters: (row) =>
      !row.isOfPictures &&
      (row.parts.length < FEWEST_OUTLINES || shareOf(row.parts, isPath) < 0.5 || !hasVariedParts(row)),
    // One picture alone is a logo, a formula or a rule.
    isOnePicture: (row) => row.isOfPictures && !row.isMasked && row.parts.length < 2,
    hasWords: (row) => row.wordsNear(row).reduce((sum, word) => sum + sharedArea(word, row), 0) > 0.2 * areaOf(row),
  },
  features: {
    isLong: (row) =>
      ramp(Math.min(widthOf(row) / heightOf(row), row.isOfPictures ? Infinity : row.parts.length), 8, 24),
    headsText: (row) => {
      const below = { ...widened(row, 8 * heightOf(row)), y0: row.y1, y1: row.y1 + 2.5 * heightOf(row) };
      const words = row.wordsNear(below).filter((word) => heightOf(word) > 0.4 * heightOf(row));
      return words.reduce((sum, word) => sum + widthOf(word), 0) > 8 * heightOf(row);
    },
    continuesText: (row) =>
      row
        .wordsNear(widened(row, heightOf(row)))
        .some((word) => overlapY(word, row) > 0.7 * Math.max(heightOf(word), heightOf(row))),
    isMasked: (row) => row.isMasked,
    piecesOfOneHeight: ({ isOfPictures, parts }) =>
      isOfPictures &&
      parts.length > 2 &&
      new Set(parts.map(heightOf)).size === 1 &&
      new Set(parts.map(widthOf)).size > 2,
    inMargin: ({ y0, y1, page, isMasked }) =>
      !isMasked && (y0 < MARGIN_SHARE * page.height || y1 > (1 - MARGIN_SHARE) * page.height),
    nearDrawing: (row) => row.drawingsNear(grown(row, DRAWING_REACH)).some((box) => !row.isMasked || isPath(box)),
  },
});

function regionOf(parts: PageImage[]): Region {
  const { x0, y0, x1, y1 } = union(parts);
  return { x0, y0, x1, y1, parts };
}

/** The markers of a plot are tiny, and thousands would share an index's cell of the usual size. */
const cellFor = (parts: readonly Box[]): number =>
  Math.min(INDEX_CELL, Math.max(LEAST_INDEX_CELL, 4 * median(parts.map(heightOf))));

function rowsOf(parts: readonly Box[]): Region[] {
  const inRow = (a: Box, b: Box): boolean =>
    overlapY(a, b) > 0.5 * Math.min(heightOf(a), heightOf(b)) &&
    -overlapX(a, b) < WIDEST_LETTER_GAP * Math.max(heightOf(a), heightOf(b));
  return cluster(parts, cellFor(parts), (part) => widened(part, WIDEST_LETTER_GAP * heightOf(part)), inRow).map(
    regionOf,
  );
}

/** The boxes of the page's own words, indexed when first asked for. Invisible ones over a scan count. */
function wordFinder({ content: { words } }: DrawnPage, onPage: (box: Box) => boolean): (area: Box) => Box[] {
  const boxes: Box[] = [];
  let near: ((area: Box) => number[]) | undefined;
  return (area) => {
    if (!near) {
      for (let i = 0; i < words.count; i++) {
        const box = wordBox(words, i);
        if (!(words.flags[i] & (WordFlag.hidden | WordFlag.watermark)) && onPage(box)) boxes.push(box);
      }
      near = indexBoxes(boxes, INDEX_CELL);
    }
    return near(area).map((i) => boxes[i]);
  };
}

function findLettering(page: DrawnPage, onPage: (box: Box) => boolean, wordsNear: Row['wordsNear']): Region[] {
  const { images, shapes, rules } = page.content;
  const isSmall = (box: Box): boolean => heightOf(box) <= HIGHEST_LETTERING && heightOf(box) > 0 && onPage(box);
  const paths: Box[] = shapes.filter(isPath);
  const outlines =
    paths.length > MOST_PATHS ? [] : paths.filter((path) => isSmall(path) && widthOf(path) < 8 * HIGHEST_LETTERING);
  const small = images.length > MOST_PATHS ? [] : images.filter(isSmall);
  if (outlines.length < FEWEST_OUTLINES / 2 && small.length < 2) return [];
  // Letters such as I and L, and signs such as −, reach here as rules or filled rectangles.
  const nearOutline = indexBoxes(outlines, cellFor(outlines));
  const tallest = outlines.reduce((most, path) => Math.max(most, heightOf(path)), 0);
  const isStroke = (box: Box): boolean => {
    const side = Math.max(widthOf(box), heightOf(box));
    if (side > HIGHEST_LETTERING || side >= 1.5 * tallest) return false;
    return nearOutline(widened(box, 2 * side)).some((i) => side < 1.5 * heightOf(outlines[i]));
  };
  if (outlines.length > 0)
    outlines.push(...[...rules, ...shapes].filter((box) => !isPath(box) && isStroke(box)).slice(0, MOST_PATHS));
  const isDrawing = (box: Box): boolean =>
    Math.min(widthOf(box), heightOf(box)) > HIGHEST_LETTERING && areaOf(box) < 0.5 * page.width * page.height;
  const drawings = [...shapes, ...images].filter(isDrawing);
  const drawingsNear = (area: Box): Box[] => drawings.filter((box) => sharedArea(box, area) > 0);
  const uses = groupBy(small, ({ id }) => id);
  const proportionOf = (box: Box): number => Math.round(widthOf(box) / heightOf(box));
  const patches = new Set(
    [...uses].filter(([id, own]) => id && new Set(own.map(proportionOf)).size > 1).map(([id]) => id),
  );
  const rows = [outlines, small].flatMap((parts) =>
    rowsOf(parts).map((row) => ({
      x0: row.x0,
      y0: row.y0,
      x1: row.x1,
      y1: row.y1,
      parts: row.parts,
      page,
      isOfPictures: parts === small,
      isMasked: row.parts.every(({ id }) => patches.has(id)),
      wordsNear,
      drawingsNear,
    })),
  );
  const accepted = new Set(rows.filter((row) => lettering.accepts(row)));
  if (accepted.size === 0) return [];
  // Short lines, such as a paragraph's last, go with the lettering next to them.
  const isNext = (a: Row, b: Row): boolean =>
    a.isOfPictures === b.isOfPictures && overlapX(a, b) > 0 && -overlapY(a, b) < Math.min(heightOf(a), heightOf(b));
  const free = rows.filter((row) => accepted.has(row) || !wordsNear(row).some((word) => holdsMiddleOf(row, word)));
  return cluster(free, INDEX_CELL, (row) => grown(row, heightOf(row)), isNext)
    .filter((block) => block.some((row) => accepted.has(row)))
    .map((block) => regionOf(block.flatMap(({ parts }) => parts)));
}

/** Whether a figure's caption starts just above or below the picture, and no table's does. */
function isCaptionedFigure({ content: { words } }: DrawnPage, picture: Box): boolean {
  const kinds = new Set<string | undefined>();
  for (let i = 0; i < words.count; i++) {
    const distance = Math.max(words.y0[i] - picture.y1, picture.y0 - words.y1[i]);
    const startsLine = i === 0 || words.x0[i] < words.x0[i - 1] || words.y0[i] > words.y1[i - 1];
    if (
      !startsLine ||
      distance > CAPTION_REACH ||
      words.x0[i] > picture.x1 ||
      words.x1[i] < picture.x0 - 4 * CAPTION_REACH
    )
      continue;
    const start = words.text.slice(i, i + 3).join(' ');
    // These words head tables as often as charts.
    kinds.add(/^(?:图表|exhibit)/i.test(start) ? 'table' : captionKind(start));
  }
  return kinds.has('figure') && !kinds.has('table');
}

export function findRegions(page: DrawnPage): Regions {
  if (page.content.images.length + page.content.shapes.length === 0) return { lettering: [], pictures: [] };
  const whole = { x0: 0, y0: 0, x1: page.width, y1: page.height };
  const onPage = (box: Box): boolean =>
    holdsMiddleOf(whole, box) && widthOf(box) < 2 * page.width && heightOf(box) < 2 * page.height;
  const wordsNear = wordFinder(page, onPage);
  const lines = findLettering(page, onPage, wordsNear);
  const taken = new Set(lines.flatMap(({ parts }) => parts));
  const images = page.content.images.filter((image) => onPage(image) && !taken.has(image)).slice(0, MOST_PATHS);
  // A picture may be stored as strips or tiles.
  const isTile = (a: Box, b: Box): boolean => sharedArea(a, b) < 0.1 * Math.min(areaOf(a), areaOf(b));
  const pictures = cluster(images, 4 * INDEX_CELL, (image) => grown(image, TILE_GAP), isTile)
    .map(regionOf)
    .filter((picture) => widthOf(picture) >= NARROWEST_PICTURE && heightOf(picture) >= LOWEST_PICTURE)
    .filter(
      (picture) =>
        wordsNear(picture).reduce((sum, word) => sum + sharedArea(word, picture), 0) < MOST_COVERED * areaOf(picture),
    );
  return { lettering: lines, pictures: pictures.filter((picture) => !isCaptionedFigure(page, picture)) };
}
