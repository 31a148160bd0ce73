import { DocstitchError } from '../../model/errors.js';
import type { Reader } from '../reader.js';

export const readDocx: Reader = async (_bytes, { format }) => {
  throw new DocstitchError('unsupported-format', `${format} files are not read`);
};
