// The other ONNX operators that PP-OCR's mobile networks use, as far as they use them.
import { TILE_COLUMNS } from './kernels.js';
import type { Node } from './onnx.js';
import {
  addressOf,
  broadcast,
  CHANNELS_LAST,
  FLOAT_BYTES,
  forEachPlane,
  type Heap,
  isContiguous,
  orderOf,
  roundUp,
  sizeOf,
  sliced,
  stridesFor,
  type Tensor,
  VECTOR_FLOATS,
} from './tensor.js';

type Operator = (heap: Heap, node: Node, inputs: Tensor[]) => Tensor;

/** A class this far below the best has a probability of under a millionth, and is given none. */
const NEGLIGIBLE_LOGIT = -14;

const axisIn = ({ dims }: Tensor, axis: number): number => (axis < 0 ? axis + dims.length : axis);
const unsupported = ({ operator }: Node): Error => new Error(`this form of the operator ${operator} is not supported`);

/** A list that older versions of ONNX give as an attribute, and newer ones as an input. */
const listOf = (heap: Heap, attribute: number[] | undefined, input: Tensor | undefined): number[] | undefined =>
  attribute ?? (input && [...heap.valuesOf(input)]);

/** Gives `change` the values of a copy of the tensor. */
function changed(
  heap: Heap,
  tensor: Tensor,
  order: number[] | undefined,
  change: (values: Float32Array) => void,
): Tensor {
  const output = heap.copy(heap.allocate(tensor.dims, order), tensor);
  change(heap.floats.subarray(output.at, output.at + sizeOf(output.dims)));
  return output;
}

const unary =
  (change: (values: Float32Array, node: Node) => void): Operator =>
  (heap, node, [input]) =>
    changed(heap, input, orderOf(input), (values) => change(values, node));

function clamp(values: Float32Array, slope: number, offset: number, least: number, most: number): void {
  for (let i = 0; i < values.length; i++) values[i] = Math.min(most, Math.max(least, slope * values[i] + offset));
}

const binary =
  (kernel: 'add' | 'sub' | 'mul' | 'div'): Operator =>
  (heap, _, [a, b]) => {
    const rank = Math.max(a.dims.length, b.dims.length);
    const dims = Array.from({ length: rank }, (_, i) => Math.max(a.dims.at(i - rank) ?? 1, b.dims.at(i - rank) ?? 1));
    const order = a.dims.join() === dims.join() ? orderOf(a) : [...dims.keys()];
    const [left, right] = [heap.dense(broadcast(a, dims), order), broadcast(b, dims)];
    const output = heap.allocate(dims, order);
    // One row of `b` that serves every row of `a`, as a factor for each channel does, need not be repeated.
    const innermost = order[rank - 1];
    const isOneRow = right.strides.every((stride, axis) => stride === Number(axis === innermost));
    const length = isOneRow ? dims[innermost] : sizeOf(dims);
    const addresses = [output, left, isOneRow ? right : heap.dense(right, order)].map(addressOf);
    const rowBytes = length * FLOAT_BYTES;
    heap.kernels[kernel](addresses[0], addresses[1], addresses[2], sizeOf(dims) / length, rowBytes, rowBytes, 0);
    return output;
  };

/** The mean over some axes, which keep a length of 1. */
function mean(heap: Heap, input: Tensor, axes: number[]): Tensor {
  const dims = input.dims.map((length, axis) => (axes.includes(axis) ? 1 : length));
  const output = heap.zeros(dims, orderOf(input));
  const share = sizeOf(dims) / sizeOf(input.dims);
  const { floats } = heap;
  forEachPlane(broadcast(output, input.dims), input, orderOf(input), (to, from, rows, columns) => {
    const { length, toStep, fromStep } = columns;
    if (isContiguous(columns) && length % VECTOR_FLOATS === 0) {
      const [sums, terms, rowBytes, sumStride, termStride] = [to, from, length, rows.toStep, rows.fromStep].map(
        (each) => each * FLOAT_BYTES,
      );
      heap.kernels.add(sums, sums, terms, rows.length, rowBytes, sumStride, termStride);
      return;
    }
    for (let y = 0, a = to, b = from; y < rows.length; y++, a += rows.toStep, b += rows.fromStep)
      for (let x = 0; x < length; x++) floats[a + x * toStep] += floats[b + x * fromStep];
  });
  for (let i = output.at; i < output.at + sizeOf(dims); i++) floats[i] *= share;
  return output;
}

const withoutAxes = (tensor: Tensor, axes: number[]): Tensor => ({
  ...tensor,
  dims: tensor.dims.filter((_, axis) => !axes.includes(axis)),
  strides: tensor.strides.filter((_, axis) => !axes.includes(axis)),
});

const averagePool: Operator = (heap, node, [image]) => {
  const { kernel_shape: [height, width] = [1, 1], strides: [down, across] = [1, 1], pads = [] } = node.numbers;
  if (pads.some(Boolean)) throw unsupported(node);
  const [batch, channel, row, column] = image.strides;
  const [rows, columns] = [(image.dims[2] - height) / down + 1, (image.dims[3] - width) / across + 1].map(Math.floor);
  const dims = [1, image.dims[1], rows, columns, height, width];
  const strides = [batch, channel, row * down, column * across, row, column];
  return withoutAxes(mean(heap, { ...image, dims, strides }, [4, 5]), [4, 5]);
};

/** Enlarges an image by whole factors, repeating its pixels. */
const resize: Operator = (heap, node, [image, , factors]) => {
  const [, , down, across] = factors ? heap.valuesOf(factors) : [];
  if ((node.texts.mode ?? 'nearest') !== 'nearest' || !Number.isInteger(down) || !Number.isInteger(across))
    throw unsupported(node);
  const [, channels, rows, columns] = image.dims;
  const [, channel, row, column] = image.strides;
  const repeated = { ...image, dims: [rows, down, columns, across, channels], strides: [row, 0, column, 0, channel] };
  const dims = [1, channels, rows * down, columns * across];
  return { ...heap.dense(repeated), dims, strides: stridesFor(dims, CHANNELS_LAST) };
};

const concat: Operator = (heap, node, inputs) => {
  const axis = axisIn(inputs[0], node.numbers.axis?.[0] ?? 0);
  const length = inputs.reduce((sum, { dims }) => sum + dims[axis], 0);
  const output = heap.allocate(inputs[0].dims.with(axis, length), orderOf(inputs[0]));
  inputs.reduce(
    (start, input) => start + heap.copy(sliced(output, axis, start, input.dims[axis]), input).dims[axis],
    0,
  );
  return output;
};

const slice: Operator = (heap, node, [input, ...lists]) => {
  const [starts = [], ends = [], axes = [...starts.keys()], steps = []] = ['starts', 'ends', 'axes', 'steps'].map(
    (name, i) => listOf(heap, node.numbers[name], lists[i]),
  );
  if (steps.some((step) => step !== 1)) throw unsupported(node);
  return axes.reduce((tensor, given, i) => {
    const axis = axisIn(tensor, given);
    const length = tensor.dims[axis];
    const [start, end] = [starts[i], ends[i]].map((place) => (place < 0 ? place + length : Math.min(place, length)));
    return sliced(tensor, axis, start, end - start);
  }, input);
};

const reshape: Operator = (heap, _, [input, shape]) => {
  const given = Array.from(heap.valuesOf(shape), (length, axis) => length || input.dims[axis]);
  const dims = given.map((length) => (length < 0 ? sizeOf(input.dims) / -sizeOf(given) : length));
  return { ...heap.dense(input), dims, strides: stridesFor(dims) };
};

/** A product of two computed matrices, as in attention, for each index of their leading axes. */
const matMul: Operator = (heap, node, [a, b]) => {
  const [rows, depth] = a.dims.slice(-2);
  const [last, columns] = [b.dims.length - 1, b.dims[b.dims.length - 1]];
  if (a.dims.slice(0, -2).join() !== b.dims.slice(0, -2).join()) throw unsupported(node);
  const width = roundUp(columns, TILE_COLUMNS);
  const [left, right] = [heap.dense(a), heap.zeros(b.dims.with(last, width))];
  heap.copy(sliced(right, last, 0, columns), b);
  const output = heap.allocate(a.dims.with(last, width));
  for (let i = 0; i < sizeOf(a.dims.slice(0, -2)); i++) {
    const [to, first, second] = [output, left, right].map(
      ({ at, dims }) => (at + i * sizeOf(dims.slice(-2))) * FLOAT_BYTES,
    );
    heap.kernels.multiplyFloats(to, first, second, rows, depth, width);
  }
  return sliced(output, last, 0, columns);
};

function softmaxOfRows(values: Float32Array, length: number): void {
  for (let start = 0; start < values.length; start += length) {
    let [best, sum] = [Number.NEGATIVE_INFINITY, 0];
    for (let i = start; i < start + length; i++) if (values[i] > best) best = values[i];
    for (let i = start; i < start + length; i++) {
      values[i] = values[i] - best > NEGLIGIBLE_LOGIT ? Math.exp(values[i] - best) : 0;
      sum += values[i];
    }
    for (let i = start; i < start + length; i++) if (values[i] > 0) values[i] /= sum;
  }
}

export const OPERATORS: Record<string, Operator | undefined> = {
  Add: binary('add'),
  Sub: binary('sub'),
  Mul: binary('mul'),
  Div: binary('div'),
  Relu: unary((values) => clamp(values, 1, 0, 0, Number.POSITIVE_INFINITY)),
  HardSigmoid: unary((values, { numbers }) => clamp(values, numbers.alpha?.[0] ?? 0.2, numbers.beta?.[0] ?? 0.5, 0, 1)),
  Sigmoid: unary((values) => {
    for (let i = 0; i < values.length; i++)
      values[i] = values[i] > NEGLIGIBLE_LOGIT ? 1 / (1 + Math.exp(-values[i])) : 0;
  }),
  Sqrt: unary((values) => {
    for (let i = 0; i < values.length; i++) values[i] = Math.sqrt(values[i]);
  }),
  Pow: (heap, node, [base, exponent]) => {
    if (heap.valuesOf(exponent).join() !== '2') throw unsupported(node);
    return binary('mul')(heap, node, [base, base]);
  },
  Softmax: (heap, node, [input]) => {
    if (axisIn(input, node.numbers.axis?.[0] ?? -1) !== input.dims.length - 1) throw unsupported(node);
    return changed(heap, input, undefined, (values) => softmaxOfRows(values, input.dims[input.dims.length - 1]));
  },
  MatMul: matMul,
  GlobalAveragePool: (heap, _, [image]) => mean(heap, image, [2, 3]),
  AveragePool: averagePool,
  ReduceMean: (heap, { numbers }, [input, list]) => {
    const axes = listOf(heap, numbers.axes, list)?.map((axis) => axisIn(input, axis)) ?? [...input.dims.keys()];
    return withoutAxes(mean(heap, input, axes), numbers.keepdims?.[0] === 0 ? axes : []);
  },
  Resize: resize,
  Concat: concat,
  Slice: slice,
  Reshape: reshape,
  Shape: (heap, _, [{ dims }]) => heap.store({ dims: [dims.length], values: Float32Array.from(dims) }),
  Squeeze: (heap, { numbers }, [input, list]) => {
    const axes = listOf(heap, numbers.axes, list) ?? [...input.dims.keys()].filter((axis) => input.dims[axis] === 1);
    return withoutAxes(
      input,
      axes.map((axis) => axisIn(input, axis)),
    );
  },
  Transpose: (_, { numbers: { perm = [] } }, [input]) => ({
    ...input,
    dims: perm.map((axis) => input.dims[axis]),
    strides: perm.map((axis) => input.strides[axis]),
  }),
  // Only shapes are cast, and they are whole numbers in any type.
  Cast: (_, __, [input]) => input,
  Identity: (_, __, [input]) => input,
};
