// Names a glyph by its outline, which is compared with those of KaTeX's fonts.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type Box, heightOf, widthOf } from '../../../../model/geometry.js';
import { once } from '../../../../model/memo.js';
import { boundsOf, type Outline } from './program/outline.js';
import { parseTrueType } from './program/truetype.js';

/** An outline is described by how much of its edge runs in each direction, in each zone of a square grid. */
const ZONES = 5;
const DIRECTIONS = 8;
const SAMPLES_ALONG_SIDE = 16;
/** A flat or narrow sign is described within a box that is at least this share as wide as it is long. */
const LEAST_ASPECT = 0.3;
/** In ems. A taller glyph is an enlarged one, whose box says nothing of which it is. */
const TALL = 1.12;
/** What a difference of one em in a glyph's top, bottom or width adds to a distance. */
const BOX_WEIGHT = 0.3;
const PIECES_WEIGHT = 0.04;
/** Added to the distance from a bold or upright letter, which formulas have fewer of than italic ones. */
const RARE_HANDICAP = 0.025;

const LATIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const GREEK = 'αβγδεϵζηθϑκλμνξπρστφϕχψωΓΔΘΛΞΠΣΦΨΩ';
const DIGITS = '0123456789';
const SIGNS = '+−=<>≤≥±∓×÷⋅∗∘∼≈≡∝∞∂∇∈⊂⊃⊆⊇∪∩∧∨∀∃∅⊥⊕⊗→←↔⇒⇔′,.;:!/|()[]{}⟨⟩√%°ℓ≪≫∠…⋯⋮⋱ˆ˜ˉ˙';
const ENLARGED = '()[]{}⟨⟩⌊⌋⌈⌉√';
const OPERATORS = '∑∏∫∬∮⋃⋂';

/** Each font's characters, with the code points of its A, a, α and 0 where they stand for mathematical letters. */
const FONTS: [file: string, characters: string, first?: number[]][] = [
  ['Main-Regular', `${SIGNS}${DIGITS}${LATIN}ΓΔΘΛΞΠΣΦΨΩ`],
  ['Math-Italic', LATIN + GREEK, [0x1d434, 0x1d44e, 0x1d6fc]],
  ['Math-BoldItalic', LATIN + GREEK, [0x1d468, 0x1d482, 0x1d736]],
  ['Main-Bold', DIGITS, [0, 0, 0, 0x1d7ce]],
  ['AMS-Regular', '⩽⩾∵∴'],
  ['Size1-Regular', `${ENLARGED}${OPERATORS}∣∥`],
  ['Size2-Regular', ENLARGED + OPERATORS],
  ['Size4-Regular', `${ENLARGED}⎛⎝⎞⎠⎡⎣⎤⎦⎧⎨⎩⎫⎬⎭⎷`],
];

interface Shape {
  box: Box;
  /** Costly, so a shape whose box is too different is never asked for it. */
  form(): Form;
}

interface Form {
  edges: Float32Array;
  /** How many separate pieces it has, such as the dot and the stem of an i. */
  pieces: number;
}

export interface Likeness {
  text: string;
  /** 0 for the same shape; about 1 for shapes with nothing in common. */
  distance: number;
}

/** Positive if the outer contours run anticlockwise. */
export function signedArea(outline: Outline): number {
  let area = 0;
  for (const p of outline)
    for (let i = 0; i < p.length; i += 2) area += p[i] * p[(i + 3) % p.length] - p[(i + 2) % p.length] * p[i + 1];
  return area;
}

/** Shares an amount among the nearest zones and directions. `x` and `y` are from 0 to 1, and `angle` in turns. */
function spread(edges: Float32Array, x: number, y: number, angle: number, amount: number): void {
  const across = x * (ZONES - 1);
  const up = y * (ZONES - 1);
  const around = angle * DIRECTIONS;
  const left = Math.floor(across);
  const bottom = Math.floor(up);
  const first = Math.floor(around);
  for (let row = Math.max(0, bottom); row <= bottom + 1 && row < ZONES; row++) {
    for (let column = Math.max(0, left); column <= left + 1 && column < ZONES; column++) {
      const share = (1 - Math.abs(across - column)) * (1 - Math.abs(up - row));
      const zone = (row * ZONES + column) * DIRECTIONS;
      edges[zone + (first % DIRECTIONS)] += share * (1 - (around - first)) * amount;
      edges[zone + ((first + 1) % DIRECTIONS)] += share * (around - first) * amount;
    }
  }
}

function formOf(outline: Outline, box: Box): Form {
  const least = Math.min(Math.max(widthOf(box), heightOf(box)), 1) * LEAST_ASPECT;
  const [width, height] = [Math.max(widthOf(box), least), Math.max(heightOf(box), least)];
  const sense = signedArea(outline) < 0 ? -1 : 1;
  const edges = new Float32Array(ZONES * ZONES * DIRECTIONS);
  for (const p of outline) {
    for (let i = 0; i < p.length; i += 2) {
      const x = (p[i] - (box.x0 + box.x1 - width) / 2) / width;
      const y = (p[i + 1] - (box.y0 + box.y1 - height) / 2) / height;
      const dx = (p[(i + 2) % p.length] - p[i]) / width;
      const dy = (p[(i + 3) % p.length] - p[i + 1]) / height;
      const length = Math.sqrt(dx * dx + dy * dy);
      const angle = Math.atan2(sense * dy, sense * dx) / (2 * Math.PI) + 1;
      const samples = Math.ceil(length * SAMPLES_ALONG_SIDE);
      for (let k = 0.5; k < samples; k++)
        spread(edges, x + (dx * k) / samples, y + (dy * k) / samples, angle, length / samples);
    }
  }
  const pieces = outline.filter((contour) => sense * signedArea([contour]) > 0).length;
  let total = 0;
  for (let i = 0; i < edges.length; i++) total += edges[i];
  for (let i = 0; i < edges.length; i++) edges[i] = Math.sqrt(edges[i] / total);
  return { edges, pieces };
}

export function shapeOf(outline: Outline): Shape | undefined {
  const box = boundsOf(outline);
  return box && widthOf(box) > 0 && heightOf(box) > 0 ? { box, form: once(() => formOf(outline, box)) } : undefined;
}

function styled(character: string, [capital, small, alpha, zero]: number[]): string {
  const offset = (first: string): number => character.charCodeAt(0) - first.charCodeAt(0);
  if (/\d/.test(character)) return String.fromCodePoint(zero + offset('0'));
  if (/[A-Z]/.test(character)) return String.fromCodePoint(capital + offset('A'));
  if (/[a-z]/.test(character)) return String.fromCodePoint(small + offset('a')).replace('\u{1d455}', 'ℎ');
  return /[α-ω]/.test(character) ? String.fromCodePoint(alpha + offset('α')) : character;
}

/** The form in which characters count as the same. */
export const plain = (text: string): string => text.normalize('NFKC').replace('-', '−');

interface KnownShape {
  text: string;
  plainText: string;
  handicap: number;
  /** Drawn when first compared: most fonts are cleared by a few letters. */
  shape(): Shape | undefined;
}

const knownShapes = once((): KnownShape[] =>
  FONTS.flatMap(([file, characters, first]) => {
    const font = once(() =>
      parseTrueType(readFileSync(createRequire(import.meta.url).resolve(`katex/dist/fonts/KaTeX_${file}.ttf`))),
    );
    return [...characters].map((character) => {
      const text = first ? styled(character, first) : character;
      const isRare = file.includes('Bold') || (!first && /\p{L}/u.test(character));
      const shape = once(() => {
        const glyph = font().glyphOfCharacter?.(character.charCodeAt(0));
        return glyph ? shapeOf(font().outlineOf(glyph)) : undefined;
      });
      return { text, plainText: plain(text), handicap: isRare ? RARE_HANDICAP : 0, shape };
    });
  }),
);

function dotProduct(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Infinite if the boxes alone show that it is over `limit`. */
function distanceTo(known: KnownShape, shape: Shape, limit: number): number {
  const other = known.shape();
  if (!other) return Number.POSITIVE_INFINITY;
  const a = shape.box;
  const b = other.box;
  const areTall = Math.min(heightOf(a), heightOf(b)) > TALL;
  const apart = Math.abs(a.y0 - b.y0) + Math.abs(a.y1 - b.y1) + Math.abs(widthOf(a) - widthOf(b));
  const byBox = known.handicap + (areTall ? 0 : BOX_WEIGHT * apart);
  if (byBox > limit) return Number.POSITIVE_INFINITY;
  const own = shape.form();
  const theirs = other.form();
  return (
    byBox + 1 - dotProduct(own.edges, theirs.edges) + (areTall || own.pieces === theirs.pieces ? 0 : PIECES_WEIGHT)
  );
}

/** From the most alike of a character's known shapes; 1 if it has none. */
export function distanceToCharacter(shape: Shape, character: string): number {
  const wanted = plain(character);
  const own = knownShapes().filter(({ plainText }) => plainText === wanted);
  return Math.min(1, ...own.map((known) => distanceTo(known, shape, 1)));
}

/** The characters that a shape may show, the most alike first, up to a distance. */
export function likenessesOf(shape: Shape, limit: number): Likeness[] {
  const found: Likeness[] = [];
  for (const known of knownShapes()) {
    const distance = distanceTo(known, shape, limit);
    if (distance <= limit) found.push({ text: known.text, distance });
  }
  return found.sort((a, b) => a.distance - b.distance);
}
