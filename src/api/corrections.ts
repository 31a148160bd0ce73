import { parseCorrections } from '../extract/corrections/file.js';
import type { Correction } from '../model/corrections.js';
import { readUserText } from './input.js';

export { type Corrector, correctorOf, reportOf } from '../extract/corrections/apply.js';
export { correctionSchema, parseCorrections, textOfCorrections } from '../extract/corrections/file.js';

export const loadCorrections = async (file: string): Promise<Correction[]> =>
  parseCorrections(await readUserText(file, 'invalid-records'), file);
