import { parseCorrections } from '../extract/corrections/file.js';
import type { Correction } from '../model/corrections.js';
import { readUserText } from './input.js';

export { type Corrector, correctorOf } from '../extract/corrections/apply.js';
export {
  correctionSchema,
  parseCorrections,
  parseCorrectionsAs,
  textOfCorrections,
} from '../extract/corrections/file.js';
export { isSameFileName, targetOf } from '../extract/corrections/target.js';

export const loadCorrections = async (file: string): Promise<Correction[]> =>
  parseCorrections(await readUserText(file, 'invalid-records'), file);
