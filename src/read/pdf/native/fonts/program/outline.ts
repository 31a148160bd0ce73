import type { Box } from '../../../../../model/geometry.js';

/** A glyph's contours as polygons: x and y by turns, in ems, with y upwards. */
export type Outline = number[][];

/** What an embedded font says of its glyphs, which it numbers. A damaged font makes any method throw a `RangeError`. */
export interface FontProgram {
  /** By the font's own encoding. */
  glyphOfCode(code: number): number | undefined;
  glyphOfName(name: string): number | undefined;
  /** Only where the glyph's number is not the CID itself. */
  glyphOfCid?(cid: number): number | undefined;
  glyphOfCharacter?(codePoint: number): number | undefined;
  characterOf?(glyph: number): number | undefined;
  /** Whether it maps the codes of Mac OS Roman to glyphs. */
  hasMacCodes?(): boolean;
  nameOf(glyph: number): string | undefined;
  outlineOf(glyph: number): Outline;
}

const CURVE_SEGMENTS = 4;
/** Limits for one glyph, far above those of any real one. Subroutines that call each other could otherwise run for ever. */
export const MAX_STEPS = 20_000;
export const MAX_CALL_DEPTH = 10;

/** Draws an outline by relative moves, as charstrings do. */
export class Pen {
  readonly outline: Outline = [];
  private x = 0;
  private y = 0;
  private contour: number[] | undefined;
  private readonly unit: number;

  /** `unit` is the size of a font unit in ems. */
  constructor(unit: number) {
    this.unit = unit;
  }

  move(dx: number, dy: number): void {
    this.x += dx;
    this.y += dy;
    this.contour = undefined;
  }

  line(dx: number, dy: number): void {
    this.reach(this.x + dx, this.y + dy);
  }

  curve(dx1: number, dy1: number, dx2: number, dy2: number, dx3: number, dy3: number): void {
    const { x, y } = this;
    for (let step = 1; step <= CURVE_SEGMENTS; step++) {
      const t = step / CURVE_SEGMENTS;
      const first = 1 - (1 - t) * (1 - t) * (1 - t);
      const second = t * t * (3 - 2 * t);
      const third = t * t * t;
      this.reach(x + first * dx1 + second * dx2 + third * dx3, y + first * dy1 + second * dy2 + third * dy3);
    }
  }

  private reach(x: number, y: number): void {
    if (!this.contour) {
      this.contour = [this.x * this.unit, this.y * this.unit];
      this.outline.push(this.contour);
    }
    this.contour.push(x * this.unit, y * this.unit);
    this.x = x;
    this.y = y;
  }
}

/** With y upwards. Nothing for an empty glyph, or one whose charstring lacked operands. */
export function boundsOf(outline: Outline): Box | undefined {
  let x0 = Infinity;
  let y0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  for (const contour of outline) {
    for (let i = 0; i < contour.length; i += 2) {
      x0 = Math.min(x0, contour[i]);
      x1 = Math.max(x1, contour[i]);
      y0 = Math.min(y0, contour[i + 1]);
      y1 = Math.max(y1, contour[i + 1]);
    }
  }
  return Number.isFinite(x0 + y0 + x1 + y1) ? { x0, y0, x1, y1 } : undefined;
}
