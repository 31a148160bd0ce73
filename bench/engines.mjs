// Reads every PDF of the corpus with both engines, and compares their characters. Each difference is listed in
// differences.tsv, in the suite's folder under bench/out.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { documentsIn } from './lib/corpus.mjs';

/** The engines are no part of the public surface, so they are bundled here. */
async function loadEngines(out) {
  const outfile = join(out, 'engines.mjs');
  const contents = `export { openNative } from './native/engine.js';
    export { openWithPdfium } from './pdfium/engine.js';
    export { buildPage } from './page/build.js';`;
  const stdin = { contents, resolveDir: join(import.meta.dirname, '../src/read/pdf') };
  await build({ stdin, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  return import(pathToFileURL(outfile));
}

const TOLERANCE_POINTS = 1;
/** PDFium drops text that is struck again this near. */
const OVERPRINT_POINTS = 2;

/** The characters of a page with their origins, and its words. Spaces are left out, as PDFium merges them. */
function read({ buildPage }, engine, index) {
  const drawing = engine.draw(index);
  const { content } = buildPage(drawing, index + 1, engine.name, () => {});
  const { code, x, y } = drawing.glyphs;
  const characters = [];
  for (let i = 0; i < drawing.count; i++) {
    const text = code[i] < 32 ? '\ufffd' : String.fromCodePoint(code[i]).normalize('NFKC');
    for (const character of text.replace(/\s/g, '')) characters.push({ character, x: x[i], y: y[i] });
  }
  return { characters, content };
}

/** Those of `characters` that have no equal among `others` within `reach`. */
function unmatched(characters, others, reach) {
  const cells = new Map();
  const keyOf = (character, y) => `${character} ${Math.floor(y / reach)}`;
  for (const other of others) {
    const key = keyOf(other.character, other.y);
    if (!cells.get(key)?.push(other)) cells.set(key, [other]);
  }
  const isNear = (a, b) => Math.abs(a.x - b.x) <= reach && Math.abs(a.y - b.y) <= reach;
  return characters.filter(
    (own) =>
      ![-reach, 0, reach].some((dy) =>
        cells.get(keyOf(own.character, own.y + dy))?.some((other) => isNear(own, other)),
      ),
  );
}

const sample = (characters) =>
  characters
    .slice(0, 30)
    .map(({ character }) => character)
    .join('');

function comparePage(place, ours, theirs, total) {
  const missed = unmatched(theirs.characters, ours.characters, TOLERANCE_POINTS);
  const extra = unmatched(ours.characters, theirs.characters, OVERPRINT_POINTS);
  total.fast++;
  total.characters += theirs.characters.length;
  total.missed += missed.length;
  total.unnamed += missed.filter(({ character }) => character === '\ufffd').length;
  total.extra += extra.length;
  total.sameWords += ours.content.words.text.join(' ') === theirs.content.words.text.join(' ');
  total.sameRules += ours.content.rules.length === theirs.content.rules.length;
  if (missed.length + extra.length === 0) return;
  total.differences.push(
    `${place}\t${missed.length} PDFium only: ${sample(missed)}\t${extra.length} ours only: ${sample(extra)}`,
  );
}

async function compareFile(engines, name, bytes, total) {
  // A file that needs a password is left out.
  const pdfium = await engines.openWithPdfium(bytes, []).catch(() => undefined);
  if (!pdfium) return;
  total.pages += pdfium.pageCount;
  let native;
  for (let index = 0; index < pdfium.pageCount; index++) {
    const place = `${name}\t${index + 1}`;
    let ours;
    try {
      native ??= engines.openNative(bytes);
      ours = read(engines, native, index);
    } catch ({ message }) {
      total.reasons[message] = { pages: (total.reasons[message]?.pages ?? 0) + 1 };
      total.differences.push(`${place}\tleft to PDFium: ${message}`);
      continue;
    }
    comparePage(place, ours, read(engines, pdfium, index), total);
  }
  pdfium.close();
}

export default async function compareEngines({ corpus, out, wanted, report }) {
  const names = documentsIn(corpus).filter((name) => /\.pdf$/i.test(name) && wanted(name));
  if (names.length === 0) return;
  const engines = await loadEngines(out);
  const total = {
    pages: 0,
    fast: 0,
    characters: 0,
    missed: 0,
    unnamed: 0,
    extra: 0,
    sameWords: 0,
    sameRules: 0,
    reasons: {},
    differences: [],
  };
  for (const name of names) await compareFile(engines, name, readFileSync(join(corpus, name)), total);
  writeFileSync(join(out, 'differences.tsv'), `${total.differences.join('\n')}\n`);

  const percent = (part, whole) => `${((100 * part) / whole).toFixed(3)}%`;
  report('pages', {
    docstitch: {
      all: total.pages,
      'on the fast path': percent(total.fast, total.pages),
      'same words': percent(total.sameWords, total.fast),
      'as many rules': percent(total.sameRules, total.fast),
    },
  });
  report('characters', {
    docstitch: {
      "PDFium's": total.characters,
      'same, within a point': percent(total.characters - total.missed, total.characters),
      'named by us alone': total.unnamed,
      'otherwise different': total.missed - total.unnamed,
      'ours alone': total.extra,
    },
  });
  report('left to PDFium for', total.reasons);
}
