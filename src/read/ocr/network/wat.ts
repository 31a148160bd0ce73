// Shorthands for writing WebAssembly's text format. Each gives an expression or a statement as text.

/** Unrolls a loop. */
export const each = (count: number, text: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => text(i)).join('\n');

const declare = (kind: 'param' | 'local', type: string, names: string): string =>
  names.replace(/\w+/g, (name) => `(${kind} $${name} ${type})`);

export const get = (name: string): string => `(local.get $${name})`;
export const set = (name: string, value: string): string => `(local.set $${name} ${value})`;
export const int = (value: number): string => `(i32.const ${value})`;
export const plus = (a: string, b: string): string => `(i32.add ${a} ${b})`;
export const times = (a: string, factor: number): string => `(i32.mul ${a} ${int(factor)})`;
export const advance = (name: string, step: string): string => set(name, plus(get(name), step));

/** Four equal floats. */
export const splat = (value: number): string => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;
export const load = (address: string, offset = 0): string => `(v128.load offset=${offset} ${address})`;
export const loadSplat = (address: string, offset = 0): string => `(v128.load32_splat offset=${offset} ${address})`;
export const store = (address: string, offset: number, vector: string): string =>
  `(v128.store offset=${offset} ${address} ${vector})`;
/** a × b + c, in floats. */
export const multiplyAdd = (a: string, b: string, c: string): string => `(f32x4.add ${c} (f32x4.mul ${a} ${b}))`;

/** Runs the body at least once, and then for as long as the counter is below `end`. */
export const loop = (counter: string, start: string, end: string, step: number, ...body: string[]): string =>
  `${set(counter, start)}
  (loop ${body.join('\n')} ${advance(counter, int(step))} (br_if 0 (i32.lt_u ${get(counter)} ${end})))`;

/** An exported function, with parameters and locals of whole numbers, and locals of vectors. */
export const define = (name: string, params: string, locals: string, vectors: string, ...body: string[]): string =>
  `(func $${name} (export "${name}") ${declare('param', 'i32', params)}
  ${declare('local', 'i32', locals)} ${declare('local', 'v128', vectors)} ${body.join('\n')})`;
