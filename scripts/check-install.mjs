// Installs the package into an empty folder, from its tarball and (with --git) from a git URL, and uses it as a
// stranger would: both main jobs, OCR, the workbench, a strict TypeScript program, and each supported Node.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { cpSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkNodeVersions } from './check-node-versions.mjs';

const MOST_MEGABYTES = 250;
const PERMISSIVE = /^(?:MIT|MIT-0|ISC|0BSD|BSD-[23]-Clause|BSD|Apache-2\.0|Zlib|BlueOak-1\.0\.0|CC0-1\.0|Unlicense)$/;
const PROGRAM = `import { convert, DocstitchError, extract, render, type Block } from 'docstitch';
const document = await convert('examples/ferry.pdf', { pages: '1-2' });
const tables: Block[] = document.blocks.filter((block) => block.type === 'table');
const markdown: string = await render(document, 'md');
const { records } = await extract('examples/reports/yunshan/2025-04.xlsx');
const failure: unknown = await convert(new Uint8Array(0)).catch((error: unknown) => error);
console.log(tables.length, markdown.startsWith('# The Alder Ferry'), records.length, failure instanceof DocstitchError);
`;

const root = resolve(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'docstitch 安装 '));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function checkFootprint(folder) {
  const modules = join(folder, 'node_modules');
  const bytes = readdirSync(modules, { recursive: true }).reduce(
    (sum, name) => sum + lstatSync(join(modules, name)).size,
    0,
  );
  assert.ok(bytes < MOST_MEGABYTES * 1e6, `the install takes ${bytes} bytes`);
  const { packages } = JSON.parse(readFileSync(join(modules, '.package-lock.json'), 'utf8'));
  for (const [name, { license = '', hasInstallScript }] of Object.entries(packages)) {
    const isFree = (choice) => choice.split(' AND ').every((each) => PERMISSIVE.test(each));
    assert.ok(license.replace(/[()]/g, '').split(' OR ').some(isFree), `${name} has the licence "${license}"`);
    if (hasInstallScript) console.log(`  ${name} has an install script, which was not needed`);
  }
  console.log(`  ${Math.round(bytes / 1e6)} MB in ${Object.keys(packages).length} packages`);
}

async function checkWorkbench(folder, command) {
  const server = spawn(process.execPath, [command, 'serve', '--port', '0'], { cwd: folder });
  const ended = new Promise((done) => server.on('close', done));
  try {
    let said = '';
    const address = /http:\/\/127\.0\.0\.1:\d+/;
    await new Promise((done, fail) => {
      server.stderr.on('data', (text) => {
        said += text;
        if (address.test(said)) done();
      });
      ended.then(() => fail(new Error(`the server stopped: ${said}`)));
    });
    const url = `${address.exec(said)[0]}/`;
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
    assert.equal((await fetch(new URL(script, url))).status, 200);
  } finally {
    server.kill();
    await ended;
  }
}

async function checkInstall(name, specifier, flags) {
  console.log(`From the ${name}:`);
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(folder, 'npm', 'install', ...flags, specifier);
  checkFootprint(folder);

  cpSync(join(root, 'examples'), join(folder, 'examples'), { recursive: true });
  const docstitch = (...args) => run(folder, 'npx', '--no', '--', 'docstitch', ...args);
  assert.match(docstitch('convert', 'examples/ferry.pdf'), /\| August \|.*\n\| September \|/);
  assert.match(docstitch('convert', 'examples/ferry.pdf', '--ocr', 'on'), /Grease the winding drum[\s\S]*每天清早/);
  assert.match(docstitch('extract', 'examples/reports', '--profile', 'examples/profile.yaml'), /"parsed":"2025-04-08"/);
  for (const table of ['all.xlsx', 'all.sqlite']) docstitch('extract', 'examples/reports', '-o', table);
  await checkWorkbench(folder, join(folder, 'node_modules/docstitch/dist/cli.js'));

  writeFileSync(join(folder, 'program.ts'), PROGRAM);
  const strict = ['--strict', '--module', 'nodenext', '--target', 'es2022'];
  run(folder, process.execPath, join(root, 'node_modules/typescript/bin/tsc'), ...strict, 'program.ts');
  assert.equal(run(folder, process.execPath, 'program.js').trim(), '1 true 1 true');
  console.log('  convert, OCR, extract, the workbench and a TypeScript program all work');
}

try {
  const tarball = run(root, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim().split('\n').at(-1);
  // Without scripts, which shows that nothing has to be downloaded or compiled.
  await checkInstall('tarball', join(scratch, tarball), ['--ignore-scripts']);
  checkNodeVersions(join(scratch, 'tarball/node_modules/docstitch/dist/cli.js'), scratch);
  if (process.argv.includes('--git')) await checkInstall('git URL', `git+${pathToFileURL(root)}`, []);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
