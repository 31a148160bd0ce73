// Reads fixture PDFs with the reader alone, without the modules.
import { warnTo } from '../../src/model/warnings.ts';
import { readPdf } from '../../src/read/pdf/index.ts';

export const ENGINES = [
  { engine: 'auto', name: 'native' },
  { engine: 'pdfium', name: 'pdfium' },
];

/** A page's words as objects, each with its font and role. */
export const wordsOf = ({ content: { words, fonts, tags } }) =>
  words.text.map((text, i) => ({
    ...fonts[words.font[i]],
    ...Object.fromEntries(['x0', 'y0', 'x1', 'y1', 'size', 'flags', 'turn', 'tag'].map((key) => [key, words[key][i]])),
    text,
    role: tags[words.tag[i]]?.role,
  }));

/** Every page of a file; `page`, `words` and `texts` are the first one's. */
export async function readAll(bytes, options = {}) {
  const warnings = [];
  const warn = warnTo(({ code }) => warnings.push(code));
  const file = await readPdf(bytes, { format: 'pdf', options, warn });
  try {
    const pages = [];
    for (let number = 1; number <= file.pageCount; number++) pages.push(await file.readPage(number, warn));
    const [page] = pages;
    return { ...file, pages, page, words: wordsOf(page), texts: page.content.words.text, warnings };
  } finally {
    await file.close();
  }
}
