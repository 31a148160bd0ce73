// PaddleOCR's recognition network (PP-OCR v3 to v5) as an engine.
import { readFile } from 'node:fs/promises';
import { DocstitchError } from '../../../model/errors.js';
import { findModelFile } from '../models.js';
import { loadNetwork, type Network } from '../network/index.js';
import type { OcrEngine, OcrLine, OcrText } from '../options.js';
import { type Fit, fitLine } from './fit.js';
import { readInTurn } from './in-turn.js';

interface Model {
  network: Network;
  /** By class: the blank that parts characters, then the dictionary's characters, then a space. */
  characters: string[];
}

export interface Character extends OcrText {
  /** The next likeliest character, or an empty text for none. */
  rival?: { text: string; confidence: number };
}

/** Gives a text for each character. `stretch` widens or narrows the line, and the time taken with it. */
export type CharacterReader = (line: OcrLine, stretch?: number) => Promise<Character[]>;

const FIT: Fit = { height: 48, margin: 8, fill: 0.8, stretch: 1 };
/** The network is slow to see spaces, so less than an even chance is enough. */
const LEAST_SPACE_PROBABILITY = 0.3;
const CHANNELS = 3;
/** The network gives one step for every so many columns. */
const STEP_WIDTH = 8;

function likeliestOf(row: Float32Array, except = -1): number {
  let best = except === 0 ? 1 : 0;
  for (let i = 1; i < row.length && row[best] <= 0.5; i++) if (row[i] > row[best] && i !== except) best = i;
  return best;
}

/** Takes the likeliest class of each step; a class that repeats with no blank between is one character. */
function decode(scores: Float32Array, characters: string[], columnOf: (step: number) => number): Character[] {
  const classes = characters.length;
  const texts: Character[] = [];
  let space = 1;
  for (let step = 0, previous = 0; step < scores.length / classes; step++) {
    const row = scores.subarray(step * classes, (step + 1) * classes);
    const best = likeliestOf(row);
    const text = characters[best].trim();
    if (text && best !== previous) {
      const joined = space < LEAST_SPACE_PROBABILITY;
      texts.push({ text, x0: columnOf(step - 0.5), x1: columnOf(step + 1.5), confidence: 0, joined });
    }
    const last = texts[texts.length - 1];
    if (text && row[best] > last.confidence) {
      const second = likeliestOf(row, best);
      last.confidence = row[best];
      last.rival = { text: characters[second].trim(), confidence: row[second] };
    }
    space = text ? 0 : Math.max(space, row[classes - 1]);
    previous = best;
  }
  return texts;
}

async function readLine({ network, characters }: Model, line: OcrLine, stretch: number): Promise<Character[]> {
  const { image, columnOf } = fitLine(line, { ...FIT, stretch });
  const width = Math.ceil(image.width / STEP_WIDTH) * STEP_WIDTH;
  const plane = width * image.height;
  const values = new Float32Array(CHANNELS * plane).fill(1);
  for (let y = 0; y < image.height; y++)
    for (let x = 0; x < image.width; x++) values[y * width + x] = image.data[y * image.width + x] / 127.5 - 1;
  for (let channel = 1; channel < CHANNELS; channel++) values.copyWithin(channel * plane, 0, plane);
  const scores = await network({ dims: [1, CHANNELS, image.height, width], values });
  const [, steps, classes] = scores.dims;
  if (classes !== characters.length) {
    const counts = `knows ${classes - 2} characters, but its dictionary has ${characters.length - 2}`;
    throw new DocstitchError('ocr-unavailable', `the PP-OCR model ${counts}`);
  }
  return decode(scores.values, characters, (step) => columnOf((step * width) / steps));
}

/** With the models in `folder`, or the installed ones. */
export async function loadPpOcr(folder: string | undefined): Promise<CharacterReader> {
  const network = await loadNetwork(findModelFile('recognition', folder));
  const dictionary = await readFile(findModelFile('dictionary', folder), 'utf8');
  const model = { network, characters: ['', ...dictionary.replace(/\r?\n$/, '').split(/\r?\n/), ' '] };
  return (line, stretch = 1) => readLine(model, line, stretch);
}

export async function createPpOcr(folder: string | undefined): Promise<OcrEngine> {
  const read = await loadPpOcr(folder);
  return { name: 'pp-ocr', recognize: (lines, signal) => readInTurn(lines, signal, (line) => read(line)) };
}
