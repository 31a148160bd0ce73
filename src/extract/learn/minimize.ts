// L-BFGS with a backtracking line search (Nocedal and Wright, Numerical Optimization, algorithm 7.4).

/** Gives the function's value at `point`, and writes its gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

const REMEMBERED_STEPS = 5;
const MOST_HALVINGS = 12;
/** A step must give this share of the decrease that the gradient promises. */
const SUFFICIENT_DECREASE = 1e-4;
/** The search ends when a step lowers the value by less than this share. */
const LEAST_PROGRESS = 2e-3;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Adds `factor` times `added` to `target`. */
function addScaled(target: Float64Array, factor: number, added: Float64Array): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += factor * added[i];
  return target;
}

interface Step {
  move: Float64Array;
  gradientChange: Float64Array;
  curvature: number;
}

/** The gradient times the inverse of the Hessian that the last steps suggest. */
function ascentOf(gradient: Float64Array, steps: Step[]): Float64Array {
  const direction = gradient.slice();
  const factors = steps.map(() => 0);
  for (let i = steps.length - 1; i >= 0; i--) {
    factors[i] = dot(steps[i].move, direction) / steps[i].curvature;
    addScaled(direction, -factors[i], steps[i].gradientChange);
  }
  const last = steps.at(-1);
  const scale = last
    ? last.curvature / dot(last.gradientChange, last.gradientChange)
    : 1 / Math.max(1, Math.sqrt(dot(gradient, gradient)));
  addScaled(direction, scale - 1, direction);
  for (const [i, { move, gradientChange, curvature }] of steps.entries())
    addScaled(direction, factors[i] - dot(gradientChange, direction) / curvature, move);
  return direction;
}

export function minimize(objective: Objective, start: Float64Array, mostSteps: number): Float64Array {
  let point = start;
  let gradient = new Float64Array(start.length);
  let value = objective(point, gradient);
  const steps: Step[] = [];
  for (let count = 0; count < mostSteps; count++) {
    const ascent = ascentOf(gradient, steps);
    const slope = dot(ascent, gradient);
    const nextGradient = new Float64Array(start.length);
    let [next, nextValue] = [point, Number.POSITIVE_INFINITY];
    for (let halvings = 0; ; halvings++) {
      if (halvings === MOST_HALVINGS) return point;
      const length = 0.5 ** halvings;
      next = addScaled(point.slice(), -length, ascent);
      nextValue = objective(next, nextGradient);
      if (nextValue <= value - SUFFICIENT_DECREASE * length * slope) break;
    }
    if (steps.length > 1 && value - nextValue < LEAST_PROGRESS * value) return next;
    const move = addScaled(next.slice(), -1, point);
    const gradientChange = addScaled(nextGradient.slice(), -1, gradient);
    const curvature = dot(move, gradientChange);
    if (curvature > 0 && steps.push({ move, gradientChange, curvature }) > REMEMBERED_STEPS) steps.shift();
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
  return point;
}
