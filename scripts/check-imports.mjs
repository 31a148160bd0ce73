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
const RELATIVE_IMPORT = /(?:^(?:import|export) (type )?[^;']*?from |\bimport ?\(?\s*)'(\.[^']+)'/gm;

const root = process.argv[2] ?? 'src';
const folderOf = (path) => path.split(sep)[0];
const rankOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));

function importsOf(file) {
  const found = readFileSync(join(root, file), 'utf8').matchAll(RELATIVE_IMPORT);
  return Array.from(found, ([, typeOnly, specifier]) => ({
    specifier,
    target: join(dirname(file), specifier).replace(/\.js$/, '.ts'),
    isTypeOnly: Boolean(typeOnly),
  })).filter(({ specifier }) => !specifier.endsWith('.json'));
}

function directionFaults(file, imports) {
  const from = folderOf(file);
  if (rankOf(from) < 0) return [`${file}: ${from}/ has no rank`];
  const isAllowed = (to) => to === from || (rankOf(to) >= 0 && rankOf(to) < rankOf(from));
  return imports
    .filter(({ target }) => !isAllowed(folderOf(target)))
    .map(({ specifier }) => `${file}: ${from}/ may not import ${specifier}`);
}

/** A depth-first search. `import type` is not followed: it leaves nothing in the built code. */
function cycleFaults(graph) {
  const faults = [];
  const finished = new Set();
  function visit(file, path) {
    if (path.includes(file)) faults.push(`import cycle: ${[...path.slice(path.indexOf(file)), file].join(' -> ')}`);
    else if (!finished.has(file)) {
      for (const { target, isTypeOnly } of graph.get(file) ?? []) if (!isTypeOnly) visit(target, [...path, file]);
      finished.add(file);
    }
  }
  for (const file of graph.keys()) visit(file, []);
  return faults;
}

const files = readdirSync(root, { recursive: true }).filter((file) => file.endsWith('.ts') && file.includes(sep));
const graph = new Map(files.sort().map((file) => [file, importsOf(file)]));
const faults = [...files.flatMap((file) => directionFaults(file, graph.get(file))), ...cycleFaults(graph)];
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
