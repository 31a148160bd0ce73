// Names a glyph by its outline, which is compared with those of KaTeX's fonts.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type Box, heightOf, widthOf } from '../../../../model/geometry.js';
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
  edges: Float32Array;
  box: Box;
  /** How many separate pieces it has, such as the dot and the stem of an i. */
  pieces: number;
}

export interface Likeness {
  text: string;
  /** 0 for the same shape; about 1 for shapes with nothing in common. */
  distance: number;
}

/** Positive if the outer contours run anticlockwise. */
function signedArea(outline: Outline): number {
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
  for (let corner = 0; corner < 8; corner++) {
    const column = Math.floor(across) + (corner & 1);
    const row = Math.floor(up) + ((corner >> 1) & 1);
    const direction = Math.floor(around) + (corner >> 2);
    const share = (1 - Math.abs(across - column)) * (1 - Math.abs(up - row)) * (1 - Math.abs(around - direction));
    if (column < ZONES && row < ZONES)
      edges[(row * ZONES + column) * DIRECTIONS + (direction % DIRECTIONS)] += share * amount;
  }
}

function shapeOf(outline: Outline): Shape | undefined {
  const box = boundsOf(outline);
  if (!box || widthOf(box) <= 0 || heightOf(box) <= 0) return undefined;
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
      const length = Math.hypot(dx, dy);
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
  return { edges, box, pieces };
}

function styled(character: string, [capital, small, alpha, zero]: number[]): string {
  const offset = (first: string): number => character.charCodeAt(0) - first.charCodeAt(0);
  if (/\d/.test(character)) return String.fromCodePoint(zero + offset('0'));
  if (/[A-Z]/.test(character)) return String.fromCodePoint(capital + offset('A'));
  if (/[a-z]/.test(character)) return String.fromCodePoint(small + offset('a')).replace('\u{1d455}', 'ℎ');
  return /[α-ω]/.test(character) ? String.fromCodePoint(alpha + offset('α')) : character;
}

interface KnownShape {
  shape: Shape;
  text: string;
  handicap: number;
}

let known: KnownShape[] | undefined;

function knownShapes(): KnownShape[] {
  known ??= FONTS.flatMap(([file, characters, first]) => {
    const font = parseTrueType(
      readFileSync(createRequire(import.meta.url).resolve(`katex/dist/fonts/KaTeX_${file}.ttf`)),
    );
    return [...characters].flatMap((character) => {
      const glyph = font.glyphOfCharacter?.(character.charCodeAt(0));
      const shape = glyph && shapeOf(font.outlineOf(glyph));
      const isRare = file.includes('Bold') || (!first && /\p{L}/u.test(character));
      const handicap = isRare ? RARE_HANDICAP : 0;
      return shape ? [{ shape, text: first ? styled(character, first) : character, handicap }] : [];
    });
  });
  return known;
}

function dotProduct(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function distanceBetween(a: Shape, b: Shape): number {
  const alike = dotProduct(a.edges, b.edges);
  if (heightOf(a.box) > TALL && heightOf(b.box) > TALL) return 1 - alike;
  const apart =
    Math.abs(a.box.y0 - b.box.y0) + Math.abs(a.box.y1 - b.box.y1) + Math.abs(widthOf(a.box) - widthOf(b.box));
  return 1 - alike + BOX_WEIGHT * apart + (a.pieces === b.pieces ? 0 : PIECES_WEIGHT);
}

/** The characters that an outline may show, the most alike first. */
export function likenessesOf(outline: Outline): Likeness[] {
  const shape = shapeOf(outline);
  if (!shape) return [];
  return knownShapes()
    .map((other) => ({ text: other.text, distance: distanceBetween(shape, other.shape) + other.handicap }))
    .sort((a, b) => a.distance - b.distance);
}
