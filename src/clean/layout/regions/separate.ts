// Once tables are found: whether two groups of lines that stand side by side are read one after the other, or in rows.
import { defineDecision, ramp } from '../../../model/decision.js';
import { heightOf, middleX, union, widthOf } from '../../../model/geometry.js';
import { countOf, median, shareOf } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import { WordFlag } from '../../../model/words.js';
import { isCaptionStart } from '../../../text/captions.js';
import { isValue } from '../../../text/cell-values.js';
import { readMarker } from '../../../text/markers.js';
import { endsClause } from '../../../text/sentences.js';
import { isEquationNumber, isMathematical } from '../../formula-shape.js';
import { isFixedWidth } from '../../line-shape.js';
import { styleOf } from '../../page-style.js';
import weights from '../weights.json' with { type: 'json' };
import {
  areDrawnApart,
  byDensity,
  countCrossings,
  drawnInRows,
  hasBullets,
  hasOwnFrame,
  isWrapped,
  linesOfSide,
  NEAR_BASELINE,
  type Side,
  type Sides,
  sharedBaselines,
} from './sides.js';

// In font sizes.
const PROSE_WIDTH = 7;
const WIDEST_SPACE = 1.2;
const OFF_CENTRE = 0.3;
const LABEL_PITCH = 1.8;
/** Above this, pieces of mathematics side by side are columns and not one formula. */
const TALLEST_FORMULA = 7;
/** The number on a tile is this many times the size of its label. */
const TILE_CONTRAST = 1.45;
const FEWEST_PROSE_LINES = 3;

/** In prose, more than `share` of the lines differ from the usual width by less than `within` of it. */
const EVEN_LINES = { within: 0.2, share: 0.55 };
/** Two sides stand in rows if more than this share of their baselines agree. */
const SHARED_BASELINES = 0.7;
/** In a form, more than this share of the rows have a label on the left, or a value on the right. */
const FORM_ROWS = 0.6;
/** A tile is a large number with its label, as on a dashboard. */
const MOST_LINES_IN_TILE = 8;
const MOST_LINES_IN_LABEL = 4;

/** Whether most lines are wide and equally long, as in running text. Lines of a listing do not count. */
export function areProseLines({ page }: Pick<Sides, 'page'>, lines: readonly Line[]): boolean {
  const widths = lines.map(widthOf);
  const usual = median(widths);
  return (
    lines.length >= FEWEST_PROSE_LINES &&
    usual > PROSE_WIDTH * median(lines.map((line) => line.size)) &&
    countOf(widths, (width) => Math.abs(width - usual) < EVEN_LINES.within * usual) >
      EVEN_LINES.share * widths.length &&
    !lines.every((line) => isFixedWidth(page, line))
  );
}

const areBothProse = (s: Sides): boolean =>
  areProseLines(s, linesOfSide(s.left)) && areProseLines(s, linesOfSide(s.right));

function isFormula(s: Sides): boolean {
  const lower = heightOf(s.left.box) < heightOf(s.right.box) ? s.left : s.right;
  const isPart = (line: Line): boolean => isEquationNumber(line.text) || isMathematical(s.page, line);
  const size = Math.max(s.left.size, s.right.size);
  return heightOf(lower.box) < TALLEST_FORMULA * size && shareOf(linesOfSide(lower), isPart) > 0.5 && !areBothProse(s);
}

/** Whether a side has three letters or digits in a row, or two Chinese characters. */
const hasWords = ({ rows }: Side): boolean =>
  rows.some((row) =>
    row.some(({ text }) => /[\p{L}\p{N}][\p{L}\p{N}.,][\p{L}\p{N}]|\p{sc=Han}{2}|\ufffd{3}/u.test(text)),
  );

/**
 * Whether the gap is only word spaces that line up, as in justified text: it is narrow, and each row
 * is drawn across it.
 */
const areWordSpaces = (s: Sides): boolean =>
  styleOf(s.page).trustsOrder && s.right.box.x0 - s.left.box.x1 < WIDEST_SPACE * s.left.size && drawnInRows(s) === 1;

/** Whether the side is set far larger than the other, and well away from it. */
function isDisplayType({ left, right }: Sides, side: Side): boolean {
  const other = side === left ? right : left;
  return side.size > TILE_CONTRAST * other.size && hasWords(other) && right.box.x0 - left.box.x1 > 2 * other.size;
}

const standInRows = (s: Sides): boolean => sharedBaselines(s, NEAR_BASELINE) > SHARED_BASELINES;

const isMarker = ({ text }: Line): boolean =>
  readMarker(text)?.text === text || /^(?:\d{1,3}|\[\S{1,12}\]|[^\p{L}\p{N}]|o)$/u.test(text);

function areLabelsAndValues(s: Sides): boolean {
  const isField = (line: Line): boolean => (s.page.content.words.flags[line.words[0]] & WordFlag.field) !== 0;
  const areLabels = shareOf(s.left.near, ({ text }) => endsClause(text)) > FORM_ROWS;
  const areValues =
    shareOf(s.right.rows, (row) => row.every((line) => isValue(line.text) || isField(line))) > FORM_ROWS;
  return (areLabels || areValues) && standInRows(s);
}

function isTile({ near }: Side): boolean {
  const sizes = near.map((line) => line.size);
  return (
    near.length > 1 && near.length <= MOST_LINES_IN_TILE && Math.max(...sizes) > TILE_CONTRAST * Math.min(...sizes)
  );
}

/** Whether a few lines of unequal width are centred on each other, as under a picture or on a card. */
function isCentredLabel({ near, size }: Side): boolean {
  const [first] = near;
  const isUnderLast = (line: Line, k: number): boolean =>
    k === 0 ||
    (Math.abs(middleX(line) - middleX(first)) < OFF_CENTRE * size &&
      line.baseline - near[k - 1].baseline < LABEL_PITCH * size);
  return (
    near.length <= MOST_LINES_IN_LABEL &&
    near.every(isUnderLast) &&
    near.some((line) => Math.abs(line.x0 - first.x0) > OFF_CENTRE * size)
  );
}

const isBold = ({ near }: Side): boolean => near.every((line) => line.bold);

export const separate = defineDecision({
  id: 'separate',
  ...weights.separate,
  locate: ({ page, left, right }: Sides) => ({
    page: page.number,
    box: union([left.box, right.box]),
    text: `${left.near[0].text} | ${right.near[0].text}`,
  }),
  rejectIf: {
    formula: isFormula,
    scraps: (s) => [s.left, s.right].some((side) => !hasWords(side) && !isDisplayType(s, side)),
    listing: (s) =>
      [s.left, s.right].every(({ near }) => near.every((line) => isFixedWidth(s.page, line))) && countCrossings(s) > 1,
    wordSpaces: areWordSpaces,
    markers: (s) => s.left.rows.every((row) => row.every(isMarker)) && standInRows(s),
    labelsAndValues: areLabelsAndValues,
  },
  acceptIf: {
    proseOnBothSides: areBothProse,
    twoCaptions: ({ left, right }) => [left, right].every(({ near }) => near.some(({ text }) => isCaptionStart(text))),
  },
  features: {
    drawnApart: areDrawnApart,
    wrappedOnOneSide: ({ left, right }) => isWrapped(left) || isWrapped(right),
    wrappedOnBothSides: ({ left, right }) => isWrapped(left) && isWrapped(right),
    bulletsOnBothSides: (s) => hasBullets(s, s.left) && hasBullets(s, s.right),
    tiles: ({ left, right }) => isTile(left) && isTile(right),
    centredLabels: ({ left, right }) => isCentredLabel(left) && isCentredLabel(right),
    ownFrame: hasOwnFrame,
    baselinesDiffer: (s) => ramp(sharedBaselines(s), 0.7, 0.3),
    sizesDiffer: ({ left, right }) => ramp(Math.abs(Math.log(left.size / right.size)), 0.06, 0.15),
    displayType: (s) => [s.left, s.right].some((side) => isDisplayType(s, side)),
    boldBesidePlain: (s) => isBold(byDensity(s).sparse) && !isBold(byDensity(s).dense),
  },
});
