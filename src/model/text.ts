import type { Block, Run } from './blocks.js';

/** Chinese and Japanese characters and their punctuation, which are written without spaces. Korean has spaces. */
export function isUnspaced(code: number): boolean {
  if (code < 0x2e80) return false;
  return (
    (code <= 0x9fff && (code < 0x3130 || code > 0x318f)) ||
    // The halves of a surrogate pair in the ideograph planes.
    (code >= 0xd840 && code <= 0xd8bf) ||
    (code >= 0xf900 && code <= 0xfaff) ||
    (code >= 0xfe10 && code <= 0xfe4f) ||
    (code >= 0xff00 && code <= 0xff9f)
  );
}

export const startsUnspaced = (text: string): boolean => isUnspaced(text.charCodeAt(0));

export function endsUnspaced(text: string): boolean {
  const last = text.charCodeAt(text.length - 1);
  return isUnspaced(last >= 0xdc00 && last <= 0xdfff ? text.charCodeAt(text.length - 2) : last);
}

const MAY_HAVE_OTHER_FORMS = /[^ -~\u4e00-\u9fff]/;

/** The text without ligatures, full-width letters and the like: NFKC, which plain text does not need. */
export const inPlainForms = (text: string): string => (MAY_HAVE_OTHER_FORMS.test(text) ? text.normalize('NFKC') : text);

/** Letters and digits only, in one case and width: the form in which texts are compared. */
export const comparable = (text: string): string =>
  inPlainForms(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

/** The text of the run that stands between two paragraphs of a list item. */
export const PARAGRAPH_BREAK = '\n\n';

/** The text of runs, less the hidden ones. */
export function textOfRuns(runs: readonly Run[]): string {
  let text = '';
  for (const run of runs) if (!run.hidden) text += run.text;
  return text;
}

/** A block's plain text, with markers: a line for each item or row, and tabs between cells. */
export function textOfBlock(block: Block): string {
  const marked = (marker: string, runs: Run[]): string => (marker ? `${marker} ` : '') + textOfRuns(runs);
  switch (block.type) {
    case 'list':
      return block.items.map((item) => marked(item.marker, item.runs)).join('\n');
    case 'table':
      return block.rows
        .filter((row) => !row.layer)
        .map((row) => row.cells.map((cell) => (cell.hidden ? '' : cell.text)).join('\t'))
        .join('\n');
    case 'footnote':
      return marked(block.marker, block.runs);
    default:
      return textOfRuns(block.runs);
  }
}

export const sameStyle = (a: Run, b: Run): boolean =>
  a.bold === b.bold &&
  a.italic === b.italic &&
  a.underline === b.underline &&
  a.strike === b.strike &&
  a.code === b.code &&
  a.script === b.script &&
  a.link === b.link &&
  a.math === b.math &&
  a.note === b.note &&
  a.hidden === b.hidden;

/** A copy of a run with other text. Runs of one style share a hidden class, which spread copies would not. */
export function withText(run: Run, text: string): Run {
  const copy = Object.assign({ text }, run);
  copy.text = text;
  return copy;
}

/** Adds a run, lengthening the last one if it has the same style. */
export function appendRun(runs: Run[], run: Run): void {
  if (!run.text) return;
  const last = runs[runs.length - 1];
  if (last && sameStyle(last, run)) last.text += run.text;
  else runs.push(withText(run, run.text));
}
