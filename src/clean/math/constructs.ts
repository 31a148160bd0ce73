// Builds a page's two-dimensional constructs from the inside out.
import { BoxGrid } from '../../model/box-grid.js';
import { type Box, heightOf, widthOf } from '../../model/geometry.js';
import type { PageContent } from '../../model/page.js';
import { setAccents } from './accents.js';
import { isBorder, readBar, type Strokes } from './bars.js';
import { addDrawnBrackets, barsOfDrawnRadicals } from './drawn-brackets.js';
import { addDrawnBars, addDrawnUnknowns, addPicturedUnknowns, addRings } from './drawn-signs.js';
import type { Field } from './field.js';
import { isBrace, mayHaveLimits, readBrace, readLimits } from './limits.js';
import { fencesOf, readFence } from './matrices.js';
import { barsOfGlyphs, joinPieces } from './pieces.js';
import { readRoot } from './roots.js';
import { addDrawnSlashes } from './slashes.js';
import { possibleBars, type Stretch } from './stretches.js';

// In font sizes.
const SHORTEST_BAR = 0.15;
const THICKEST_BAR = 0.16;
/** From the bar of a fraction to that of one inside it. */
const NESTED_REACH = 2;
const LARGEST_PATH = 40;
/** An operator counts as at least this wide, so that a small fraction in one of its limits is built before it. */
const LEAST_OPERATOR_WIDTH = 1.1;
/** More rules or paths than this are a drawing or a large table, in which no fractions are looked for. */
const MAX_STROKES = 4000;

const few = (boxes: Box[]): Box[] => (boxes.length > MAX_STROKES ? [] : boxes);

const hasShapeOfBar = (rule: Box, size: number): boolean =>
  widthOf(rule) > Math.max(SHORTEST_BAR * size, 1.5 * heightOf(rule)) && heightOf(rule) < THICKEST_BAR * size;

/** The rules and drawn lines that may be the bar of a fraction or root, or a line over or under symbols. */
export function barsAmong(
  { rules, words, outlines = [] }: PageContent,
  stretches: readonly Stretch[],
  size: number,
): Box[] {
  const vertical = few(rules).filter((rule) => heightOf(rule) > widthOf(rule));
  const horizontal = few(rules).filter((rule) => hasShapeOfBar(rule, size));
  const inner = new Set(possibleBars(horizontal, words, stretches).filter((rule) => !isBorder(rule, vertical)));
  const drawn = barsOfDrawnRadicals(outlines, few(rules), size);
  const bars = [...inner, ...drawn];
  const holds = (outer: Box, bar: Box): boolean =>
    bar.x0 > outer.x0 && bar.x1 < outer.x1 && Math.abs(bar.y0 - outer.y0) < NESTED_REACH * size;
  return horizontal.filter((rule) => inner.has(rule) || bars.some((bar) => holds(rule, bar))).concat(drawn);
}

export function buildConstructs(field: Field, content: PageContent, bars: readonly Box[]): void {
  const size = field.bodySize;
  const rules = few(content.rules);
  const ruleGrid = new BoxGrid(rules);
  const paths = few(content.shapes.filter((shape) => shape.kind === 'path' && widthOf(shape) < LARGEST_PATH * size));
  const pathGrid = new BoxGrid(paths);
  const strokes: Strokes = { near: (box) => ruleGrid.touching(box), paths: (box) => pathGrid.touching(box) };
  joinPieces(field, rules);
  const rootBars = barsOfGlyphs(field);
  addDrawnBrackets(field, content.outlines ?? [], [ruleGrid, pathGrid]);
  addDrawnBars(field, rules, ruleGrid, pathGrid);
  addRings(field, pathGrid);
  setAccents(field);
  addDrawnSlashes(field, content.outlines ?? [], pathGrid);

  const atoms = field.all();
  const taken = field.takenStrokes();
  const isBar = (rule: Box): boolean => !taken.has(rule) && hasShapeOfBar(rule, size);
  const rulesIn = (box: Box): Box[] => ruleGrid.within(box).filter((rule) => rule.x0 >= box.x0 && rule.x1 <= box.x1);
  // Whatever stands inside a construct is narrower than it.
  // Of two bars of one width, the lower is an overline in a denominator.
  const steps = [
    ...[...bars, ...rootBars].filter(isBar).map((bar) => ({
      width: widthOf(bar),
      turn: -bar.y0,
      build: () => readRoot(field, bar, strokes) || readBar(field, bar, strokes),
    })),
    ...atoms
      .filter(mayHaveLimits)
      .map((atom) => ({ width: LEAST_OPERATOR_WIDTH * size, turn: atom.x0, build: () => readLimits(field, atom) })),
    ...atoms
      .filter(isBrace)
      .map((atom) => ({ width: widthOf(atom) + 1, turn: atom.x0, build: () => readBrace(field, atom) })),
    ...fencesOf(field).map((fence) => ({
      width: fence.left && fence.right ? fence.right.x0 - fence.left.x0 : Number.MAX_VALUE,
      turn: -(fence.left?.x0 ?? 0),
      build: () => readFence(field, fence, rulesIn),
    })),
  ];
  for (const step of steps.sort((a, b) => a.width - b.width || a.turn - b.turn)) step.build();
  addDrawnUnknowns(field, paths, pathGrid);
  addPicturedUnknowns(field, few(content.images));
}
