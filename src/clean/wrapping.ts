// How the text of one line goes on in the next.
import type { Line } from '../model/page.js';
import { endsUnspaced, startsUnspaced } from '../model/text.js';

/** Two pieces of text that a line's end parted, as one. */
export function joinWrapped(before: string, after: string): string {
  if (!before || !after) return before + after;
  if (endsUnspaced(before) || startsUnspaced(after) || /\S-$/.test(before)) return before + after;
  return `${before} ${after}`;
}

/** The text of a cell's lines. */
export const textOfLines = (lines: readonly Line[]): string =>
  lines.reduce((text, line) => joinWrapped(text, line.text), '');
