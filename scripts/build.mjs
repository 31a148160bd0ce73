// Builds dist/: the library, the command, the workbench and the type declarations.
//   --quick       only the library and the command
//   --for-tests   no declarations, and nothing at all if no source has changed since the last build
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

/** Small packages of plain JavaScript that are slow to load file by file. The command carries its own copy of these. */
const BUNDLED = [
  'commander',
  'csv-parse',
  'csv-stringify',
  'fastest-levenshtein',
  'fflate',
  'htmlparser2',
  'numfmt',
  'opencc-js',
  'zod',
];

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const common = {
  bundle: true,
  // Each import() becomes a chunk, which is loaded only when it is needed.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Without this, a literal with \p{…} becomes a call of RegExp, which compiles its pattern each time it is reached.
  supported: { 'regexp-unicode-property-escapes': true },
  outdir: 'dist',
  logLevel: 'warning',
};

/** The licences of the bundled packages, which must be shipped with them. */
function licences(metafile) {
  const packageFolder = (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [];
  const texts = [...new Set(Object.keys(metafile.inputs).flatMap(packageFolder))].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder, { withFileTypes: true })
      .filter((file) => file.isFile() && /licen[cs]e/i.test(file.name))
      .map((file) => readFileSync(join(folder, file.name), 'utf8'));
    return [`# ${name} (${license})`, ...files].join('\n\n');
  });
  return texts.sort().join('\n\n');
}

/** A hash of the command's code: see `buildId` in src/jobs/version.ts. */
function buildId(metafile) {
  const hash = createHash('sha256');
  for (const path of Object.keys(metafile.outputs).sort()) hash.update(readFileSync(path));
  return hash.digest('hex');
}

function isUpToDate() {
  const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const under = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name))];
  const sources = ['package.json', 'package-lock.json', ...['src', 'web', 'scripts'].flatMap(under)];
  const built = Math.min(changedAt('dist/index.js'), changedAt('dist/web/index.html'));
  return sources.every((path) => changedAt(path) < built);
}

const [isQuick, isForTests] = ['--quick', '--for-tests'].map((flag) => process.argv.includes(flag));
if (isForTests && isUpToDate()) process.exit();

rmSync('dist', { recursive: true, force: true });

const library = await build({
  ...common,
  entryPoints: { index: 'src/index.ts' },
  chunkNames: 'library/[name]-[hash]',
  packages: 'external',
  // yaml's build for Node is CommonJS, which fails on loading inside a user's ESM bundle.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  charset: 'utf8',
  metafile: true,
});

const { metafile } = await build({
  ...common,
  entryPoints: { cli: 'src/cli/main.ts', thread: 'src/jobs/pool/thread.ts', isolated: 'src/jobs/redis/isolated.ts' },
  chunkNames: 'command/[name]-[hash]',
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.includes(name)),
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: { js: "const require = (id) => process.getBuiltinModule('node:module').createRequire(import.meta.url)(id);" },
  legalComments: 'none',
  metafile: true,
});
writeFileSync('dist/command/licenses.txt', licences({ inputs: { ...library.metafile.inputs, ...metafile.inputs } }));
writeFileSync('dist/build-id', buildId(metafile));

if (!isQuick) await (await import('vite')).build({ configFile: 'web/vite.config.mjs' });
if (!isQuick && !isForTests) {
  const declarations = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...declarations], { stdio: 'inherit' });
}
