// Formulas that stand on lines of their own: their numbers, and the rows that make one formula.
import { type Box, heightOf, middleY, overlapX } from '../../model/geometry.js';
import { latexOfProse } from '../../text/math-signs.js';
import { isEquationNumber } from '../formula-shape.js';
import { type Atom, boundsOf, copyOf, isBlank, isOperator, largestSize, printedText } from './atom.js';
import { isTextWord } from './field.js';
import { joinRows, latexOfRow } from './latex.js';
import { axisOf } from './rows.js';
import { isFullWidth } from './spacing.js';
import { proseLetters, type TextLine } from './text-lines.js';

// Distances are in font sizes.
const TAG_GAP = 0.45;
const LEFT_TAG_GAP = 3;
const WIDE_GAP = 0.85;
/** Formulas further apart than this on one line are not one, unless they are numbered. */
const WIDEST_GAP = 6;
const INSET = 2;
/** The most clear space between the rows of one formula. */
const ROW_GAP = 1.05;
const ALIGNED = 0.12;
const LONGEST_TAG = 12;
const MOST_WORDS = 8;
const TABLE_REACH = 30;
/** What people type between a formula and its number. The # is what Word numbers an equation by. */
const LEADER_PART = /^[-—―….⋯⋅·#]+$/;
const LEADER = /[—―#]|.{4}|[…⋯]{2}/;

/** The rows of one formula, and its number. */
export interface Display {
  rows: Atom[][];
  tag: Atom[];
}

/** The equation's number at either end of a line, and the rest. */
function splitTag(atoms: readonly Atom[]): { tag: Atom[]; from: number; to: number } {
  const size = largestSize(atoms);
  const gapBefore = (k: number): number =>
    k > 0 && k < atoms.length ? (atoms[k].x0 - atoms[k - 1].reach) / size : Number.POSITIVE_INFINITY;
  const isTag = (part: Atom[]): boolean => isEquationNumber(printedText(part));
  for (let k = atoms.length - 1; k >= Math.max(0, atoms.length - LONGEST_TAG); k--) {
    if (atoms[k].text !== '(' || !isTag(atoms.slice(k))) continue;
    let to = k;
    while (to > 0 && LEADER_PART.test(atoms[to - 1].text)) to--;
    const leader = printedText(atoms.slice(to, k));
    if (LEADER.test(leader) || (/[…⋯]/.test(leader) && gapBefore(to) > TAG_GAP && atoms[to - 1]?.text !== ','))
      return { tag: atoms.slice(to), from: 0, to };
    if (gapBefore(k) > TAG_GAP || (isFullWidth(atoms[k]) && k > LONGEST_TAG && gapBefore(k) > 0))
      return { tag: atoms.slice(k), from: 0, to: k };
  }
  for (let k = 1; k < Math.min(atoms.length, LONGEST_TAG); k++)
    if (gapBefore(k) > LEFT_TAG_GAP && isTag(atoms.slice(0, k)))
      return { tag: atoms.slice(0, k), from: k, to: atoms.length };
  return { tag: [], from: 0, to: atoms.length };
}

/** Whether a line begins well to the right of the prose before and after it. */
function isInset(lines: readonly TextLine[], index: number, box: Box, size: number): boolean {
  const edges = [-1, 1].flatMap((step) => {
    for (let k = index + step; lines[k] && Math.abs(k - index) < 12; k += step)
      if (lines[k].prose > 15 && lines[k].box.x0 < box.x1 && lines[k].box.x0 > box.x0 - 25 * size)
        return [lines[k].box.x0];
    return [];
  });
  return edges.every((x0) => box.x0 - x0 > INSET * size);
}

/** Whether two rules of one length, as a table has, pass above and below a box. */
function isBetweenRules(box: Box, rules: readonly Box[], size: number): boolean {
  const across = rules.filter(
    (rule) =>
      rule.x0 <= box.x0 &&
      rule.x1 >= box.x1 &&
      heightOf(rule) < size &&
      Math.abs(rule.y0 - box.y0) < TABLE_REACH * size,
  );
  const below = across.filter((rule) => rule.y0 >= box.y1 - 1);
  return across.some(
    (top) =>
      top.y1 <= box.y0 + 1 &&
      below.some((bottom) => Math.abs(bottom.x0 - top.x0) + Math.abs(bottom.x1 - top.x1) < size),
  );
}

/** Whether the atoms are in several cells of a ruled table: borders enclose them, and one stands in a wide gap. */
function crossesBorder(atoms: readonly Atom[], rules: readonly Box[]): boolean {
  return atoms.some(({ x0, axis, size }, k) => {
    if (k === 0 || x0 - atoms[k - 1].reach < TAG_GAP * size) return false;
    const borders = rules.filter((rule) => rule.y0 < axis - size / 2 && rule.y1 > axis + size / 2);
    return (
      borders.some((rule) => rule.x0 > atoms[k - 1].reach && rule.x1 < x0) &&
      borders.some((rule) => rule.x1 < atoms[0].x0) &&
      borders.some((rule) => rule.x0 > atoms[atoms.length - 1].x1)
    );
  });
}

/** The line as one formula, if it is nothing else. Its parts may be set apart, and have a few words between them. */
function displayOf(lines: readonly TextLine[], index: number, rules: readonly Box[]): Display | undefined {
  const { atoms, formulas } = lines[index];
  if (formulas.length === 0) return undefined;
  const { tag, from, to } = splitTag(atoms);
  const row = atoms.slice(from, to);
  const own = formulas
    .map((span) => ({ from: Math.max(span.from, from), to: Math.min(span.to, to) }))
    .filter((span) => span.to > span.from);
  if (own.length === 0 || row.some(isBlank) || crossesBorder(atoms, rules)) return undefined;
  const size = largestSize(row);
  const outside = row.filter((_, k) => !own.some((span) => from + k >= span.from && from + k < span.to));
  const gaps = row.map((atom, k) => (k > 0 ? (atom.x0 - row[k - 1].reach) / size : 0));
  const box = boundsOf(row);
  const isTrailing = (atom: Atom): boolean =>
    atom === row.at(-1) && /^[.,;，。；．]$/.test(atom.text) && gaps[row.length - 1] < WIDE_GAP;
  if (own.length === 1 && outside.every(isTrailing) && gaps.every((gap) => gap < WIDEST_GAP))
    return { rows: [row], tag };
  // An enumerator, or the number of an exercise.
  if (
    own[0].from > from &&
    /^[(（]?[\dA-Za-z]{1,3}[.)）．、]|^[•·①-⑳]/.test(printedText(row.slice(0, own[0].from - from)))
  )
    return undefined;
  const words = outside.filter(isTextWord);
  const isMostlyMath =
    words.length <= MOST_WORDS &&
    proseLetters(words) < 1.5 * printedText(row.filter((atom) => !outside.includes(atom))).length + 4;
  // A blank to fill in.
  if (isOperator(row.at(-2) ?? row[0]) && gaps[row.length - 1] > WIDE_GAP) return undefined;
  if (!isMostlyMath || !row.some((atom) => atom.role === 'relation' || atom.kind === 'construct')) return undefined;
  // Words that lead up to a formula are a sentence.
  if (
    row[0].kind === 'foreign' ||
    (isFullWidth(row[0]) && own[0].from > from) ||
    (words.length > 0 && words[0].x0 < atoms[own[0].from].x0 && /[:：]$/.test(atoms[own[0].from - 1].text))
  )
    return undefined;
  if (tag.length > 0) return { rows: [row], tag };
  const hasWideGap = gaps.some((gap) => gap > WIDE_GAP);
  if (gaps.some((gap) => gap > WIDEST_GAP) || (hasWideGap && isBetweenRules(box, rules, size))) return undefined;
  if (words.some((word) => word.kind === 'foreign') && (own[0].from > from || !hasWideGap)) return undefined;
  const isSetApart = hasWideGap || own[0].from === from || isOperator(atoms[own[0].from]);
  return isSetApart && isInset(lines, index, box, size) ? { rows: [row], tag } : undefined;
}

/** The atom of each row at which all rows line up: a relation, or an operator that carries the row before on. */
function alignmentOf(rows: readonly Atom[][]): (Atom | undefined)[] | undefined {
  const size = largestSize(rows[0]);
  for (const { x0 } of rows.flatMap((row) => row.filter((atom) => atom.role === 'relation'))) {
    const atoms = rows.map(
      (row) =>
        row.find((atom) => atom.role === 'relation' && Math.abs(atom.x0 - x0) < ALIGNED * size) ??
        (row[0].x0 > x0 - size && isOperator(row[0]) ? row[0] : undefined),
    );
    if (atoms.every(Boolean)) return atoms;
  }
  return undefined;
}

/** Whether a row goes on the formula above it. */
function goesOn(above: Display, next: Display): boolean {
  const [last, [row]] = [above.rows[above.rows.length - 1], next.rows];
  const [upper, lower] = [boundsOf(last), boundsOf(row)];
  const size = largestSize(row);
  const gap = (lower.y0 - upper.y1) / size;
  if (above.tag.length > 0 && next.tag.length > 0) return false;
  if (gap < -0.5 || axisOf(row) < axisOf(last) + 0.8 * size || overlapX(boundsOf(above.rows.flat()), lower) < -2 * size)
    return false;
  const isCarried =
    isOperator(row[0]) && (row[0].role === 'relation' || row[0].text !== '-' || row[1]?.x0 - row[0].x1 > 0.1 * size);
  if (isCarried || isOperator(last[last.length - 1])) return gap < 1.8 * ROW_GAP;
  return gap < ROW_GAP && above.tag.length === 0 && alignmentOf([...above.rows, row]) !== undefined;
}

/** `lines` are in drawing order. Returns each formula with the lines that it takes whole. */
export function displaysOf(lines: readonly TextLine[], rules: readonly Box[]): Map<TextLine, Display> {
  const displays = new Map<TextLine, Display>();
  let current: Display | undefined;
  for (const [index, line] of lines.entries()) {
    const display = displayOf(lines, index, rules);
    const split = !display && current?.tag.length === 0 ? splitTag(line.atoms) : undefined;
    if (current && split?.to === 0 && split.tag.length > 0) {
      const { tag } = split;
      // A number on a line of its own: between the rows, or under a formula that leaves no room for it.
      const box = boundsOf(current.rows.flat());
      const isBeside =
        middleY(line.box) > box.y0 &&
        line.box.y0 < box.y1 + 1.5 * tag[0].size &&
        line.box.x0 > box.x1 - 3 * tag[0].size;
      if (isBeside) displays.set(line, Object.assign(current, { tag }));
      if (isBeside) continue;
    }
    if (display && current && goesOn(current, display)) {
      current.rows.push(display.rows[0]);
      if (display.tag.length > 0) current.tag = display.tag;
    } else current = display;
    if (current) displays.set(line, current);
  }
  return displays;
}

const withPlainStop = (row: Atom[]): Atom[] =>
  row.map((atom) => (atom.text === '。' ? copyOf(atom, { latex: '.' }) : atom));

export function latexOfDisplay({ rows, tag }: Display): string {
  const number =
    tag.length > 0
      ? ` \\tag{${latexOfProse(
          printedText(tag)
            .normalize('NFKC')
            .replace(/^.*\(|\)$/g, ''),
        )}}`
      : '';
  if (rows.length === 1) return latexOfRow(withPlainStop(rows[0])) + number;
  const alignment = alignmentOf(rows);
  const written = rows.map((row, k) => {
    const at = alignment ? row.indexOf(alignment[k] as Atom) : 0;
    return `${latexOfRow(row.slice(0, at))}&${latexOfRow(row.slice(at))}`;
  });
  return `\\begin{aligned}${joinRows(written)}\\end{aligned}${number}`;
}
