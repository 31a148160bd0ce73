// Colours and shading, in their forms before and since Word 2000.
import { u16, u32 } from '../container/bytes.js';
import type { Color } from '../flow/colors.js';

/** By their numbers; the first is automatic. */
export const BASIC_COLORS: readonly (number | undefined)[] = [
  undefined,
  0x000000,
  0x0000ff,
  0x00ffff,
  0x00ff00,
  0xff00ff,
  0xff0000,
  0xffff00,
  0xffffff,
  0x000080,
  0x008080,
  0x008000,
  0x800080,
  0x800000,
  0x808000,
  0x808080,
  0xc0c0c0,
];
const PATTERN = { clear: 0, solid: 1, none: 0xffff };

/** Red, green, blue, and a last byte that is set if the colour is automatic. */
export const colorAt = (bytes: Buffer, at: number): number | undefined =>
  bytes[at + 3] === 0 ? bytes.readUIntBE(at, 3) : undefined;

function shadingOf(pattern: number, foreground: number | undefined, background: number | undefined): Color | undefined {
  if (pattern === PATTERN.clear) return background;
  return (pattern === PATTERN.solid ? foreground : undefined) ?? 'unknown';
}

/** What a shading puts behind text; nothing if it is clear. */
export function shadingAt(bytes: Buffer, at: number): Color | undefined {
  const pattern = u16(bytes, at + 8);
  if (pattern === PATTERN.none || u32(bytes, at + 4) === 0xffffffff) return undefined;
  return shadingOf(pattern, colorAt(bytes, at), colorAt(bytes, at + 4));
}

/** The same, packed in two bytes. */
export function oldShadingAt(bytes: Buffer, at: number): Color | undefined {
  const packed = u16(bytes, at);
  if (packed === PATTERN.none) return undefined;
  return shadingOf(packed >> 10, BASIC_COLORS[packed & 31], BASIC_COLORS[(packed >> 5) & 31]);
}
