// Bundles src/ into dist/. With --quick, skips the type declarations and the workbench.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

/** Each NAME.task.ts is a task for the pool: see src/jobs/task.ts. */
const tasks = readdirSync('src', { recursive: true })
  .filter((path) => path.endsWith('.task.ts'))
  .map((path) => [`tasks/${basename(path, '.task.ts')}`, join('src', path)]);

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    index: 'src/index.ts',
    cli: 'src/cli/main.ts',
    worker: 'src/jobs/worker.ts',
    lone: 'src/jobs/redis/lone.ts',
    ...Object.fromEntries(tasks),
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  charset: 'utf8',
  metafile: true,
  logLevel: 'warning',
});
chmodSync('dist/cli.js', 0o755);

const hash = createHash('sha256');
for (const path of Object.keys(metafile.outputs).sort()) hash.update(readFileSync(path));
writeFileSync('dist/build-id', hash.digest('hex'));

if (!process.argv.includes('--quick')) {
  const declarations = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...declarations], { stdio: 'inherit' });
}
