// Finds the bullets that are drawn as shapes or pictures, and are no characters.
import { WHITE } from '../../model/colors.js';
import { type Box, middleY, widthOf } from '../../model/geometry.js';
import type { DrawnPage, Line, PageImage, Shape } from '../../model/page.js';

// A bullet's width, and its distance from the text, in font sizes.
const SMALLEST = 0.15;
const LARGEST_DOT = 0.55;
const LARGEST_SIGN = 1.2;
const FARTHEST = 2;
const LARGEST_POINTS = 30;
/** The share by which the sides of a dot may differ, and the ratio of the sides of an arrow or tick. */
const DOT_SKEW = 0.3;
const SIGN_RATIO = 2.2;
/** More small marks than this on a page are a picture. */
const MOST_BULLETS = 150;

/** In font sizes: a bullet's middle is this far above the baseline, give or take as much. */
const BULLET_RISE = 0.3;
/** In font sizes: no text may end this near to a bullet's left. */
const CLEAR_LEFT = 0.5;

type Mark = Box & Partial<Shape & PageImage>;

const isDot = ({ x0, y0, x1, y1 }: Box): boolean => Math.abs(x1 - x0 - (y1 - y0)) < DOT_SKEW * (x1 - x0);

const isSign = ({ x0, y0, x1, y1 }: Box): boolean =>
  x1 - x0 < LARGEST_POINTS && x1 - x0 < SIGN_RATIO * (y1 - y0) && y1 - y0 < SIGN_RATIO * (x1 - x0);

/** The line that a mark stands just before. */
function lineOpenedBy(mark: Mark, lines: readonly Line[]): Line | undefined {
  const middle = middleY(mark);
  const { x0, x1 } = mark;
  let opened: Line | undefined;
  for (const line of lines) {
    if (Math.abs(middle - (line.baseline - BULLET_RISE * line.size)) >= BULLET_RISE * line.size) continue;
    if (line.x0 < x0 && line.x1 > x0 - CLEAR_LEFT * line.size) return undefined;
    if (line.x0 > x1 && line.x0 - x1 < FARTHEST * line.size) opened ??= line;
  }
  return opened;
}

/**
 * Browsers draw their bullets as small discs and squares, and slides as arrows, ticks or pictures. This notes them on
 * the lines that they open. A mark that is no small dot must recur in a column, which the keys of a legend do not.
 */
export function markDrawnBullets({ content: { shapes, rules, images, lines = [] } }: DrawnPage): void {
  const marks: Mark[] = [];
  for (const shape of shapes) if (isSign(shape) && marks.push(shape) > MOST_BULLETS) return;
  for (const rule of rules) if (isDot(rule) && marks.push(rule) > MOST_BULLETS) return;
  for (const image of images) if (isSign(image) && marks.push(image) > MOST_BULLETS) return;
  const columns = new Map<string, Map<Line, Mark>>();
  for (const mark of marks) {
    const line = lineOpenedBy(mark, lines);
    const width = line ? widthOf(mark) / line.size : 0;
    if (!line || width <= SMALLEST || width > LARGEST_SIGN) continue;
    if (width < LARGEST_DOT && isDot(mark)) line.bulletX = mark.x0;
    else if (mark.color !== WHITE || mark.kind === 'path') {
      const key = `${Math.round(mark.x0)} ${Math.round(widthOf(mark))} ${mark.color ?? mark.id}`;
      columns.set(key, (columns.get(key) ?? new Map<Line, Mark>()).set(line, mark));
    }
  }
  for (const column of columns.values())
    if (column.size > 1) for (const [line, mark] of column) line.bulletX ??= mark.x0;
}
