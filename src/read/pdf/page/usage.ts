// What each face draws on a page.
import { Kind } from './characters.js';
import type { Drawing } from './drawing.js';
import type { Face } from './face.js';
import type { GlyphRun } from './glyph-runs.js';

// In font sizes.
const MOST_MONOSPACE_ADVANCE = 0.75;
const MOST_MONOSPACE_SPREAD = 0.01;
const LEAST_PROPORTIONAL_SPREAD = 0.15;
const NARROW_LETTERS = 'ijl';
const WIDE_LETTERS = 'mnow';

export class Usage {
  readonly face: Face;
  readonly runs: GlyphRun[] = [];
  /** As of a run, over all of them. */
  kinds = 0;
  glyphs = 0;
  spaces = 0;
  private readonly drawing: Drawing;

  constructor(drawing: Drawing, face: Face) {
    this.drawing = drawing;
    this.face = face;
  }

  add(run: GlyphRun): void {
    this.runs.push(run);
    this.kinds |= run.kinds;
    this.glyphs += run.glyphs;
    this.spaces += run.spaces;
  }

  /** The glyphs of the runs that have a character of this kind. */
  indexes(kind: Kind): number[] {
    const indexes: number[] = [];
    for (const { from, to, kinds } of this.runs) for (let i = from; kinds & kind && i < to; i++) indexes.push(i);
    return indexes;
  }

  /** In font sizes. */
  meanAdvance(): number {
    const { glyphs, styles } = this.drawing;
    const { advance, style } = glyphs;
    let ems = 0;
    for (const { from, to } of this.runs)
      for (let i = from; i < to; i++) if (advance[i] > 0) ems += advance[i] / styles[style[i]].size;
    return ems / this.glyphs;
  }

  /** Whether some of its letters are far wider than others. */
  hasUnevenWidths(): boolean {
    const { glyphs, styles } = this.drawing;
    const widths = this.indexes(Kind.alphanumeric)
      .filter((i) => (glyphs.code[i] | 32) >= 0x61 && (glyphs.code[i] | 32) <= 0x7a && glyphs.advance[i] > 0)
      .map((i) => glyphs.advance[i] / styles[glyphs.style[i]].size);
    return widths.some((width) => Math.abs(width - widths[0]) > LEAST_PROPORTIONAL_SPREAD);
  }

  /** Whether its letters are all one width, though some are narrow and some wide in most faces. */
  hasEvenWidths(): boolean {
    const { glyphs, styles } = this.drawing;
    const { code, advance, style } = glyphs;
    let narrowest = Number.POSITIVE_INFINITY;
    let widest = 0;
    let hasNarrow = false;
    let hasWide = false;
    for (const { from, to, kinds } of this.runs) {
      for (let i = from; kinds & Kind.alphanumeric && i < to; i++) {
        const small = code[i] | 32;
        if (small < 0x61 || small > 0x7a || !(advance[i] > 0)) continue;
        const width = advance[i] / styles[style[i]].size;
        narrowest = Math.min(narrowest, width);
        widest = Math.max(widest, width);
        if (widest >= MOST_MONOSPACE_ADVANCE || widest - narrowest >= MOST_MONOSPACE_SPREAD) return false;
        hasNarrow ||= NARROW_LETTERS.includes(String.fromCharCode(small));
        hasWide ||= WIDE_LETTERS.includes(String.fromCharCode(small));
      }
    }
    return hasNarrow && hasWide;
  }
}

export function measureUsage(drawing: Drawing): Usage[] {
  const { glyphs, styles } = drawing;
  const byFace = new Map<Face, Usage>();
  let usage: Usage | undefined;
  for (const run of drawing.runs()) {
    const { face } = styles[glyphs.style[run.from]];
    if (usage?.face !== face) {
      usage = byFace.get(face);
      if (!usage) {
        usage = new Usage(drawing, face);
        byFace.set(face, usage);
      }
    }
    usage.add(run);
  }
  return [...byFace.values()];
}
