// For each feature of a decision: the documents whose result changes when its weight is 0.
// A document is converted again only for the features that turned one of its decisions, as its trace shows.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { documentsIn } from './lib/corpus.mjs';

const ROOT = join(import.meta.dirname, '..');
const CONVERTED = ['everyday', 'flow', 'pdf/dp-bench', 'pdf/icdar2013', 'pdf/tex-tables', 'pdf/articles', 'office'];
const EXTRACTED = ['inspection/files', 'forms/office', 'forms/funsd', 'forms/xfund-zh'];
/** Later steps may compare a total with something other than its threshold, so near misses are tried too. */
const NEAR_THRESHOLD = 0.5;

/** The library with its decisions laid open. */
async function loadLibrary(out) {
  const outfile = join(out, 'library.mjs');
  await build({
    stdin: { contents: "export * from './src/index.ts'; export * from './src/model/decision.ts';", resolveDir: ROOT },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  return import(pathToFileURL(outfile));
}

/** The features without which the entry's total would lie on the other side of its threshold, or near it. */
const decisiveIn = ({ total, threshold, evidence }) =>
  Object.keys(evidence).filter((id) => {
    const without = total - evidence[id];
    return total >= threshold !== without >= threshold || Math.abs(without - threshold) <= NEAR_THRESHOLD;
  });

export default async function features({ corpus, out, wanted, report }) {
  const { convert, extract, render, withTrace, DECISIONS } = await loadLibrary(out);
  const markdownOf = async (bytes, name) => render(await convert(bytes, { name, ocr: 'off' }), 'md');
  const pairsOf = async (bytes, name) =>
    JSON.stringify(await extract(bytes, { name, ocr: 'off' }), (key, value) => (key === 'confidence' ? 0 : value));
  const changed = new Map();
  const sets = [...CONVERTED.map((set) => [set, markdownOf]), ...EXTRACTED.map((set) => [set, pairsOf])];
  for (const [set, resultOf] of sets.filter(([set]) => wanted(set))) {
    for (const name of documentsIn(join(corpus, set))) {
      const bytes = readFileSync(join(corpus, set, name));
      const run = () => resultOf(bytes, name).catch((error) => error.code);
      const suspects = new Set();
      const note = (entry) => {
        for (const id of decisiveIn(entry)) suspects.add(`${entry.decision}.${id}`);
      };
      const usual = await withTrace(note, run);
      for (const { id, terms } of DECISIONS.values()) {
        for (const term of terms.filter((each) => suspects.has(`${id}.${each.id}`))) {
          const { weight } = term;
          term.weight = 0;
          if ((await run()) !== usual) changed.set(term, [...(changed.get(term) ?? []), `${set}/${name}`]);
          term.weight = weight;
        }
      }
    }
  }
  const listing = {};
  for (const { id, terms } of DECISIONS.values()) {
    listing[id] = Object.fromEntries(terms.map((term) => [term.id, changed.get(term) ?? []]));
    const rows = terms.map((term) => [term.id, { weight: term.weight, files: listing[id][term.id].length }]);
    report(id, Object.fromEntries(rows));
  }
  const path = join(out, 'documents.json');
  writeFileSync(path, `${JSON.stringify(listing, null, 2)}\n`);
  console.log(`The documents are listed in ${path}\n`);
}
