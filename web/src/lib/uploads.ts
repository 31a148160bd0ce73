// From what a user drops or picks to the files of a project.
import type { DropResult, ProjectSummary, SameName } from '../../../src/server/workbench/protocol.js';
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

/** Takes from a folder what the command line would. */
export function pileOf(picked: Picked[], extensions: readonly string[]): Pile {
  const files = picked.filter(({ file }) => !LITTER.test(file.name));
  const [name] = files[0]?.path.split('/') ?? [];
  const pile: Pile = { name, documents: [], skipped: [] };
  for (const { path, file } of files) {
    const isWanted = !path.includes('/') || [...extensions, 'zip'].includes(path.replace(/.*\./, '').toLowerCase());
    if (isWanted) pile.documents.push({ path, file });
    else pile.skipped.push(path);
  }
  if (pile.documents.length === 0) throw new ApiError({ code: 'no-documents', message: '' });
  return pile;
}

/** Sends the files in batches, so that a pile may be larger than one request. Gives the route of the drop, to accept. */
export async function upload(id: string, { documents, skipped }: Pile, { onProgress }: Control): Promise<string> {
  const drop = `/projects/${id}/drops/${(await sendJson<{ id: string }>('POST', `/projects/${id}/drops`)).id}`;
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
    await sendJson('POST', drop, form);
  }
  return drop;
}

export const accept = (drop: string, sameName?: SameName): Promise<DropResult> =>
  sendJson('POST', `${drop}/accept`, { sameName });

export async function createProject(kind: ProjectSummary['kind'], pile: Pile, control: Control): Promise<string> {
  const { id } = await sendJson<ProjectSummary>('POST', '/projects', { kind, name: pile.name });
  try {
    const result = await accept(await upload(id, pile, control));
    if ('added' in result && result.added === 0) throw new ApiError({ code: 'no-documents', message: '' });
    return id;
  } catch (error) {
    await sendJson('DELETE', `/projects/${id}`);
    throw error;
  }
}

/** Rejects a file that is not in UTF-8. */
export async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new ApiError({ code: 'not-utf8', message: file.name });
  }
}

export const base64Of = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.replace(/^.*,/, ''));
    reader.onerror = () => reject(new ApiError({ code: 'unreadable-file', message: file.name }));
    reader.readAsDataURL(file);
  });

/** Whether a text file is in UTF-8, or begins with the byte-order mark of UTF-16. */
export async function isUnicode(file: File): Promise<boolean> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  return (
    (first >= 0xfe && second >= 0xfe) ||
    textOf(file).then(
      () => true,
      () => false,
    )
  );
}
