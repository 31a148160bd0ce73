// The text of a word, from its glyphs.
import { accented, combiningForm, isIgnorable, isRightToLeft, isUnreadable, plainForms } from './characters.js';
import { codeOfUnmapped, type Glyphs, SAME_GLYPH, type TextStyle } from './drawing.js';
import { textInMtExtra } from './math-encodings.js';
import { isDingbats, symbolOf } from './symbol-fonts.js';

/** Latin letters and numbers keep their direction inside a right-to-left word. */
const LEFT_TO_RIGHT_RUN = /[\p{Script=Latin}\p{Nd}]+(?:[.,:/\u066b\u066c-][\p{Script=Latin}\p{Nd}]+)*/gu;

/** Adobe gave the pieces of tall brackets codes in the private area, before Unicode had any for them. */
const PIECES = '‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭';
const FIRST_PIECE = 0xf8e5;
const LAST_PIECE = 0xf8fe;
const KATEX_NEGATION = 0xe020;

const BRACKETS = '()[]{}«»';
/** Files name a mirrored bracket by its look or by its meaning, so one that faces away from its word is turned. */
const OUTWARD_BRACKETS = /^[)\]}»](?=[\p{L}\p{N}])|(?<=[\p{L}\p{M}\p{N}])[([{«](?=\p{P}*$)/gu;

/** An array of each usual length: one call then makes a word's string, where appending makes one for each letter. */
const codesByLength = Array.from({ length: 64 }, (_, length) => new Array<number>(length).fill(0));

/** Words seen lately, by hash. Most words recur, and a long document then holds each once instead of thousands of times. */
const WORD_SLOTS = 1 << 13;
/** In characters. A longer word is mostly a line of Chinese. */
const LONGEST_RECURRING = 16;
const recentWords: string[] = new Array(WORD_SLOTS).fill('');

function textOfCodes(code: Int32Array, from: number, to: number): string {
  if (to - from >= codesByLength.length) {
    const middle = (from + to) >> 1;
    return [textOfCodes(code, from, middle), textOfCodes(code, middle, to)].join('');
  }
  const codes = codesByLength[to - from];
  for (let i = from; i < to; i++) codes[i - from] = code[i];
  return String.fromCharCode.apply(null, codes);
}

export function plainText({ code }: Glyphs, from: number, to: number): string {
  if (to - from > LONGEST_RECURRING) return textOfCodes(code, from, to);
  let slot = 0;
  for (let i = from; i < to; i++) slot = (slot * 31 + code[i]) & (WORD_SLOTS - 1);
  const recent = recentWords[slot];
  let same = recent.length === to - from;
  for (let i = from; same && i < to; i++) same = recent.charCodeAt(i - from) === code[i];
  if (!same) recentWords[slot] = textOfCodes(code, from, to);
  return recentWords[slot];
}

const isMtExtra = (fontName: string): boolean => fontName.startsWith('MT') && /^MT.?Extra/.test(fontName);

export function characterOf(code: number, fontName: string): string {
  const extra = isMtExtra(fontName) ? textInMtExtra(code < 0 ? codeOfUnmapped(code) : code) : undefined;
  if (extra) return extra;
  if (code === KATEX_NEGATION && fontName.startsWith('KaTeX')) return '\u0338';
  if (code >= FIRST_PIECE && code <= LAST_PIECE) return PIECES[code - FIRST_PIECE];
  if ((code > 0xf020 && code <= 0xf0ff) || (code > 32 && code <= 0xff && isDingbats(fontName)))
    return symbolOf(code, fontName);
  if (isUnreadable(code)) return '\ufffd';
  return isIgnorable(code) ? '' : String.fromCodePoint(code);
}

/** Whether glyph `i` is an accent, set over or under glyph `base`. */
export function isAccentOn({ code, x, y, advance }: Glyphs, i: number, base: number, { dx, dy }: TextStyle): boolean {
  if (combiningForm(code[i]) === undefined || combiningForm(code[base]) !== undefined) return false;
  const middle = (x[i] - x[base]) * dx + (y[i] - y[base]) * dy + advance[i] / 2;
  return middle > 0 && middle < advance[base];
}

interface Cluster {
  text: string;
  /** Of its middle, along the baseline. */
  place: number;
}

export function spell(glyphs: Glyphs, from: number, to: number, style: TextStyle): string {
  const { code, x, y, advance } = glyphs;
  const clusters: Cluster[] = [];
  let waitingMark = '';
  for (let i = from; i < to; i++) {
    const last = clusters.at(-1);
    const text = characterOf(code[i], style.face.name);
    if (last && advance[i] === SAME_GLYPH) last.text += text;
    else if (i + 1 < to && isAccentOn(glyphs, i, i + 1, style)) waitingMark = combiningForm(code[i]) ?? '';
    else if (last && isAccentOn(glyphs, i, i - 1, style)) last.text = accented(last.text, combiningForm(code[i]) ?? '');
    else {
      const place = x[i] * style.dx + y[i] * style.dy + advance[i] / 2;
      clusters.push({ text: waitingMark ? accented(text, waitingMark) : text, place });
      waitingMark = '';
    }
  }
  const drawn = clusters.map((cluster) => cluster.text).join('');
  return plainForms(isRightToLeft(drawn) ? logicalOrder(clusters) : drawn);
}

function logicalOrder(clusters: Cluster[]): string {
  return clusters
    .sort((a, b) => b.place - a.place)
    .map((cluster) => cluster.text)
    .join('')
    .replace(LEFT_TO_RIGHT_RUN, (run) => [...run].reverse().join(''))
    .replace(OUTWARD_BRACKETS, (bracket) => BRACKETS[BRACKETS.indexOf(bracket) ^ 1]);
}
