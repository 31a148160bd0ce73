// Founder's Latin fonts, used in Chinese standards and journals, call every glyph a full em wide and then set each by
// hand. Taken at their word they would leave no gap between words.
import { type Drawing, stepAfter } from './drawing.js';
import type { Face } from './face.js';

// In font sizes.
export const FULL_WIDTH = 0.95;
/** A step shorter than this runs into a full-width glyph; one shorter still is an overprint. */
const OVERLAPPING_STEP = 0.85;
const LEAST_STEP = 0.15;
/** By how much a letter's step may pass its usual width before it holds a space. */
const SLACK = 0.22;

const isAlphanumeric = (code: number): boolean => code > 0 && code < 0x7f && /[a-z\d]/i.test(String.fromCharCode(code));

function usualWidth(character: string): number {
  if (/[fijlt]/.test(character)) return 0.33;
  if (/[IJrs]/.test(character)) return 0.44;
  if (/[mwMW]/.test(character)) return 0.78;
  return /[A-Z]/.test(character) ? 0.7 : 0.52;
}

/** Gives the ASCII glyphs of a face that steadily overlap the advances that their steps show. */
export function mendFalseWidths(drawing: Drawing): void {
  const {
    glyphs: { code, advance, style },
    count,
    styles,
  } = drawing;
  const suspects: number[] = [];
  const votes = new Map<Face, number>();
  for (let i = 0; i < count; i++) {
    const { face, size } = styles[style[i]];
    if (code[i] <= 32 || code[i] >= 0x7f || advance[i] < FULL_WIDTH * size) continue;
    suspects.push(i);
    const step = stepAfter(drawing, i);
    if (step > LEAST_STEP && Number.isFinite(step))
      votes.set(face, (votes.get(face) ?? 0) + (step < OVERLAPPING_STEP ? 2 : -1));
  }
  for (const i of suspects) {
    const { face, size } = styles[style[i]];
    if ((votes.get(face) ?? 0) <= 0) continue;
    const step = stepAfter(drawing, i);
    const usual = usualWidth(String.fromCharCode(code[i]));
    // Punctuation is drawn off its origin, so a step to or from it shows no space.
    const longest = isAlphanumeric(code[i]) && isAlphanumeric(code[i + 1]) ? usual + SLACK : FULL_WIDTH;
    advance[i] = size * (step > 0 && step < longest ? step : usual);
  }
}
