// Runs the suites in this folder. Each is a file whose default export is an async function of:
//   corpus, out    the corpus's folder, and an empty one of the suite's own
//   peers          the names of the peers to run beside docstitch; none without --peers
//   wanted(set)    whether --only lets that set run
//   report(set, { docstitch: { figure: number }, peer: {…} }, { recorded })
// Recorded figures are the ones that --check and --record use, and must not depend on the machine.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { installPeers } from './lib/peers.mjs';
import { regressions } from './lib/recorded.mjs';
import { markdownTable } from './lib/table.mjs';

const HERE = import.meta.dirname;
const RECORDED = join(HERE, 'recorded.json');
const SUITES = readdirSync(HERE)
  .filter((name) => name.endsWith('.mjs') && name !== 'run.mjs')
  .map((name) => name.slice(0, -'.mjs'.length));

const USAGE = `usage: npm run bench -- CORPUS [SUITE...] [--only SET,...] [--peers] [--check | --record]
  SUITE      ${SUITES.join(', ')}; by default all, or with --check those that have recorded figures
  --only     only the sets whose names contain one of these
  --peers    install the peers in bench/peers (about 1 GB), and run them too
  --check    fail if a figure is worse than in bench/recorded.json
  --record   write the figures to bench/recorded.json`;

function stop(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function parse() {
  const flag = { type: 'boolean' };
  try {
    return parseArgs({
      allowPositionals: true,
      options: { only: { type: 'string' }, peers: flag, check: flag, record: flag },
    });
  } catch (error) {
    return stop(error.message);
  }
}

const { values, positionals } = parse();
const [corpus, ...named] = positionals;
if (!corpus || !existsSync(corpus)) stop(corpus ? `${corpus}: there is no such folder` : 'name the corpus');
for (const suite of named) if (!SUITES.includes(suite)) stop(`there is no suite ${suite}`);
if (!existsSync(join(HERE, '../dist/cli.js'))) stop('run npm run build first');

const recorded = existsSync(RECORDED) ? JSON.parse(readFileSync(RECORDED, 'utf8')) : { version: 1, suites: {} };
const suites = named.length > 0 ? named : values.check ? Object.keys(recorded.suites) : SUITES;
if (values.check && !suites.some((suite) => recorded.suites[suite])) stop('there are no recorded figures to check');
const peers = values.peers ? installPeers() : [];
const wanted = (set) => values.only?.split(',').some((part) => set.includes(part)) ?? true;

const faults = [];
for (const suite of suites) {
  const out = join(HERE, 'out', suite);
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  const measured = {};
  const report = (set, tools, options = {}) => {
    console.log(`${markdownTable(set, tools)}\n`);
    if (options.recorded) measured[set] = tools.docstitch;
  };
  console.log(`## ${suite}\n`);
  const { default: run } = await import(`./${suite}.mjs`);
  await run({ corpus: resolve(corpus), out, peers, wanted, report });

  const before = Object.entries(recorded.suites[suite] ?? {}).filter(([set]) => wanted(set));
  faults.push(...before.flatMap(([set, figures]) => regressions(set, figures, measured[set])));
  if (Object.keys(measured).length > 0) recorded.suites[suite] = { ...recorded.suites[suite], ...measured };
}

if (values.record) {
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  writeFileSync(RECORDED, `${JSON.stringify(recorded, rounded, 2)}\n`);
} else if (values.check) {
  console.error(faults.join('\n') || 'No figure is worse than recorded.');
  process.exitCode = faults.length > 0 ? 1 : 0;
}
