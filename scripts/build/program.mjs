// The command as one script, dist/program.js, in which each module starts only when it is first imported.
// src/cli/launch.cts loads it, and says why.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

/** Small packages of plain JavaScript, which are slow to load file by file. All others are loaded from node_modules. */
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

const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

/** Each NAME.task.ts is a task for the pool: see src/jobs/task.ts. */
function taskTable() {
  const entries = readdirSync('src', { recursive: true })
    .filter((path) => path.endsWith('.task.ts'))
    .sort()
    .map((path) => `['${basename(path, '.task.ts')}', () => import(${JSON.stringify(`./${path}`)})]`);
  return { contents: `export default new Map([${entries}]);`, resolveDir: 'src' };
}

const modules = {
  name: 'modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^docstitch:tasks$/ }, ({ path }) => ({ path, namespace: 'made' }));
    bundler.onLoad({ filter: /tasks/, namespace: 'made' }, taskTable);
    // Commander loads it, and the network with it, for subcommands that are programs. None of ours is.
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes('commander') ? { path, namespace: 'made' } : undefined,
    );
    bundler.onLoad({ filter: /child_process/, namespace: 'made' }, () => ({ contents: '' }));
    // Zod's messages in fifty languages would be most of its bulk.
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
    bundler.onResolve({ filter: /^[@a-z][^:]*$/ }, ({ path, importer, kind }) => {
      const isOurs = kind !== 'entry-point' && !importer.includes('node_modules');
      return isOurs && !BUNDLED.includes(packageOf(path)) ? { path, external: true } : undefined;
    });
  },
};

/** The licences of the packages in the bundle, which must go with it. */
function licences({ inputs }) {
  const folders = new Set(Object.keys(inputs).map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]));
  const texts = [...folders].filter(Boolean).map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && /licen[cs]e/i.test(file.name),
    );
    return [`# ${name} (${license})`, ...files.map((file) => readFileSync(join(folder, file.name), 'utf8'))].join(
      '\n\n',
    );
  });
  return texts.sort().join('\n\n');
}

const starter = (part) =>
  `#!/usr/bin/env node\nimport { createRequire } from 'node:module';\n` +
  `createRequire(import.meta.url)('./launch.cjs').${part}();\n`;

export async function buildProgram(common) {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: ['src/cli/parts.ts'],
    format: 'iife',
    globalName: 'parts',
    banner: { js: '(function (require, moduleUrl, importModule) { "use strict";' },
    footer: { js: 'return parts; })' },
    define: { 'import.meta.url': 'moduleUrl' },
    plugins: [modules, ...common.plugins],
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const program = outputFiles[0].text
    // A script that Node's loaders did not compile has no import() of its own.
    .replace(/(?<![\w$.])import\(/g, 'importModule(')
    // ASCII needs no decoding. esbuild escapes all but regular expressions.
    .replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
  await build({ ...common, entryPoints: ['src/cli/launch.cts'], format: 'cjs', outfile: 'dist/launch.cjs' });
  writeFileSync('dist/program.js', program);
  writeFileSync('dist/program.licenses.txt', licences(metafile));
  writeFileSync('dist/build-id', createHash('sha256').update(program).digest('hex'));
  writeFileSync('dist/cli.js', starter('command'), { mode: 0o755 });
  writeFileSync('dist/lone.js', starter('lone'));
}
