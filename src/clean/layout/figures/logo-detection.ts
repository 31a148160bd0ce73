import * as z from 'zod';
import type { Figure } from '../../../model/blocks.js';
import { areaOf, holdsMiddleOf, middleY } from '../../../model/geometry.js';
import { defineModule } from '../../../model/module.js';
import { countOf, groupBy } from '../../../model/numbers.js';
import { type DrawnPage, isDrawn } from '../../../model/page.js';
import { boxOfItem } from '../../../model/sources.js';
import { textOfRuns } from '../../../model/text.js';

/** Shares of the page's height and area. */
const MARGIN = 0.15;
const LARGEST_LOGO = 0.15;
/** Away from the margins, a logo stands on more than this share of the pages. */
const MOST_PAGES = 0.5;
const FEWEST_PAGES = 3;
/** Boxes are compared on a grid of this many points. */
const GRID = 4;

/** Equal for figures that show the same thing at the same place. */
function keyOf({ content: { images, shapes } }: DrawnPage, figure: Figure): string {
  const box = boxOfItem(figure);
  const place = [box.x0, box.y0, box.x1, box.y1].map((value) => Math.round(value / GRID));
  const pictures = images.filter((image) => holdsMiddleOf(box, image)).map((image) => image.id);
  return [place, pictures, countOf(shapes, (shape) => holdsMiddleOf(box, shape)), textOfRuns(figure.runs)].join('|');
}

export const logoDetection = defineModule({
  name: 'logo-detection',
  description: 'Labels as headers and footers the small figures that recur at one place.',
  scope: 'document',
  needs: ['figures'],
  gives: ['logos'],
  options: z.object({}),
  run(document) {
    const pages = document.pages.filter(isDrawn);
    const small = pages.flatMap((page) =>
      page.content.figures
        .filter((figure) => areaOf(boxOfItem(figure)) < LARGEST_LOGO * page.width * page.height)
        .map((figure) => ({ page, figure })),
    );
    for (const same of groupBy(small, ({ page, figure }) => keyOf(page, figure)).values()) {
      const height = middleY(boxOfItem(same[0].figure)) / same[0].page.height;
      const isInMargin = height < MARGIN || height > 1 - MARGIN;
      const isOnMost = same.length > Math.max(1, MOST_PAGES * pages.length);
      const isLogo = isInMargin ? isOnMost || same.length >= FEWEST_PAGES : isOnMost && same.length >= FEWEST_PAGES;
      if (!isLogo || (!isInMargin && same[0].figure.lines)) continue;
      for (const { figure } of same) figure.layer = height < 0.5 ? 'header' : 'footer';
    }
  },
});
