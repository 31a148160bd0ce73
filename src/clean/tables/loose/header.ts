// Where the header of a table without a grid ends.
import { countOf, shareOf } from '../../../model/numbers.js';
import { isFigure, isValue, startsLowerCase } from '../values.js';
import { gapDown } from './bands.js';
import type { Columns, PlacedBand } from './columns.js';
import { isFullBefore } from './prose.js';

const MOST_BANDS = 9;
/** Share of a band's cells, beside its label, that are figures in a row of data. */
const DATA_SHARE = 0.4;
/** Share of the columns that a header names. */
const NAMED_SHARE = 0.6;
/** The clear space between the lines of a title, in font sizes: usually, and at most. */
const LINE_GAP = 0.4;
const WIDEST_LINE_GAP = 0.6;

const hasLabel = (band: PlacedBand): boolean => band.entries[0].left === 0;
const isBold = (band: PlacedBand): boolean => band.entries.every((entry) => entry.line.bold);
const goesOn = (band: PlacedBand): boolean => startsLowerCase(band.entries[0].line.text);
const isData = (band: PlacedBand): boolean =>
  shareOf(band.entries.slice(Number(hasLabel(band))), ({ line }) => isFigure(line.text)) >= DATA_SHARE;
const isRow = (band: PlacedBand): boolean =>
  hasLabel(band) && !isBold(band) && (isData(band) || countOf(band.entries, ({ line }) => isFigure(line.text)) > 1);

function namesMostColumns({ bands, extents }: Columns, count: number): boolean {
  const named = new Set(bands.slice(0, count).flatMap((band) => band.entries.map((entry) => entry.left)));
  return named.size > NAMED_SHARE * (extents.length - 1);
}

/** Whether a lone line under a full row of titles is the start of a wrapped cell of the row after it. */
function opensFirstRow({ bands, extents }: Columns, b: number): boolean {
  const [{ line, left }, ...others] = bands[b].entries;
  const next = bands[b + 1].entries.find((entry) => entry.left === left);
  const isLoneUnderTitles =
    b > 0 && others.length === 0 && !line.bold && bands[b - 1].entries.length >= extents.length - 1;
  if (!isLoneUnderTitles || !next || isValue(next.line.text)) return false;
  const isNearerRow = gapDown(bands[b], bands[b + 1]) <= gapDown(bands[b - 1], bands[b]) + 0.1;
  return isNearerRow && isFullBefore(line, next.line, extents[left].x1 - extents[left].x0);
}

/** The bands down to the first rule, or to a row of data above that rule. */
function endByRule(columns: Columns, ruled: readonly boolean[], limit: number): number | undefined {
  const { bands } = columns;
  const underRule = ruled.findIndex((has, b) => has && b > 0 && b <= limit && namesMostColumns(columns, b));
  if (underRule < 0) return undefined;
  const row = bands.slice(0, underRule).findIndex(isRow);
  if (row < 0) return underRule;
  // Titles may be figures too, such as ranges: then they are the last line of a header that is set close.
  const isSetClose = row === 0 ? ruled[0] && !ruled[2] : gapDown(bands[row - 1], bands[row]) < WIDEST_LINE_GAP;
  if (row === underRule - 1 && row === bands.findIndex(hasLabel) && isSetClose) return underRule;
  return row > 0 && row !== bands.findIndex(isData) ? row - Number(opensFirstRow(columns, row - 1)) : undefined;
}

/** The bands above the first figures; no more than are bold, if the first is, but for titles under those. */
function endByContent({ bands }: Columns, limit: number): number {
  const firstData = bands.findIndex(isData);
  const firstPlain = bands.findIndex((band) => !isBold(band));
  if (firstData <= 0 || firstData > limit) return firstPlain <= limit ? Math.max(0, firstPlain) : 0;
  if (firstPlain <= 0) return firstData;
  return Math.min(
    firstData,
    Math.max(
      firstPlain,
      bands.findIndex((band, b) => b >= firstPlain && hasLabel(band)),
    ),
  );
}

/** Of `count` bands, those above a second label or the title of a first section. */
function endAboveLabels(columns: Columns, count: number): number {
  const { bands } = columns;
  const stub = bands.findIndex(hasLabel);
  for (let b = stub + 1; b > 0 && b < count; b++) {
    const wraps = goesOn(bands[b]) || (isBold(bands[b]) && gapDown(bands[b - 1], bands[b]) < LINE_GAP);
    if (hasLabel(bands[b]) && !wraps && namesMostColumns(columns, b)) return b;
  }
  const isSectionTitle = (b: number): boolean =>
    bands[b].entries.length === 1 && hasLabel(bands[b]) && !goesOn(bands[b]) && gapDown(bands[b - 1], bands[b]) > -0.1;
  let end = count;
  while (end > 1 && isSectionTitle(end - 1)) end--;
  return end > 1 && opensFirstRow(columns, end - 1) ? end - 1 : end;
}

/** How many bands the header takes. `ruled[b]` says whether a rule crosses the table above band `b`. */
export function countHeaderBands(columns: Columns, ruled: readonly boolean[]): number {
  const [first] = columns.bands;
  const isRestOfRow = first.entries.length === 1 && goesOn(first) && !isBold(first) && !ruled[0];
  if (isRestOfRow) return 0;
  const limit = Math.min(MOST_BANDS, columns.bands.length - 1);
  return endByRule(columns, ruled, limit) ?? endAboveLabels(columns, endByContent(columns, limit));
}
