// Convolutions and products with constant matrices: nearly all of a network's work.
import type { Layer } from './fuse.js';
import { INPUT_RANGE, TILE_COLUMNS, TILE_ROWS } from './kernels.js';
import {
  addressOf,
  CHANNELS_LAST,
  FLOAT_BYTES,
  type Heap,
  isDense,
  roundUp,
  sizeOf,
  sliced,
  stridesFor,
  type Tensor,
} from './tensor.js';

export type Operation = (...inputs: Tensor[]) => Tensor;

const LARGEST_WEIGHT = 2 ** 15 - 1;
const LARGEST_SUM = 2 ** 31 - 1;
/** Smaller weights are dropped: they would give subnormal floats, on which some processors are very slow. */
const SMALLEST_WEIGHT = 1e-15;

const storeList = (heap: Heap, values: Float32Array): number =>
  addressOf(heap.store({ dims: [values.length], values }));

function storeActivation(heap: Heap, { activation }: Layer): number {
  const { floor, gateSlope, gateOffset, scale, shift } = activation;
  return storeList(heap, Float32Array.of(floor, gateSlope, gateOffset, scale, shift));
}

/** Where a layer's weights hold a matrix: the index of each column's first weight, and the offset of each row from it. */
interface Matrix {
  columns: number[];
  rows: number[];
}

const range = (length: number, value: (i: number) => number): number[] => Array.from({ length }, (_, i) => value(i));

/**
 * Lays the matrix out for `multiply`: panels of 8 columns, the last first. A panel has its 16-bit weights, a pair of
 * rows at a time, and then 8 scales and 8 biases. Each column is scaled so that its sum cannot overflow.
 */
function packPanels({ weights: { values }, scales, biases }: Layer, { columns, rows }: Matrix): Float32Array {
  const weightFloats = (roundUp(rows.length, TILE_COLUMNS) * TILE_COLUMNS) / 2;
  const panelFloats = weightFloats + 2 * TILE_COLUMNS;
  const panels = Math.ceil(columns.length / TILE_COLUMNS);
  const floats = new Float32Array(panels * panelFloats);
  const shorts = new Int16Array(floats.buffer);
  columns.forEach((first, column) => {
    let [largest, total] = [SMALLEST_WEIGHT, 0];
    for (let row = 0; row < rows.length; row++) {
      largest = Math.max(largest, Math.abs(values[first + rows[row]]));
      total += Math.abs(values[first + rows[row]]);
    }
    const gain = Math.min(LARGEST_WEIGHT / largest, (LARGEST_SUM / INPUT_RANGE - rows.length) / total);
    const [panel, lane] = [(panels - 1 - Math.floor(column / TILE_COLUMNS)) * panelFloats, column % TILE_COLUMNS];
    for (let row = 0; row < rows.length; row++)
      shorts[2 * (panel + (row >> 1) * TILE_COLUMNS + lane) + (row & 1)] = Math.round(values[first + rows[row]] * gain);
    if (largest > SMALLEST_WEIGHT)
      floats[panel + weightFloats + lane] = scales[column % scales.length] / gain / INPUT_RANGE;
    floats[panel + weightFloats + TILE_COLUMNS + lane] = biases[column % biases.length];
  });
  return floats;
}

/** Gives a function that multiplies by the matrix. Its input's first `outerAxes` axes count rows; the rest make one. */
function productWith(heap: Heap, layer: Layer, matrix: Matrix): (input: Tensor, outerAxes: number) => Tensor {
  const [panels, activation] = [storeList(heap, packPanels(layer, matrix)), storeActivation(heap, layer)];
  const [depth, columns] = [roundUp(matrix.rows.length, TILE_COLUMNS), matrix.columns.length];
  const scratch = addressOf(heap.allocate([TILE_ROWS * (depth + FLOAT_BYTES)]));
  return (input, outerAxes) => {
    const outer = input.dims.slice(0, outerAxes);
    const output = heap.allocate([...outer, columns], undefined, TILE_ROWS * (columns + TILE_COLUMNS));
    const multiply = (to: Tensor, from: Tensor, rows: number): void =>
      heap.kernels.multiply(addressOf(to), addressOf(from), panels, activation, scratch, rows, depth, columns);
    if (depth === matrix.rows.length && isDense(input)) {
      multiply(output, input, sizeOf(outer));
      return output;
    }
    // Gathers the rows a slice at a time, so that a convolution's patches stay in the processor's cache.
    const count = sizeOf(outer.slice(1));
    const gathered = {
      ...heap.zeros([roundUp(count, TILE_ROWS), depth]),
      dims: input.dims.with(0, 1),
      strides: [...stridesFor([...outer, depth]).slice(0, -1), ...stridesFor(input.dims.slice(outerAxes))],
    };
    for (let i = 0; i < outer[0]; i++)
      multiply(sliced(output, 0, i, 1), heap.copy(gathered, sliced(input, 0, i, 1)), count);
    return output;
  };
}

/** An image (1, channel, row, column) over a tensor of (row, column, channel). */
const asImage = (tensor: Tensor): Tensor => ({
  ...tensor,
  dims: [1, tensor.dims[2], tensor.dims[0], tensor.dims[1]],
  strides: [sizeOf(tensor.dims), tensor.strides[2], tensor.strides[0], tensor.strides[1]],
});

/** A view of the patches that a convolution sees: (row, column, row in the patch, column in the patch, channel). */
function patchesOf(heap: Heap, { weights, numbers }: Layer, image: Tensor): Tensor {
  const { pads: [top, left, bottom, right] = [0, 0, 0, 0], strides: [down, across] = [1, 1] } = numbers;
  const [, channels, height, width] = image.dims;
  const [, , patchHeight, patchWidth] = weights.dims;
  const dims = [1, channels, top + height + bottom, left + width + right];
  const isPadded = sizeOf(dims) > sizeOf(image.dims);
  const padded = isPadded ? heap.allocate(dims, CHANNELS_LAST) : heap.dense(image, CHANNELS_LAST);
  const [, , rowStride] = padded.strides;
  if (isPadded) {
    const inner = heap.copy(sliced(sliced(padded, 2, top, height), 3, left, width), image);
    // Zeroes what lies between the rows.
    for (let y = 0; y <= height; y++) {
      const from = y ? inner.at + (y - 1) * rowStride + width * channels : padded.at;
      heap.floats.fill(0, from, y < height ? inner.at + y * rowStride : padded.block.end);
    }
  }
  const [rows, columns] = [(dims[2] - patchHeight) / down + 1, (dims[3] - patchWidth) / across + 1].map(Math.floor);
  return {
    ...padded,
    dims: [rows, columns, patchHeight, patchWidth, channels],
    strides: [down * rowStride, across * channels, rowStride, channels, 1],
  };
}

function convolution(heap: Heap, layer: Layer): Operation {
  const [outputs, inputs, height, width] = layer.weights.dims;
  const taps = height * width;
  const product = productWith(heap, layer, {
    columns: range(outputs, (i) => i * inputs * taps),
    rows: range(taps * inputs, (i) => (i % inputs) * taps + Math.floor(i / inputs)),
  });
  return (image) => asImage(product(patchesOf(heap, layer, image), 2));
}

function depthwiseConvolution(heap: Heap, layer: Layer): Operation {
  const [channels, , height, width] = layer.weights.dims;
  const taps = height * width;
  // For each 8 channels: their biases, and then their weights for each tap.
  const packed = new Float32Array(channels * (1 + taps));
  for (let channel = 0; channel < channels; channel++) {
    const first = (channel - (channel % TILE_COLUMNS)) * (1 + taps) + (channel % TILE_COLUMNS);
    packed[first] = layer.biases[channel];
    for (let tap = 0; tap < taps; tap++) {
      const weight = layer.weights.values[channel * taps + tap] * layer.scales[channel];
      if (Math.abs(weight) > SMALLEST_WEIGHT) packed[first + (1 + tap) * TILE_COLUMNS] = weight;
    }
  }
  const [weights, activation] = [storeList(heap, packed), storeActivation(heap, layer)];
  const offsets = addressOf(heap.allocate([taps]));
  return (image) => {
    const patches = patchesOf(heap, layer, image);
    const [rows, columns] = patches.dims;
    const [, pixelStride, rowStride] = patches.strides.map((stride) => stride * FLOAT_BYTES);
    const output = heap.allocate([rows, columns, channels], undefined, TILE_ROWS * channels);
    new Int32Array(heap.floats.buffer, offsets, taps).set(
      range(taps, (tap) => Math.floor(tap / width) * rowStride + (tap % width) * channels * FLOAT_BYTES),
    );
    const offsetsEnd = offsets + taps * FLOAT_BYTES;
    for (let y = 0; y < rows; y++) {
      const [to, from] = [addressOf(sliced(output, 0, y, 1)), addressOf(sliced(patches, 0, y, 1))];
      heap.kernels.depthwise(to, from, weights, activation, offsets, offsetsEnd, columns, pixelStride, channels);
    }
    return asImage(output);
  };
}

/** One whose patches do not overlap: each pixel becomes a block of pixels. */
function transposedConvolution(heap: Heap, layer: Layer): Operation {
  const [inputs, outputs, height, width] = layer.weights.dims;
  const taps = height * width;
  const product = productWith(heap, layer, {
    columns: range(taps * outputs, (i) => (i % outputs) * taps + Math.floor(i / outputs)),
    rows: range(inputs, (i) => i * outputs * taps),
  });
  return (image) => {
    const [, , rows, columns] = image.dims;
    const strides = [2, 3, 1].map((axis) => image.strides[axis]);
    const blocks = product({ ...image, dims: [rows, columns, inputs], strides }, 2);
    const [rowStride, blockStride] = blocks.strides;
    const dims = [rows, height, columns, width * outputs];
    const output = heap.dense({ ...blocks, dims, strides: [rowStride, width * outputs, blockStride, 1] });
    return asImage({
      ...output,
      dims: [rows * height, columns * width, outputs],
      strides: [output.strides[1], outputs, 1],
    });
  };
}

function matrixProduct(heap: Heap, layer: Layer): Operation {
  const [depth, columns] = layer.weights.dims;
  const product = productWith(heap, layer, {
    columns: range(columns, (i) => i),
    rows: range(depth, (i) => i * columns),
  });
  return (input) => product(input, input.dims.length - 1);
}

/** Stores the layer's weights, and gives the function that runs it. */
export function prepareLayer(heap: Heap, layer: Layer): Operation {
  const { operator, weights, numbers, texts } = layer;
  const { group: [groups] = [1], dilations = [], pads = [], strides = [1, 1] } = numbers;
  const isPlain =
    weights.dims.length === 4 && dilations.every((each) => each === 1) && (texts.auto_pad ?? 'NOTSET') === 'NOTSET';
  if (operator === 'MatMul' && weights.dims.length === 2) return matrixProduct(heap, layer);
  if (operator === 'Conv' && isPlain && groups === 1) return convolution(heap, layer);
  const isDepthwise = groups === weights.dims[0] && weights.dims[1] === 1 && groups % TILE_COLUMNS === 0;
  if (operator === 'Conv' && isPlain && isDepthwise) return depthwiseConvolution(heap, layer);
  const isTiling = groups === 1 && !pads.some(Boolean) && strides.join() === weights.dims.slice(2).join();
  if (operator === 'ConvTranspose' && isPlain && isTiling) return transposedConvolution(heap, layer);
  throw new Error(`this form of the operator ${operator} is not supported`);
}
