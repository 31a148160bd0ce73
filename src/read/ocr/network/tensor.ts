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
export const VECTOR_FLOATS = 4;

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

interface Axis {
  length: number;
  toStep: number;
  fromStep: number;
}

/**
 * Walks two tensors of one shape together, with their axes in the given order and merged where their strides allow.
 * The two innermost axes, a plane of rows and columns, are left to `visit`.
 */
export function forEachPlane(
  to: Tensor,
  from: Tensor,
  order: readonly number[],
  visit: (toAt: number, fromAt: number, rows: Axis, columns: Axis) => void,
): void {
  const axes: Axis[] = [];
  for (const axis of order.filter((each) => to.dims[each] > 1)) {
    const inner = { length: to.dims[axis], toStep: to.strides[axis], fromStep: from.strides[axis] };
    const outer = axes.at(-1);
    if (outer?.toStep === inner.toStep * inner.length && outer.fromStep === inner.fromStep * inner.length)
      axes[axes.length - 1] = { ...inner, length: outer.length * inner.length };
    else axes.push(inner);
  }
  while (axes.length < 2) axes.unshift({ length: 1, toStep: 0, fromStep: 0 });
  const walk = (depth: number, toAt: number, fromAt: number): void => {
    const { length, toStep, fromStep } = axes[depth];
    if (depth === axes.length - 2) visit(toAt, fromAt, axes[depth], axes[depth + 1]);
    else for (let i = 0; i < length; i++) walk(depth + 1, toAt + i * toStep, fromAt + i * fromStep);
  };
  walk(0, to.at, from.at);
}

/** Whether a kernel can take the columns a vector at a time. */
export const isContiguous = ({ length, toStep, fromStep }: Axis): boolean =>
  toStep === 1 && fromStep === 1 && length >= VECTOR_FLOATS;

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
    forEachPlane(to, from, orderOf(to), (toAt, fromAt, rows, columns) => {
      const { length, toStep, fromStep } = columns;
      if (isContiguous(columns)) {
        const [rowBytes, toStride, fromStride] = [length, rows.toStep, rows.fromStep].map((each) => each * FLOAT_BYTES);
        this.kernels.move(toAt * FLOAT_BYTES, fromAt * FLOAT_BYTES, rows.length, rowBytes, toStride, fromStride);
        return;
      }
      for (let y = 0, a = toAt, b = fromAt; y < rows.length; y++, a += rows.toStep, b += rows.fromStep)
        for (let x = 0; x < length; x++) floats[a + x * toStep] = floats[b + x * fromStep];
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
