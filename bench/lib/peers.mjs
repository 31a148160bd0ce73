import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { measure } from './process.mjs';

const FOLDER = join(import.meta.dirname, '../peers');

/** Whether each peer reads Office files by itself. All of them read PDF. */
export const READS_OFFICE = { 'pdf-inspector': false, liteparse: false, kordoc: true, anydoc: true };

/** Gives the peers' names. Their install scripts, which fetch models and binaries for OCR, are not run. */
export function installPeers() {
  if (!existsSync(join(FOLDER, 'node_modules'))) {
    execSync('npm install --ignore-scripts --no-package-lock --no-audit --no-fund', {
      cwd: FOLDER,
      stdio: ['ignore', 2, 2],
    });
  }
  return Object.keys(READS_OFFICE);
}

/** Converts a folder to Markdown in one process, on one thread, with OCR off. */
export const convertWithPeer = (peer, input, output, { keepFurniture = false } = {}) =>
  measure(join(FOLDER, 'convert.mjs'), [peer, input, output, ...(keepFurniture ? ['--keep-furniture'] : [])], {
    RAYON_NUM_THREADS: '1',
  });
