// Colours, as far as they decide whether text can be seen.
import { colorDistance } from '../../model/colors.js';

/** 0xRRGGBB. `unknown` is a picture, gradient or anything else that is not one known colour; text on it counts as visible. */
export type Color = number | 'unknown';

/** The colour of text. Absent, it is automatic: black, or white on a dark fill. */
export type TextColor = Color | 'transparent';

/** Colours whose channels all differ by no more than this, of 255, look the same. */
const SAME_COLOR = 8;
/** Points. Smaller text is a speck on the page. */
const SMALLEST_READABLE_SIZE = 2;
/** Text that is no more opaque than this cannot be seen. */
export const FAINTEST_OPACITY = 0.03;

/** Reads RRGGBB, #RRGGBB or AARRGGBB. */
export const colorOf = (hex: string | undefined): number | undefined =>
  hex && /[\da-f]{6}$/i.test(hex) ? Number.parseInt(hex.slice(-6), 16) : undefined;

export function isInvisibleOn(text: TextColor | undefined, background: Color): boolean {
  if (typeof text !== 'number' || typeof background !== 'number') return text === 'transparent';
  return colorDistance(text, background) <= SAME_COLOR;
}

export const isTooSmall = (points: number | undefined): boolean =>
  points !== undefined && points < SMALLEST_READABLE_SIZE;
