// Reads every PDF under a folder with both engines, and compares their characters.
//   node bench/engines.mjs CORPUS [--details]
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const [corpus, details] = process.argv.slice(2);
if (!corpus) {
  console.error('usage: node bench/engines.mjs CORPUS [--details]');
  process.exit(2);
}

// The engines are no part of the public surface, so they are bundled here.
const bundle = new URL('../dist/bench/engines.js', import.meta.url);
await build({
  stdin: {
    contents: `export { openNative } from './native/engine.js';
      export { openWithPdfium } from './pdfium/engine.js';
      export { buildPage } from './page/build.js';`,
    resolveDir: fileURLToPath(new URL('../src/read/pdf', import.meta.url)),
  },
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
const { openNative, openWithPdfium, buildPage } = await import(bundle);

const TOLERANCE_POINTS = 1;
const OVERPRINT_POINTS = 2;

/** The characters of a page with their origins, and its words. Spaces are left out, as PDFium merges them. */
function read(engine, index) {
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

const total = { pages: 0, fast: 0, characters: 0, same: 0, unnamed: 0, extra: 0, sameWords: 0, sameRules: 0 };
const reasons = new Map();
const fallBack = (error, pages) => reasons.set(error.message, (reasons.get(error.message) ?? 0) + pages);
const sample = (characters) =>
  characters
    .slice(0, 30)
    .map(({ character }) => character)
    .join('');

function comparePage(name, index, ours, theirs) {
  const missed = unmatched(theirs.characters, ours.characters, TOLERANCE_POINTS);
  const extra = unmatched(ours.characters, theirs.characters, OVERPRINT_POINTS);
  total.fast++;
  total.characters += theirs.characters.length;
  total.same += theirs.characters.length - missed.length;
  total.unnamed += missed.filter(({ character }) => character === '\ufffd').length;
  total.extra += extra.length;
  total.sameWords += ours.content.words.text.join(' ') === theirs.content.words.text.join(' ');
  total.sameRules += ours.content.rules.length === theirs.content.rules.length;
  if (details && missed.length + extra.length > 0) {
    console.log(
      `${name} p${index + 1}\t${missed.length} PDFium only: ${sample(missed)}\t${extra.length} ours only: ${sample(extra)}`,
    );
  }
}

async function compareFile(name) {
  const bytes = readFileSync(join(corpus, name));
  const pdfium = await openWithPdfium(bytes, []).catch(() => undefined);
  if (!pdfium) return;
  total.pages += pdfium.pageCount;
  let native;
  for (let index = 0; index < pdfium.pageCount; index++) {
    let ours;
    try {
      native ??= openNative(bytes);
      ours = read(native, index);
    } catch (error) {
      fallBack(error, 1);
      if (details) console.log(`${name} p${index + 1}\tleft to PDFium: ${error.message}`);
      continue;
    }
    comparePage(name, index, ours, read(pdfium, index));
  }
  pdfium.close();
}

for (const name of readdirSync(corpus, { recursive: true }).sort()) if (/\.pdf$/i.test(name)) await compareFile(name);

const share = (part, whole) => `${((100 * part) / whole).toFixed(3)}% (${part} of ${whole})`;
console.log(`Pages on the fast path, of those that need no password: ${share(total.fast, total.pages)}`);
for (const [reason, pages] of reasons) console.log(`  left to PDFium for ${reason}: ${pages}`);
console.log(`PDFium's characters that are the same, within a point: ${share(total.same, total.characters)}`);
console.log(`  of the rest, those that PDFium cannot name: ${total.unnamed}`);
console.log(`Characters that only the built-in engine has: ${total.extra}`);
console.log(`Pages with the very same words: ${share(total.sameWords, total.fast)}`);
console.log(`Pages with as many rules: ${share(total.sameRules, total.fast)}`);
