// How right the Markdown is, against the corpus's truth. The measures are in score/.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { passwordFlags, stage } from './lib/corpus.mjs';
import { convertWithPeer, READS_OFFICE } from './lib/peers.mjs';
import { docstitch } from './lib/process.mjs';
import { scoreChecks } from './score/checks.mjs';
import { scoreFormulas } from './score/formulas.mjs';
import { scoreStructure } from './score/structure.mjs';
import { scoreWords } from './score/words.mjs';

const structure =
  (...only) =>
  (truth, output) =>
    scoreStructure(truth, output, only).figures;
const checks = (truth, output) => scoreChecks(join(truth, 'checks.jsonl'), output).figures;
const words = (truth, output) => scoreWords(truth, output).figures;
const formulas = (truth, output) => scoreFormulas(truth, output).figures;
const wholeDocuments = structure('order', 'paragraphs', 'headings', 'levels', 'tables');

const SAMPLES = readdirSync(join(import.meta.dirname, 'samples'))
  .filter((name) => name.endsWith('.tsv'))
  .map((name) => `samples/${basename(name, '.tsv')}`);

/** `folder` holds the truth and, unless `parts` names other folders, the documents. */
const SETS = {
  // Drawn as the lists in samples/ say. They are scored where the corpus has them, and not recorded.
  ...Object.fromEntries(SAMPLES.map((folder) => [folder, { folder, score: checks, isOptional: true }])),
  everyday: { folder: 'everyday', score: checks },
  hard: { folder: 'hard', score: checks },
  faults: { folder: 'faults', score: checks },
  flow: { folder: 'flow', score: wholeDocuments },
  'flow checks': { folder: 'flow', score: checks },
  cases: { folder: 'cases', score: checks },
  'pdf/dp-bench': {
    folder: 'pdf/dp-bench',
    keepFurniture: true,
    score: structure('order', 'headings', 'tables', 'falseHeadings', 'falseTables'),
  },
  'pdf/icdar2013': { folder: 'pdf/icdar2013', score: structure('tables') },
  'pdf/tex-tables': { folder: 'pdf/tex-tables', score: structure('tables') },
  'pdf/readoc': { folder: 'pdf/readoc', score: wholeDocuments },
  math: { folder: 'math', score: formulas },
  'pdf/readoc formulas': { folder: 'pdf/readoc', score: formulas },
  'pdf checks': {
    folder: 'pdf',
    parts: ['pdf/readoc', 'pdf/articles', 'pdf/chinese', 'pdf/long-tables'],
    score: checks,
  },
  'pdf/assorted': { folder: 'pdf/assorted' },
  office: { folder: 'office', keepFurniture: true, office: true, score: words },
  inspection: { folder: 'inspection/files', office: true, passwords: ['--password', 'inspect2024'] },
};

export default async function accuracy({ corpus, out, peers, wanted, report }) {
  const staged = new Map();
  const done = new Set();

  /** Converts a folder once for each tool, and says of each file whether it gave a result. */
  function convert(tool, folder, { keepFurniture, passwords = passwordFlags(corpus, folder) }) {
    const [input, output] = [join(out, 'input', folder), join(out, tool, folder)];
    if (!staged.has(folder)) staged.set(folder, stage(join(corpus, folder), input));
    if (!done.has(output)) {
      // The peers have no OCR, so only the scan among the cases is recognised.
      const flags = [...passwords, '--ocr', folder === 'cases' ? 'auto' : 'off'];
      if (keepFurniture) flags.push('--keep-furniture');
      if (tool === 'docstitch') docstitch('convert', input, '-o', output, ...flags);
      else convertWithPeer(tool, input, output, { keepFurniture });
      done.add(output);
    }
    return staged.get(folder).map((name) => existsSync(join(output, `${name}.md`)));
  }

  for (const [name, set] of Object.entries(SETS)) {
    if (!wanted(name) || (set.isOptional && !existsSync(join(corpus, set.folder)))) continue;
    const tools = ['docstitch', ...peers.filter((peer) => !set.office || READS_OFFICE[peer])];
    const results = tools.map((tool) => {
      const outcomes = (set.parts ?? [set.folder]).flatMap((folder) => convert(tool, folder, set));
      const { documents: _, ...figures } = set.score?.(join(corpus, set.folder), join(out, tool, set.folder)) ?? {};
      return [tool, { files: outcomes.length, converted: outcomes.filter(Boolean).length, ...figures }];
    });
    report(name, Object.fromEntries(results), { recorded: !set.isOptional });
  }
}
