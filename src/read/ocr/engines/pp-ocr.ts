// PaddleOCR's recognition network (PP-OCR v3 to v5), on ONNX Runtime's WebAssembly build.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import { DocstitchError, messageOf, throwIfAborted } from '../../../model/errors.js';
import type { OcrEngine, OcrLine, OcrText } from '../options.js';
import { type Fit, fitLine } from './fit.js';

interface Model {
  session: InferenceSession;
  tensorOf(values: Float32Array, shape: number[]): Tensor;
  /** By class: nothing, then the dictionary's characters, then a space. */
  characters: string[];
}

const FIT: Fit = { height: 48, margin: 8, fill: 0.8, stretch: 1 };
const CHANNELS = 3;
const models = new Map<string, Promise<Model>>();

const unavailable = (reason: string, cause?: unknown): DocstitchError =>
  new DocstitchError('ocr-unavailable', reason, { cause });

async function loadModel(folder: string): Promise<Model> {
  const names = await readdir(folder).catch((cause) => {
    throw unavailable(`the OCR folder ${folder} cannot be read`, cause);
  });
  const find = (pattern: RegExp, what: string): string => {
    const found = names.filter((name) => pattern.test(name));
    if (found.length !== 1) throw unavailable(`${folder} must hold one ${what} for PP-OCR, but has ${found.length}`);
    return join(folder, found[0]);
  };
  const network = find(/rec.*\.onnx$/i, 'recognition model (*rec*.onnx)');
  const dictionary = find(/(keys|dict).*\.txt$/i, 'dictionary (*keys*.txt or *dict*.txt)');
  const runtime = await import('onnxruntime-web').catch((cause) => {
    throw unavailable('PP-OCR needs ONNX Runtime: run "npm install onnxruntime-web"', cause);
  });
  // Pages are spread over threads already, and the runtime's own would keep the process alive.
  runtime.env.wasm.numThreads = 1;
  try {
    const listed = (await readFile(dictionary, 'utf8')).replace(/\r?\n$/, '').split(/\r?\n/);
    return {
      session: await runtime.InferenceSession.create(await readFile(network), { logSeverityLevel: 4 }),
      tensorOf: (values, shape) => new runtime.Tensor('float32', values, shape),
      characters: ['', ...listed, ' '],
    };
  } catch (cause) {
    throw unavailable(`${network} cannot be loaded: ${messageOf(cause)}`, cause);
  }
}

/** Takes the likeliest class of each step; a class that repeats with no blank between is one character. */
function decode(scores: Float32Array, characters: string[], columnOf: (step: number) => number): OcrText[] {
  const classes = characters.length;
  const texts: OcrText[] = [];
  let joined = false;
  for (let step = 0, previous = 0; step < scores.length / classes; step++) {
    const row = scores.subarray(step * classes, (step + 1) * classes);
    let best = 0;
    for (let i = 1; i < classes; i++) if (row[i] > row[best]) best = i;
    const text = characters[best];
    if (text.trim() && best === previous) {
      const last = texts[texts.length - 1];
      last.confidence = Math.max(last.confidence, row[best]);
    } else if (text.trim()) {
      texts.push({ text, x0: columnOf(step - 0.5), x1: columnOf(step + 1.5), confidence: row[best], joined });
    }
    if (text) joined = text.trim() !== '';
    previous = best;
  }
  return texts;
}

async function readLine({ session, tensorOf, characters }: Model, line: OcrLine): Promise<OcrText[]> {
  const { image, columnOf } = fitLine(line, FIT);
  const values = new Float32Array(CHANNELS * image.data.length);
  for (let i = 0; i < values.length; i++) values[i] = image.data[i % image.data.length] / 127.5 - 1;
  const input = tensorOf(values, [1, CHANNELS, image.height, image.width]);
  const scores = (await session.run({ [session.inputNames[0]]: input }))[session.outputNames[0]];
  const [, steps, classes] = scores.dims;
  if (classes !== characters.length) {
    throw unavailable(
      `the PP-OCR model knows ${classes - 2} characters, but its dictionary has ${characters.length - 2}`,
    );
  }
  return decode(scores.data as Float32Array, characters, (step) => columnOf((step * image.width) / steps));
}

export async function createPpOcr(folder: string | undefined): Promise<OcrEngine> {
  if (!folder) throw unavailable('PP-OCR needs the folder of its models: name it with --ocr-data');
  const loading = models.get(folder) ?? loadModel(folder);
  models.set(folder, loading);
  const model = await loading.catch((error) => {
    models.delete(folder);
    throw error;
  });
  return {
    name: 'pp-ocr',
    async recognize(lines, signal) {
      const results: OcrText[][] = [];
      for (const line of lines) {
        await setImmediate();
        throwIfAborted(signal);
        results.push(await readLine(model, line));
      }
      return results;
    },
  };
}
