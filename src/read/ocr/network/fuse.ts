// Folds the element-wise operators that follow a convolution into it, so that its output is written once.
import { groupBy } from '../../../model/numbers.js';
import type { Constant, Graph, Node } from './onnx.js';

/** y = max(x, floor) × clamp(gateSlope × x + gateOffset, 0, 1) × scale + shift: the identity, ReLU or hard swish. */
export interface Activation {
  floor: number;
  gateSlope: number;
  gateOffset: number;
  scale: number;
  shift: number;
}

/** A convolution, or a product with a constant matrix. Each output channel is activation(sum × scale + bias). */
export interface Layer extends Node {
  weights: Constant;
  scales: Float32Array;
  biases: Float32Array;
  activation: Activation;
}

export const isLayer = (node: Node): node is Layer => 'weights' in node;

/** The axis of the weights that counts the output channels. */
const CHANNEL_AXES: Record<string, number | undefined> = { Conv: 0, ConvTranspose: 1, MatMul: 1 };
const HARD_SWISH = { gateSlope: 1 / 6, gateOffset: 0.5 };

/** Takes the nodes that follow a layer into it, one at a time. */
class Fusion {
  readonly #layer: Layer;
  readonly #graph: Graph;
  readonly #readers: Map<string, Node[]>;
  readonly taken: Node[] = [];

  constructor(layer: Layer, graph: Graph, readers: Map<string, Node[]>) {
    this.#layer = layer;
    this.#graph = graph;
    this.#readers = readers;
  }

  run(): void {
    while (this.#foldIntoSums());
    if (this.#foldActivation()) while (this.#foldIntoActivation());
  }

  #readersOf({ outputs }: Node): Node[] {
    return this.#readers.get(outputs[0]) ?? [];
  }

  #soleReaderOf(node: Node): Node | undefined {
    const readers = this.#readersOf(node);
    return readers.length === 1 ? readers[0] : undefined;
  }

  #constantsOf({ inputs }: Node): Constant[] {
    return inputs.flatMap((name) => this.#graph.constants.get(name) ?? []);
  }

  #take(...nodes: Node[]): true {
    this.taken.push(...nodes);
    this.#layer.outputs = nodes[nodes.length - 1].outputs;
    return true;
  }

  /** The node as x × factor + term, if it is one: for every channel alike, or with a list for each. */
  #affineOf(node: Node): [factors: ArrayLike<number>, terms: ArrayLike<number>] | undefined {
    const constants = this.#constantsOf(node);
    if (node.operator === 'BatchNormalization') {
      const [gain, bias, mean, variance] = constants.map(({ values }) => values);
      const factors = gain.map((each, c) => each / Math.sqrt(variance[c] + (node.numbers.epsilon?.[0] ?? 1e-5)));
      return [factors, bias.map((each, c) => each - mean[c] * factors[c])];
    }
    if (constants.length !== 1) return undefined;
    const [{ dims, values }] = constants;
    const channels = dims.at(this.#layer.operator === 'MatMul' ? -1 : -3);
    if (values.length !== 1 && values.length !== channels) return undefined;
    if (node.operator === 'Add') return [[1], values];
    if (node.operator === 'Mul') return [values, [0]];
    const isDivision = node.operator === 'Div' && node.inputs[0] === this.#layer.outputs[0];
    return isDivision ? [values.map((divisor) => 1 / divisor), [0]] : undefined;
  }

  #foldIntoSums(): boolean {
    const next = this.#soleReaderOf(this.#layer);
    const affine = next && this.#affineOf(next);
    if (!affine) return false;
    const [factors, terms] = affine;
    const { scales, biases } = this.#layer;
    for (let c = 0; c < scales.length; c++) {
      scales[c] *= factors[c % factors.length];
      biases[c] = biases[c] * factors[c % factors.length] + terms[c % terms.length];
    }
    return this.#take(next);
  }

  #foldIntoActivation(): boolean {
    const next = this.#soleReaderOf(this.#layer);
    const affine = next && this.#affineOf(next);
    if (!affine || affine.some((list) => list.length > 1)) return false;
    const { activation } = this.#layer;
    activation.scale *= affine[0][0];
    activation.shift = activation.shift * affine[0][0] + affine[1][0];
    return this.#take(next);
  }

  #foldActivation(): boolean {
    const readers = this.#readersOf(this.#layer);
    const [first, product] = readers;
    const activate = (activation: Partial<Activation>, ...nodes: Node[]): true => {
      Object.assign(this.#layer.activation, activation);
      return this.#take(...nodes);
    };
    if (readers.length === 1 && first.operator === 'Relu') return activate({ floor: 0 }, first);
    if (readers.length === 1 && first.operator === 'HardSwish') return activate(HARD_SWISH, first);
    if (readers.length !== 2 || product.operator !== 'Mul') return false;
    // Exporters spell hard swish as x × HardSigmoid(x), or as x × Clip(x + 3, 0, 6) ÷ 6.
    const second = this.#soleReaderOf(first);
    if (first.operator === 'HardSigmoid' && second === product) {
      const { alpha: [gateSlope] = [0.2], beta: [gateOffset] = [0.5] } = first.numbers;
      return activate({ gateSlope, gateOffset }, first, product);
    }
    if (first.operator !== 'Add' || second?.operator !== 'Clip' || this.#soleReaderOf(second) !== product) return false;
    const { min = [], max = [] } = second.numbers;
    const numbers = [first, second].flatMap((node) => this.#constantsOf(node).flatMap(({ values }) => [...values]));
    return (
      [...numbers, ...min, ...max].join() === '3,0,6' && activate({ ...HARD_SWISH, scale: 6 }, first, second, product)
    );
  }
}

function layerOf(node: Node, { constants }: Graph): Layer | undefined {
  const axis = CHANNEL_AXES[node.operator];
  const weights = constants.get(node.inputs[1]);
  if (axis === undefined || !weights) return undefined;
  const channels = weights.dims[axis];
  return {
    ...node,
    inputs: [node.inputs[0]],
    weights,
    scales: new Float32Array(channels).fill(1),
    biases: constants.get(node.inputs[2])?.values.slice() ?? new Float32Array(channels),
    activation: { floor: Number.NEGATIVE_INFINITY, gateSlope: 0, gateOffset: 1, scale: 1, shift: 0 },
  };
}

/** The graph's nodes, with layers in place of those that they stand for. */
export function fuseLayers(graph: Graph): Node[] {
  const uses = graph.nodes.flatMap((node) => node.inputs.map((name) => ({ name, node })));
  const readers = new Map(
    [...groupBy(uses, ({ name }) => name)].map(([name, own]) => [name, own.map(({ node }) => node)]),
  );
  const taken = new Set<Node>();
  return graph.nodes.flatMap((node) => {
    if (taken.has(node)) return [];
    const layer = layerOf(node, graph);
    if (!layer) return [node];
    const fusion = new Fusion(layer, graph, readers);
    fusion.run();
    for (const follower of fusion.taken) taken.add(follower);
    return [layer];
  });
}
