import { parseProfile } from '../extract/profile/parse.js';
import { DocstitchError } from '../model/errors.js';
import type { Profile } from '../model/profile.js';
import { readUserText } from './input.js';

export { parseProfile };

export async function loadProfile(file: string): Promise<Profile> {
  const text = await readUserText(file, 'invalid-profile');
  if (!text.trim()) throw new DocstitchError('invalid-profile', 'the profile is empty', { file });
  return parseProfile(text, file);
}
