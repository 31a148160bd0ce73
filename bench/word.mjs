// Whether the time for flowing documents grows in step with their length. It needs no corpus.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { docstitch, medianRuns } from './lib/process.mjs';

const PARAGRAPHS = 10_000;
const SENTENCE = 'The ferry leaves the north pier on the hour, and calls at the lighthouse on trip';

/** In every ten paragraphs, a heading, five of prose, and a table of four cells. */
function body(count, { heading, paragraph, cell, row, table }) {
  return Array.from({ length: count / 10 }, (_, i) => {
    const line = row(cell('north') + cell(i));
    return heading(`Trip ${i}`) + paragraph(`${SENTENCE} ${i}.`).repeat(5) + table(line + line);
  }).join('');
}

const tag =
  (name, attributes = '') =>
  (content) =>
    `<${name}${attributes}>${content}</${name}>`;
const wordParagraph = (text, properties = '') => `<w:p><w:r>${properties}<w:t>${text}</w:t></w:r></w:p>`;

const MAKERS = {
  docx(count) {
    const xml = body(count, {
      heading: (text) => wordParagraph(text, '<w:rPr><w:b/></w:rPr>'),
      paragraph: wordParagraph,
      cell: (text) => tag('w:tc')(wordParagraph(text)),
      row: tag('w:tr'),
      table: tag('w:tbl'),
    });
    return zipSync({ 'word/document.xml': strToU8(tag('w:document')(tag('w:body')(xml))) });
  },
  odt(count) {
    const xml = body(count, {
      heading: tag('text:h'),
      paragraph: tag('text:p'),
      cell: (text) => tag('table:table-cell')(tag('text:p')(text)),
      row: tag('table:table-row'),
      table: tag('table:table'),
    });
    return zipSync({
      mimetype: strToU8('application/vnd.oasis.opendocument.text'),
      'content.xml': strToU8(tag('office:document-content')(tag('office:body')(tag('office:text')(xml)))),
    });
  },
  rtf: (count) =>
    `{\\rtf1 ${body(count, {
      heading: (text) => `{\\b ${text}}\\par `,
      paragraph: (text) => `${text}\\par `,
      cell: (text) => `${text}\\cell `,
      row: (cells) => `\\trowd\\cellx900\\cellx1800\\intbl ${cells}\\row `,
      table: (rows) => `${rows}\\pard `,
    })}}`,
  html: (count) =>
    body(count, { heading: tag('h1'), paragraph: tag('p'), cell: tag('td'), row: tag('tr'), table: tag('table') }),
  txt: (count) => `${SENTENCE}.\n\n`.repeat(count),
};

export default async function word({ out, wanted, report }) {
  for (const [format, make] of Object.entries(MAKERS)) {
    const set = `word/${format}`;
    if (!wanted(set)) continue;
    const job = (count) => {
      const file = join(out, `${count}.${format}`);
      writeFileSync(file, make(count));
      return () => {
        const run = docstitch('convert', file, '-o', join(out, 'md'), '--force', '--jobs', '1');
        if (run.status !== 0) throw new Error(run.stderr);
        return run;
      };
    };
    const { start, short, long } = medianRuns({ start: job(10), short: job(PARAGRAPHS), long: job(10 * PARAGRAPHS) });
    const { seconds, cpuSeconds, megabytes } = long;
    // The cost of starting would flatter the ratio.
    const timesTheTenth = (cpuSeconds - start.cpuSeconds) / (short.cpuSeconds - start.cpuSeconds);
    report(set, { docstitch: { seconds, cpuSeconds, megabytes, timesTheTenth } });
  }
}
