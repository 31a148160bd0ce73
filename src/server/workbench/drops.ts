// A drop comes in many requests. Its files wait here until all have come, so that it changes its project whole or not at all.
import { randomUUID } from 'node:crypto';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { InputFile } from '../../jobs/inputs/file.js';
import { syncToDisk } from '../../jobs/outputs/write.js';
import { HttpError } from '../http-error.js';
import type { Upload } from '../upload.js';

/** A drop whose page has gone silent for this long is deleted when the next begins. */
const ABANDONED_MS = 3_600_000;

export interface Drop {
  folder: string;
  uploads: InputFile[];
  /** Paths of the files that were not sent, as they are no documents. */
  skipped: string[];
  lastUsed: number;
}

export class Drops {
  private readonly open = new Map<string, Drop>();

  constructor(private readonly staging: string) {}

  async begin(): Promise<string> {
    for (const [id, { lastUsed }] of this.open) if (Date.now() - lastUsed > ABANDONED_MS) await this.discard(id);
    const [id, folder] = [randomUUID(), await mkdtemp(join(this.staging, 'drop-'))];
    this.open.set(id, { folder, uploads: [], skipped: [], lastUsed: Date.now() });
    return id;
  }

  find(id: string): Drop {
    const drop = this.open.get(id);
    if (!drop) throw new HttpError(404, 'not-found', 'the upload was interrupted; drop the files again');
    drop.lastUsed = Date.now();
    return drop;
  }

  /** `receive` fills a folder. If it fails, the whole drop is discarded. */
  async add(id: string, receive: (folder: string) => Promise<Upload>): Promise<void> {
    const drop = this.find(id);
    try {
      const inbox = await mkdtemp(join(drop.folder, 'part-'));
      const { names, fields } = await receive(inbox);
      for (const [i, name] of names.entries()) {
        const path = join(drop.folder, randomUUID());
        await syncToDisk(join(inbox, `${i}`));
        await rename(join(inbox, `${i}`), path);
        drop.uploads.push({ name, path });
      }
      drop.skipped = drop.skipped.concat(fields.get('skipped')?.[0].split(/\r?\n/).filter(Boolean) ?? []);
    } catch (error) {
      await this.discard(id);
      throw error;
    }
  }

  async discard(id: string): Promise<void> {
    const drop = this.open.get(id);
    this.open.delete(id);
    if (drop) await rm(drop.folder, { recursive: true, force: true });
  }
}
