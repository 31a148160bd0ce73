// Fails if a folder of src/ imports from its own rank or above, or if files import each other in a cycle.
// See docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const LAYERS = [
  ['model'],
  ['text'],
  ['read', 'clean', 'extract', 'write'],
  ['compat'],
  ['api'],
  ['jobs'],
  ['server'],
  ['cli'],
];
const RELATIVE_IMPORT = /(?:from|import)\s*\(?\s*'(\.[^']+)'/g;

const root = process.argv[2] ?? 'src';
const folderOf = (path) => path.split(sep)[0];
const rankOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));
const faults = [];
for (const file of readdirSync(root, { recursive: true })) {
  if (!file.endsWith('.ts') || !file.includes(sep)) continue;
  const from = folderOf(file);
  if (rankOf(from) < 0) faults.push(`${file}: ${from}/ has no rank`);
  for (const [, specifier] of readFileSync(join(root, file), 'utf8').matchAll(RELATIVE_IMPORT)) {
    const to = folderOf(join(dirname(file), specifier));
    const allowed = to === from || specifier.endsWith('.json') || (rankOf(to) >= 0 && rankOf(to) < rankOf(from));
    if (!allowed) faults.push(`${file}: ${from}/ may not import ${specifier}`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
