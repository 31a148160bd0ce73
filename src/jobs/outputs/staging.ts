import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { keepTouching, stateOfHolder, THIS_HOLDER } from './holder.js';
import { STAGING_PREFIX } from './own-names.js';
import { writeError } from './write.js';

/** Far longer than any pause of a live run, or any difference between two machines' clocks. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Another user's, which that user's next run removes.
  }
}

function removeAbandoned(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.startsWith(STAGING_PREFIX))) {
    const touched = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const state = stateOfHolder(name.slice(STAGING_PREFIX.length), touched);
    if (state === 'ended' || (state === 'elsewhere' && Date.now() - touched > ABANDONED_AFTER_MS))
      remove(join(folder, name));
  }
}

/** Makes `folder`, and a private staging folder in it that goes when this process ends. Those of killed runs go now. */
export function stagingIn(folder: string): string {
  const staging = join(folder, STAGING_PREFIX + THIS_HOLDER);
  try {
    mkdirSync(folder, { recursive: true });
    removeAbandoned(folder);
    mkdirSync(staging, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw writeError(error, folder);
  }
  keepTouching(staging);
  process.once('exit', () => remove(staging));
  return staging;
}
