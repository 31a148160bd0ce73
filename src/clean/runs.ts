// Styled text from lines.
import type { Paragraph, Run } from '../model/blocks.js';
import type { DrawnPage, Font, Line } from '../model/page.js';
import { sourcesOfLines } from '../model/sources.js';
import { appendRun, sameStyle, withText } from '../model/text.js';
import { baselineOf, WordFlag, type Words } from '../model/words.js';
import { isBrokenBetween, withInlineTag } from '../text/math-signs.js';
import { isSpaced } from './lines.js';
import { type Hyphenation, joinAt, type Seam, seamBetween } from './wrapping.js';

/** A raised or lowered word is at most this share of its line's size, and off the baseline by these shares of it. */
const SCRIPT_SIZE = 0.9;
const RAISED = 0.2;
const LOWERED = 0.1;
/** Word barely lowers a subscript. Its size, its drop and the gap before it as such shares, and the most words in it. */
const WORD_SUBSCRIPT = { size: 0.72, drop: 0.03, gap: 0.2, words: 6 };

/** Whether word `i` is as small as Word's subscripts are, and follows a letter or bracket closely. OCR is too inexact. */
function mayBeWordSubscript(words: Words, line: Line, i: number): boolean {
  if (words.confidence || words.size[i] > WORD_SUBSCRIPT.size * line.size) return false;
  const at = line.words.indexOf(i);
  for (let k = at; k > Math.max(0, at - WORD_SUBSCRIPT.words); k--) {
    const before = line.words[k - 1];
    if (words.x0[line.words[k]] - words.x1[before] > WORD_SUBSCRIPT.gap * line.size) return false;
    if (words.size[before] !== words.size[i]) return /[A-Za-zΑ-ω)\]]$/.test(words.text[before]);
  }
  return false;
}

export function scriptOf({ content: { words } }: DrawnPage, line: Line, i: number): Run['script'] {
  if (line.turn !== 0 || words.size[i] > SCRIPT_SIZE * line.size) return undefined;
  // OCR sizes a word by its ink, which for the character 一 is one stroke at mid-height.
  if (words.text[i] === '一' || words.text[i] === '一一') return undefined;
  const rise = (line.baseline - baselineOf(words, i)) / line.size;
  if (rise > RAISED) return 'super';
  return rise < -LOWERED || (rise < -WORD_SUBSCRIPT.drop && mayBeWordSubscript(words, line, i)) ? 'sub' : undefined;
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

/** Whether two words have one font, size, link and strike, and neither is a formula. */
function areAlike({ font, size, link, flags, formulas }: Words, a: number, b: number): boolean {
  return (
    font[a] === font[b] &&
    size[a] === size[b] &&
    link[a] === link[b] &&
    !((flags[a] ^ flags[b]) & WordFlag.struck) &&
    !formulas?.[a] &&
    !formulas?.[b]
  );
}

/** Whether all the words of the line are set like word `model`. */
function isAllLike(words: Words, line: Line, model: number): boolean {
  for (let k = 0; k < line.words.length; k++) if (!areAlike(words, model, line.words[k])) return false;
  return true;
}

/** The runs of a line that has several styles. */
function mixedRuns(page: DrawnPage, line: Line, bodyFont: Font | undefined): Run[] {
  const { words } = page.content;
  const runs: Run[] = [];
  for (let k = 0; k < line.words.length; k++) {
    const i = line.words[k];
    const spaced = k > 0 && isSpaced(words, line.words[k - 1], i);
    if (k > 0 && areAlike(words, line.words[k - 1], i) && words.size[i] > SCRIPT_SIZE * line.size) {
      runs[runs.length - 1].text += spaced ? ` ${words.text[i]}` : words.text[i];
      continue;
    }
    appendAcross(runs, [runLike(page, line, i, words.text[i], bodyFont)], spaced ? 'space' : 'none');
    bridgePunctuation(runs);
  }
  return runs;
}

/** Merges the last three runs if only a dot or comma from another font parts two of one style, as in a bold 3.1. */
function bridgePunctuation(runs: Run[]): void {
  if (runs.length < 3) return;
  const middle = runs[runs.length - 2];
  const first = runs[runs.length - 3];
  const last = runs[runs.length - 1];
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
  const { words } = page.content;
  const seamBefore = (k: number): Seam => seamBetween(lines[k - 1].text, lines[k].text, hyphenation);
  let runs: Run[] = [];
  for (let k = 0; k < lines.length; k++) {
    const start = k;
    const first = lines[k].words[0];
    let more: Run[];
    if (isAllLike(words, lines[k], first)) {
      // The lines after it that are all in the same style make one run with it.
      let { text } = lines[k];
      for (; k + 1 < lines.length && isAllLike(words, lines[k + 1], first); k++)
        text = joinAt(text, seamBefore(k + 1), lines[k + 1].text);
      more = [runLike(page, lines[start], first, text, bodyFont)];
    } else more = mixedRuns(page, lines[k], bodyFont);
    if (start === 0) runs = more;
    else appendAcross(runs, more, seamBefore(start));
  }
  return runs;
}

export function paragraphOf(page: DrawnPage, lines: Line[], habits: TextHabits = {}): Paragraph {
  const { layer, size } = lines[0];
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
    if (text) rest.push(withText(run, text));
  }
  return rest;
}
