// Sets prose on fixture pages, and reads the result back in a form that is short to compare.
import { convert } from '../../src/index.ts';
import { textOfBlock } from '../../src/model/text.ts';
import { buildPdf, measure } from './pdf.mjs';

export const LEADING = 13;

/** Given lines, one under another. A line is its text, or `{ text, dx, …style }`. */
export function stack(lines, { x = 72, y = 100, leading = LEADING, ...style } = {}) {
  return lines.map((line, k) => {
    const { dx = 0, ...own } = typeof line === 'string' ? { text: line } : line;
    return { ...style, x: x + dx, y: y + k * leading, ...own };
  });
}

/** The lines that a text wraps to, for `stack`. */
export function wrap(text, { width = 450, indent = 0, ...style } = {}) {
  const lines = [{ text: '', dx: indent }];
  for (const [piece] of text.matchAll(/ ?[!-~]+|[^ ][，。]?/g)) {
    const line = lines.at(-1);
    if (line.dx + measure(line.text + piece, style) <= width) line.text += piece;
    else lines.push({ text: piece.trim(), dx: 0 });
  }
  return lines;
}

const SUBJECTS = ['The ferryman', 'A night porter', 'Our beekeeper', 'The old surveyor', 'Each apprentice'];
const DEEDS = [
  'counts the barrels',
  'mends a torn sail',
  'oils every hinge',
  'sweeps the long quay',
  'copies the ledger',
  'waters the limes',
  'rings both bells',
];
const TIMES = ['before the tide turns', 'while the market sleeps', 'when the lamps are lit'];

/** So many sentences of English; each seed gives others. */
export const prose = (sentences, seed = 0) =>
  Array.from(
    { length: sentences },
    (_, k) => `${SUBJECTS[(seed + k) % 5]} ${DEEDS[(seed * 3 + k) % 7]} ${TIMES[(seed + 2 * k) % 3]}.`,
  ).join(' ');

export const convertPages = (pages, options, extras) => convert(buildPdf(pages, extras), { ocr: 'off', ...options });

export const bodyOf = (document) => document.blocks.filter((block) => block.layer === 'body');

export const textsOf = (document) => bodyOf(document).map(textOfBlock);

/** The body as [type, text] pairs. */
export const outlineOf = (document) => bodyOf(document).map((block) => [block.type, textOfBlock(block)]);

export const withStrategy = (name, strategy) => ({ config: { options: { [name]: { strategy } } } });
