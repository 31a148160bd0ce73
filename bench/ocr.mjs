// How well and how fast scans are read, by each engine. Sets are named like "auto flow", for --only.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { documentsIn, stage } from './lib/corpus.mjs';
import { docstitch, measure } from './lib/process.mjs';
import { scanPdf } from './lib/scans.mjs';
import { scoreChecks } from './score/checks.mjs';
import { scoreRecords } from './score/records.mjs';
import { scoreStructure } from './score/structure.mjs';
import { scoreWords } from './score/words.mjs';

const ENGINES = ['auto', 'tesseract', 'pp-ocr'];
const EVERYDAY_SCAN = { dpi: 150, mostSkew: 0 };
/** Three of each language, from all four typesetters, in one to three columns. */
const FLOW = /-(02|06|10|12|14|19)-.*\.pdf$/;
/** Of each scanned flow document and every other report, this page is timed. */
const TIMED_PAGE = 1;

/** Copies the lines of a JSON Lines file that are about these files. */
function keepLines(from, to, names) {
  const lines = readFileSync(from, 'utf8').split('\n');
  writeFileSync(to, lines.filter((line) => line && names.includes(JSON.parse(line).file)).join('\n'));
  return to;
}

export default async function ocr({ corpus, out, wanted, report }) {
  const input = (set) => join(out, 'input', set);
  const flow = documentsIn(join(corpus, 'flow')).filter((name) => FLOW.test(name));
  const reportsFolder = join(corpus, 'inspection/files');
  const reports = documentsIn(reportsFolder).filter((name) => /\.pdf$/i.test(name));
  const scanned = new Map();

  /** Gives the pages of each document. */
  async function scanOnce(set, folder, names, settings) {
    if (!scanned.has(set)) {
      const documents = [];
      for (const [i, name] of names.entries())
        documents.push(await scanPdf(join(folder, name), join(input(set), name), i, settings));
      scanned.set(set, documents);
    }
    return scanned.get(set);
  }
  const scanFlow = () => scanOnce('flow', join(corpus, 'flow'), flow);
  const scanReports = () => scanOnce('inspection', reportsFolder, reports);

  const realScans = (set) => async (run, output) => {
    const folder = join(corpus, 'real-scans', set);
    const pictures = stage(folder, input(set));
    const { cpuSeconds } = run('convert', input(set), '--keep-furniture', '-o', output);
    return { f1: scoreWords(folder, output).figures.f1, secondsAPage: cpuSeconds / pictures.length };
  };

  const sets = {
    pages: realScans('pages'),
    forms: realScans('forms'),
    receipts: realScans('receipts'),
    async everyday(run, output) {
      const folder = join(corpus, 'everyday');
      const names = documentsIn(folder)
        .filter((name) => name.endsWith('.pdf'))
        .filter((_, i) => i % 3 === 0);
      const pages = (await scanOnce('everyday', folder, names, EVERYDAY_SCAN)).flat().length;
      const checks = keepLines(join(folder, 'checks.jsonl'), join(out, 'everyday.jsonl'), names);
      const { cpuSeconds } = run('convert', input('everyday'), '-o', output);
      return { all: scoreChecks(checks, output).figures.all, secondsAPage: cpuSeconds / pages };
    },
    async scans(run, output) {
      const pages = stage(join(corpus, 'scans'), input('scans')).length;
      const { cpuSeconds } = run('convert', input('scans'), '-o', output);
      return { ...scoreStructure(join(corpus, 'scans'), output, ['order']).figures, secondsAPage: cpuSeconds / pages };
    },
    async flow(run, output) {
      const pages = (await scanFlow()).flat().length;
      const truth = join(out, 'flow-truth');
      stage(join(corpus, 'flow'), truth, [...flow, ...flow.map((name) => name.replace(/pdf$/, 'md'))]);
      const checks = keepLines(join(corpus, 'flow/checks.jsonl'), join(truth, 'checks.jsonl'), flow);
      const { cpuSeconds } = run('convert', input('flow'), '-o', output);
      const { figures } = scoreStructure(truth, output, ['order', 'paragraphs', 'headings', 'tables']);
      return { ...figures, seams: scoreChecks(checks, output).figures.seams, secondsAPage: cpuSeconds / pages };
    },
    async inspection(run, output) {
      const pages = (await scanReports()).flat().length;
      const truth = keepLines(join(corpus, 'inspection/truth.jsonl'), join(out, 'truth.jsonl'), reports);
      const [profile, records] = [join(corpus, 'inspection/profile.yaml'), join(output, 'records.jsonl')];
      const { cpuSeconds } = run('extract', input('inspection'), '--profile', profile, '-o', records);
      const { f1, reports: split, items, dates } = scoreRecords(truth, records, {}).figures;
      return { f1, reports: split, items, dates, secondsAPage: cpuSeconds / pages };
    },
    async speed(run, output) {
      const documents = [...(await scanFlow()), ...(await scanReports()).filter((_, i) => i % 2 === 0)];
      mkdirSync(input('speed'), { recursive: true });
      const pictures = documents.map((pages, i) => {
        writeFileSync(join(input('speed'), `${i}.jpg`), pages[TIMED_PAGE] ?? pages[0]);
        return join(input('speed'), `${i}.jpg`);
      });
      const ours = run('convert', input('speed'), '-o', output).cpuSeconds;
      const alone = measure(join(import.meta.dirname, 'lib/tesseract-alone.mjs'), [output, ...pictures]).cpuSeconds;
      return { secondsAPage: ours / pictures.length, tesseractJsAlone: alone / pictures.length, ratio: ours / alone };
    },
  };

  for (const engine of ENGINES) {
    for (const [set, measureSet] of Object.entries(sets)) {
      if (!wanted(`${engine} ${set}`)) continue;
      const output = join(out, engine, set);
      mkdirSync(output, { recursive: true });
      const run = (...args) => docstitch(...args, '--ocr-engine', engine, '--jobs', '1');
      report(`${engine} ${set}`, { docstitch: await measureSet(run, output) }, { recorded: false });
    }
  }
}
