// A path as an engine builds it, and what can be told of its form.
import { type Box, middleX, middleY, overlapX, overlapY, widthOf } from '../../../model/geometry.js';
import { intersect, type Matrix } from './matrix.js';

/** A longer path is read up to here. */
const MAX_POINTS = 5_000_000;
/** How far, in points, a horizontal or vertical edge may stray. */
export const STRAY = 0.6;
/** Share of a circle's radius by which the control points of its curves lie off it. */
const CIRCLE_SPREAD = 0.2;
/** A path of more parts is not searched for holes, and so covers nothing. */
const MAX_COVERING_PARTS = 64;

/** How a point is reached. A curve is three points. */
export enum Step {
  move = 0,
  line = 1,
  curve = 2,
}

/** Whether a part of so many points may be a rectangle, open or closed. */
export const hasFourCorners = (points: number): boolean => points >= 4 && points <= 6;

/** A path under construction, on the displayed page. */
export class Path {
  count = 0;
  readonly x = [Number.NaN];
  readonly y = [Number.NaN];
  readonly step: number[] = [Step.move];
  private start = 0;

  add(step: number, x: number, y: number, matrix: Matrix): void {
    // A move that nothing follows draws nothing.
    const { count } = this;
    const at = step === Step.move && count > 0 && this.step[count - 1] === Step.move ? count - 1 : count;
    if (at === MAX_POINTS) return;
    if (step === Step.move || at === 0) this.start = at;
    this.x[at] = x * matrix.a + y * matrix.c + matrix.e;
    this.y[at] = x * matrix.b + y * matrix.d + matrix.f;
    this.step[at] = step;
    this.count = at + 1;
  }

  /** Adds a closed rectangle, given as x, y, width and height. */
  addRectangle(rectangle: Float64Array, matrix: Matrix): void {
    for (let corner = 0; corner < 4; corner++) {
      const x = corner === 1 || corner === 2 ? rectangle[0] + rectangle[2] : rectangle[0];
      const y = corner >= 2 ? rectangle[1] + rectangle[3] : rectangle[1];
      this.add(corner === 0 ? Step.move : Step.line, x, y, matrix);
    }
    this.close();
  }

  close(): void {
    const { x, y, step, start, count } = this;
    if (count === 0 || count === MAX_POINTS || (x[count - 1] === x[start] && y[count - 1] === y[start])) return;
    x[count] = x[start];
    y[count] = y[start];
    step[this.count++] = Step.line;
  }

  /** Whether it is one connected part. */
  get isConnected(): boolean {
    return this.start === 0;
  }

  bounds(from = 0, to = this.count): Box {
    const { x, y } = this;
    let x0 = x[from];
    let y0 = y[from];
    let x1 = x0;
    let y1 = y0;
    for (let i = from + 1; i < to; i++) {
      if (x[i] < x0) x0 = x[i];
      else if (x[i] > x1) x1 = x[i];
      if (y[i] < y0) y0 = y[i];
      else if (y[i] > y1) y1 = y[i];
    }
    return { x0, y0, x1, y1 };
  }

  /** Whether the point is reached by a horizontal or vertical line. */
  isSquare(i: number): boolean {
    const { x, y } = this;
    return this.step[i] === Step.line && (Math.abs(x[i] - x[i - 1]) <= STRAY || Math.abs(y[i] - y[i - 1]) <= STRAY);
  }

  /** Whether all its edges are horizontal or vertical lines. */
  isAllSquare(from: number, to: number): boolean {
    for (let i = from + 1; i < to; i++) if (!this.isSquare(i)) return false;
    return true;
  }

  isRectangle(): boolean {
    return hasFourCorners(this.count) && this.isAllSquare(0, this.count);
  }

  /** Of a rectangle with rounded corners, the part between the corners. */
  betweenCorners(from: number, to: number): Box | undefined {
    const { x, y } = this;
    const box = this.bounds(from, to);
    const isAt = (value: number, edge: number): boolean => Math.abs(value - edge) <= STRAY;
    const straights: Box[] = [];
    for (let i = from + 1; i < to; i++) {
      const isAtTopOrBottom = isAt(y[i], box.y0) || isAt(y[i], box.y1);
      if (!isAtTopOrBottom && !isAt(x[i], box.x0) && !isAt(x[i], box.x1)) return undefined;
      if (isAtTopOrBottom && this.step[i] === Step.line && isAt(y[i], y[i - 1]) && !isAt(x[i], x[i - 1]))
        straights.push(this.bounds(i - 1, i + 1));
    }
    if (straights.length !== 2 || overlapX(straights[0], straights[1]) <= 0) return undefined;
    const { x0, x1 } = intersect(straights[0], straights[1]);
    return isAt(straights[0].y0, straights[1].y0) ? undefined : { x0, y0: box.y0, x1, y1: box.y1 };
  }

  /** Whether it is made of curves that keep one distance from its middle. */
  isCircle(): boolean {
    const { x, y, step, count } = this;
    const box = this.bounds();
    for (let i = 1; i < count; i++) {
      const distance = Math.hypot(x[i] - middleX(box), y[i] - middleY(box)) / (widthOf(box) / 2);
      const isCurve = step[i] === Step.curve || Math.abs(x[i] - x[i - 1]) + Math.abs(y[i] - y[i - 1]) <= STRAY;
      if (!isCurve || Math.abs(distance - 1) > CIRCLE_SPREAD) return false;
    }
    return count > 1;
  }

  /** Whether one part may cut a hole in another, as the inner edge of a frame does. */
  mayHaveHoles(): boolean {
    if (this.isConnected) return false;
    const parts: Box[] = [];
    for (let from = 0, to = 1; to <= this.count; to++) {
      if (to < this.count && this.step[to] !== Step.move) continue;
      const part = this.bounds(from, to);
      const overlaps = parts.some((other) => overlapX(other, part) > STRAY && overlapY(other, part) > STRAY);
      if (overlaps || parts.push(part) > MAX_COVERING_PARTS) return true;
      from = to;
    }
    return false;
  }
}
