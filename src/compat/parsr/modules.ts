// What a Parsr config may name beyond our default modules: its names for them, its options, and its other modules.
import * as z from 'zod';
import { defineModule, type Module } from '../../model/module.js';
import { extractionModules } from './extraction-modules.js';
import { numberCorrection } from './number-correction.js';
import { separateWords } from './separate-words.js';
import { wordsToLine } from './words-to-line.js';

/** By our name. */
const PARSR_NAMES: Record<string, string> = {
  'line-detection': 'words-to-line-new',
  'borderless-table-detection': 'table-detection-2',
  'heading-detection': 'ml-heading-detection',
};

const idleSwitch = (usual: boolean, why = ''): z.ZodType =>
  z.boolean().default(usual).describe(`Parsr's, and has no effect${why}.`);

/** Options that are accepted and do nothing, by module. */
const IDLE_OPTIONS: Record<string, z.ZodRawShape> = {
  'table-detection': { checkDrawings: idleSwitch(true) },
  'image-detection': {
    ocrImages: idleSwitch(false, ': `--ocr` decides what is recognised'),
    wordsImagesSource: idleSwitch(true),
  },
};

/** The module as a Parsr config may name and set it. */
export function withParsrNames(module: Module): Module {
  const idle = IDLE_OPTIONS[module.name];
  const options = idle ? (module.options as z.ZodObject).extend(idle) : module.options;
  return { ...module, alias: PARSR_NAMES[module.name], options };
}

const remote = defineModule({
  name: 'remote',
  description: 'Does nothing. Parsr sent the document to a server here; write a plugin instead.',
  scope: 'document',
  needs: [],
  gives: [],
  options: z.object({ url: z.string().default('localhost'), granularity: z.string().default('word') }),
  run(_document, _options, { warn }) {
    warn('parsr-remote');
  },
});

/** None of these is in the default list. */
export const parsrModules: readonly Module[] = [
  wordsToLine,
  numberCorrection,
  separateWords,
  remote,
  ...extractionModules,
];
