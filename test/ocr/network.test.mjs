import { readFileSync } from 'node:fs';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { findModelFile } from '../../src/read/ocr/models.js';
import { interpret } from '../../src/read/ocr/network/interpreter.js';
import { grayFixture } from '../support/pictures.mjs';

const page = grayFixture('english.png');

/** A part of the page that has text in it, as three equal planes. */
function inputOf(height, width) {
  const levelAt = (i) => page.data[(60 + (Math.floor(i / width) % height)) * page.width + 45 + (i % width)];
  return {
    dims: [1, 3, height, width],
    values: new Float32Array(3 * height * width).map((_, i) => levelAt(i) / 127.5 - 1),
  };
}

test.each([
  ['recognition', 48, [107, 40]],
  ['detection', 128, [160, 96]],
])('the interpreter gives what ONNX Runtime gives for the %s network', async (kind, height, widths) => {
  const model = readFileSync(findModelFile(kind));
  env.wasm.numThreads = 1;
  const [run, session] = [interpret(model), await InferenceSession.create(model, { logSeverityLevel: 4 })];
  for (const input of widths.map((width) => inputOf(height, width))) {
    const [expected] = Object.values(await session.run({ x: new Tensor('float32', input.values, input.dims) }));
    const { dims, values } = run(input);
    expect(dims).toEqual(expected.dims);
    expect(expected.data.some((value) => value > 0.9)).toBe(true);
    expect(values.reduce((most, value, i) => Math.max(most, Math.abs(value - expected.data[i])), 0)).toBeLessThan(0.05);
  }
});

test('a file that is no network is refused', () => {
  expect(() => interpret(new Uint8Array(0))).toThrow('no ONNX graph');
});
