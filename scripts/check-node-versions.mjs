// Runs an installed command on each supported Node, which it takes from the `node` package on npm.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildPdf } from '../test/support/pdf.mjs';

const NODE_VERSIONS = ['20.19', '22', '24'];
const ROWS_PER_PAGE = 50;
const HEADER = ['Date', 'Voucher', 'Account', 'Amount'];
const ROWS = Array.from({ length: 300 }, (_, i) => [
  `2025-03-${String(1 + Math.floor(i / 10)).padStart(2, '0')}`,
  `V-${1001 + i}`,
  ['Rent', 'Postage', 'Wages'][i % 3],
  (((i * 7919) % 100_000) / 100).toFixed(2),
]);

/** A ledger as a spreadsheet prints it: no borders, and rows from the top margin to the bottom one. */
function ledgerPdf() {
  const pages = [];
  for (let first = 0; first < ROWS.length; first += ROWS_PER_PAGE) {
    const rows = [...(first ? [] : [HEADER]), ...ROWS.slice(first, first + ROWS_PER_PAGE)];
    pages.push({
      texts: rows.flatMap((row, r) => row.map((text, c) => ({ text, x: 60 + 110 * c, y: 60 + 13.5 * r }))),
    });
  }
  return buildPdf(pages);
}

function installNode(version, folder) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  execFileSync('npm', ['install', `node@${version}`], { cwd: folder, stdio: 'pipe' });
  return join(folder, 'node_modules/node/bin/node');
}

const changeTimes = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs]);

/** `command` is the installed dist/cli.js, and `scratch` a folder to work in. */
export function checkNodeVersions(command, scratch) {
  writeFileSync(join(scratch, 'ledger.pdf'), ledgerPdf());
  const installed = changeTimes(dirname(command));
  for (const version of NODE_VERSIONS) {
    const node = installNode(version, join(scratch, `node-${version}`));
    const docstitch = (...args) => spawnSync(node, [command, ...args], { cwd: scratch, encoding: 'utf8' });
    // A small PDF alone is converted on the main thread. With --timeout, it goes to a worker thread.
    for (const flags of [[], ['--timeout', '600']]) {
      const { status, stdout, stderr } = docstitch('convert', 'ledger.pdf', ...flags);
      assert.deepEqual({ version, status, stderr }, { version, status: 0, stderr: '' });
      const lines = new Set(stdout.split('\n'));
      const lost = ROWS.filter((row) => !lines.has(`| ${row.join(' | ')} |`));
      assert.deepEqual({ version, lost }, { version, lost: [] });
    }
    console.log(`  Node ${version} gives all ${ROWS.length} rows of a ledger, with nothing on standard error`);
  }
  assert.deepEqual(changeTimes(dirname(command)), installed, 'the command wrote into its installation');
}
