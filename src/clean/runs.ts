// Styled text from lines.
import type { Paragraph, Run } from '../model/blocks.js';
import type { DrawnPage, Font, Line } from '../model/page.js';
import { sourcesOfLines } from '../model/sources.js';
import { appendRun, sameStyle } from '../model/text.js';
import { baselineOf, WordFlag } from '../model/words.js';
import { isBrokenBetween, withInlineTag } from '../text/math-signs.js';
import { isSpaced } from './lines.js';
import { type Hyphenation, type Seam, seamBetween } from './wrapping.js';

/** A raised or lowered word is at most this share of its line's size, and off the baseline by these shares of it. */
const SCRIPT_SIZE = 0.9;
const RAISED = 0.2;
const LOWERED = 0.1;

export function scriptOf({ content: { words } }: DrawnPage, line: Line, i: number): Run['script'] {
  if (line.turn !== 0 || words.size[i] > SCRIPT_SIZE * line.size) return undefined;
  const rise = (line.baseline - baselineOf(words, i)) / line.size;
  return rise > RAISED ? 'super' : rise < -LOWERED ? 'sub' : undefined;
}

/** A run with the style of word `i`. */
function runLike(page: DrawnPage, line: Line, i: number, text: string, bodyFont: Font | undefined): Run {
  const { words, fonts, links } = page.content;
  const latex = words.formulas?.[i]?.latex;
  if (latex !== undefined) return { text: withInlineTag(latex), math: true };
  const font = fonts[words.font[i]];
  const run: Run = { text };
  if (font?.bold && !(bodyFont?.bold && font.name === bodyFont.name)) run.bold = true;
  if (font?.italic) run.italic = true;
  if (font?.monospace && !bodyFont?.monospace) run.code = true;
  if (words.flags[i] & WordFlag.struck) run.strike = true;
  const script = scriptOf(page, line, i);
  if (script) run.script = script;
  if (words.link[i] >= 0) run.link = links[words.link[i]].url;
  return run;
}

function runsOfLine(page: DrawnPage, line: Line, bodyFont: Font | undefined): Run[] {
  const { words } = page.content;
  const { font, size, link, flags, formulas } = words;
  const first = line.words[0];
  const isLike = (a: number, b: number): boolean =>
    !formulas?.[a] &&
    !formulas?.[b] &&
    font[a] === font[b] &&
    size[a] === size[b] &&
    link[a] === link[b] &&
    !((flags[a] ^ flags[b]) & WordFlag.struck);
  if (line.words.every((i) => isLike(first, i))) return [runLike(page, line, first, line.text, bodyFont)];
  const runs: Run[] = [];
  line.words.forEach((i, k) => {
    const previous = line.words[k > 0 ? k - 1 : 0];
    const spaced = k > 0 && isSpaced(words, previous, i);
    if (k > 0 && isLike(previous, i) && size[i] > SCRIPT_SIZE * line.size) {
      runs[runs.length - 1].text += spaced ? ` ${words.text[i]}` : words.text[i];
      return;
    }
    appendAcross(runs, [runLike(page, line, i, words.text[i], bodyFont)], spaced ? 'space' : 'none');
    bridgePunctuation(runs);
  });
  return runs;
}

/** Merges the last three runs if only a dot or comma from another font parts two of one style, as in a bold 3.1. */
function bridgePunctuation(runs: Run[]): void {
  if (runs.length < 3) return;
  const [first, middle, last] = runs.slice(-3);
  if (
    !(first.bold || first.italic) ||
    middle.script ||
    middle.link ||
    !sameStyle(first, last) ||
    !/^[.,:/-]$/.test(middle.text)
  )
    return;
  first.text += middle.text + last.text;
  runs.length -= 2;
}

/** A space to put between two runs, with the styles that both have. */
function spaceBetween(a: Run, b: Run): Run {
  const space: Run = { text: ' ' };
  if (a.math && b.math && isBrokenBetween(a.text, b.text)) space.math = true;
  if (a.bold && b.bold) space.bold = true;
  if (a.italic && b.italic) space.italic = true;
  if (a.strike && b.strike) space.strike = true;
  if (a.code && b.code) space.code = true;
  if (a.script && a.script === b.script) space.script = a.script;
  if (a.link && a.link === b.link) space.link = a.link;
  return space;
}

/** Adds `more` to `runs`, across a seam. */
export function appendAcross(runs: Run[], more: readonly Run[], seam: Seam): void {
  const last = runs.at(-1);
  // Two formulas, or the parts of one, must not run on into each other.
  if (last && more.length && (seam === 'space' || (last.math && more[0].math)))
    appendRun(runs, spaceBetween(last, more[0]));
  if (last && !last.math && seam === 'unhyphenate') last.text = last.text.slice(0, -1);
  if (last && !last.text) runs.pop();
  for (const run of more) appendRun(runs, run);
}

export interface TextHabits {
  hyphenation?: Hyphenation;
  /** Text in this font is not marked as bold or as code, even if the font is bold or of fixed width. */
  bodyFont?: Font;
}

/** The runs of lines that stand on one page. */
export function runsOfLines(page: DrawnPage, lines: readonly Line[], { hyphenation, bodyFont }: TextHabits): Run[] {
  const runs = runsOfLine(page, lines[0], bodyFont);
  for (let k = 1; k < lines.length; k++) {
    appendAcross(
      runs,
      runsOfLine(page, lines[k], bodyFont),
      seamBetween(lines[k - 1].text, lines[k].text, hyphenation),
    );
  }
  return runs;
}

export function paragraphOf(page: DrawnPage, lines: Line[], habits: TextHabits = {}): Paragraph {
  const [{ layer, size }] = lines;
  return {
    type: 'paragraph',
    layer,
    sources: sourcesOfLines(lines),
    runs: runsOfLines(page, lines, habits),
    lines,
    size,
  };
}

/** The runs less their first `length` characters and the space after those. */
export function withoutStart(runs: readonly Run[], length: number): Run[] {
  const rest: Run[] = [];
  let left = length;
  for (const run of runs) {
    const text = rest.length || run.math ? run.text : run.text.slice(left).trimStart();
    left = Math.max(0, left - run.text.length);
    if (text) rest.push({ ...run, text });
  }
  return rest;
}
