// Headers and footers that are ordinary text boxes, copied from slide to slide.
import { groupBy } from '../../model/numbers.js';
import type { Shape, Size, Slide } from './slide.js';
import { textBoxesOf } from './text-boxes.js';

/** Of the slide's height: the margin in which running text lies. */
const MARGIN_SHARE = 0.15;
/** Points. Larger text is a title that several slides share. */
const LARGEST_SIZE = 18;
const FEWEST_SLIDES = 3;
const LEAST_SHARE_OF_SLIDES = 0.5;

/** Gives a role to small text that stands in the same margin of most slides, and differs only by their number. */
export function markRunningText(slides: Slide[], { height }: Size): void {
  const isOnTop = ({ box }: Shape): boolean => box.y1 < height / 2;
  const candidates = slides.flatMap(({ shapes }, i) =>
    textBoxesOf(shapes.filter(({ role }) => !role))
      .filter(
        ({ size, shape: { box } }) => size <= LARGEST_SIZE && Math.min(box.y1, height - box.y0) < MARGIN_SHARE * height,
      )
      .map(({ shape, text }) => ({
        slide: i,
        shape: shape as Shape,
        text:
          /^\d{1,3}$/.test(text) && !isOnTop(shape) ? '#' : text.replace(new RegExp(`(?<!\\d)0*${i + 1}(?!\\d)`), '#'),
      })),
  );
  const alike = groupBy(candidates, ({ shape, text }) => `${isOnTop(shape)} ${text}`);
  for (const copies of alike.values()) {
    if (new Set(copies.map(({ slide }) => slide)).size < Math.max(FEWEST_SLIDES, LEAST_SHARE_OF_SLIDES * slides.length))
      continue;
    const [first] = copies;
    const role = first.text === '#' ? 'page-number' : isOnTop(first.shape) ? 'header' : 'footer';
    // A header may be the deck's only title, so its first copy stays in the body.
    for (const { shape } of copies.slice(role === 'header' ? 1 : 0)) shape.role = role;
  }
}
