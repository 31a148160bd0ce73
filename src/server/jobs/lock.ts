// One server for each data folder. Each writes a lock file of its own and then looks for others', so two that start at
// once cannot both miss each other. The lock is in the folder itself, and so holds across containers and machines.
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { keepTouching, stateOfHolder, THIS_HOLDER, TOUCH_EVERY_MS } from '../../jobs/outputs/holder.js';
import { OWN_PREFIX } from '../../jobs/outputs/own-names.js';

const LOCK_PREFIX = `${OWN_PREFIX}lock-`;
/** A server elsewhere that misses this many touches has ended. */
const MOST_MISSED_TOUCHES = 5;

const touchedAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

async function isHeld(path: string, holder: string): Promise<boolean> {
  const touched = touchedAt(path);
  if (touched === undefined) return false;
  const state = stateOfHolder(holder, touched);
  if (state !== 'elsewhere') return state === 'running';
  // Its clock may differ from this one, so only a change tells.
  for (let missed = 0; missed < MOST_MISSED_TOUCHES; missed++) {
    await sleep(TOUCH_EVERY_MS);
    const now = touchedAt(path);
    if (now !== touched) return now !== undefined;
  }
  return false;
}

/** Throws if another server holds the folder. Gives the function that releases it. */
export async function lockFolder(folder: string): Promise<() => void> {
  const own = join(folder, LOCK_PREFIX + THIS_HOLDER);
  writeFileSync(own, '');
  const stopTouching = keepTouching(own);
  const release = (): void => {
    stopTouching();
    rmSync(own, { force: true });
  };
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (!name.startsWith(LOCK_PREFIX) || path === own) continue;
    if (await isHeld(path, name.slice(LOCK_PREFIX.length))) {
      release();
      throw new Error(`another docstitch server is using it (${name}); give this one its own with --data`);
    }
    rmSync(path, { force: true });
  }
  return release;
}
