import type { Run } from '../../model/blocks.js';
import { appendRun, textOfRuns } from '../../model/text.js';
import { safeUrl } from '../links.js';
import { escapeInline, fenceFor, pairingDelimiters } from './escape.js';

/** The label of a footnote, if a reference to it can be written here. */
export type LabelOf = (note: string) => string | undefined;

const LINE_BREAK = /\r\n?|\n/;
const PUNCTUATION = /[\p{P}\p{S}]/u;
/** What lets a delimiter beside it open or close whatever stands on its other side. */
const BOUNDARY = /^$|[\s\p{P}!-/:-@[-`{-~]/u;
/** Punctuation that is never part of our markup, and so can be moved out of an emphasis. */
const MOVABLE = /[\s.,:?"'%]|(?![!-~])\p{P}/u;

/** A run with only the styles that Markdown will show. */
function simplified(run: Run, labelOf: LabelOf): Run {
  const { text } = run;
  const note = run.note && labelOf(run.note);
  if (note) return { text, note };
  if (run.math) return { text: text.replace(/\s+/g, ' '), math: true };
  const link = safeUrl(run.link);
  const script = run.script ?? (run.note ? 'super' : undefined);
  // A code span has no escapes, so it cannot hold what would end its cell or link.
  if (run.code && !text.includes('\\|') && !(link && text.includes(']'))) return { text, code: true, link, script };
  return { text, bold: run.bold, italic: run.italic, strike: run.strike, link, script };
}

/** Runs by line, in which a space between two runs of one style has that style, and any other has none. */
function linesOf(runs: readonly Run[], labelOf: LabelOf): Run[][] {
  const lines: Run[][] = [[]];
  for (const shown of runs.filter((run) => !run.hidden)) {
    const run = simplified(shown, labelOf);
    (run.note ? [run.text] : run.text.split(LINE_BREAK)).forEach((text, i) => {
      if (i > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const previous = line[line.length - 1];
      if (text.trim() || run.note) appendRun(line, { ...run, text: text || run.note || '' });
      else if (previous?.note || previous?.math) appendRun(line, { text });
      else if (previous) previous.text += text;
    });
  }
  return lines;
}

/** Wraps the text between the spaces at its ends. */
function around(text: string, wrap: (core: string) => string): string {
  const core = text.trim();
  const start = text.length - text.trimStart().length;
  return core ? text.slice(0, start) + wrap(core) + text.slice(start + core.length) : text;
}

/** A space means nothing in LaTeX, and keeps a parser that knows no formulas from seeing a tag or link. */
export const inertLatex = (latex: string): string =>
  latex
    .replace(/<(?=[A-Za-z/!?]|[^\s<>@]*@)|\](?=[(:])/g, '$& ')
    .replace(/(?<!\\)\$/g, '\\$&')
    .replaceAll('`', '\\textasciigrave ');

function markdownOfRun(run: Run, delimiters: string, last: boolean): string {
  if (run.note) return `[^${run.note}]`;
  if (run.math) return around(run.text, (latex) => `$${inertLatex(latex)}$`);
  const { link, script } = run;
  const beforeMarkup = !last || Boolean(link || script || run.bold || run.italic || run.strike);
  if (!run.code && !link && !script) return escapeInline(run.text, { delimiters, beforeMarkup });
  return around(run.text, (core) => {
    let text: string;
    if (run.code) {
      const [fence, pad] = [fenceFor(core, 1), core.includes('`') ? ' ' : ''];
      text = fence + pad + core + pad + fence;
    } else {
      text = escapeInline(core, { delimiters: link ? `${delimiters}[` : delimiters, beforeMarkup: !link });
    }
    if (link) text = core === link ? `<${link}>` : `[${text.replace(/^\^/, '\\^')}](${link})`;
    return script === 'super' ? `<sup>${text}</sup>` : script ? `<sub>${text}</sub>` : text;
  });
}

/** Keeps an image, link, reference or definition from arising where two finished runs meet. */
function guardSeams(runs: readonly Run[], texts: string[]): string[] {
  for (let i = 1; i < texts.length; i++) {
    const seam = texts[i - 1].slice(-1) + texts[i][0];
    if (seam === '![') texts[i - 1] = `${texts[i - 1].slice(0, -1)}\\!`;
    // To pandoc, a dollar sign before a digit does not close a formula.
    else if (runs[i - 1].math && /^\$\d/.test(seam)) texts[i] = ` ${texts[i]}`;
    else if (seam === '](' || seam === '[^' || (seam === ']:' && i === 1)) texts[i] = `\\${texts[i]}`;
  }
  return texts;
}

/**
 * A delimiter between punctuation and a letter does not parse, as in **注意：**请. The punctuation is then left outside,
 * and where that does not help, the emphasis is dropped.
 */
function emphasised(text: string, delimiter: string, before: string, after: string): string | undefined {
  let start = text.length - text.trimStart().length;
  let end = text.trimEnd().length;
  const opens = (): boolean => {
    const outside = text[start - 1] ?? before;
    const inside = String.fromCodePoint(text.codePointAt(start) ?? 0);
    return !/[*~]/.test(outside) && /\S/.test(inside) && (!PUNCTUATION.test(inside) || BOUNDARY.test(outside));
  };
  const closes = (): boolean => {
    const outside = text[end] ?? after;
    const inside = text[end - 1];
    const wordy = !PUNCTUATION.test(inside) && !/[\udc00-\udfff]/.test(inside);
    return !/[*~]/.test(outside) && /\S/.test(inside) && (wordy || BOUNDARY.test(outside));
  };
  while (start < end && !opens() && MOVABLE.test(text[start])) start++;
  while (start < end && !closes() && MOVABLE.test(text[end - 1])) end--;
  if (start >= end || !opens() || !closes()) return undefined;
  return text.slice(0, start) + delimiter + text.slice(start, end) + delimiter + text.slice(end);
}

interface Stretch {
  text: string;
  stars: string;
  strike?: true;
}

function markdownOfLine(runs: readonly Run[], delimiters: string): string {
  const texts = guardSeams(
    runs,
    runs.map((run, i) => markdownOfRun(run, delimiters, i === runs.length - 1)),
  );
  const stretches: Stretch[] = [];
  runs.forEach(({ bold, italic, strike }, i) => {
    const stars = (bold ? '**' : '') + (italic ? '*' : '');
    const last = stretches[stretches.length - 1];
    if (last?.stars === stars && last.strike === strike) last.text += texts[i];
    else stretches.push({ text: texts[i], stars, strike });
  });
  let before = '';
  const pieces = stretches.map(({ text, stars, strike }, i) => {
    const after = stretches[i + 1]?.text[0] ?? '';
    if (strike) {
      // Struck text that looked like any other would mislead, so it falls back on a tag.
      const alone = stars === '' ? emphasised(text, '~~', before, after) : undefined;
      text = alone ?? around(text, (core) => `<del>${core}</del>`);
    }
    if (stars) text = emphasised(text, stars, before, after) ?? text;
    before = text.slice(-1);
    return text;
  });
  return pieces.join('').trim();
}

/** Plain text as lines of Markdown, none empty. The caller escapes their starts, and may name more delimiters to escape. */
export function markdownOfText(text: string, escaped = ''): string[] {
  const delimiters = pairingDelimiters(text, false) + escaped;
  return text
    .split(LINE_BREAK)
    .map((line) => escapeInline(line.trim(), { delimiters }))
    .filter(Boolean);
}

/** Runs as lines of Markdown, none empty. The caller escapes their starts. */
export function markdownOfRuns(runs: readonly Run[], labelOf: LabelOf, escaped = ''): string[] {
  const styled = (run: Run): unknown =>
    run.bold || run.italic || run.strike || run.code || run.script || run.link || run.math || run.note;
  const text = textOfRuns(runs);
  if (!runs.some(styled)) return markdownOfText(text, escaped);
  let delimiters = pairingDelimiters(text, true) + escaped;
  if (runs.some((run) => run.bold || run.italic)) delimiters += '*';
  if (runs.some((run) => run.strike)) delimiters += '~';
  if (runs.some((run) => run.code)) delimiters += '`';
  if (runs.some((run) => run.math)) delimiters += '$';
  return linesOf(runs, labelOf)
    .map((line) => markdownOfLine(line, delimiters))
    .filter(Boolean);
}
