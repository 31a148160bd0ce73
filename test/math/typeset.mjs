// Typesets random formulas among prose. It made the PDFs in test/fixtures/math, and can make more for trials:
//
//   node test/math/typeset.mjs FOLDER [SEED] [COUNT] [TYPESETTER...]
//
// It needs pdflatex, typst, soffice and chromium on the PATH. Beside each NAME.pdf it writes NAME.md, with the formulas.
// The fixtures have the defaults. article.pdf is made from article.tex by pdflatex.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import katex from 'katex';
import { randomFormulas } from './random-formulas.mjs';

const BEFORE = [
  'The estimate of the previous section, applied once more, shows that',
  'Adding these terms gives',
  'Suppose, for the sake of the argument that follows in the rest of this chapter, that',
];
const AFTER = [
  'holds everywhere, which is what the next step of the proof will need.',
  'whenever the quantities exist.',
];

/** A paragraph for each pair of formulas: one inline, and one displayed. */
const paragraphs = (formulas, write) =>
  Array.from({ length: formulas.length >> 1 }, (_, k) => [
    `${BEFORE[k % 3]} ${write(formulas[2 * k])} ${AFTER[k % 2]} From there we obtain`,
    write(formulas[2 * k + 1]),
  ]);

const withDollars = ({ latex, isDisplayed }) => (isDisplayed ? `$$${latex}$$` : `$${latex}$`);

const tex = (packages) => (formulas, run, folder) => {
  const body = paragraphs(formulas, withDollars)
    .map((parts) => parts.join('\n'))
    .join('\n\n');
  const preamble = `\\documentclass{article}\\usepackage{amsmath,amssymb}${packages}\\pagestyle{empty}\\relpenalty=10000\\binoppenalty=10000`;
  writeFileSync(join(folder, 'f.tex'), `${preamble}\\begin{document}\\sloppy\n${body}\n\\end{document}`);
  run('pdflatex', '-interaction=batchmode', 'f.tex');
};

function typst(formulas, run, folder) {
  const write = ({ typst, isDisplayed }) => (isDisplayed ? `$ ${typst} $` : `#box($${typst}$)`);
  writeFileSync(join(folder, 'f.typ'), `#set par(leading: 1em)\n${paragraphs(formulas, write).flat().join('\n\n')}`);
  run('typst', 'compile', 'f.typ');
}

function chromium(formulas, run, folder) {
  const style = createRequire(import.meta.url).resolve('katex/dist/katex.min.css');
  const write = ({ latex, isDisplayed }) =>
    katex.renderToString(`{${latex}}`, { displayMode: isDisplayed, output: 'html' });
  const body = paragraphs(formulas, write)
    .flat()
    .map((text) => `<p>${text}</p>`)
    .join('');
  writeFileSync(
    join(folder, 'f.html'),
    `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="file://${style}"><style>p { break-inside: avoid }</style>${body}`,
  );
  run(
    'chromium',
    '--headless',
    '--no-sandbox',
    '--disable-background-networking',
    '--no-pdf-header-footer',
    '--print-to-pdf=f.pdf',
    'f.html',
  );
}

function libreoffice(formulas, run, folder) {
  const write = ({ omml }) => `</w:t></w:r><m:oMath>${omml}</m:oMath><w:r><w:t xml:space="preserve">`;
  const body = paragraphs(formulas, write)
    .flat()
    .map((text) => `<w:p><w:r><w:t xml:space="preserve">${text}</w:t></w:r></w:p>`);
  const schemas = 'http://schemas.openxmlformats.org';
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
    '_rels/.rels': `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="a" Type="${schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    'word/document.xml': `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main" xmlns:m="${schemas}/officeDocument/2006/math"><w:body>${body.join('')}</w:body></w:document>`,
  };
  writeFileSync(
    join(folder, 'f.docx'),
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))),
  );
  run('soffice', `-env:UserInstallation=file://${folder}/profile`, '--headless', '--convert-to', 'pdf', 'f.docx');
}

const TYPESETTERS = {
  'computer-modern': tex(''),
  txfonts: tex('\\usepackage{txfonts}'),
  palatino: tex('\\usepackage{mathpazo}'),
  times: tex('\\usepackage{mathptmx}'),
  typst,
  chromium,
  libreoffice,
};

const [out, seed = '1', count = '40', ...wanted] = process.argv.slice(2);
mkdirSync(out, { recursive: true });
for (const [k, [name, typeset]] of Object.entries(TYPESETTERS).entries()) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const formulas = randomFormulas(Number(seed) * 100 + k, Number(count));
  const folder = mkdtempSync(join(tmpdir(), 'typeset-'));
  typeset(formulas, (program, ...args) => execFileSync(program, args, { cwd: folder, stdio: 'pipe' }), folder);
  copyFileSync(join(folder, 'f.pdf'), join(out, `${name}.pdf`));
  writeFileSync(join(out, `${name}.md`), `${formulas.map(withDollars).join('\n\n')}\n`);
  rmSync(folder, { recursive: true });
}
