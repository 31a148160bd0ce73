// Whether a font is italic, from its letters' outlines. Chinese journals' typesetters number their fonts, and say nothing of style.
import type { CodeTable } from './font.js';
import type { Outline } from './program/outline.js';
import type { RangeMap } from './range-map.js';

export const NUMBERED_FONTS = /^(?:DY\d+\+|DLF-|FzBookMaker|Adv(?!P4C4E))/;
const SAMPLE_SIZE = 8;
/** Tangents: of the steepest lean of an edge that counts as a stem's, and of the least mean lean of an italic. */
const STEEPEST_STEM = 0.6;
const LEAST_SLANT = 0.11;
/** Their strokes lean in an upright font too. */
const DIAGONAL = /[AKMNVWXYZkvwxyzSs]/;

function slantOf(outlines: Outline[]): number {
  let lean = 0;
  let rise = 0;
  for (const points of outlines.flat()) {
    for (let i = 0; i + 3 < points.length; i += 2) {
      const dx = points[i + 2] - points[i];
      const dy = points[i + 3] - points[i + 1];
      if (Math.abs(dx) >= STEEPEST_STEM * Math.abs(dy)) continue;
      lean += dx * Math.sign(dy);
      rise += Math.abs(dy);
    }
  }
  return rise > 0 ? lean / rise : 0;
}

/** For a font of one-byte codes. */
export function looksItalic(table: CodeTable, toUnicode: RangeMap<string> | undefined): boolean {
  const outlines: Outline[] = [];
  for (let code = 0; code < 0x100 && outlines.length < SAMPLE_SIZE; code++) {
    const letter = toUnicode ? toUnicode.get(code)?.normalize('NFKC') : String.fromCharCode(code).normalize('NFKC');
    if (!letter) continue;
    const outline = /^[A-Za-z]$/.test(letter) && !DIAGONAL.test(letter) ? table.outlineOf(code) : [];
    if (outline.length > 0) outlines.push(outline);
  }
  return slantOf(outlines) > LEAST_SLANT;
}
