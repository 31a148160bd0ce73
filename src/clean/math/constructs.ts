// Builds a page's two-dimensional constructs from the inside out.
import { BoxGrid } from '../../model/box-grid.js';
import { type Box, heightOf, widthOf } from '../../model/geometry.js';
import type { PageContent } from '../../model/page.js';
import { setAccents } from './accents.js';
import { readBar, type Strokes } from './bars.js';
import { addDrawnBrackets, barsOfDrawnRadicals } from './drawn-brackets.js';
import { addDrawnBars, addDrawnUnknowns, addPicturedUnknowns } from './drawn-signs.js';
import type { Field } from './field.js';
import { isBrace, mayHaveLimits, readBrace, readLimits } from './limits.js';
import { fencesOf, readFence } from './matrices.js';
import { barsOfGlyphs, joinPieces } from './pieces.js';
import { readRoot } from './roots.js';

// In font sizes.
const SHORTEST_BAR = 0.15;
const THICKEST_BAR = 0.16;
const LARGEST_PATH = 40;
/** An operator counts as at least this wide, so that a small fraction in one of its limits is built before it. */
const LEAST_OPERATOR_WIDTH = 1.1;
/** More rules or paths than this are a drawing or a large table, in which no fractions are looked for. */
const MAX_STROKES = 4000;

/** Whether a rule is a straight side of a path, such as a box with round corners. */
const isEdgeOf = (rule: Box, path: Box): boolean =>
  heightOf(path) > heightOf(rule) &&
  Math.min(Math.abs(rule.x0 - path.x0), Math.abs(rule.x1 - path.x1)) < 1 &&
  widthOf(path) > heightOf(rule) / 2;

export function buildConstructs(field: Field, content: PageContent): void {
  const size = field.bodySize;
  const few = (boxes: Box[]): Box[] => (boxes.length > MAX_STROKES ? [] : boxes);
  const rules = few(content.rules);
  const ruleGrid = new BoxGrid(rules);
  const paths = few(content.shapes.filter((shape) => shape.kind === 'path' && widthOf(shape) < LARGEST_PATH * size));
  const pathGrid = new BoxGrid(paths);
  const strokes: Strokes = { near: (box) => ruleGrid.touching(box), paths: (box) => pathGrid.touching(box) };
  joinPieces(field, rules);
  const rootBars = [...barsOfGlyphs(field), ...barsOfDrawnRadicals(content.outlines ?? [], ruleGrid, size)];
  addDrawnBrackets(field, content.outlines ?? [], [ruleGrid, pathGrid]);
  addDrawnBars(
    field,
    rules.filter(
      (rule) => heightOf(rule) > widthOf(rule) && !pathGrid.touching(rule).some((path) => isEdgeOf(rule, path)),
    ),
    ruleGrid,
  );
  setAccents(field);

  const atoms = field.all();
  const taken = field.takenStrokes();
  const isBar = (rule: Box): boolean =>
    !taken.has(rule) &&
    widthOf(rule) > Math.max(SHORTEST_BAR * size, 1.5 * heightOf(rule)) &&
    heightOf(rule) < THICKEST_BAR * size;
  const rulesIn = (box: Box): Box[] => ruleGrid.within(box).filter((rule) => rule.x0 >= box.x0 && rule.x1 <= box.x1);
  // Whatever stands inside a construct is narrower than it.
  // Of two bars of one width, the lower is an overline in a denominator.
  const steps = [
    ...[...rules, ...rootBars].filter(isBar).map((bar) => ({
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
