// Type 2 charstrings, which draw the glyphs of a CFF font (Adobe's Technical Note 5177).
import { MAX_CALL_DEPTH, MAX_STEPS, type Outline, Pen } from './outline.js';

/** A list of byte strings. */
export interface Index {
  count: number;
  at(i: number): Buffer;
}

/** Escaped operators are numbered from here. */
const ESCAPED = 100;
const STEM_OPERATORS = [1, 3, 18, 23, 19, 20];

const biasOf = ({ count }: Index): number => (count < 1240 ? 107 : count < 33_900 ? 1131 : 32_768);

function drawCurves(pen: Pen, s: number[], from: number, to: number): void {
  for (let i = from; i + 6 <= to; i += 6) pen.curve(s[i], s[i + 1], s[i + 2], s[i + 3], s[i + 4], s[i + 5]);
}

function drawLines(pen: Pen, s: number[], from: number, to: number): void {
  for (let i = from; i + 2 <= to; i += 2) pen.line(s[i], s[i + 1]);
}

/** Curves that begin horizontally and vertically by turns. */
function drawAlternating(pen: Pen, s: number[], startsHorizontally: boolean): void {
  for (let i = 0, horizontal = startsHorizontally; i + 4 <= s.length; i += 4, horizontal = !horizontal) {
    const last = s.length - i === 5 ? s[i + 4] : 0;
    if (horizontal) pen.curve(s[i], 0, s[i + 1], s[i + 2], last, s[i + 3]);
    else pen.curve(0, s[i], s[i + 1], s[i + 2], s[i + 3], last);
  }
}

/** Curves that all begin and end along one axis. */
function drawParallel(pen: Pen, s: number[], horizontal: boolean): void {
  for (let i = s.length % 2, across = i ? s[0] : 0; i + 4 <= s.length; i += 4, across = 0) {
    if (horizontal) pen.curve(s[i], across, s[i + 1], s[i + 2], s[i + 3], 0);
    else pen.curve(across, s[i], s[i + 1], s[i + 2], 0, s[i + 3]);
  }
}

/** The twelve operands of the two curves that a flex operator abbreviates. */
function flexOperands(operator: number, s: number[]): number[] {
  if (operator === 34) return [s[0], 0, s[1], s[2], s[3], 0, s[4], 0, s[5], -s[2], s[6], 0];
  if (operator === 36) return [s[0], s[1], s[2], s[3], s[4], 0, s[5], 0, s[6], s[7], s[8], -s[1] - s[3] - s[7]];
  if (operator !== 37) return s;
  const [dx, dy] = [0, 1].map((k) => s[k] + s[k + 2] + s[k + 4] + s[k + 6] + s[k + 8]);
  return [...s.slice(0, 10), ...(Math.abs(dx) > Math.abs(dy) ? [s[10], -dy] : [-dx, s[10]])];
}

/** Moves take their operands from the end, since the glyph's width may come first. */
function paint(pen: Pen, operator: number, s: number[]): void {
  const { length } = s;
  if (operator === 21) pen.move(s[length - 2], s[length - 1]);
  else if (operator === 22) pen.move(s[length - 1], 0);
  else if (operator === 4) pen.move(0, s[length - 1]);
  else if (operator === 5) drawLines(pen, s, 0, length);
  else if (operator === 6 || operator === 7) {
    for (let i = 0; i < length; i++) pen.line((i + operator) % 2 ? 0 : s[i], (i + operator) % 2 ? s[i] : 0);
  } else if (operator === 8 || operator === 24) {
    drawCurves(pen, s, 0, length);
    drawLines(pen, s, length - (length % 6), length);
  } else if (operator === 25) {
    drawLines(pen, s, 0, length - 6);
    drawCurves(pen, s, length - 6, length);
  } else if (operator === 26 || operator === 27) drawParallel(pen, s, operator === 27);
  else if (operator === 30 || operator === 31) drawAlternating(pen, s, operator === 31);
  else if (operator >= ESCAPED + 34 && operator <= ESCAPED + 37)
    drawCurves(pen, flexOperands(operator - ESCAPED, s), 0, 12);
}

export function drawCharstring(charstring: Buffer, local: Index, global: Index, unit: number): Outline {
  const pen = new Pen(unit);
  const stack: number[] = [];
  let stems = 0;
  let steps = 0;

  function run(code: Buffer, depth: number): void {
    if (depth > MAX_CALL_DEPTH) throw new RangeError('a bad subroutine call');
    for (let at = 0; at < code.length; ) {
      if (++steps > MAX_STEPS) throw new RangeError('an endless charstring');
      const byte = code[at++];
      if (byte === 255 || byte === 28) {
        stack.push(byte === 28 ? code.readInt16BE(at) : code.readInt32BE(at) / 0x10000);
        at += byte === 28 ? 2 : 4;
      } else if (byte >= 251) stack.push(-(byte - 251) * 256 - code[at++] - 108);
      else if (byte >= 247) stack.push((byte - 247) * 256 + code[at++] + 108);
      else if (byte >= 32) stack.push(byte - 139);
      else if (byte === 10 || byte === 29) {
        const subroutines = byte === 10 ? local : global;
        run(subroutines.at((stack.pop() ?? 0) + biasOf(subroutines)), depth + 1);
      } else if (byte === 11 || byte === 14) return;
      else if (STEM_OPERATORS.includes(byte)) {
        stems += stack.splice(0).length >> 1;
        // A hint mask has a bit for each stem.
        if (byte === 19 || byte === 20) at += (stems + 7) >> 3;
      } else paint(pen, byte === 12 ? ESCAPED + code[at++] : byte, stack.splice(0));
    }
  }

  run(charstring, 0);
  return pen.outline;
}
