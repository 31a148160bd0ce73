// Finds the glyphs in an area of the page without looking at all of them.
import type { Box } from '../../../model/geometry.js';
import type { GlyphRun } from './glyph-runs.js';

const BAND_COUNT = 64;
/** Runs and glyphs that the searches of one page may look at. Only a dense map or plot comes near it. */
const MAX_VISITS = 30_000_000;

/** Runs of glyphs, listed by the horizontal bands of the page that they touch. */
export class GlyphIndex {
  private readonly bands: GlyphRun[][] = [];
  private readonly bandHeight: number;
  private visits = 0;

  constructor(runs: readonly GlyphRun[], pageHeight: number) {
    this.bandHeight = pageHeight / BAND_COUNT;
    const { bands } = this;
    while (bands.length < BAND_COUNT) bands.push([]);
    for (const run of runs)
      for (let band = this.bandAt(run.y0), last = this.bandAt(run.y1); band <= last; band++) bands[band].push(run);
  }

  /** Whether the page has used up its searches. Later ones find nothing. */
  get isSpent(): boolean {
    return this.visits > MAX_VISITS;
  }

  runsIn({ x0, y0, x1, y1 }: Box): GlyphRun[] {
    const found: GlyphRun[] = [];
    const first = this.bandAt(y0);
    for (let band = first, last = this.bandAt(y1); band <= last && !this.isSpent; band++) {
      const runs = this.bands[band];
      this.visits += runs.length;
      for (let k = 0; k < runs.length; k++) {
        const run = runs[k];
        if (!(run.x0 <= x1 && run.x1 >= x0 && run.y0 <= y1 && run.y1 >= y0)) continue;
        // A run in several bands is taken from the first.
        if (band > first && this.bandAt(run.y0) < band) continue;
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
