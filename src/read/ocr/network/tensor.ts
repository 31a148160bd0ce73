// Tensors of floats in the kernels' memory, and the one routine that moves them about.
import type { Kernels } from './kernels.js';
import type { Constant } from './onnx.js';

/** A stretch of memory. Like every place and stride here, it is counted in floats. */
interface Block {
  start: number;
  end: number;
}

/** A view of a block. Transposing, slicing and repeating only change its strides. */
export interface Tensor {
  dims: number[];
  strides: number[];
  at: number;
  block: Block;
}

export const FLOAT_BYTES = 4;
const PAGE_BYTES = 1 << 16;
const ALIGNMENT = 16;
/** A kernel's last tile may read this far past its input. */
const READ_OVERRUN = 1 << 16;
/** Runs this long are moved by one call in place of a loop. */
const SHORTEST_BULK_COPY = 16;

/** The axes of an image (batch, channel, row, column) in the order in which the kernels want them in memory. */
export const CHANNELS_LAST = [0, 2, 3, 1];

export const sizeOf = (dims: readonly number[]): number => dims.reduce((product, length) => product * length, 1);
export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;
export const addressOf = (tensor: Tensor): number => tensor.at * FLOAT_BYTES;

/** The axes from the outermost in memory to the innermost. */
export const orderOf = ({ strides }: Tensor): number[] => [...strides.keys()].sort((a, b) => strides[b] - strides[a]);

export function stridesFor(dims: readonly number[], order: readonly number[] = [...dims.keys()]): number[] {
  const strides = dims.map(() => 0);
  order.reduceRight((stride, axis) => {
    strides[axis] = stride;
    return stride * dims[axis];
  }, 1);
  return strides;
}

export const isDense = ({ dims, strides }: Tensor, order?: readonly number[]): boolean =>
  stridesFor(dims, order).every((stride, axis) => dims[axis] === 1 || strides[axis] === stride);

export const sliced = (tensor: Tensor, axis: number, start: number, length: number): Tensor => ({
  ...tensor,
  dims: tensor.dims.with(axis, length),
  at: tensor.at + start * tensor.strides[axis],
});

/** The tensor repeated to fill `dims`, as NumPy broadcasts. */
export function broadcast(tensor: Tensor, dims: number[]): Tensor {
  const missing = dims.length - tensor.dims.length;
  const strides = dims.map((_, axis) => (tensor.dims[axis - missing] > 1 ? tensor.strides[axis - missing] : 0));
  return { ...tensor, dims, strides };
}

type RunVisitor = (to: number, toStep: number, from: number, fromStep: number, length: number) => void;

/** Walks two tensors of one shape together, in the longest runs that their strides allow. `order` is of the axes. */
export function forEachRun(to: Tensor, from: Tensor, order: readonly number[], visit: RunVisitor): void {
  const axes = [{ length: 1, toStep: 0, fromStep: 0 }];
  for (const axis of order.filter((each) => to.dims[each] > 1)) {
    const inner = { length: to.dims[axis], toStep: to.strides[axis], fromStep: from.strides[axis] };
    const outer = axes[axes.length - 1];
    const continues = outer.toStep === inner.toStep * inner.length && outer.fromStep === inner.fromStep * inner.length;
    if (continues && axes.length > 1) Object.assign(outer, inner, { length: outer.length * inner.length });
    else axes.push(inner);
  }
  if (axes.length === 1) axes.push(axes[0]);
  const run = axes[axes.length - 1];
  const walk = (depth: number, toAt: number, fromAt: number): void => {
    const { length, toStep, fromStep } = axes[depth];
    for (let i = 0; i < length; i++) {
      if (depth < axes.length - 2) walk(depth + 1, toAt + i * toStep, fromAt + i * fromStep);
      else visit(toAt + i * toStep, run.toStep, fromAt + i * fromStep, run.fromStep, run.length);
    }
  };
  walk(0, to.at, from.at);
}

/** The kernels, and the blocks of their memory that are in use. */
export class Heap {
  readonly kernels: Kernels;
  /** Replaced whenever the memory grows, so it must be read again after an allocation. */
  floats: Float32Array;
  /** Everything below this is constant. */
  #floor = 0;
  #blocks: Block[] = [];

  constructor(kernels: Kernels) {
    this.kernels = kernels;
    this.floats = new Float32Array(kernels.memory.buffer);
  }

  /** Its values are whatever was there. `slack` is room after it for a kernel to overrun. */
  allocate(dims: number[], order?: readonly number[], slack = 0): Tensor {
    const size = roundUp(sizeOf(dims) + slack + ALIGNMENT, ALIGNMENT);
    let [start, index] = [this.#floor, 0];
    for (; index < this.#blocks.length && this.#blocks[index].start - start < size; index++)
      start = this.#blocks[index].end;
    const block = { start, end: start + size };
    this.#blocks.splice(index, 0, block);
    const lacking = block.end + READ_OVERRUN - this.floats.length;
    if (lacking > 0) {
      this.kernels.memory.grow(Math.ceil((lacking * FLOAT_BYTES) / PAGE_BYTES));
      this.floats = new Float32Array(this.kernels.memory.buffer);
    }
    return { dims, strides: stridesFor(dims, order), at: start, block };
  }

  zeros(dims: number[], order?: readonly number[], slack = 0): Tensor {
    const tensor = this.allocate(dims, order, slack);
    this.floats.fill(0, tensor.at, tensor.block.end);
    return tensor;
  }

  store({ dims, values }: Constant): Tensor {
    const tensor = this.allocate(dims);
    this.floats.set(values, tensor.at);
    return tensor;
  }

  /** Keeps all that has been allocated for good. */
  freeze(): void {
    this.#floor = this.#blocks.at(-1)?.end ?? this.#floor;
    this.#blocks = [];
  }

  /** Frees every block but those of these tensors. */
  keepOnly(tensors: Iterable<Tensor>): void {
    const kept = new Set(Array.from(tensors, ({ block }) => block));
    this.#blocks = this.#blocks.filter((block) => kept.has(block));
  }

  copy(to: Tensor, from: Tensor): Tensor {
    const { floats } = this;
    forEachRun(to, from, orderOf(to), (toAt, toStep, fromAt, fromStep, length) => {
      if (toStep === 1 && fromStep === 1 && length >= SHORTEST_BULK_COPY)
        floats.copyWithin(toAt, fromAt, fromAt + length);
      else for (let i = 0; i < length; i++) floats[toAt + i * toStep] = floats[fromAt + i * fromStep];
    });
    return to;
  }

  /** The tensor with no gaps and its axes in the given order: itself, if it is so already. */
  dense(tensor: Tensor, order?: readonly number[]): Tensor {
    if (isDense(tensor, order)) return { ...tensor, strides: stridesFor(tensor.dims, order) };
    return this.copy(this.allocate(tensor.dims, order), tensor);
  }

  /** Valid until the next allocation. */
  valuesOf(tensor: Tensor): Float32Array {
    const { at, dims } = this.dense(tensor);
    return this.floats.subarray(at, at + sizeOf(dims));
  }
}
