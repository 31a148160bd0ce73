// Bundles src/ into dist/. With --quick, skips the bytecode, the type declarations and the workbench.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { plainForms } from './build/plain-forms.mjs';
import { buildProgram } from './build/program.mjs';

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Or each literal with a \p{…} becomes a call of RegExp, which looks its pattern up anew every time it is reached.
  supported: { 'regexp-unicode-property-escapes': true },
  logLevel: 'warning',
  plugins: [plainForms],
};

rmSync('dist', { recursive: true, force: true });
await build({
  ...common,
  entryPoints: { index: 'src/index.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
  packages: 'external',
  charset: 'utf8',
});
await buildProgram(common);

if (!process.argv.includes('--quick')) {
  execFileSync(process.execPath, ['scripts/build/warm-up.mjs'], { stdio: 'pipe' });
  await (await import('vite')).build({ configFile: 'web/vite.config.mjs' });
  const declarations = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...declarations], { stdio: 'inherit' });
}
