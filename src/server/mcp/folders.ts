import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Encodings } from '../../jobs/inputs/encodings.js';
import { findInputs, type Inputs } from '../../jobs/inputs/find.js';
import { DocstitchError } from '../../model/errors.js';

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** The folders that an agent may read. Symbolic links are followed, but never out of them. */
export class Folders {
  readonly roots: string[];

  constructor(paths: string[]) {
    this.roots = paths.map((path) => {
      const real = realPathOf(path);
      if (real && statSync(real).isDirectory()) return real;
      throw new DocstitchError('usage', 'there is no such folder', { file: path });
    });
  }

  /** A relative path is looked for in each folder. Whether a file outside them exists is not given away. */
  locate(path: string): string {
    const found = this.roots.map((root) => realPathOf(resolve(root, path))).find((real) => real && this.holds(real));
    if (found) return found;
    throw new DocstitchError('unreadable-file', `there is no such file in ${this.roots.join(', ')}`, { file: path });
  }

  documentsAt(path: string, encodings: Encodings = {}): Promise<Inputs> {
    return findInputs([this.locate(path)], { ...encodings, mayFollow: (link) => this.holds(link) });
  }

  private holds(real: string): boolean {
    return this.roots.some((root) => {
      const way = relative(root, real);
      return !isAbsolute(way) && way.split(sep)[0] !== '..';
    });
  }
}
