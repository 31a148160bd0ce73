import { type Drawing, SAME_GLYPH } from '../../page/drawing.js';
import { codePointsOf } from '../fonts/font.js';

/** Puts the text that a file says its glyphs stand for in place of those from `first` on. */
export function replaceText(drawing: Drawing, first: number, text: string): void {
  const count = drawing.count - first;
  if (count === 0 || !/[^\p{Cc}]/u.test(text)) return;
  const characters = codePointsOf(text.replace(/\p{Cc}/gu, ' '));
  if (characters.length === count) {
    drawing.glyphs.code.set(characters, first);
    return;
  }
  const { x, y, advance, style } = drawing.glyphs;
  const drawn = Array.from({ length: count }, (_, i) => first + i)
    .filter((i) => i === first || advance[i] !== SAME_GLYPH)
    .map((i) => ({ x: x[i], y: y[i], advance: advance[i], style: style[i] }));
  drawing.count = first;
  // The characters are shared out over the glyphs, so that the text keeps its lines.
  const share = drawn.length / characters.length;
  characters.forEach((character, i) => {
    const glyph = drawn[Math.floor(i * share)];
    const last = drawn[Math.min(Math.ceil((i + 1) * share), drawn.length) - 1];
    const { dx, dy } = drawing.styles[glyph.style];
    const width = Math.max(glyph.advance, (last.x - glyph.x) * dx + (last.y - glyph.y) * dy + last.advance);
    const isShared = i > 0 && glyph === drawn[Math.floor((i - 1) * share)] && characters[i - 1] !== 32;
    drawing.addGlyph(character, glyph.x, glyph.y, isShared ? SAME_GLYPH : width);
    drawing.glyphs.style[drawing.count - 1] = glyph.style;
  });
}
