import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

export interface InputFile {
  path: string;
  /** Relative to its input folder, with forward slashes. */
  name: string;
}

const SUPPORTED = /\.(pdf|docx?|docm|rtf|odt|xls[xmb]?|ods|csv|tsv|pptx?|odp|html?|txt|wps|et|png|jpe?g|tiff?)$/i;

export function findInputs(paths: string[]): { files: InputFile[]; skipped: number } {
  const files: InputFile[] = [];
  let skipped = 0;
  const walk = (folder: string, prefix: string): void => {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) walk(path, `${prefix}${entry.name}/`);
      else if (SUPPORTED.test(entry.name)) files.push({ path, name: prefix + entry.name });
      else skipped++;
    }
  };
  for (const path of paths) {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) walk(path, '');
    else files.push({ path, name: basename(path) });
  }
  return { files, skipped };
}
