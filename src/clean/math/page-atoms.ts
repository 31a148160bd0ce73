// A page's words, cut into atoms.
import { middleX, middleY, overlapY } from '../../model/geometry.js';
import { type PrintedGlyph, printedGlyphs } from '../../model/math.js';
import { remembering } from '../../model/memo.js';
import { isUnspaced } from '../../model/text.js';
import { baselineOf, WordFlag, type Words } from '../../model/words.js';
import { ACCENTS, isFunctionName, signOf, usualSign } from '../../text/math-signs.js';
import { type FontTraits, isSlanted, unstyled } from './alphabets.js';
import { type Atom, AXIS, isDelimiter, type Kind, largestSize } from './atom.js';
import { isSearched, type Stretch } from './stretches.js';

const LATIN = /^[A-Za-zÀ-ÖØ-öø-İĲ-ȶﬀ-ﬄ]+$/;
const ASCII_WORD = /^[A-Za-z]+$/;
const GREEK = /^[Α-Ωα-ωϑϒϕϖϝϰϱϵµ\u2126∆ℓℏ∂∇∞∅ℵ℘ıȷ]$/;
/** Greek capitals that look like Latin ones, for which LaTeX has no commands. */
const GREEK_AS_LATIN = new Map([...'ΑΒΕΖΗΙΚΜΝΟΡΤΧ'].map((capital, i) => [capital, 'ABEZHIKMNOPTX'[i]]));
const GREEK_PROSE = /\p{Script=Greek}{3}|[ά-ίό-ώ]/u;
const PIECE = /^[\u0338⎛-⎯⎷⏐⌠⌡⏞⏟]$/;
/** More italic letters than this in a text font are a word, not a product of variables. */
const LONGEST_PRODUCT = 4;
/** In font sizes. A φ that rises above this has a straight stroke. */
const X_HEIGHT_LIMIT = 0.58;
/** How many atoms before and after a sign, in drawing order, may be of its formula. */
const NEIGHBOURS = 30;

/** How far, in font sizes, characters rise above the baseline and fall below it, where their ink is not known. */
const EXTENTS: [RegExp, number, number][] = [
  [/^[⎛-⎮⌠⌡]$/, 0.93, 0.08],
  [/^[∑∏]$/, 0.75, 0.11],
  [/^∫$/, 0.92, 0.11],
  [/^[()[\]{}|/]$/, 0.73, 0.22],
  [/^[.,]$/, 0.1, 0.05],
  [/^[-=→←]$/, 0.42, -0.1],
  [/^[acemnorsuvwxz]+$/, 0.45, 0],
  [/^[acegmnopqrsuvwxyz]+$/, 0.45, 0.21],
  [/[gjpqyQ]/, 0.69, 0.21],
  [/[\u2e80-\uffef]/, 0.85, 0.12],
];
const ACCENT_EXTENT = { above: 0.7, below: -0.53 };
const DISPLAY_OPERATOR_EXTENT = { above: 1.24, below: 0.67 };

const extentOf = remembering((text) => {
  const extent = EXTENTS.find((each) => each[0].test(text));
  return { above: extent?.[1] ?? 0.69, below: extent?.[2] ?? 0 };
});

/** A glyph's kind, where that does not depend on its font. */
const usualKindOf = remembering((text): Kind | undefined => {
  if (LATIN.test(text)) return 'word';
  if (/^\d$/.test(text)) return 'digit';
  if (GREEK.test(text)) return 'letter';
  if (PIECE.test(text)) return 'piece';
  if (ACCENTS.has(text)) return 'accent';
  if ([...text].length > 1) return 'foreign';
  return (signOf(text) && !/[〈〉]/.test(text)) || /^[°′″‴'’]$/.test(text) ? 'sign' : undefined;
});

function kindOf(text: string, { use }: FontTraits): Kind {
  const usual = usualKindOf(text);
  if (usual || use === 'text') return usual ?? 'foreign';
  if (signOf(text)) return 'sign';
  if (/[\p{Co}\ufffd]/u.test(text)) return 'unknown';
  return /[\p{Sm}\p{So}]/u.test(text) && !isUnspaced(text.charCodeAt(0)) ? 'sign' : 'foreign';
}

/** How far, in font sizes, an italic letter of a text font usually leans out of its advance. */
const overhangOf = (text: string, traits: FontTraits): number =>
  !isSlanted(traits) ? 0 : text === 'f' ? 0.14 : /^[CE-KMNPS-Z]$/.test(text) ? 0.05 : 0;

function atomOf(glyphs: PrintedGlyph[], printed: string, kind: Kind, traits: FontTraits, size: number): Atom {
  const { x0, baseline, ink: firstInk } = glyphs[0];
  const { x1 } = glyphs[glyphs.length - 1];
  const ink = glyphs.length === 1 ? firstInk : undefined;
  const text = kind === 'sign' ? usualSign(printed) : printed;
  const isDisplayOperator = x1 - x0 > size && (text === '∑' || text === '∏');
  const { above, below } =
    kind === 'accent' ? ACCENT_EXTENT : isDisplayOperator ? DISPLAY_OPERATOR_EXTENT : extentOf(text);
  const atom: Atom = {
    x0,
    y0: ink?.y0 ?? baseline - above * size,
    x1,
    y1: ink?.y1 ?? baseline + below * size,
    kind,
    role: (kind === 'sign' && signOf(text)?.role) || 'ordinary',
    text,
    latex: undefined,
    alphabet: traits.alphabet,
    use: traits.use,
    size,
    axis: baseline - AXIS * size,
    isCentred: false,
    middle: ink ? middleX(ink) : (x0 + x1) / 2,
    reach: Math.max(x1, ink?.x1 ?? x1 + overhangOf(text, traits) * size),
    first: 0,
    last: 0,
    run: '',
    glyphs,
    strokes: [],
    sub: undefined,
    sup: undefined,
    holdsMath: false,
    isBroken: kind === 'unknown' || kind === 'piece',
  };
  // TeX's large glyphs hang from their origin, and an equation editor's are set in a larger size.
  if (
    atom.role === 'large' ||
    ((isDelimiter(atom) || text === '/' || text === '√') && (ink || traits.use === 'signs'))
  ) {
    atom.isCentred = true;
    atom.axis = middleY(atom);
  }
  // Maps and names confuse the two forms of phi.
  if (ink && (text === 'φ' || text === 'ϕ')) atom.text = baseline - ink.y0 > X_HEIGHT_LIMIT * size ? 'ϕ' : 'φ';
  return atom;
}

/**
 * The glyphs of a word, with any underscore that the page draws as a rule. A drawn or recognised word
 * is given one glyph.
 */
function glyphsOf(words: Words, i: number): PrintedGlyph[] {
  const all = words.glyphs ?? [];
  const glyphs = printedGlyphs(all[i]);
  const text = words.text[i];
  const x1 = words.x1[i];
  if (glyphs.length === 0) {
    const isGuess = words.confidence !== undefined;
    glyphs.push({ text, x0: words.x0[i], x1, baseline: baselineOf(words, i), ink: undefined, isGuess });
  }
  const last = glyphs[glyphs.length - 1];
  if (text.endsWith('_') && !last.text.endsWith('_'))
    glyphs.push({ text: '_', x0: last.x1, x1, baseline: last.baseline, ink: undefined, isGuess: last.isGuess });
  all[i] = glyphs;
  return glyphs;
}

/**
 * Where the run of letters, or of foreign text, that begins at `from` ends. Accents inside a word of
 * prose are part of it.
 */
function endOfRun(kinds: Kind[], from: number, isProse: boolean): number {
  const kind = kinds[from] === 'accent' && isProse ? 'word' : kinds[from];
  let to = from + 1;
  if (kind === 'word' || kind === 'foreign')
    while (to < kinds.length && (kinds[to] === kind || (isProse && kinds[to] === 'accent'))) to++;
  // An accent at the end belongs to the symbol after the word.
  while (to > from + 1 && kinds[to - 1] === 'accent') to--;
  return to;
}

/** A word's letters with their accents, which TeX draws first. Spanish accents the names of functions, as in lím. */
function spelled(run: string): string {
  if (ASCII_WORD.test(run)) return run;
  const word = run
    .normalize('NFKD')
    .replace(/ (\p{M})(\p{L})/gu, '$2$1')
    .replaceAll('ı', 'i');
  const plain = word.replace(/\p{M}/gu, '');
  return isFunctionName(plain) ? plain : word.normalize('NFC');
}

/** Whether a word is one atom of prose, as most are: plain letters of an upright text font, with a glyph each. */
const isPlainProse = (glyphs: PrintedGlyph[], text: string, traits: FontTraits): boolean =>
  traits.use === 'text' &&
  !isSlanted(traits) &&
  text.length > 1 &&
  glyphs.length === text.length &&
  ASCII_WORD.test(text) &&
  glyphs.every((glyph, k) => glyph.text === text[k]);

function addWord(atoms: Atom[], glyphs: PrintedGlyph[], text: string, traits: FontTraits, size: number): void {
  const add = (own: PrintedGlyph[], printed: string, kind: Kind, style = traits): Atom => {
    const atom = atomOf(own, printed, kind, style, size);
    atoms.push(atom);
    return atom;
  };
  const isGreekProse = traits.use === 'text' && GREEK_PROSE.test(text);
  const isAbbreviation = traits.use === 'text' && /^\(?(?:i\.e|e\.g)\b/.test(text);
  const kinds = glyphs.map((glyph): Kind => {
    if (unstyled(glyph.text)) return 'letter';
    return isGreekProse || isAbbreviation ? 'foreign' : kindOf(glyph.text, traits);
  });
  const setsVariables = traits.use === 'math' && traits.alphabet !== 'upright' && traits.alphabet !== 'bold';
  const isProse = !setsVariables && /[A-Za-zÀ-ɏ]{3}/.test(text);
  for (let from = 0, to = 1; from < glyphs.length; from = to) {
    to = endOfRun(kinds, from, isProse);
    const own = glyphs.slice(from, to);
    let run = '';
    for (const glyph of own) run += glyph.text;
    const letter = unstyled(own[0].text);
    if (letter) {
      const plain = GREEK_AS_LATIN.get(letter.text) ?? letter.text;
      add(own, plain, /\d/.test(plain) ? 'digit' : 'letter', { use: 'math', alphabet: letter.alphabet });
    } else if (kinds[from] === 'letter') add(own, GREEK_AS_LATIN.get(run) ?? run, 'letter');
    else if (kinds[from] !== 'word' && to === from + 1) {
      if (run.trim()) add(own, run, kinds[from]);
    } else if (kinds[from] === 'foreign') add(own, run, 'foreign');
    else if (
      run.length === 1 ||
      setsVariables ||
      (isSlanted(traits) && run.length <= LONGEST_PRODUCT && ASCII_WORD.test(run))
    ) {
      for (const glyph of own) add([glyph], glyph.text, 'letter').run = setsVariables ? '' : run;
    } else add(own, spelled(run), 'word');
  }
}

/** Undoes the larger font size by which an equation editor makes a tall bracket or a large operator. */
function giveStretchedSignsTheirRowsSize(atoms: Atom[]): void {
  for (let k = 0; k < atoms.length; k++) {
    const atom = atoms[k];
    if (!atom.isCentred || atom.use === 'math') continue;
    const near = atoms
      .slice(Math.max(0, k - NEIGHBOURS), k + NEIGHBOURS)
      .filter((other) => !other.isCentred && overlapY(other, atom) > 0);
    if (near.length > 0) atom.size = Math.min(atom.size, largestSize(near));
  }
}

function addStretch(atoms: Atom[], words: Words, { from, to }: Stretch, traits: readonly FontTraits[]): void {
  for (let i = from; i < to; i++) {
    if (!isSearched(words, i)) continue;
    const glyphs = glyphsOf(words, i);
    const text = words.text[i];
    const size = words.size[i];
    const style = traits[words.font[i]];
    const isWhole = words.flags[i] & (WordFlag.struck | WordFlag.rightToLeft | WordFlag.drawn | WordFlag.field);
    if (isWhole) atoms.push(atomOf(glyphs, text, 'foreign', style, size));
    else if (isPlainProse(glyphs, text, style)) atoms.push(atomOf(glyphs, text, 'word', style, size));
    else addWord(atoms, glyphs, text, style, size);
  }
}

/**
 * Cuts the stretches that may be mathematics into atoms, in drawing order. Gives each atom and stretch
 * its place in that order, in which the other stretches take up a place for each letter.
 */
export function atomsOfPage(words: Words, stretches: readonly Stretch[], traits: readonly FontTraits[]): Atom[] {
  const atoms: Atom[] = [];
  let place = 0;
  for (const stretch of stretches) {
    const start = atoms.length;
    stretch.first = place;
    if (stretch.mayBeMath) addStretch(atoms, words, stretch, traits);
    else place += stretch.prose + 1;
    for (let k = start; k < atoms.length; k++) {
      atoms[k].first = place;
      place += atoms[k].glyphs.length;
      atoms[k].last = place - 1;
    }
  }
  giveStretchedSignsTheirRowsSize(atoms);
  return atoms;
}
