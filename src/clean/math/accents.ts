// Sets each accent on the symbols under it.
import { grown, middleY, overlapX, widthOf } from '../../model/geometry.js';
import { ACCENTS } from '../../text/math-signs.js';
import {
  type Atom,
  combine,
  construct,
  copyOf,
  isSurelyMath,
  largestSize,
  SCRIPT_SIZE,
  shareBaseline,
} from './atom.js';
import type { Field } from './field.js';
import { latexOfRow } from './latex.js';
import { axisOf, linesOf } from './rows.js';

// Distances are in font sizes.
/** Between an accent and the top of its base. */
const LEAST_GAP = -0.2;
const MOST_GAP = 0.4;
const LIMIT_GAP = 1;
/** An accent leans to the right with an italic letter. */
const SKEW = 0.08;
/** A narrower accent stands on one symbol. */
const WIDE = 0.62;

const ARROWS = new Map(
  Object.entries({
    '→': 'vec',
    '⟶': 'vec',
    '⇀': 'vec',
    '~': 'tilde',
    '∧': 'hat',
    '⟵': 'overleftarrow',
    '⟷': 'overleftrightarrow',
  }),
);
const WIDE_FORMS: Record<string, string> = {
  hat: 'widehat',
  tilde: 'widetilde',
  vec: 'overrightarrow',
  bar: 'overline',
  check: 'widecheck',
};

function basesOf(field: Field, accent: Atom): Atom[] {
  const { size, middle, y1 } = accent;
  const inkWidth = accent.glyphs.length === 1 && accent.glyphs[0].ink ? widthOf(accent.glyphs[0].ink) : widthOf(accent);
  const half = Math.max(inkWidth / 2, 0.7 * size);
  // People make an accent in an equation editor by setting a small sign over a letter, where a limit would stand.
  const reach =
    accent.kind === 'sign' && accent.use === 'signs' && size < SCRIPT_SIZE * field.bodySize ? LIMIT_GAP : MOST_GAP;
  const under = field
    .within({ x0: middle - half, x1: middle + half, y0: middleY(accent), y1: y1 + (reach + 0.9) * size })
    .filter(
      (atom) =>
        atom !== accent && atom.kind !== 'accent' && atom.kind !== 'foreign' && field.areDrawnTogether(atom, accent),
    );
  const touching = under.filter((atom) => atom.y0 - y1 > LEAST_GAP * size && atom.y0 - y1 < reach * size);
  const offCentre = (atom: Atom): number =>
    Math.abs((atom.x0 + atom.reach) / 2 + SKEW * size - middle) + (atom.size < SCRIPT_SIZE * size ? 0.3 * size : 0);
  const [nearest] = touching.sort((a, b) => offCentre(a) - offCentre(b));
  if (!nearest) return [];
  if (inkWidth < WIDE * size)
    return middle > nearest.x0 - SKEW * size && middle < nearest.reach + 2 * SKEW * size ? [nearest] : [];
  const covered = under.filter(
    (atom) =>
      Math.abs(atom.middle - middle) < inkWidth / 2 + SKEW * size && Math.abs(atom.axis - nearest.axis) < 0.65 * size,
  );
  return covered.length > 0 ? covered : [nearest];
}

/** Whether a sign has a neighbour on its own baseline, as an operator has. */
function standsInRow(field: Field, sign: Atom): boolean {
  const { size } = sign;
  return field
    .within(grown(sign, size))
    .some(
      (atom) =>
        atom !== sign && atom.kind !== 'sign' && shareBaseline(atom, sign) && overlapX(atom, sign) > -MOST_GAP * size,
    );
}

function setAccent(field: Field, accent: Atom, name: string): void {
  const bases = basesOf(field, accent);
  if (bases.length === 0) return;
  // An arrow is an accent only over letters, and not over a line of its own.
  if (
    accent.kind !== 'accent' &&
    !bases.every((base) => /letter|digit|construct|word/.test(base.kind) || base.size < SCRIPT_SIZE * accent.size)
  )
    return;
  if (
    accent.kind !== 'accent' &&
    (largestSize(bases) < (name === 'hat' ? 1 / SCRIPT_SIZE : SCRIPT_SIZE) * accent.size ||
      bases.some((base) => base.kind === 'word' && !/^[A-Z]+$/.test(base.text)) ||
      standsInRow(field, accent))
  )
    return;
  const [row, ...more] = linesOf(bases);
  if (more.length > 0) return;
  const [base] = row;
  const inner = latexOfRow(
    row.map((atom) => (/^[ıȷ]$/.test(atom.text) ? copyOf(atom, { text: atom.text === 'ı' ? 'i' : 'j' }) : atom)),
  );
  const latex = `\\${(bases.length > 1 && WIDE_FORMS[name]) || name}{${inner}}`;
  const isPlain =
    !isSurelyMath(base) && accent.use === 'text' && accent.kind === 'accent' && base.alphabet === accent.alphabet;
  const place = {
    latex,
    axis: axisOf(row),
    size: largestSize(row),
    isCentred: base.isCentred,
    isBroken: bases.some((atom) => atom.isBroken),
  };
  const parts = [...bases, accent];
  if (bases.length > 1) field.replace(parts, construct(parts, { ...place, holdsMath: true }));
  else {
    const { x0, x1, middle, reach, use } = base;
    field.replace(
      parts,
      combine(base, parts, {
        ...place,
        x0,
        x1,
        middle,
        reach,
        use: isPlain ? use : 'math',
        alphabet: isPlain ? base.alphabet : 'italic',
      }),
    );
  }
}

export function setAccents(field: Field): void {
  // The lower of two accents on one letter comes first.
  for (const atom of field
    .all()
    .filter(({ kind, text }) => kind === 'accent' || (kind === 'sign' && ARROWS.has(text)))
    .sort((a, b) => b.y1 - a.y1)) {
    if (!field.has(atom)) continue;
    setAccent(field, atom, ACCENTS.get(atom.text) ?? ARROWS.get(atom.text) ?? '');
    if (atom.kind === 'accent' && atom.use !== 'text') atom.isBroken = true;
  }
}
