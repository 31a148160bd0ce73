// Type 1 font programs (Adobe's "Type 1 Font Format").
import { type FontProgram, MAX_CALL_DEPTH, MAX_STEPS, type Outline, Pen } from './outline.js';
import { STANDARD_NAMES } from './standard-names.js';

const EEXEC_KEY = 55_665;
const CHARSTRING_KEY = 4330;
const RANDOM_BYTES = 4;
const PFB_HEADER_BYTES = 6;
/** Escaped operators are numbered from here. */
const ESCAPED = 100;

function decrypt(cipher: Buffer, key: number, skipped: number): Buffer {
  const plain = Buffer.allocUnsafe(cipher.length);
  for (let i = 0, r = key; i < cipher.length; i++) {
    plain[i] = cipher[i] ^ (r >> 8);
    r = (Math.imul(cipher[i] + r, 52_845) + 22_719) & 0xffff;
  }
  return plain.subarray(skipped);
}

interface Charstrings {
  byName: Map<string, Buffer>;
  subroutines: Map<number, Buffer>;
  /** The random bytes before each charstring; -1 if they are not encrypted. */
  lenIV: number;
}

function readCharstrings(encrypted: Buffer): Charstrings {
  let start = 0;
  while (start < encrypted.length && ' \t\r\n'.includes(String.fromCharCode(encrypted[start]))) start++;
  if (encrypted[start] === 0x80 && encrypted[start + 1] === 2) start += PFB_HEADER_BYTES;
  let cipher = encrypted.subarray(start);
  if (/^[\da-f]{8}/i.test(cipher.toString('latin1', 0, 8)))
    cipher = Buffer.from(cipher.toString('latin1').replace(/\s+/g, ''), 'hex');
  const plain = decrypt(cipher, EEXEC_KEY, RANDOM_BYTES);
  const text = plain.toString('latin1');
  const found: Charstrings = {
    byName: new Map(),
    subroutines: new Map(),
    lenIV: Number(/\/lenIV (-?\d+)/.exec(text)?.[1] ?? RANDOM_BYTES),
  };
  const entry = /(?:dup (\d{1,5})|\/([^\s/]{1,127})) +(\d{1,5}) +(?:RD|-\|) /g;
  for (let match = entry.exec(text); match; match = entry.exec(text)) {
    const code = plain.subarray(entry.lastIndex, entry.lastIndex + Number(match[3]));
    entry.lastIndex += code.length;
    if (match[2]) found.byName.set(match[2], code);
    else found.subroutines.set(Number(match[1]), code);
  }
  return found;
}

function draw(charstring: Buffer, { subroutines, lenIV }: Charstrings, unit: number): Outline {
  const pen = new Pen(unit);
  const stack: number[] = [];
  let returned: number[] = [];
  /** A flex gives its curves' points by moves, after one reference point. */
  let flex: number[] | undefined;
  let steps = 0;
  const move = (dx: number, dy: number): unknown => (flex ? flex.push(dx, dy) : pen.move(dx, dy));

  function callOther(): void {
    const [count, other] = stack.splice(-2);
    returned = stack.splice(Math.max(0, stack.length - count));
    if (other === 1) flex = [];
    if (other !== 0 || !flex) return;
    const f = flex;
    pen.curve(f[0] + f[2], f[1] + f[3], f[4], f[5], f[6], f[7]);
    pen.curve(f[8], f[9], f[10], f[11], f[12], f[13]);
    flex = undefined;
  }

  function paint(operator: number): void {
    if (operator === 13) pen.move(stack[0], 0);
    else if (operator === ESCAPED + 7) pen.move(stack[0], stack[1]);
    else if (operator === 21) move(stack[0], stack[1]);
    else if (operator === 22) move(stack[0], 0);
    else if (operator === 4) move(0, stack[0]);
    else if (operator === 5) pen.line(stack[0], stack[1]);
    else if (operator === 6) pen.line(stack[0], 0);
    else if (operator === 7) pen.line(0, stack[0]);
    else if (operator === 8) pen.curve(stack[0], stack[1], stack[2], stack[3], stack[4], stack[5]);
    else if (operator === 30) pen.curve(0, stack[0], stack[1], stack[2], stack[3], 0);
    else if (operator === 31) pen.curve(stack[0], 0, stack[1], stack[2], 0, stack[3]);
    stack.length = 0;
  }

  function run(stored: Buffer | undefined, depth: number): void {
    if (!stored || depth > MAX_CALL_DEPTH) throw new RangeError('a bad subroutine call');
    const code = lenIV < 0 ? stored : decrypt(stored, CHARSTRING_KEY, lenIV);
    steps += code.length + 1;
    if (steps > MAX_STEPS) throw new RangeError('an endless charstring');
    for (let at = 0; at < code.length; ) {
      const byte = code[at++];
      const operator = byte === 12 ? ESCAPED + code[at++] : byte;
      if (byte === 255) {
        stack.push(code.readInt32BE(at));
        at += 4;
      } else if (byte >= 251) stack.push(-(byte - 251) * 256 - code[at++] - 108);
      else if (byte >= 247) stack.push((byte - 247) * 256 + code[at++] + 108);
      else if (byte >= 32) stack.push(byte - 139);
      else if (operator === 10) run(subroutines.get(stack.pop() ?? -1), depth + 1);
      else if (operator === 11 || operator === 14) return;
      else if (operator === ESCAPED + 12) stack.push((1 / (stack.pop() ?? 1)) * (stack.pop() ?? 0));
      else if (operator === ESCAPED + 16) callOther();
      else if (operator === ESCAPED + 17) stack.push(returned.pop() ?? 0);
      else paint(operator);
    }
  }

  run(charstring, 0);
  return pen.outline;
}

export function parseType1(data: Buffer): FontProgram {
  const end = data.indexOf('eexec');
  const header = data.toString('latin1', 0, Math.max(0, end));
  const unit = Number(/\/FontMatrix ?\[ ?([\d.]+)/.exec(header)?.[1]) || 0.001;
  const encoding = /\/Encoding StandardEncoding/.test(header)
    ? STANDARD_NAMES
    : new Map(Array.from(header.matchAll(/dup (\d+) ?\/([^\s/]+) put/g), (entry) => [Number(entry[1]), entry[2]]));
  // Type 1 knows glyphs by name only, so they are numbered as they are asked for.
  const names: string[] = [];
  const glyphOfName = (name: string): number => (names.includes(name) ? names.indexOf(name) : names.push(name) - 1);
  let charstrings: Charstrings | undefined;
  return {
    glyphOfName,
    glyphOfCode: (code) => (encoding.has(code) ? glyphOfName(encoding.get(code) as string) : undefined),
    nameOf: (glyph) => names[glyph],
    outlineOf(glyph) {
      charstrings ??= readCharstrings(data.subarray(end + 'eexec'.length));
      const charstring = charstrings.byName.get(names[glyph]);
      return charstring ? draw(charstring, charstrings, unit) : [];
    },
  };
}
