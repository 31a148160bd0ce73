// The inner loops, in WebAssembly's text format with 128-bit SIMD. Addresses and strides are in bytes.
import compile from 'watr/compile';
import {
  advance,
  define,
  each,
  get,
  int,
  load,
  loadSplat,
  loop,
  multiplyAdd,
  plus,
  set,
  splat,
  store,
  times,
} from './wat.js';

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

const X = get('x');
const eachRow = (text: (row: number) => string): string => each(TILE_ROWS, text);
/** A row of a tile is two vectors: its halves. */
const eachHalf = (text: (half: number, offset: number) => string): string => each(2, (half) => text(half, 16 * half));
const eachSum = (text: (sum: string, offset: number, row: number) => string): string =>
  eachRow((row) => eachHalf((half, offset) => text(`sum${row}${half}`, offset, row)));

const TILE_VECTORS = `x w0 w1 ${eachSum((sum) => sum)}`;
const LOAD_WEIGHTS = eachHalf((half, offset) => set(`w${half}`, load(get('weights'), offset)));

// An `Activation` is five floats, in the order of its fields.
const [FLOOR, GATE_SLOPE, GATE_OFFSET, SCALE, SHIFT] = [0, 4, 8, 12, 16].map((at) => loadSplat(get('activation'), at));
const GATE = `(f32x4.pmin (f32x4.pmax ${multiplyAdd(X, GATE_SLOPE, GATE_OFFSET)} ${splat(0)}) ${splat(1)})`;
const ACTIVATED_X = multiplyAdd(`(f32x4.mul (f32x4.pmax ${X} ${FLOOR}) ${GATE})`, SCALE, SHIFT);

/** Activates the tile's values, and stores them from $at on, in rows of `columns` floats. */
const storeTile = (columns: string, value: (sum: string, offset: number, row: number) => string): string =>
  eachSum(
    (sum, offset, row) =>
      set('x', value(sum, offset, row)) + store(plus(get('at'), times(get(columns), 4 * row)), offset, ACTIVATED_X),
  );

/** Adding this to a float leaves its rounded value in the low bits. */
const ROUNDER = splat(1.5 * 2 ** 23);
const rounded = (offset: number): string =>
  `(i32x4.sub ${multiplyAdd(load(get('from'), offset), X, ROUNDER)} ${ROUNDER})`;
const magnitude = (offset: number): string => `(f32x4.abs ${load(get('from'), offset)})`;
const raiseX = (vector: string): string => set('x', `(f32x4.pmax ${X} ${vector})`);

/** Writes a row as 16-bit numbers, interleaved pair by pair with its tile's other rows, and its maximum at $scale. */
// biome-ignore format: a loop's head stays on one line
const QUANTIZE = define('quantize', 'to scale row end', 'from', 'x pairs',
  set('x', splat(1e-20)),
  loop('from', get('row'), get('end'), 32, raiseX(`(f32x4.pmax ${magnitude(0)} ${magnitude(16)})`)),
  raiseX(`(i8x16.shuffle 8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7 ${X} ${X})`),
  raiseX(`(i8x16.shuffle 4 5 6 7 0 1 2 3 12 13 14 15 8 9 10 11 ${X} ${X})`),
  store(get('scale'), 0, X),
  set('x', `(f32x4.div ${splat(INPUT_RANGE)} ${X})`),
  loop('from', get('row'), get('end'), 32,
    set('pairs', `(i16x8.narrow_i32x4_s ${rounded(0)} ${rounded(16)})`),
    each(4, (pair) => `(v128.store32_lane offset=${4 * TILE_ROWS * pair} ${pair} ${get('to')} ${get('pairs')})`),
    advance('to', int(16 * TILE_ROWS))),
);

const quantizeRow = (row: number): string =>
  `(call $quantize ${plus(get('inputs'), int(4 * row))} ${plus(get('scratch'), int(16 * row))} ${get('input')}
    (local.tee $input ${plus(get('input'), times(get('depth'), 4))}))`;

/** Adds the products of one pair of a row's inputs with the eight columns' weights for that pair. */
const multiplyPair = (row: number): string =>
  set('x', loadSplat(get('pair'), 4 * row)) +
  eachHalf((half) =>
    set(`sum${row}${half}`, `(i32x4.add ${get(`sum${row}${half}`)} (i32x4.dot_i16x8_s ${X} ${get(`w${half}`)}))`),
  );

/** A sum as a float: times its row's scale and its column's, plus its column's bias. */
const rescaled = (sum: string, offset: number, row: number): string =>
  multiplyAdd(
    `(f32x4.mul ${load(get('scratch'), 16 * row)} (f32x4.convert_i32x4_s ${get(sum)}))`,
    load(get('weights'), offset),
    load(get('weights'), 32 + offset),
  );

// biome-ignore format: a loop's head stays on one line
const MULTIPLY = define('multiply', 'output input panels activation scratch rows depth columns', 'row column weights pair at inputs end', TILE_VECTORS,
  set('inputs', plus(get('scratch'), int(16 * TILE_ROWS))),
  set('end', plus(get('inputs'), times(get('depth'), 2 * TILE_ROWS))),
  loop('row', int(0), get('rows'), TILE_ROWS,
    eachRow(quantizeRow),
    set('weights', get('panels')),
    // From the last columns to the first, which overwrite what the last wrote past the end of the row before.
    set('at', plus(get('output'), times(`(i32.and ${plus(get('columns'), int(-1))} ${int(-TILE_COLUMNS)})`, 4))),
    loop('column', int(0), get('columns'), TILE_COLUMNS,
      eachSum((sum) => set(sum, splat(0))),
      loop('pair', get('inputs'), get('end'), 4 * TILE_ROWS, LOAD_WEIGHTS, eachRow(multiplyPair), advance('weights', int(32))),
      storeTile('columns', rescaled),
      advance('weights', int(64)),
      advance('at', int(-4 * TILE_COLUMNS))),
    advance('output', times(get('columns'), 4 * TILE_ROWS))),
);

const multiplyTap = (row: number): string =>
  eachHalf((half, offset) =>
    set(`sum${row}${half}`, multiplyAdd(load(get('at'), offset), get(`w${half}`), get(`sum${row}${half}`))),
  ) + advance('at', get('pixelStride'));

// biome-ignore format: a loop's head stays on one line
const DEPTHWISE = define('depthwise', 'output input panels activation taps tapsEnd pixels pixelStride channels', 'pixel channel weights tap at', TILE_VECTORS,
  loop('pixel', int(0), get('pixels'), TILE_ROWS,
    set('weights', get('panels')),
    loop('channel', int(0), times(get('channels'), 4), 4 * TILE_COLUMNS,
      eachSum((sum, offset) => set(sum, load(get('weights'), offset))),
      advance('weights', int(32)),
      loop('tap', get('taps'), get('tapsEnd'), 4,
        set('at', plus(plus(get('input'), get('channel')), `(i32.load ${get('tap')})`)),
        LOAD_WEIGHTS,
        eachRow(multiplyTap),
        advance('weights', int(32))),
      set('at', plus(get('output'), get('channel'))),
      storeTile('channels', get)),
    advance('input', times(get('pixelStride'), TILE_ROWS)),
    advance('output', times(get('channels'), 4 * TILE_ROWS))),
);

// biome-ignore format: a loop's head stays on one line
const MULTIPLY_FLOATS = define('multiplyFloats', 'output a b rows depth columns', 'row column from at', 'x sum0 sum1',
  loop('row', int(0), get('rows'), 1,
    loop('column', int(0), get('columns'), TILE_COLUMNS,
      eachHalf((half) => set(`sum${half}`, splat(0))),
      set('at', plus(get('b'), times(get('column'), 4))),
      loop('from', get('a'), plus(get('a'), times(get('depth'), 4)), 4,
        set('x', loadSplat(get('from'))),
        eachHalf((half, offset) => set(`sum${half}`, multiplyAdd(X, load(get('at'), offset), get(`sum${half}`)))),
        advance('at', times(get('columns'), 4))),
      eachHalf((half, offset) => store(get('output'), offset, get(`sum${half}`))),
      advance('output', int(32))),
    advance('a', times(get('depth'), 4))),
);

const vectorOf = (name: string, place = 'at'): string => load(plus(get(name), get(place)));
const moveVector = (place: string): string => store(plus(get('to'), get(place)), 0, vectorOf('from', place));

// biome-ignore format: a loop's head stays on one line
const MOVE = define('move', 'to from rows rowBytes toStride fromStride', 'row at last', '',
  set('last', plus(get('rowBytes'), int(-16))),
  loop('row', int(0), get('rows'), 1,
    loop('at', int(0), get('last'), 16, moveVector('at')),
    moveVector('last'),
    advance('to', get('toStride')),
    advance('from', get('fromStride'))),
);

// biome-ignore format: a loop's head stays on one line
const elementwise = (name: string): string => define(name, 'output a b rows rowBytes aStride bStride', 'row at', '',
  loop('row', int(0), get('rows'), 1,
    loop('at', int(0), get('rowBytes'), 16, store(plus(get('output'), get('at')), 0, `(f32x4.${name} ${vectorOf('a')} ${vectorOf('b')})`)),
    advance('output', get('aStride')),
    advance('a', get('aStride')),
    advance('b', get('bStride'))),
);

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
