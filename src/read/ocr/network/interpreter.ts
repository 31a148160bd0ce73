// Runs a small convolutional network in WebAssembly. ONNX Runtime's own WebAssembly build takes several times as long.
import { fuseLayers, isLayer } from './fuse.js';
import { createKernels } from './kernels.js';
import { type Operation, prepareLayer } from './layers.js';
import { type Constant, type Node, readGraph } from './onnx.js';
import { OPERATORS } from './operators.js';
import { Heap, type Tensor } from './tensor.js';

function prepare(heap: Heap, node: Node): Operation {
  if (isLayer(node)) return prepareLayer(heap, node);
  const operator = OPERATORS[node.operator];
  if (!operator) throw new Error(`the operator ${node.operator} is not supported`);
  return (...inputs) => operator(heap, node, inputs);
}

/** Loads an ONNX file. The function it gives takes one image; the values it returns last until its next call. */
export function interpret(bytes: Uint8Array): (input: Constant) => Constant {
  const graph = readGraph(bytes);
  const { input, output } = graph;
  const heap = new Heap(createKernels());
  const nodes = fuseLayers(graph);
  const steps = nodes.map((node) => ({ inputs: node.inputs, output: node.outputs[0], run: prepare(heap, node) }));
  const lastUses = new Map(steps.flatMap(({ inputs }, i) => inputs.map((name) => [name, i])));
  const constants = new Map(
    [...graph.constants].filter(([name]) => lastUses.has(name)).map(([name, value]) => [name, heap.store(value)]),
  );
  heap.freeze();

  return (image) => {
    heap.keepOnly([]);
    const values = new Map([[input, heap.store(image)]]);
    steps.forEach((step, i) => {
      values.set(
        step.output,
        step.run(...step.inputs.map((name) => (values.get(name) ?? constants.get(name)) as Tensor)),
      );
      for (const name of step.inputs) if (lastUses.get(name) === i) values.delete(name);
      heap.keepOnly(values.values());
    });
    const result = values.get(output) as Tensor;
    return { dims: result.dims, values: heap.valuesOf(result) };
  };
}
