// Finds the glyphs in an area of the page without looking at all of them.
import type { Box } from '../../../model/geometry.js';
import type { Drawing } from './drawing.js';

const MAX_RUN_GLYPHS = 32;
/** In font sizes. A longer step between two glyphs begins another run. */
const MAX_RUN_STEP = 2;
const BAND_COUNT = 64;
/** Runs and glyphs that the searches of one page may look at. Only a dense map or plot comes near it. */
const MAX_VISITS = 30_000_000;

/** Glyphs of one style that follow each other closely, with a box around them. */
export interface GlyphRun extends Box {
  from: number;
  to: number;
  /** The first band that lists it. */
  band: number;
}

/** Runs of glyphs, listed by the horizontal bands of the page that they touch. */
export class GlyphIndex {
  private readonly bands: GlyphRun[][] = Array.from({ length: BAND_COUNT }, () => []);
  private readonly bandHeight: number;
  private visits = 0;

  constructor({ glyphs: { x, y, advance, style }, count, styles, view }: Drawing) {
    this.bandHeight = view.height / BAND_COUNT;
    for (let from = 0, to = 1; from < count; from = to++) {
      const { size, dx, dy } = styles[style[from]];
      let [x0, y0, x1, y1, longest] = [x[from], y[from], x[from], y[from], advance[from]];
      for (; to < count && to - from < MAX_RUN_GLYPHS && style[to] === style[from]; to++) {
        if (!(Math.abs(x[to] - x[to - 1]) + Math.abs(y[to] - y[to - 1]) <= MAX_RUN_STEP * size)) break;
        if (x[to] < x0) x0 = x[to];
        else if (x[to] > x1) x1 = x[to];
        if (y[to] < y0) y0 = y[to];
        else if (y[to] > y1) y1 = y[to];
        if (advance[to] > longest) longest = advance[to];
      }
      x0 += Math.min(0, dx * longest) + Math.min(0, dy * size);
      x1 += Math.max(0, dx * longest) + Math.max(0, dy * size);
      y0 += Math.min(0, dy * longest) - Math.max(0, dx * size);
      y1 += Math.max(0, dy * longest) - Math.min(0, dx * size);
      const run = { x0, y0, x1, y1, from, to, band: this.bandAt(y0) };
      for (let band = run.band, last = this.bandAt(y1); band <= last; band++) this.bands[band].push(run);
    }
  }

  /** Whether the page has used up its searches. Later ones find nothing. */
  get isSpent(): boolean {
    return this.visits > MAX_VISITS;
  }

  runsIn(box: Box): GlyphRun[] {
    const found: GlyphRun[] = [];
    const first = this.bandAt(box.y0);
    for (let band = first, last = this.bandAt(box.y1); band <= last && !this.isSpent; band++) {
      this.visits += this.bands[band].length;
      for (const run of this.bands[band]) {
        const touches = run.x0 <= box.x1 && run.x1 >= box.x0 && run.y0 <= box.y1 && run.y1 >= box.y0;
        if (!touches || Math.max(run.band, first) !== band) continue;
        found.push(run);
        this.visits += run.to - run.from;
      }
    }
    return found;
  }

  private bandAt(y: number): number {
    return Math.min(Math.max(y / this.bandHeight, 0), BAND_COUNT - 1) | 0;
  }
}
