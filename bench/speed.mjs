// Folders of PDFs to Markdown, as whole processes with OCR off; the median of three runs, taken in turn with the peers.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import { buildPdf } from '../test/support/pdf.mjs';
import { documentsIn, stage } from './lib/corpus.mjs';
import { convertWithPeer } from './lib/peers.mjs';
import { docstitch, medianRuns } from './lib/process.mjs';

const LONG_RUN = ['pdf/readoc', 'pdf/chinese', 'pdf/articles', 'pdf/long-tables', 'everyday'];
/** The fastest peer on long runs, and the two fastest on short ones. */
const LONG_RUN_PEERS = ['liteparse'];
const SHORT_RUN_PEERS = ['liteparse', 'pdf-inspector'];
const PAPER_PAGES = 10;
const DENSE = { short: 300, long: 3000, lines: 60, wordsInLine: 14 };
const VOCABULARY = 'river stone market window letter garden season bridge engine harbour winter of the and in'.split(
  ' ',
);

/** Replacing a file makes some file systems wait for the disk. */
function emptied(folder) {
  rmSync(folder, { recursive: true, force: true });
  return folder;
}

const ours = (input, output, jobs = 1) =>
  docstitch('convert', input, '-o', emptied(output), '--ocr', 'off', '--jobs', String(jobs));

async function pageCounts(folder) {
  const counts = new Map();
  for (const name of documentsIn(folder)) {
    const pdf = await PDFDocument.load(readFileSync(join(folder, name)), {
      ignoreEncryption: true,
      updateMetadata: false,
    });
    counts.set(name, pdf.getPageCount());
  }
  return counts;
}

const figuresOf = ({ seconds, cpuSeconds, megabytes }, pages) => ({
  pages,
  seconds,
  'CPU seconds': cpuSeconds,
  'CPU ms a page': (1000 * cpuSeconds) / pages,
  'peak MB': megabytes,
});

function race({ out, peers, report }, set, from, counts, fastest) {
  const input = join(out, 'input', set);
  stage(from, input, [...counts.keys()]);
  const pages = [...counts.values()].reduce((sum, count) => sum + count);
  const rivals = peers.filter((peer) => fastest.includes(peer));
  const runs = medianRuns({
    docstitch: () => ours(input, join(out, 'docstitch', set)),
    ...Object.fromEntries(
      rivals.map((peer) => [peer, () => convertWithPeer(peer, input, emptied(join(out, peer, set)))]),
    ),
  });
  if (runs.docstitch.status !== 0) throw new Error(`some of ${set} did not convert\n${runs.docstitch.stderr}`);
  const tools = Object.fromEntries(Object.entries(runs).map(([tool, run]) => [tool, figuresOf(run, pages)]));
  if (rivals.length > 0) {
    tools.docstitch['over the faster peer'] =
      runs.docstitch.seconds / Math.min(...rivals.map((peer) => runs[peer].seconds));
  }
  report(set, tools);
}

/** Pages full of text, each with a word of its own in the middle. */
function densePdf(count) {
  let seed = 1;
  const word = () => {
    seed = (seed * 48271) % 2147483647;
    return VOCABULARY[seed % VOCABULARY.length];
  };
  const lineOf = (page, y) => {
    const words = Array.from({ length: DENSE.wordsInLine }, word);
    if (y === DENSE.lines / 2) words[1] = `mark${page}x`;
    return { text: words.join(' '), x: 60, y: 50 + 12 * y, size: 10 };
  };
  return buildPdf(
    Array.from({ length: count }, (_, page) => ({
      texts: Array.from({ length: DENSE.lines }, (_, y) => lineOf(page, y)),
    })),
  );
}

function scaling({ out, report }) {
  const { short, long } = DENSE;
  const pathOf = (pages) => join(out, `dense-${pages}.pdf`);
  for (const pages of [short, long]) writeFileSync(pathOf(pages), densePdf(pages));
  const batch = join(out, 'dense-batch');
  mkdirSync(batch);
  for (let i = 0; i < long / short; i++) writeFileSync(join(batch, `${i}.pdf`), readFileSync(pathOf(short)));
  const runs = medianRuns({
    short: () => ours(pathOf(short), join(out, 'short')),
    long: () => ours(pathOf(long), join(out, 'one')),
    spread: () => ours(pathOf(long), join(out, 'two'), 2),
    batch: () => ours(batch, join(out, 'batch')),
    spreadBatch: () => ours(batch, join(out, 'batch'), 2),
  });
  const rowOf = (run, pages, folder) => {
    const markdown = readFileSync(join(out, folder, `dense-${pages}.pdf.md`), 'utf8');
    return { ...figuresOf(run, pages), 'pages present': new Set(markdown.match(/mark\d+x/g)).size };
  };
  report('dense pages', {
    '1 job, short': rowOf(runs.short, short, 'short'),
    '1 job': { ...rowOf(runs.long, long, 'one'), 'time over short': runs.long.seconds / runs.short.seconds },
    '2 jobs': { ...rowOf(runs.spread, long, 'two'), 'speed over 1 job': runs.long.seconds / runs.spread.seconds },
    '1 job, ten files': figuresOf(runs.batch, long),
    '2 jobs, ten files': {
      ...figuresOf(runs.spreadBatch, long),
      'speed over 1 job': runs.batch.seconds / runs.spreadBatch.seconds,
    },
  });
}

export default async function speed(context) {
  const { corpus, wanted } = context;
  if (wanted('long run')) {
    const folder = join(context.out, 'gathered');
    for (const set of LONG_RUN) stage(join(corpus, set), join(folder, set));
    race(context, 'long run', folder, await pageCounts(folder), LONG_RUN_PEERS);
  }
  if (wanted('pdf/dp-bench')) {
    const folder = join(corpus, 'pdf/dp-bench');
    race(context, 'pdf/dp-bench', folder, await pageCounts(folder), SHORT_RUN_PEERS);
  }
  if (wanted('one paper')) {
    const folder = join(corpus, 'pdf/articles');
    const distance = ([, pages]) => Math.abs(pages - PAPER_PAGES);
    const [paper] = [...(await pageCounts(folder))].sort((a, b) => distance(a) - distance(b));
    race(context, 'one paper', folder, new Map([paper]), SHORT_RUN_PEERS);
  }
  if (wanted('dense pages')) scaling(context);
}
