// Loads a neural network: on ONNX Runtime's native build if the user has installed it, or else on the interpreter.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { DocstitchError, messageOf } from '../../../model/errors.js';
import { interpret } from './interpreter.js';
import type { Constant } from './onnx.js';

/** The values that it gives last until its next call. */
export type Network = (input: Constant) => Promise<Constant> | Constant;

/** The part of ONNX Runtime that is used. Its native and WebAssembly builds have it alike. */
interface Runtime {
  env: { wasm: { numThreads?: number } };
  Tensor: new (type: 'float32', values: Float32Array, dims: number[]) => object;
  InferenceSession: { create(model: Uint8Array, options: object): Promise<Session> };
}

interface Session {
  inputNames: string[];
  outputNames: string[];
  run(inputs: Record<string, object>): Promise<Record<string, { dims: number[]; data: Float32Array }>>;
}

/** Pages are spread over threads already. */
const SESSION_OPTIONS = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 };

const networks = new Map<string, Promise<Network>>();

/** Undefined if the package is not installed, or has no build for this machine. */
function findRuntime(name: string): Runtime | undefined {
  try {
    return createRequire(import.meta.url)(name);
  } catch {
    return undefined;
  }
}

async function loadOnRuntime(runtime: Runtime, model: Uint8Array): Promise<Network> {
  runtime.env.wasm.numThreads = 1;
  const session = await runtime.InferenceSession.create(model, SESSION_OPTIONS);
  return async ({ dims, values }) => {
    const outputs = await session.run({ [session.inputNames[0]]: new runtime.Tensor('float32', values, dims) });
    const output = outputs[session.outputNames[0]];
    return { dims: output.dims, values: output.data };
  };
}

async function load(path: string): Promise<Network> {
  const model = await readFile(path);
  const native = findRuntime('onnxruntime-node');
  if (native) return loadOnRuntime(native, model);
  try {
    return interpret(model);
  } catch (error) {
    const web = findRuntime('onnxruntime-web');
    if (web) return loadOnRuntime(web, model);
    throw new Error(`${messageOf(error)}. If the file is sound, "npm install onnxruntime-node" will run it`);
  }
}

/** Each file is loaded once a thread. */
export function loadNetwork(path: string): Promise<Network> {
  const network =
    networks.get(path) ??
    load(path).catch((cause) => {
      networks.delete(path);
      throw new DocstitchError('ocr-unavailable', `${path} cannot be loaded: ${messageOf(cause)}`, { cause });
    });
  networks.set(path, network);
  return network;
}
