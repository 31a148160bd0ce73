import { parseProfile } from '../extract/profile/parse.js';
import { asDocstitchError, DocstitchError, type ErrorCode } from '../model/errors.js';
import type { Profile } from '../model/profile.js';
import { bytesOf } from './input.js';

export { parseProfile };

/** The text of a UTF-8 file, less any byte-order mark. Whatever goes wrong has `code`. */
export async function readUserText(file: string, code: ErrorCode): Promise<string> {
  const bytes = await bytesOf(file).catch((cause) => {
    throw new DocstitchError(code, asDocstitchError(cause, code).reason, { file, cause });
  });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new DocstitchError(code, 'it is not in UTF-8; save it so', { file, cause });
  }
}

export async function loadProfile(file: string): Promise<Profile> {
  const text = await readUserText(file, 'invalid-profile');
  if (!text.trim()) throw new DocstitchError('invalid-profile', 'the profile is empty', { file });
  return parseProfile(text, file);
}
