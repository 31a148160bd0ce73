// Corrects the order that gutters give to a page's regions, where the text shows another.
import { type DrawnPage, isLine, type Line, type Region } from '../../../model/page.js';
import { sameSize } from '../../body-style.js';

/** A line of this many font sizes or more is running text. */
const PROSE_WIDTH = 12;
const MOST_REGIONS = 60;
/** Share of a slide's height in which its title stands. */
const TITLE_ZONE = 0.25;

/** Whether two lines are running text in one size, and the second is drawn right after the first. */
const isDrawnOnFrom = (last: Line, first: Line): boolean =>
  first.words[0] - last.words[last.words.length - 1] === 1 &&
  sameSize(last.size, first.size) &&
  [last, first].every((line) => line.x1 - line.x0 > PROSE_WIDTH * line.size);

/** Moves a region ahead of the earlier one in which its text goes on, as when columns are set around a box. */
export function followSentences(regions: Region[], bodySize: number): void {
  if (regions.length > MOST_REGIONS) return;
  for (let k = 0; k < regions.length; k++) {
    const [first] = regions[k].items;
    if (regions[k].anchor || !isLine(first) || !sameSize(first.size, bodySize)) continue;
    const leadsOn = ({ items }: Region): boolean =>
      items.some((item) => isLine(item) && item.x0 < first.x0 && isDrawnOnFrom(item, first));
    const source = regions.findIndex((region, at) => at > k && !region.anchor && leadsOn(region));
    if (source > 0) regions.splice(k, 0, ...regions.splice(source, 1));
  }
}

/** The lines of a slide's title: the largest text, if that stands at the top, with no text of the body over it. */
export function slideTitle({ height }: DrawnPage, lines: readonly Line[]): Line[] {
  const words = lines.filter((line) => /\p{L}/u.test(line.text));
  const size = words.reduce((most, line) => (line.y0 < TITLE_ZONE * height ? Math.max(most, line.size) : most), 0);
  const largest = words.filter((line) => sameSize(line.size, size)).sort((a, b) => a.baseline - b.baseline);
  const isAtTop = largest.length > 0 && largest.length <= 2 && largest[largest.length - 1].y0 < TITLE_ZONE * height;
  const hasNeighbour = (title: Line): boolean =>
    lines.some((line) => !largest.includes(line) && line.y0 < title.baseline && line.size > size / 2);
  return isAtTop && !largest.some(hasNeighbour) ? largest : [];
}
