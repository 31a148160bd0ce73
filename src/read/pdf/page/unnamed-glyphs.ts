// Lists the glyphs that their fonts do not name, so that OCR can read each once.
import { type Turn, turned } from '../../../model/geometry.js';
import type { UnnamedGlyph } from '../../../model/page.js';
import { ASCENT, DESCENT } from '../../../model/words.js';
import { isUnreadable } from './characters.js';
import { type Drawing, Trait } from './drawing.js';
import type { Face } from './face.js';

const faceIds = new WeakMap<Face, number>();
let lastFaceId = 0;

function idOf(face: Face): number {
  if (!faceIds.has(face)) faceIds.set(face, ++lastFaceId);
  return faceIds.get(face) as number;
}

/** Those that are upright once the page is given `turn`. */
export function listUnnamedGlyphs({ glyphs, count, styles, view }: Drawing, turn: Turn): UnnamedGlyph[] {
  const unnamed: UnnamedGlyph[] = [];
  for (let i = 0; i < count; i++) {
    if (!isUnreadable(glyphs.code[i])) continue;
    const { face, size, dx, dy, traits } = styles[glyphs.style[i]];
    const isUpright = [dx, -dy, -dx, dy][turn] > 0.999;
    if (!isUpright || traits & Trait.concealed || glyphs.advance[i] <= 0) continue;
    if (Math.max(size, glyphs.advance[i]) > view.height) continue;
    const origin = { x0: glyphs.x[i], y0: glyphs.y[i], x1: glyphs.x[i], y1: glyphs.y[i] };
    const { x0, y0: baseline } = turned(origin, turn, view.width, view.height);
    const y0 = baseline - ASCENT * size;
    const y1 = baseline + DESCENT * size;
    unnamed.push({ x0, y0, x1: x0 + glyphs.advance[i], y1, font: idOf(face), code: glyphs.code[i] });
  }
  return unnamed;
}
