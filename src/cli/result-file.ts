// Whether the -o of `convert` names one file, as in `convert a.pdf -o a.md`, and not a folder.
import { existsSync, statSync } from 'node:fs';
import { extensionOf } from '../read/formats.js';
import type { OutputFormat } from '../write/options.js';

/** The formats that give one file, by its extension. Without --to, the first is used. */
const FORMATS_BY_EXTENSION = new Map<string, OutputFormat[]>([
  ['md', ['md']],
  ['json', ['json', 'parsr']],
  ['html', ['html']],
  ['txt', ['text']],
  ['jsonl', ['chunks']],
]);

interface OutputFlags {
  output?: string;
  to?: OutputFormat[];
  images?: boolean;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

const isOneDocument = ([path, ...others]: string[]): boolean =>
  others.length === 0 && (path === '-' || (existsSync(path) && !isFolder(path) && extensionOf(path) !== 'zip'));

/** Whether `output` is no folder yet, and ends as a result does. */
export function looksLikeFile(output: string): boolean {
  const extension = extensionOf(output);
  return (FORMATS_BY_EXTENSION.has(extension) || extension === 'csv') && !isFolder(output);
}

/** The format of the one file that -o names, or nothing if it names a folder. */
export function formatOfResultFile(paths: string[], { output, to, images }: OutputFlags): OutputFormat | undefined {
  if (!output || !looksLikeFile(output) || !isOneDocument(paths) || images || (to && to.length > 1)) return undefined;
  return FORMATS_BY_EXTENSION.get(extensionOf(output))?.find((format) => !to || format === to[0]);
}
