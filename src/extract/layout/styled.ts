import type { Run } from '../../model/blocks.js';

export interface Span {
  start: number;
  end: number;
  delimited: boolean;
  /** As for a piece. */
  delimiter?: string;
}

/** Tabs, wide spaces, blanks and leaders. */
export const WIDE_GAP = /(?:[\t\u3000]|\s{2}|\s?[_＿]{2}|\s?\.{4}|\s?…{2})(?:[\s_＿]|(?<=\.)\.|(?<=…)…)*/g;

const BOLD = 1;
const UNDERLINED = 2;

/** The runs that a reader takes for the text. The spaces on both sides of a struck word become one. */
function liveRuns(runs: readonly Run[]): Run[] {
  const live: Run[] = [];
  let afterStruck = false;
  for (const run of runs) {
    if (run.hidden || run.note) continue;
    // A line feed or tab in struck text still parts what is around it.
    const text = run.strike ? run.text.replace(/[^\n\t]+/g, '') : run.text;
    const isDoubled = afterStruck && live.at(-1)?.text.endsWith(' ') && text.startsWith(' ');
    if (text) live.push(isDoubled || run.strike ? { ...run, text: text.slice(Number(isDoubled === true)) } : run);
    afterStruck = run.strike === true;
  }
  return live;
}

/** Text with the style of each character. Hidden and struck runs, and the marks of notes, are left out. */
export class StyledText {
  readonly text: string;
  /** The offsets of the words at which the style changes. */
  readonly styleChanges = new Set<number>();
  /** On a page, the offsets of the words after a space that is wider than usual, but no wide gap. */
  readonly widerSpaces = new Set<number>();
  private readonly styles: Uint8Array;

  constructor(runs: readonly Run[]) {
    const shown = liveRuns(runs);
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
      if (first >= 0 && previous !== undefined && style !== previous) this.styleChanges.add(at + first);
      if (first >= 0) previous = style;
      at += run.text.length;
    }
  }

  /** Whether its first, middle and last characters are bold. */
  isBold({ start, end }: Span): boolean {
    return (this.styles[start] & this.styles[(start + end) >> 1] & this.styles[end - 1] & BOLD) !== 0;
  }

  /** Whether it is underlined, or stands among underscores. */
  isOnBlank({ start, end }: Span): boolean {
    if (this.styles[start] & UNDERLINED) return true;
    const [before, after] = [this.text.slice(Math.max(0, start - 2), start), this.text.slice(end, end + 2)];
    return /[_＿]$/.test(before) || (/[_＿] $/.test(before) && /^ ?[_＿]/.test(after));
  }

  /** Whether underscores or an underline begin right after it and its colon. */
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
