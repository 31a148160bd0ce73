// Reads the graph of an ONNX file. The field numbers are those of onnx.proto.
import { PbfReader } from 'pbf';

/** Whole numbers, such as shapes, are held as floats too. */
export interface Constant {
  dims: number[];
  values: Float32Array;
}

export interface Node {
  operator: string;
  /** Names of values. An optional input that is left out has an empty name. */
  inputs: string[];
  outputs: string[];
  /** Numeric attributes; a single number is a list of one. */
  numbers: Record<string, number[] | undefined>;
  texts: Record<string, string | undefined>;
}

export interface Graph {
  input: string;
  output: string;
  /** In an order in which they can be run. */
  nodes: Node[];
  constants: Map<string, Constant>;
}

const [FLOAT, INT32, INT64] = [1, 6, 7];

/** Reads the embedded message at the reader's position, calling the handler for each field's number. */
function readMessage(reader: PbfReader, handlers: Record<number, (() => unknown) | undefined>): void {
  reader.readMessage((field) => handlers[field]?.(), undefined);
}

function decodeRaw(type: number, raw: Uint8Array): Float32Array {
  // A copy, because the bytes may not be aligned.
  const { buffer } = new Uint8Array(raw);
  if (type === FLOAT) return new Float32Array(buffer);
  if (type === INT32) return Float32Array.from(new Int32Array(buffer));
  if (type === INT64) return Float32Array.from(new BigInt64Array(buffer), Number);
  throw new Error(`tensors of ONNX type ${type} are not supported`);
}

function readTensor(reader: PbfReader): Constant & { name: string } {
  const dims: number[] = [];
  const listed: number[] = [];
  let [name, type] = ['', FLOAT];
  let raw: Uint8Array | undefined;
  readMessage(reader, {
    1: () => reader.readPackedVarint(dims),
    2: () => (type = reader.readVarint()),
    4: () => reader.readPackedFloat(listed),
    5: () => reader.readPackedVarint(listed, true),
    7: () => reader.readPackedVarint(listed, true),
    8: () => (name = reader.readString()),
    9: () => (raw = reader.readBytes()),
  });
  return { name, dims, values: raw ? decodeRaw(type, raw) : Float32Array.from(listed) };
}

function readNode(reader: PbfReader, graph: Graph): void {
  const node: Node = { operator: '', inputs: [], outputs: [], numbers: {}, texts: {} };
  let tensor: Constant | undefined;
  const readAttribute = (): void => {
    const numbers: number[] = [];
    let name = '';
    readMessage(reader, {
      1: () => (name = reader.readString()),
      2: () => numbers.push(reader.readFloat()),
      3: () => numbers.push(reader.readVarint(true)),
      4: () => (node.texts[name] = reader.readString()),
      5: () => (tensor = readTensor(reader)),
      8: () => reader.readPackedVarint(numbers, true),
    });
    node.numbers[name] = numbers;
  };
  readMessage(reader, {
    1: () => node.inputs.push(reader.readString()),
    2: () => node.outputs.push(reader.readString()),
    4: () => (node.operator = reader.readString()),
    5: readAttribute,
  });
  if (node.operator === 'Constant' && tensor) graph.constants.set(node.outputs[0], tensor);
  else graph.nodes.push(node);
}

/** For a network with one input and one output. */
export function readGraph(bytes: Uint8Array): Graph {
  const reader = new PbfReader(bytes);
  const graph: Graph = { input: '', output: '', nodes: [], constants: new Map() };
  const readName = (): string => {
    let name = '';
    readMessage(reader, { 1: () => (name = reader.readString()) });
    return name;
  };
  const handlers = {
    1: () => readNode(reader, graph),
    5: () => {
      const tensor = readTensor(reader);
      graph.constants.set(tensor.name, tensor);
    },
    11: () => (graph.input ||= readName()),
    12: () => (graph.output ||= readName()),
  };
  reader.readFields((field) => field === 7 && readMessage(reader, handlers), undefined);
  if (!graph.input || !graph.output) throw new Error('it holds no ONNX graph');
  return graph;
}
