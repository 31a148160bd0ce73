import type { Run } from '../../model/blocks.js';

export interface Span {
  start: number;
  end: number;
  delimited: boolean;
  /** As for a piece. */
  delimiter?: string;
}

const BOLD = 1;
const UNDERLINED = 2;

/** Text with the style of each character. */
export class StyledText {
  readonly text: string;
  /** The offsets of the words at which the style changes. */
  readonly breaks = new Set<number>();
  /** On a page, the offsets of the words after a space that is wider than usual, but no wide gap. */
  readonly pauses = new Set<number>();
  private readonly styles: Uint8Array;

  constructor(runs: readonly Run[]) {
    const shown = runs.filter((run) => !run.hidden && !run.note);
    this.text = shown
      .map((run) => run.text)
      .join('')
      .replace(/[\u00a0\u2002-\u200a]/g, ' ');
    this.styles = new Uint8Array(this.text.length);
    let at = 0;
    let previous: number | undefined;
    for (const run of shown) {
      const style = (run.bold ? BOLD : 0) | (run.underline && !run.link ? UNDERLINED : 0);
      this.styles.fill(style, at, at + run.text.length);
      const first = run.text.search(/\S/);
      if (first >= 0 && previous !== undefined && style !== previous) this.breaks.add(at + first);
      if (first >= 0) previous = style;
      at += run.text.length;
    }
  }

  isBold({ start, end }: Span): boolean {
    return (this.styles[start] & this.styles[(start + end) >> 1] & this.styles[end - 1] & BOLD) !== 0;
  }

  isOnBlank({ start, end }: Span): boolean {
    if (this.styles[start] & UNDERLINED) return true;
    const [before, after] = [this.text.slice(Math.max(0, start - 2), start), this.text.slice(end, end + 2)];
    return /[_＿]$/.test(before) || (/[_＿] $/.test(before) && /^ ?[_＿]/.test(after));
  }

  isBeforeBlank({ start, end }: Span): boolean {
    const { length } = /^[\s:：]{0,3}/.exec(this.text.slice(end, end + 3))?.[0] ?? '';
    const underlined = (this.styles[end + length] | this.styles[end + length - 1]) & ~this.styles[start] & UNDERLINED;
    return underlined !== 0 || /[_＿]/.test(this.text[end + length] ?? '');
  }
}

/** The span of what is between two offsets, less spaces and underscores; none if that is nothing. */
export function trimmed(text: string, from: number, to: number): Span[] {
  let [start, end] = [from, to];
  while (start < end && /[\s_＿]/.test(text[start])) start++;
  while (end > start && /[\s_＿]/.test(text[end - 1])) end--;
  return start < end ? [{ start, end, delimited: false }] : [];
}
