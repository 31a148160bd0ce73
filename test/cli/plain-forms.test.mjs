import { expect, test } from 'vitest';
import { FLAT_MAP, inPlainForms } from '../../scripts/build/plain-forms.mjs';

const run = (body) => new Function(`${FLAT_MAP} ${body}`)();

test.each([
  'const out = []; for (const x of [1, undefined, 3]) out.push(() => x); return out.map((f) => f());',
  'const out = []; for (const [k, [a, b]] of new Map([[1, "xy"], [2, [7]]])) out.push({ k, a, b }); return out;',
  'const queue = [1]; for (const x of queue) if (x < 5) queue.push(x + 1); return queue;',
  'const set = new Set([1]); for (const x of set) if (x < 5) set.add(x + 1); return [...set];',
  'let n = 0; outer: for (const a of "𝒳ab") for (let b of Uint8Array.of(1, 2, 3)) { if (b++ > 1) continue outer; n += a.length; } return n;',
  'const out = []; for (let i = 0; i < 2; i++) for (const x of [i, i]) out.push(x); return out;',
  'function* count() { for (let i = 0; ; i++) yield i; } const [a, , c] = count(); return [a, c];',
  'let i = 0; const [a, [b, c], { d }] = [i++, [i++, i++], { d: i++ }], [e = 9, ...f] = []; return { a, b, c, d, e, f };',
  'const a = { x: 1, y: 2 }; const y = 3; return JSON.stringify({ ...a, y, ...{ ...a, z: "中" } });',
  'return [[1, , [2]], undefined, , 3].flat().concat([4, 5].flatMap((x, i) => (i ? [x, [i]] : x)), [[[6]]].flat(2));',
])('does the same in plain forms: %s', (body) => {
  const source = `return (() => { ${body} })();`;
  const plain = `return ${inPlainForms(source.slice('return '.length))}`;
  expect(plain).not.toBe(source);
  expect(run(plain)).toEqual(run(source));
});
