// Learning from example rows: accuracy on the given rows and on other draws, whether confidence and the expected
// accuracy are honest, and the time that learning takes beside reading.
import { join } from 'node:path';
import { Learner, prepare, profileToPrepare } from '../dist/index.js';
import { judgeCells, readRows, scoreCells } from './score/fields.mjs';
import { mean } from './score/tally.mjs';

/** The last table of a pile has all its example rows. */
const PILES = {
  'piles/ad-orders': ['examples.csv', 'more-examples.csv'],
  'piles/sds': ['examples.csv'],
  inspection: ['examples.csv'],
};
const OPTIONS = { ocr: 'off', passwords: ['inspect2024'] };
const DRAWS = 5;
const FILES_IN_A_DRAW = 10;
/** Lower edges of the bands of confidence. */
const BANDS = [0.9, 0.7, 0.5, 0];

function examplesOf(rows) {
  const keys = Object.keys(rows[0]).filter((name) => name !== 'file' && name !== 'report');
  const cells = rows.flatMap(({ file, report, ...row }) =>
    keys.flatMap((key) => (row[key] === '?' ? [] : { file, report: report && Number(report), key, value: row[key] })),
  );
  return { keys, hasReports: 'report' in rows[0], cells };
}

/** The rows of some files, chosen by a Lehmer generator, and the other rows. */
function draw(rows, seed) {
  let state = seed * 1_000_003;
  const next = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state;
  };
  const shuffled = [...new Set(rows.map(({ file }) => file))].map((file) => [next(), file]).sort(([a], [b]) => a - b);
  const chosen = new Set(shuffled.slice(0, FILES_IN_A_DRAW).map(([, file]) => file));
  return [true, false].map((isExample) => rows.filter(({ file }) => chosen.has(file) === isExample));
}

async function timed(work) {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

async function readPile(folder, rows) {
  const profile = profileToPrepare(examplesOf(rows));
  const prepared = [];
  for (const name of new Set(rows.map(({ file }) => file)))
    prepared.push(await prepare(join(folder, 'files', name), { ...OPTIONS, name, profile }));
  return prepared;
}

function learnerOf(prepared) {
  const learner = new Learner();
  for (const file of prepared) learner.add(file);
  return learner;
}

async function trial(learner, rows, truth) {
  const { columns, recordsOf } = await learner.learn(examplesOf(rows));
  const cells = judgeCells(truth, [...new Set(truth.map(({ file }) => file))].flatMap(recordsOf));
  const gaps = columns.map(({ key, expected }) => {
    const own = cells.filter((cell) => cell.key === key && (cell.isWanted || cell.isFound));
    return Math.abs(expected - mean(own.map(({ isRight }) => Number(isRight))));
  });
  return { cells, figures: scoreCells(cells), gap: mean(gaps) };
}

function reportBands(cells, report) {
  const found = cells.filter(({ isFound }) => isFound);
  const bands = BANDS.map((least, i) => {
    const own = found.filter(({ confidence }) => confidence >= least && confidence < (BANDS[i - 1] ?? 2));
    const [confidence, right] = [own.map((cell) => cell.confidence), own.map((cell) => Number(cell.isRight))].map(mean);
    return [`from ${least}`, { values: own.length, confidence, right }];
  });
  if (found.length > 0) report('confidence, over all draws', Object.fromEntries(bands));
}

export default async function learning({ corpus, wanted, report }) {
  const drawn = [];
  for (const [pile, tables] of Object.entries(PILES).filter(([name]) => wanted(name))) {
    const folder = join(corpus, pile);
    const [truth, ...given] = ['truth.csv', ...tables].map((name) => readRows(join(folder, name)));
    const all = [...given.at(-1), ...truth];
    const [prepared, reading] = await timed(() => readPile(folder, all));
    let learner;
    for (const [i, table] of tables.entries()) {
      learner = learnerOf(prepared);
      const [{ figures }, learning] = await timed(() => trial(learner, given[i], truth));
      report(`${pile}, ${table}`, { docstitch: figures }, { recorded: true });
      report(`${pile}, ${table}: CPU seconds`, { docstitch: { reading, learning } });
    }
    const trials = [];
    for (let seed = 1; seed <= DRAWS; seed++) trials.push(await trial(learner, ...draw(all, seed)));
    const cells = trials.flatMap((each) => each.cells);
    const scores = trials.map(({ figures }) => figures.f1);
    const { sure, sureRight } = scoreCells(cells);
    const figures = { f1: mean(scores), worst: Math.min(...scores), sure, sureRight };
    report(`${pile}, ${DRAWS} other draws`, { docstitch: figures }, { recorded: true });
    report(`${pile}: a column's expected accuracy`, { docstitch: { meanError: mean(trials.map(({ gap }) => gap)) } });
    drawn.push(...cells);
  }
  reportBands(drawn, report);
}
