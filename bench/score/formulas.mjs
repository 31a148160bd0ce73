// Scores the LaTeX in converted Markdown by what it would print, so that no way of spelling a formula is favoured.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import katex from 'katex';
import { commonLength } from './structure.mjs';
import { f1, mean, readText, tally } from './tally.mjs';

/** In marks. A lone variable may as fairly be italic text. */
const SHORTEST = 3;
const FORMULA = /(?<!\\)\$\$([\s\S]+?)(?<!\\)\$\$|(?<!\\)\$((?:\\.|[^$\\\n])+)\$/g;
const BRACKETED = /\\\(([\s\S]+?)\\\)|\\\[([\s\S]+?)\\\]/g;
const ALIKE = {
  '−': '-',
  '–': '-',
  '∣': '|',
  '∥': '||',
  '‖': '||',
  '∗': '*',
  '…': '...',
  '⋯': '...',
  '·': '⋅',
  '∶': ':',
  '≔': ':=',
  '’': '′',
  "'": '′',
  '″': '′′',
  '∘': '°',
  '‾': '¯',
  ˉ: '¯',
  ˆ: '^',
  '˜': '~',
  '∼': '~',
  '⃗': '→',
  '∖': '\\',
  '△': 'Δ',
  '⩽': '≤',
  '⩾': '≥',
  '⟶': '→',
  '⟹': '⇒',
  '⟺': '⇔',
  '⟼': '↦',
  '⊥': '⟂',
};
const FACES = { bold: 'b', 'bold-italic': 'b', 'double-struck': 'bb', script: 'cal', fraktur: 'frak' };

function mathML(latex) {
  const bare = latex.replace(/\\(?:tag\*?|label)\{[^{}]*\}|\\(?:nonumber|notag)\b/g, '');
  const [span] = katex.__renderToDomTree(bare, { output: 'mathml', displayMode: true, strict: false }).children;
  return span.children[0].children[0];
}

/** The symbols that a MathML node prints, with marks for scripts, fractions, roots and rows. Spacing and size are dropped. */
function marks(node, face = '') {
  if (!node.children)
    return [...(node.text ?? '').replace(/[\s\u200b\u2061-\u2064]/g, '')]
      .flatMap((c) => [...(ALIKE[c] ?? c)])
      .map((c) => (face && /[\p{L}\p{N}]/u.test(c) ? `${face}:${c}` : c));
  const own = FACES[node.attributes?.mathvariant] ?? face;
  const parts = node.children.map((child) => marks(child, own));
  const group = (name, part) => (part.length ? [`${name}{`, ...part, '}'] : []);
  const [base, first, second] = parts;
  switch (node.type) {
    case 'mphantom':
      return [];
    case 'msub':
    case 'munder':
      return [...base, ...group('_', first)];
    case 'msup':
    case 'mover':
      return [...base, ...group('^', first)];
    case 'msubsup':
    case 'munderover':
      return [...base, ...group('_', first), ...group('^', second)];
    case 'mfrac':
      return [...group('over', base), ...group('under', first)];
    case 'msqrt':
      return group('root', parts.flat());
    case 'mroot':
      return [...group('index', first), ...group('root', base)];
    case 'mtable':
      return parts.flatMap((row, i) => (i ? ['\\\\', ...row] : row));
    default:
      return parts.flat();
  }
}

/** `marks` is null for LaTeX that does not parse. */
export function formulasIn(markdown, pattern = FORMULA) {
  return [...markdown.replace(/^```[\s\S]*?^```/gm, '').matchAll(pattern)].map(([, one, other]) => {
    const latex = one ?? other;
    try {
      const all = marks(mathML(latex));
      while (/^[.,;]$/.test(all.at(-1))) all.pop();
      return { latex, marks: all };
    } catch (error) {
      if (error.name !== 'ParseError') throw error;
      return { latex, marks: null };
    }
  });
}

/** For each `NAME.pdf` in `truthDir`, the formulas of `NAME.md` are held against those of `NAME.pdf.md` in `outputDir`. */
export function scoreFormulas(truthDir, outputDir) {
  const sum = { right: 0, wanted: 0, found: 0, common: 0, marks: 0, written: 0, broken: 0 };
  const [details, invented] = [[], []];
  for (const file of readdirSync(truthDir).filter((name) => name.endsWith('.pdf'))) {
    const source = readText(join(truthDir, file.replace(/pdf$/, 'md')));
    const written = formulasIn(readText(join(outputDir, `${file}.md`)), FORMULA);
    const [truth, output] = [formulasIn(source, source.includes('\\(') ? BRACKETED : FORMULA), written].map((all) =>
      all.filter((formula) => formula.marks?.length >= SHORTEST),
    );
    sum.written += written.length;
    sum.broken += written.filter((formula) => !formula.marks).length;
    if (!truth.length) {
      invented.push(Number(output.length > 0));
      continue;
    }
    const keyOf = (formula) => formula.marks.join(' ');
    const counts = tally(truth.map(keyOf), output.map(keyOf));
    for (const name of ['right', 'wanted', 'found']) sum[name] += counts[name];
    const [a, b] = [truth, output].map((all) => all.flatMap((formula) => formula.marks));
    sum.common += 2 * commonLength(a, b);
    sum.marks += a.length + b.length;
    for (const [side, all] of [
      ['missed', truth],
      ['extra', output],
    ])
      for (const key of counts[side])
        details.push({ file, [side]: all.find((formula) => keyOf(formula) === key).latex });
  }
  const figures = {
    formulas: sum.wanted,
    exact: f1(sum),
    symbols: sum.marks ? sum.common / sum.marks : null,
    valid: sum.written ? 1 - sum.broken / sum.written : null,
    falseFormulas: mean(invented),
  };
  return { details, figures };
}
