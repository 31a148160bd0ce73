import { heightOf, middleY, widthOf } from '../../model/geometry.js';
import type { DrawnPage } from '../../model/page.js';

// A bullet's side, and its distance from the text, in font sizes.
const SMALLEST = 0.15;
const LARGEST = 0.55;
const FARTHEST = 2;
const LARGEST_POINTS = 12;
/** More dots than this on a page are a picture. */
const MOST_BULLETS = 150;

/** Browsers draw their bullets as small discs and squares. This notes them on the lines that they open. */
export function markDrawnBullets({ content: { shapes, rules, images, lines = [] } }: DrawnPage): void {
  const dots = [shapes, rules, images].flatMap((boxes) =>
    boxes.filter((box) => widthOf(box) < LARGEST_POINTS && Math.abs(widthOf(box) - heightOf(box)) < 0.3 * widthOf(box)),
  );
  if (dots.length > MOST_BULLETS) return;
  for (const dot of dots) {
    const row = lines.filter((line) => Math.abs(middleY(dot) - (line.baseline - 0.3 * line.size)) < 0.3 * line.size);
    if (row.some((line) => line.x0 < dot.x0 && line.x1 > dot.x0 - 0.5 * line.size)) continue;
    const opened = row.find((line) => line.x0 > dot.x1 && line.x0 - dot.x1 < FARTHEST * line.size);
    if (opened && widthOf(dot) > SMALLEST * opened.size && widthOf(dot) < LARGEST * opened.size)
      opened.bulletX = dot.x0;
  }
}
