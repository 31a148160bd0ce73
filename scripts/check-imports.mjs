// Fails if a folder of src/ imports from its own rank or above. See docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const RANKS = { model: 0, read: 1, clean: 1, extract: 1, write: 1, api: 2, jobs: 3, server: 4, cli: 5 };
const RELATIVE_IMPORT = /(?:from|import)\s*\(?\s*'(\.[^']+)'/g;

const root = process.argv[2] ?? 'src';
const folderOf = (path) => path.split(sep)[0];
const faults = [];
for (const file of readdirSync(root, { recursive: true })) {
  if (!file.endsWith('.ts') || !file.includes(sep)) continue;
  const from = folderOf(file);
  if (!(from in RANKS)) faults.push(`${file}: ${from}/ has no rank`);
  for (const [, specifier] of readFileSync(join(root, file), 'utf8').matchAll(RELATIVE_IMPORT)) {
    const to = folderOf(join(dirname(file), specifier));
    const allowed = to === from || specifier.endsWith('.json') || RANKS[to] < RANKS[from];
    if (!allowed) faults.push(`${file}: ${from}/ may not import ${specifier}`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
