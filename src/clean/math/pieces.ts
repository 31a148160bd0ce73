// Joins the glyphs that make one sign: the pieces of tall brackets, long arrows, negations and rows of dots.
import { type Box, heightOf, middleY, overlapX, widthOf } from '../../model/geometry.js';
import { signOf } from '../../text/math-signs.js';
import { type Atom, combine, copyOf, isDelimiter } from './atom.js';
import type { Field } from './field.js';

// Distances are in font sizes.
const SAME_COLUMN = 0.12;
const PIECE_GAP = 0.06;
/** Some programs leave the straight part of a bracket out of its text. */
const OPEN_PIECE_GAP = 0.7;
const SAME_ROW = 0.1;
const DOT_GAP = 0.45;
const DOT_ACCENT_PITCH = 0.28;
const ROOT_JOINT = 0.3;
const LONGEST_ROOT = 40;

const TOP_PIECES = '⎛⎞⎡⎤⎧⎫⌠';
const BOTTOM_PIECES = '⎝⎠⎣⎦⎩⎭⌡⎷';
/** The sign that a stack of pieces makes: the first whose pattern they match, from top to bottom. */
const STACKS: [RegExp, string][] = [
  [/[⎷√]/, '√'],
  [/[⌠⌡]/, '∫'],
  [/[⎧⎨⎩{]/, '{'],
  [/[⎫⎬⎭}]/, '}'],
  [/[⎛⎝(]/, '('],
  [/[⎞⎠)]/, ')'],
  [/⎡.*⎣|\[/, '['],
  [/⎤.*⎦|\]/, ']'],
  [/⎡/, '⌈'],
  [/⎣/, '⌊'],
  [/⎤/, '⌉'],
  [/⎦/, '⌋'],
  [/↑/, '↑'],
  [/↓/, '↓'],
  [/[‖∥]/, '‖'],
  [/[|⏐⎜⎟⎢⎥⎪⎮]/, '|'],
];

/** Signs that TeX sets as overlapping glyphs. */
const OVERLAID: [RegExp, string][] = [
  [/^↦-+→$/, '⟼'],
  [/^↦→$/, '↦'],
  [/^↪→$/, '↪'],
  [/^←↩$/, '↩'],
  [/^←[-⎯]*→$/, '⟷'],
  [/^[-⎯]+→$/, '⟶'],
  [/^←[-⎯]+$/, '⟵'],
  [/^⇐=*⇒$/, '⟺'],
  [/^=+⇒$/, '⟹'],
  [/^⇐=+$/, '⟸'],
  [/^\|=$/, '⊨'],
  [/^[ℏ¯]h$/, 'ℏ'],
  [/^▷◁$/, '⋈'],
  [/^∼=$/, '≅'],
  [/^\.=$/, '≐'],
  [/^(?:\/∈|∈\/)$/, '∉'],
  [/^(?:\/=|=\/)$/, '≠'],
  [/^(?:⇀↽|↽⇀)$/, '⇌'],
  [/^⎯+[\u20d7\u20d1]+$/, '\u20d7'],
  [/^={2,}$/, '='],
];
const OVERLAID_PARTS = /^(?:[-=↦→←↪↩⇐⇒|▷◁∼./∈⇀↽⎯ℏ¯h]|\u20d7|\u20d1)$/;
const NEGATIONS: Record<string, string> = { '=': '≠', '∈': '∉' };
const DOTS = new Map(Object.entries({ '.': '…', '⋅': '⋯', '·': '⋯', '∙': '⋯' }));

function signFrom(field: Field, parts: Atom[], text: string, changes: Partial<Atom> = {}, strokes?: Box[]): Atom {
  const model = parts.find((part) => part.use === 'math') ?? parts[0];
  const role = signOf(text)?.role ?? 'ordinary';
  return field.replace(
    parts,
    combine(model, parts, { kind: 'sign', role, text, isBroken: false, ...changes }, strokes),
  );
}

const isStackable = (atom: Atom): boolean =>
  atom.kind === 'piece'
    ? !/[\u0338⎯⏞⏟]/.test(atom.text)
    : atom.use !== 'text' && (isDelimiter(atom) || /[√↑↓∥]/.test(atom.text));

function goesUnder(upper: Atom, lower: Atom): boolean {
  if (BOTTOM_PIECES.includes(upper.text) || TOP_PIECES.includes(lower.text)) return false;
  const hasPiece = upper.kind === 'piece' || lower.kind === 'piece';
  if (!hasPiece && (upper.text !== lower.text || !/[|‖∥]/.test(upper.text) || upper.size !== lower.size)) return false;
  const gap = upper.kind === 'piece' && lower.kind === 'piece' ? OPEN_PIECE_GAP : PIECE_GAP;
  return Math.abs(upper.x0 - lower.x0) < SAME_COLUMN * upper.size && lower.y0 - upper.y1 < gap * upper.size;
}

function joinStacks(field: Field): void {
  const stacks: Atom[][] = [];
  let open: Atom[][] = [];
  for (const atom of field
    .all()
    .filter(isStackable)
    .sort((a, b) => middleY(a) - middleY(b))) {
    open = open.filter((stack) => atom.y0 - stack[stack.length - 1].y1 < 2 * atom.size);
    const stack = open.find((each) => goesUnder(each[each.length - 1], atom));
    if (stack) stack.push(atom);
    else open.push(stacks[stacks.push([atom]) - 1]);
  }
  for (const stack of stacks) {
    if (stack.length === 1 && stack[0].kind !== 'piece') continue;
    const pieces = stack.map((piece) => piece.text).join('');
    const whole = signFrom(field, stack, STACKS.find(([pattern]) => pattern.test(pieces))?.[1] ?? '|', {
      isCentred: true,
    });
    whole.axis = middleY(whole);
  }
}

/** Whether `next` is drawn over the end of the glyph before it. */
function overlaps(last: Atom, next: Atom): boolean {
  const isJoined =
    overlapX(last, next) > 0.04 * next.size ||
    (widthOf(last) < 0.1 * next.size && overlapX(last, next) > -0.02 * next.size);
  return (
    isJoined &&
    OVERLAID_PARTS.test(next.text) &&
    Math.abs(last.axis - next.axis) < 0.7 * next.size &&
    last.size === next.size
  );
}

function joinOverlaid(field: Field): void {
  const atoms = field.all();
  for (let i = 0; i + 1 < atoms.length; i++) {
    if (!overlaps(atoms[i], atoms[i + 1]) || !OVERLAID_PARTS.test(atoms[i].text)) continue;
    const run = [atoms[i]];
    while (i + run.length < atoms.length && overlaps(run[run.length - 1], atoms[i + run.length]))
      run.push(atoms[i + run.length]);
    const printed = run.map((atom) => atom.text).join('');
    // A bar above an h is an accent.
    const isAccented = printed === '¯h' && run[0].axis < run[1].axis - SAME_ROW * run[1].size;
    const text = !isAccented && OVERLAID.find(([pattern]) => pattern.test(printed))?.[1];
    const { axis } = run.findLast((atom) => atom.role === 'relation') ?? run[0];
    if (text) signFrom(field, run, text, text === '\u20d7' ? { kind: 'accent' } : { axis, isCentred: false });
    i += run.length - 1;
  }
}

function joinNegations(field: Field): void {
  for (const slash of field.all().filter((atom) => atom.text === '\u0338')) {
    const reach = 0.5 * slash.size;
    const [sign] = field
      .within({ x0: slash.middle - reach, x1: slash.middle + reach, y0: slash.y0, y1: slash.y1 })
      .filter((atom) => atom !== slash && signOf(atom.text))
      .sort((a, b) => Math.abs(a.middle - slash.middle) - Math.abs(b.middle - slash.middle));
    if (!sign) continue;
    const latex = NEGATIONS[sign.text] ? undefined : `\\not${signOf(sign.text)?.latex}`;
    signFrom(field, [sign, slash], NEGATIONS[sign.text] ?? `${sign.text}\u0338`, {
      latex,
      role: 'relation',
      axis: sign.axis,
    });
  }
}

/** Makes one sign of three dots in a row, in a column or on a diagonal. More are a leader, and stay. */
function joinDots(field: Field): void {
  const atoms = field.all();
  const follows = (a: Atom | undefined, b: Atom | undefined): boolean =>
    a?.text === b?.text &&
    a !== undefined &&
    b !== undefined &&
    Math.hypot(b.x0 - a.x0, b.axis - a.axis) < widthOf(a) + DOT_GAP * a.size;
  for (let i = 0; i + 2 < atoms.length; i++) {
    const inRow = atoms[i].text === atoms[i + 1].text && DOTS.get(atoms[i].text);
    if (!inRow || follows(atoms[i - 1], atoms[i])) continue;
    const dots = atoms.slice(i, i + 3);
    const [first, second, last] = dots;
    const isLeader = follows(last, atoms[i + 3]) && follows(atoms[i + 3], atoms[i + 4]);
    if (!follows(first, second) || !follows(second, last) || isLeader) continue;
    const isRow = Math.abs(last.axis - first.axis) < SAME_ROW * first.size;
    const isColumn = Math.abs(last.x0 - first.x0) < SAME_ROW * first.size;
    signFrom(field, dots, isRow ? inRow : isColumn ? '⋮' : '⋱', { axis: Math.max(first.axis, last.axis) });
    i += 2;
  }
}

/** Makes one accent of a row: an equation editor's two dots, or the overlapping copies of Word's long bar or arrow. */
function joinAccents(field: Field): void {
  const accents = field.all().filter((atom) => atom.kind === 'accent');
  const follows = (last: Atom, next: Atom | undefined): boolean =>
    next?.text === last.text &&
    Math.abs(last.axis - next.axis) < SAME_ROW * last.size &&
    (last.text === '˙'
      ? Math.abs(last.middle - next.middle) < DOT_ACCENT_PITCH * last.size
      : /[\u0305\u20d7\u20d1]/.test(last.text) && next.x0 < last.reach && next.reach > last.x0);
  for (let from = 0, to = 1; from < accents.length; from = to++) {
    while (follows(accents[to - 1], accents[to])) to++;
    const { text } = accents[from];
    if (to > from + 1) signFrom(field, accents.slice(from, to), text === '˙' ? '¨' : text, { kind: 'accent' });
  }
}

/** Makes one sign of a brace over or under a formula: four tips with rules between them, or one run of pieces. */
function joinBraces(field: Field, rules: readonly Box[]): void {
  const atoms = field.all();
  for (let i = 0; i < atoms.length; i++) {
    if (atoms[i].kind !== 'piece' || !/[⏞⏟]/.test(atoms[i].text)) continue;
    let end = i + 1;
    const tips = (): number => atoms.slice(i, end).filter((atom) => atom.text !== '⎯').length;
    while (
      tips() < 4 &&
      /^[⏞⏟⎯]$/.test(atoms[end]?.text ?? '') &&
      Math.abs(atoms[end].axis - atoms[i].axis) < atoms[i].size / 2
    )
      end++;
    const parts = atoms.slice(i, end);
    const [{ x0, y0, y1, size }, { x1 }] = [parts[0], atoms[end - 1]];
    const shafts = rules.filter(
      (rule) =>
        rule.x0 > x0 && rule.x1 < x1 && heightOf(rule) < size && middleY(rule) > y0 - 1 && middleY(rule) < y1 + 1,
    );
    signFrom(field, parts, parts[0].text, { kind: 'piece', isBroken: true }, shafts);
    i = end - 1;
  }
}

/** Makes one operator of two integral signs, as an equation editor sets ∬, or of two words such as "arg max". */
function joinedOperator(field: Field, first: Atom, second: Atom): Atom | undefined {
  if (first.kind !== second.kind || Math.abs(first.axis - second.axis) >= SAME_ROW * second.size) return undefined;
  const gap = (second.x0 - first.x1) / second.size;
  if (second.text === '∫') {
    const isJoined = /^[∫∬]$/.test(first.text) && gap < 0.04 && gap > -0.6;
    return isJoined ? signFrom(field, [first, second], first.text === '∫' ? '∬' : '∭') : undefined;
  }
  if (first.text !== 'arg' && first.text !== 'lim') return undefined;
  const both = first.text + second.text;
  if (!/^(?:arg(?:max|min)|lim(?:sup|inf))$/.test(both) || Math.abs(gap) >= 0.3) return undefined;
  const latex = first.text === 'arg' ? `\\arg\\${second.text}` : undefined;
  return signFrom(field, [first, second], both, { kind: 'word', latex });
}

function joinOperators(field: Field): void {
  let previous: Atom | undefined;
  for (const atom of field.all()) {
    const mayJoin = atom.text === '∫' || atom.kind === 'word';
    previous = (previous && mayJoin && joinedOperator(field, previous, atom)) || atom;
  }
}

/**
 * Journals' typesetters set the bar of a root as a row of glyphs. They become part of its sign, and
 * their box a bar.
 */
export function barsOfGlyphs(field: Field): Box[] {
  const bars: Box[] = [];
  for (const radical of field.all().filter((atom) => atom.text === '√')) {
    const { x1, y0, size } = radical;
    const pieces = field
      .within({ x0: x1 - ROOT_JOINT * size, x1: x1 + LONGEST_ROOT * size, y0: y0 - size, y1: y0 + ROOT_JOINT * size })
      .filter((atom) => atom.text === '‾' && Math.abs(middleY(atom) - y0) < ROOT_JOINT * size)
      .sort((a, b) => a.x0 - b.x0);
    const end = pieces.findIndex((piece, k) => piece.x0 - (pieces[k - 1]?.reach ?? x1) > ROOT_JOINT * size);
    const row = end < 0 ? pieces : pieces.slice(0, end);
    if (row.length === 0) continue;
    field.replace([radical, ...row], copyOf(radical, { glyphs: [radical, ...row].flatMap((atom) => atom.glyphs) }));
    bars.push({ x0: x1, x1: row[row.length - 1].reach, y0, y1: y0 + 0.04 * size });
  }
  return bars;
}

export function joinPieces(field: Field, rules: readonly Box[]): void {
  joinStacks(field);
  joinOverlaid(field);
  joinNegations(field);
  joinDots(field);
  joinAccents(field);
  joinBraces(field, rules);
  joinOperators(field);
}
