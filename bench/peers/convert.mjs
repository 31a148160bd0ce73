// node convert.mjs PEER INPUT OUTPUT [--keep-furniture]: writes OUTPUT/a/x.pdf.md for each INPUT/a/x.pdf.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const [peer, input, output, flag] = process.argv.slice(2);
const keepFurniture = flag === '--keep-furniture';

const CONVERTERS = {
  async 'pdf-inspector'() {
    const { processPdf } = await import('@firecrawl/pdf-inspector');
    return (path) => processPdf(readFileSync(path)).markdown;
  },
  async liteparse() {
    const { LiteParse } = await import('@llamaindex/liteparse');
    const options = { ocrEnabled: false, outputFormat: 'markdown', maxPages: 100_000, quiet: true };
    const parser = new LiteParse({ ...options, keepHeadersFooters: keepFurniture });
    return async (path) => (await parser.parse(path)).text;
  },
  async kordoc() {
    const { parse } = await import('kordoc');
    return async (path) =>
      (await parse(readFileSync(path), { ocr: false, removeHeaderFooter: !keepFurniture })).markdown;
  },
  async anydoc() {
    return (await import('@firecrawl/anydoc')).toMarkdown;
  },
};

const convert = await CONVERTERS[peer]();
for (const name of readdirSync(input, { recursive: true }).sort()) {
  if (!/\.\w+$/.test(name)) continue;
  try {
    const markdown = await convert(join(input, name));
    if (typeof markdown !== 'string') throw new Error('no result');
    mkdirSync(dirname(join(output, name)), { recursive: true });
    writeFileSync(join(output, `${name}.md`), markdown);
  } catch (error) {
    console.error(`${name}: ${error.message}`);
  }
}
