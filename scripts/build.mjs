// Builds dist/: the library, the command, the workbench and the type declarations.
//   --quick       only the library and the command
//   --for-tests   no declarations, and nothing at all if no source has changed since the last build
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'rolldown';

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

/**
 * Each import() becomes a chunk that is loaded when needed, as does the code that several of them share. Converting a
 * PDF would load eighty such chunks, so these files make one each, with all they import that no earlier group has.
 */
const GROUPS = {
  model: /src[\\/]model[\\/]/,
  flags: /src[\\/]cli[\\/](flags|messages)\.ts/,
  batch: /src[\\/]cli[\\/]convert\.ts/,
  convert: /src[\\/](api[\\/](convert|render)|read[\\/]pdf[\\/]index)\.ts/,
};

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Builds the entry points into dist/, with their chunks in a folder there, and gives all the chunks. */
async function bundle(input, folder, bundled, alias) {
  const installed = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !bundled.includes(name));
  const { output } = await build({
    input,
    platform: 'node',
    external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
    resolve: { extensionAlias: { '.js': ['.ts', '.js'] }, alias },
    preserveEntrySignatures: 'allow-extension',
    // The library imports at once some of what the command imports late.
    checks: { ineffectiveDynamicImport: false },
    output: {
      dir: 'dist',
      chunkFileNames: `${folder}/[name]-[hash].js`,
      codeSplitting: { groups: Object.entries(GROUPS).map(([name, test]) => ({ name, test })) },
      comments: false,
      // V8 checks at each use of a top-level const that it is initialized.
      topLevelVar: true,
    },
  });
  return output;
}

/** The licences of the bundled packages, which must be shipped with them. */
function licences(chunks) {
  const packageFolder = (path) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? [];
  const folders = new Set(chunks.flatMap(({ moduleIds }) => moduleIds).flatMap(packageFolder));
  const texts = [...folders].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder, { withFileTypes: true })
      .filter((file) => file.isFile() && /licen[cs]e/i.test(file.name))
      .map((file) => readFileSync(join(folder, file.name), 'utf8'));
    return [`# ${name} (${license})`, ...files].join('\n\n');
  });
  return texts.sort().join('\n\n');
}

/** A hash of the command's code: see `buildId` in src/jobs/version.ts. */
const buildId = (chunks) => chunks.reduce((hash, { code }) => hash.update(code), createHash('sha256')).digest('hex');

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

// yaml's build for Node is CommonJS, which fails on loading inside a user's ESM bundle.
const library = await bundle({ index: 'src/index.ts' }, 'library', ['yaml'], {
  yaml: resolve('node_modules/yaml/browser/index.js'),
});
const command = await bundle(
  { cli: 'src/cli/main.ts', thread: 'src/jobs/pool/thread.ts', isolated: 'src/jobs/redis/isolated.ts' },
  'command',
  BUNDLED,
);
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/command/licenses.txt', licences([...library, ...command]));
writeFileSync('dist/build-id', buildId(command));

if (!isQuick) await (await import('vite')).build({ configFile: 'web/vite.config.mjs' });
if (!isQuick && !isForTests) {
  const declarations = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...declarations], { stdio: 'inherit' });
}
