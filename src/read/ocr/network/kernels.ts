// The inner loops, in WebAssembly's text format with 128-bit SIMD. Addresses and strides are in bytes.
import compile from 'watr/compile';

/** `multiply` and `depthwise` work on tiles of this many rows (pixels) and columns (channels), and may overrun by one. */
export const TILE_ROWS = 4;
export const TILE_COLUMNS = 8;
/** Each input row of a matrix product is scaled to whole numbers of at most this magnitude. */
export const INPUT_RANGE = 4095;

/** Works through `rows` rows of `rowBytes` each, and may overrun the last. The output has `a`'s stride. */
type Elementwise = (
  output: number,
  a: number,
  b: number,
  rows: number,
  rowBytes: number,
  aStride: number,
  bStride: number,
) => void;

export interface Kernels {
  memory: { buffer: ArrayBuffer; grow(pages: number): void };
  /**
   * output = activation(input × weights), with 16-bit factors and 32-bit sums: one instruction does eight of those
   * products, against four of floats. `depth` is a multiple of 8. `packPanels` in layers.ts lays out the weights.
   */
  multiply(
    output: number,
    input: number,
    weights: number,
    activation: number,
    scratch: number,
    rows: number,
    depth: number,
    columns: number,
  ): void;
  /** One row of a depthwise convolution. `taps` lists the offset of each of the kernel's pixels in the input. */
  depthwise(
    output: number,
    input: number,
    weights: number,
    activation: number,
    taps: number,
    tapsEnd: number,
    pixels: number,
    pixelStride: number,
    channels: number,
  ): void;
  /** output = a × b in floats, for `b` with `columns` a multiple of 8. */
  multiplyFloats(output: number, a: number, b: number, rows: number, depth: number, columns: number): void;
  /** Copies rows of at least four floats. */
  move(to: number, from: number, rows: number, rowBytes: number, toStride: number, fromStride: number): void;
  add: Elementwise;
  sub: Elementwise;
  mul: Elementwise;
  div: Elementwise;
}

const each = (count: number, text: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => text(i)).join('\n');
const eachRow = (text: (row: number) => string): string => each(TILE_ROWS, text);
/** A tile's sums are two vectors for each row. */
const eachSum = (text: (sum: string, row: number, half: number) => string): string =>
  eachRow((row) => each(2, (half) => text(`$sum${row}${half}`, row, half)));

const declare = (kind: 'param' | 'local', type: string, names: string): string =>
  names
    .split(' ')
    .map((name) => `(${kind} $${name} ${type})`)
    .join(' ');
const get = (name: string): string => `(local.get $${name})`;
const int = (value: number): string => `(i32.const ${value})`;
const plus = (a: string, b: string): string => `(i32.add ${a} ${b})`;
const times = (a: string, factor: number): string => `(i32.mul ${a} ${int(factor)})`;
const set = (name: string, value: string): string => `(local.set $${name} ${value})`;
const advance = (name: string, step: string): string => set(name, plus(get(name), step));
const splat = (value: number): string => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;
const load = (address: string, offset = 0): string => `(v128.load offset=${offset} ${address})`;
const loadSplat = (address: string, offset = 0): string => `(v128.load32_splat offset=${offset} ${address})`;
/** Runs the body at least once, and then for as long as the counter is below `end`. */
const loop = (counter: string, start: string, end: string, step: string, body: string): string =>
  `${set(counter, start)} (loop ${body} ${advance(counter, step)} (br_if 0 (i32.lt_u ${get(counter)} ${end})))`;

const SUMS = eachSum((sum) => `(local ${sum} v128)`);

/** Applies the five floats of an `Activation`, in the order of its fields, to $x. */
const parameter = (index: number): string => loadSplat(get('activation'), 4 * index);
const ACTIVATED = `
  (f32x4.add ${parameter(4)} (f32x4.mul ${parameter(3)} (f32x4.mul
    (f32x4.pmax ${get('x')} ${parameter(0)})
    (f32x4.pmin
      (f32x4.pmax (f32x4.add (f32x4.mul ${get('x')} ${parameter(1)}) ${parameter(2)}) ${splat(0)})
      ${splat(1)}))))`;

/** Adding this to a float leaves its rounded value in the low bits. */
const ROUNDER = splat(1.5 * 2 ** 23);
const rounded = (offset: number): string =>
  `(i32x4.sub (f32x4.add (f32x4.mul ${load(get('from'), offset)} ${get('x')}) ${ROUNDER}) ${ROUNDER})`;
const foldMaximum = (lanes: string): string =>
  set('x', `(f32x4.pmax ${get('x')} (i8x16.shuffle ${lanes} ${get('x')} ${get('x')}))`);

/** Writes a row as 16-bit numbers, interleaved pair by pair with its tile's other rows, and its maximum at $scale. */
const QUANTIZE = `(func $quantize ${declare('param', 'i32', 'to scale row end')} (local $from i32) (local $x v128) (local $pairs v128)
  ${set('x', splat(1e-20))}
  ${loop(
    'from',
    get('row'),
    get('end'),
    int(32),
    set(
      'x',
      `(f32x4.pmax ${get('x')}
    (f32x4.pmax (f32x4.abs ${load(get('from'))}) (f32x4.abs ${load(get('from'), 16)})))`,
    ),
  )}
  ${foldMaximum('8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7')}
  ${foldMaximum('4 5 6 7 0 1 2 3 12 13 14 15 8 9 10 11')}
  (v128.store ${get('scale')} ${get('x')})
  ${set('x', `(f32x4.div ${splat(INPUT_RANGE)} ${get('x')})`)}
  ${loop(
    'from',
    get('row'),
    get('end'),
    int(32),
    `
    ${set('pairs', `(i16x8.narrow_i32x4_s ${rounded(0)} ${rounded(16)})`)}
    ${each(4, (pair) => `(v128.store32_lane offset=${4 * TILE_ROWS * pair} ${pair} ${get('to')} ${get('pairs')})`)}
    ${advance('to', int(16 * TILE_ROWS))}`,
  )})`;

/** Adds the products of one pair of each row's inputs with the eight columns' weights for that pair. */
const MULTIPLY_PAIR = `
  ${each(2, (half) => set(`w${half}`, load(get('weights'), 16 * half)))}
  ${eachRow(
    (row) => `${set('x', loadSplat(get('pair'), 4 * row))}
    ${each(2, (half) =>
      set(
        `sum${row}${half}`,
        `(i32x4.add ${get(`sum${row}${half}`)} (i32x4.dot_i16x8_s ${get('x')} ${get(`w${half}`)}))`,
      ),
    )}`,
  )}
  ${advance('weights', int(32))}`;

const MULTIPLY = `(func (export "multiply")
  ${declare('param', 'i32', 'output input panels activation scratch rows depth columns')}
  ${declare('local', 'i32', 'row column weights pair group inputs end')} ${declare('local', 'v128', 'x w0 w1')} ${SUMS}
  ${set('inputs', plus(get('scratch'), int(16 * TILE_ROWS)))}
  ${set('end', plus(get('inputs'), times(get('depth'), 2 * TILE_ROWS)))}
  ${loop(
    'row',
    int(0),
    get('rows'),
    int(TILE_ROWS),
    `
    ${eachRow(
      (row) => `
      (call $quantize ${plus(get('inputs'), int(4 * row))} ${plus(get('scratch'), int(16 * row))} ${get('input')}
        (local.tee $input ${plus(get('input'), times(get('depth'), 4))}))`,
    )}
    ${set('weights', get('panels'))}
    ;; From the last columns to the first, which overwrite what the last wrote past the end of the row before.
    ${set('column', `(i32.and ${plus(get('columns'), int(TILE_COLUMNS - 1))} ${int(-TILE_COLUMNS)})`)}
    (loop
      ${advance('column', int(-TILE_COLUMNS))}
      ${eachSum((sum) => `(local.set ${sum} ${splat(0)})`)}
      ${loop('pair', get('inputs'), get('end'), int(4 * TILE_ROWS), MULTIPLY_PAIR)}
      ${set('group', plus(get('output'), times(get('column'), 4)))}
      ${eachSum(
        (sum, row, half) => `
        ${set(
          'x',
          `(f32x4.add ${load(get('weights'), 32 + 16 * half)} (f32x4.mul ${load(get('weights'), 16 * half)}
          (f32x4.mul ${load(get('scratch'), 16 * row)} (f32x4.convert_i32x4_s (local.get ${sum})))))`,
        )}
        (v128.store offset=${16 * half} ${plus(get('group'), times(get('columns'), 4 * row))} ${ACTIVATED})`,
      )}
      ${advance('weights', int(64))}
      (br_if 0 ${get('column')}))
    ${advance('output', times(get('columns'), 4 * TILE_ROWS))}`,
  )})`;

const DEPTHWISE = `(func (export "depthwise")
  ${declare('param', 'i32', 'output input panels activation taps tapsEnd pixels pixelStride channels')}
  ${declare('local', 'i32', 'pixel channel weights tap at')} ${declare('local', 'v128', 'x w0 w1')} ${SUMS}
  ${loop(
    'pixel',
    int(0),
    get('pixels'),
    int(TILE_ROWS),
    `
    ${set('weights', get('panels'))}
    ${loop(
      'channel',
      int(0),
      times(get('channels'), 4),
      int(4 * TILE_COLUMNS),
      `
      ${eachSum((sum, _, half) => `(local.set ${sum} ${load(get('weights'), 16 * half)})`)}
      ${advance('weights', int(32))}
      ${loop(
        'tap',
        get('taps'),
        get('tapsEnd'),
        int(4),
        `
        ${set('at', plus(plus(get('input'), get('channel')), `(i32.load ${get('tap')})`))}
        ${each(2, (half) => set(`w${half}`, load(get('weights'), 16 * half)))}
        ${eachRow(
          (row) => `
          ${each(2, (half) =>
            set(
              `sum${row}${half}`,
              `(f32x4.add ${get(`sum${row}${half}`)} (f32x4.mul ${load(get('at'), 16 * half)} ${get(`w${half}`)}))`,
            ),
          )}
          ${advance('at', get('pixelStride'))}`,
        )}
        ${advance('weights', int(32))}`,
      )}
      ${set('at', plus(get('output'), get('channel')))}
      ${eachSum(
        (sum, row, half) => `
        ${set('x', `(local.get ${sum})`)}
        (v128.store offset=${16 * half} ${plus(get('at'), times(get('channels'), 4 * row))} ${ACTIVATED})`,
      )}`,
    )}
    ${advance('input', times(get('pixelStride'), TILE_ROWS))}
    ${advance('output', times(get('channels'), 4 * TILE_ROWS))}`,
  )})`;

const MULTIPLY_FLOATS = `(func (export "multiplyFloats") ${declare('param', 'i32', 'output a b rows depth columns')}
  ${declare('local', 'i32', 'row column from at')} ${declare('local', 'v128', 'x sum0 sum1')}
  ${loop(
    'row',
    int(0),
    get('rows'),
    int(1),
    `
    ${loop(
      'column',
      int(0),
      get('columns'),
      int(TILE_COLUMNS),
      `
      ${each(2, (half) => set(`sum${half}`, splat(0)))}
      ${set('at', plus(get('b'), times(get('column'), 4)))}
      ${loop(
        'from',
        get('a'),
        plus(get('a'), times(get('depth'), 4)),
        int(4),
        `
        ${set('x', loadSplat(get('from')))}
        ${each(2, (half) =>
          set(`sum${half}`, `(f32x4.add ${get(`sum${half}`)} (f32x4.mul ${get('x')} ${load(get('at'), 16 * half)}))`),
        )}
        ${advance('at', times(get('columns'), 4))}`,
      )}
      ${each(2, (half) => `(v128.store offset=${16 * half} ${get('output')} ${get(`sum${half}`)})`)}
      ${advance('output', int(32))}`,
    )}
    ${advance('a', times(get('depth'), 4))}`,
  )})`;

const moveVector = (offset: string): string =>
  `(v128.store ${plus(get('to'), offset)} ${load(plus(get('from'), offset))})`;

const MOVE = `(func (export "move") ${declare('param', 'i32', 'to from rows rowBytes toStride fromStride')}
  ${declare('local', 'i32', 'row at last')}
  ${set('last', plus(get('rowBytes'), int(-16)))}
  ${loop(
    'row',
    int(0),
    get('rows'),
    int(1),
    `
    ${loop('at', int(0), get('last'), int(16), moveVector(get('at')))}
    ${moveVector(get('last'))}
    ${advance('to', get('toStride'))} ${advance('from', get('fromStride'))}`,
  )})`;

const elementwise = (name: string): string => `(func (export "${name}")
  ${declare('param', 'i32', 'output a b rows rowBytes aStride bStride')} ${declare('local', 'i32', 'row at')}
  ${loop(
    'row',
    int(0),
    get('rows'),
    int(1),
    `
    ${loop(
      'at',
      int(0),
      get('rowBytes'),
      int(16),
      `(v128.store ${plus(get('output'), get('at'))}
      (f32x4.${name} ${load(plus(get('a'), get('at')))} ${load(plus(get('b'), get('at')))}))`,
    )}
    ${advance('output', get('aStride'))} ${advance('a', get('aStride'))} ${advance('b', get('bStride'))}`,
  )})`;

/** Node's types leave this global out. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernels };
};

let compiled: object | undefined;

/** The kernels, with a memory of their own. */
export function createKernels(): Kernels {
  const functions = [
    QUANTIZE,
    MULTIPLY,
    DEPTHWISE,
    MULTIPLY_FLOATS,
    MOVE,
    ...['add', 'sub', 'mul', 'div'].map(elementwise),
  ];
  compiled ??= new WebAssembly.Module(compile(`(module (memory (export "memory") 1) ${functions.join('\n')})`));
  return new WebAssembly.Instance(compiled).exports;
}
