// From what a user drops or picks to the files of a project.
import type { ProjectSummary } from '../../../src/server/workbench/protocol.js';
import { ApiError, type Control, sendJson } from './api.js';

const BATCH = { files: 200, bytes: 8 << 20 };
const MOST_SKIPPED_NAMED = 1000;
/** Office's lock files, and what macOS and docstitch keep for themselves. */
const LITTER = /^(~\$|\._|\.DS_Store|\.docstitch-)/;

export interface Picked {
  /** From the dropped folder, which is its first step. */
  path: string;
  file: File;
}

async function walk(entry: FileSystemEntry, found: Picked[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  // A folder is listed a part at a time.
  for (let entries = await next(); entries.length; entries = await next()) {
    await Promise.all(entries.map((inner) => walk(inner, found)));
  }
}

export const pickedFrom = (files: Iterable<File> | null): Picked[] =>
  Array.from(files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file }));

export async function droppedFrom({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return pickedFrom(files);
  const found: Picked[] = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}

export interface Pile {
  name: string;
  documents: Picked[];
  /** Paths of the other files. */
  skipped: string[];
}

/** Takes from a folder what the command line would, under the same names, so that corrections fit both. */
export function pileOf(picked: Picked[], extensions: readonly string[]): Pile {
  const files = picked.filter(({ file }) => !LITTER.test(file.name));
  const [name] = files[0]?.path.split('/') ?? [];
  const start = files.every(({ path }) => path.startsWith(`${name}/`)) ? `${name}/`.length : 0;
  const pile: Pile = { name, documents: [], skipped: [] };
  for (const { path, file } of files) {
    const isWanted = !path.includes('/') || [...extensions, 'zip'].includes(path.replace(/.*\./, '').toLowerCase());
    if (isWanted) pile.documents.push({ path: path.slice(start), file });
    else pile.skipped.push(path.slice(start));
  }
  if (pile.documents.length === 0) throw new ApiError({ code: 'no-documents', message: '' });
  return pile;
}

/** In batches, so that a pile may be larger than one request. */
export async function upload(id: string, { documents, skipped }: Pile, { onProgress }: Control): Promise<void> {
  for (let done = 0; done < documents.length; ) {
    onProgress?.({ done, total: documents.length });
    const form = new FormData();
    if (done === 0) form.append('skipped', skipped.slice(0, MOST_SKIPPED_NAMED).join('\n'));
    const end = Math.min(done + BATCH.files, documents.length);
    let bytes = 0;
    do {
      const { path, file } = documents[done++];
      form.append('file', file, path);
      bytes += file.size;
    } while (done < end && bytes + documents[done].file.size <= BATCH.bytes);
    await sendJson('POST', `/projects/${id}/uploads`, form);
  }
}

export async function createProject(kind: ProjectSummary['kind'], pile: Pile, control: Control): Promise<string> {
  const { id } = await sendJson<ProjectSummary>('POST', '/projects', { kind, name: pile.name });
  try {
    await upload(id, pile, control);
    return id;
  } catch (error) {
    await sendJson('DELETE', `/projects/${id}`);
    throw error;
  }
}
