// Signs that lines and numbers belong to a chart or a diagram.
import { type Box, grown, heightOf, holdsMiddleOf, sharedArea, widthOf } from '../../model/geometry.js';
import { groupBy, shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../model/page.js';
import { isYear } from '../../text/cell-values.js';
import type { Drawing } from './drawing.js';
import { lengthOf, strokesBetween } from './strokes.js';

const FEWEST_BARS = 3;
const FEWEST_TICKS = 4;
const FEWEST_WIRES = 8;
/** In points: longer than the side of a tick box. */
const SHORTEST_WIRE = 16;
const SAME_WIRE = 4;
/** More fills of one size than this are the cells of a table, and are not searched for text. */
const MOST_BARS = 100;
/** In points: more than any page has. */
const THICKEST_BAR = 16_384;
/** The share of bars that may have words on them, and of an axis's steps that must be equal. */
const LABELLED_BARS = 0.3;
const EVEN_STEPS = 0.6;

/** Allows for rounding error between the steps of an axis. */
const SAME_STEP = 1e-6;

/** Equal for the bars of one series, which rise from one line and are equally thick, to within two points. */
export const keyOfBar = (base: number, thickness: number): number =>
  Math.round(base) * THICKEST_BAR + Math.round(thickness / 2);

/** Whether fills of one thickness and several lengths rise from one line in `box`, with no words on them. */
export function hasBars(box: Box, fills: readonly Shape[], lines: readonly Line[]): boolean {
  const inside = fills.filter((fill) => sharedArea(fill, box) > 0);
  if (inside.length < FEWEST_BARS) return false;

  const areBars = (baseOf: (fill: Box) => number, thickness: typeof widthOf, length: typeof widthOf): boolean =>
    [...groupBy(inside, (fill) => keyOfBar(baseOf(fill), thickness(fill))).values()].some(
      (bars) =>
        bars.length >= FEWEST_BARS &&
        bars.length <= MOST_BARS &&
        new Set(bars.map((bar) => Math.round(length(bar) / 2))).size >= Math.max(FEWEST_BARS, bars.length / 2) &&
        shareOf(bars, (bar) => lines.some((line) => holdsMiddleOf(bar, line) && /\p{L}/u.test(line.text))) <
          LABELLED_BARS,
    );
  return areBars((fill) => fill.y1, widthOf, heightOf) || areBars((fill) => fill.x0, heightOf, widthOf);
}

/** Whether the texts, from the top, are numbers that fall in equal steps, as on a vertical axis. */
export function isAxis(texts: readonly string[]): boolean {
  if (texts.length < FEWEST_TICKS) return false;
  const ticks = texts
    .filter((text) => !isYear(text))
    .map((text) => Number(text.replace(/[−–]/, '-').replace(/[,%$\s]/g, '')));
  const steps = ticks.slice(1).map((tick, i) => ticks[i] - tick);
  const isEven = (step: number, i: number): boolean => step > 0 && Math.abs(step - steps[i + 1]) < SAME_STEP;
  return ticks.length >= FEWEST_TICKS && shareOf(steps.slice(0, -1), isEven) > EVEN_STEPS;
}

/** The places in `box` at which vertical rules of at least a length stand, other than at the given edges. */
function placesOfRules(box: Box, { ruled }: Drawing, shortest: number, edges: readonly number[] = []): Set<number> {
  const isEdge = (x: number): boolean => edges.some((edge) => Math.abs(edge - x) < SAME_WIRE);
  const rules = strokesBetween(ruled.vertical, box.x0, box.x1).filter(
    (rule) => rule.to > box.y0 && rule.from < box.y1 && lengthOf(rule) > shortest && !isEdge(rule.at),
  );
  return new Set(rules.map(({ at }) => Math.round(at / SAME_WIRE)));
}

/** Whether vertical rules stand at many more places in `box` than its columns explain, as in a circuit diagram. */
export const hasWires = (box: Box, drawing: Drawing, columnCount: number): boolean =>
  placesOfRules(box, drawing, SHORTEST_WIRE).size > FEWEST_WIRES + columnCount;

/** At how many places inside `box` vertical rules stand that are none of the given edges. */
export const countStrayRules = (box: Box, drawing: Drawing, edges: readonly number[]): number =>
  placesOfRules(grown(box, -1), drawing, 0, edges).size;

/** The curves, arrows and symbols in `box`, or within a font size of it. */
export function pathsAt({ content }: DrawnPage, box: Box, size: number): Shape[] {
  const around = grown(box, size);
  return content.shapes.filter((shape) => shape.kind === 'path' && holdsMiddleOf(around, shape));
}
