// Samples that no rule was tuned on, with default settings. They are in the corpus's folder first-try/, drawn as the
// lists in samples/first-try/ say. Once a sample's faults have been looked at, draw a new one.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stage } from './lib/corpus.mjs';
import { convertWithPeer } from './lib/peers.mjs';
import { docstitch } from './lib/process.mjs';
import { scoreChecks } from './score/checks.mjs';
import { judgeCells, readRows, scoreCells } from './score/fields.mjs';
import { scoreFormulas } from './score/formulas.mjs';
import { readLines } from './score/tally.mjs';

const checks = (truth, output) => scoreChecks(join(truth, 'checks.jsonl'), output);

/** The peers run without OCR, so they are not tried on scans. */
const CONVERTED = {
  pdf: { score: checks, withPeers: true },
  formulas: { score: scoreFormulas, withPeers: true },
  scans: { score: checks },
};

/** How many pages are marked as doubtful, and how many of the faults are on them. */
function doubtIn(output, names, faults) {
  const documents = new Map(
    names.map((name) => [name, JSON.parse(readFileSync(join(output, `${name}.json`), 'utf8'))]),
  );
  const doubtful = (name) =>
    new Set(documents.get(name).warnings.flatMap(({ code, page }) => (code === 'doubtful-page' ? page : [])));
  const sum = (count) => names.reduce((total, name) => total + count(name), 0);
  const silent = faults.filter(({ file, page = 1 }) => !doubtful(file).has(page));
  return {
    pages: sum((name) => documents.get(name).pages.length),
    'doubtful pages': sum((name) => doubtful(name).size),
    faults: faults.length,
    'faults on doubtful pages': faults.length - silent.length,
    'files with a silent fault': new Set(silent.map(({ file }) => file)).size,
  };
}

function conversion({ out, peers, report }, truth, set) {
  const { score, withPeers } = CONVERTED[set];
  const outputOf = (tool) => join(out, tool, set);
  const input = outputOf('input');
  const names = stage(truth, input);
  const rivals = withPeers ? peers : [];
  docstitch('convert', input, '-o', outputOf('docstitch'), '--to', 'md,json');
  for (const peer of rivals) convertWithPeer(peer, input, outputOf(peer));
  const figuresOf = (tool) => [tool, { files: names.length, ...score(truth, outputOf(tool)).figures }];
  report(set, Object.fromEntries(['docstitch', ...rivals].map(figuresOf)));
  report(`${set}: doubt`, {
    docstitch: doubtIn(outputOf('docstitch'), names, score(truth, outputOf('docstitch')).details),
  });
}

function learning({ out, report }, folder) {
  const piles = readdirSync(folder).map((pile) => {
    const [files, examples, truth] = ['files', 'examples.csv', 'truth.csv'].map((name) => join(folder, pile, name));
    const records = join(out, `${pile}.jsonl`);
    docstitch('extract', files, '--examples', examples, '-o', records);
    return { pile, files: readdirSync(files).length, cells: judgeCells(readRows(truth), readLines(records)) };
  });
  const all = {
    pile: 'all',
    files: piles.reduce((sum, { files }) => sum + files, 0),
    cells: piles.flatMap(({ cells }) => cells),
  };
  const rows = [...piles, all].map(({ pile, files, cells }) => [pile, { files, ...scoreCells(cells) }]);
  report('piles', Object.fromEntries(rows));
}

export default async function firstTry(context) {
  for (const set of [...Object.keys(CONVERTED), 'piles'].filter(context.wanted)) {
    const folder = join(context.corpus, 'first-try', set);
    if (!existsSync(folder)) console.log(`The corpus has no first-try/${set}.\n`);
    else if (set === 'piles') learning(context, folder);
    else conversion(context, folder, set);
  }
}
