// The glyphs of a text object. The file says where each begins, but not how wide it is.
import { isUnspaced } from '../../model/text.js';
import { childOf, childrenOf, textOf, type XmlElement } from '../container/xml.js';
import { standardFontOf, standardWidths } from '../pdf/native/fonts/standard.js';
import { type Face, isCjkFace } from '../pdf/page/face.js';
import { type Matrix, matrixOf } from '../pdf/page/matrix.js';
import type { Glyph, OfdFont } from './marks.js';
import { deltasOf, numberOf, numbersOf } from './values.js';

/** In ems. A step to the next glyph that exceeds a guessed width by no more than this is taken for the true width. */
const GUESS_TOLERANCE = 0.2;

/** The standard font that is most like a face. */
export function substituteFor(face: Face): string {
  const family = face.monospace
    ? 'Courier'
    : /hei|黑|sans|arial|helvet|tahoma|verdana/i.test(face.name)
      ? 'Helvetica'
      : 'Times';
  return standardFontOf(family + (face.bold ? 'Bold' : '') + (face.italic ? 'Italic' : '')) ?? family;
}

function guessedWidth(text: string, face: Face): number {
  const code = text.charCodeAt(0);
  if (!text) return 0;
  if (isUnspaced(code)) return 1;
  // Chinese fonts have half-width Latin letters, and full-width signs and quotation marks.
  if (isCjkFace(face)) return code < 0x100 ? 0.5 : 1;
  const widths = standardWidths(substituteFor(face));
  return [...text].reduce((sum, character) => sum + (widths.get(character) ?? 1000), 0) / 1000;
}

/** Spaces and control characters may be written as a backslash and four hex digits. Line ends only lay out the XML. */
const charactersOf = (code: XmlElement): string[] => [
  ...textOf(code)
    .replace(/[\r\n][\r\n\t ]*/g, '')
    .replace(/\\(00[01][\da-f]|0020|00a[04]|3000)/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
];

interface Cluster {
  characters: number;
  ids: number[];
}

/** Which glyphs stand for which characters, by the position of the first of these. */
function clustersOf(transforms: XmlElement[]): Map<number, Cluster> {
  const clusters = new Map<number, Cluster>();
  for (const transform of transforms) {
    const position = numberOf(transform.attributes.CodePosition);
    const characters = Math.max(1, Math.floor(numberOf(transform.attributes.CodeCount, 1)));
    const ids = numbersOf(textOf(childOf(transform, 'Glyphs'))).map((id) => id & 0xffff);
    if (ids.length !== characters) clusters.set(position, { characters, ids });
    else for (const [i, id] of ids.entries()) clusters.set(position + i, { characters: 1, ids: [id] });
  }
  return clusters;
}

function unplacedGlyphs(
  characters: string[],
  clusters: Map<number, Cluster>,
  offset: number,
): Pick<Glyph, 'text' | 'id'>[] {
  const glyphs: Pick<Glyph, 'text' | 'id'>[] = [];
  for (let i = 0; i < characters.length; ) {
    const { characters: count = 1, ids = [] } = clusters.get(offset + i) ?? {};
    const own = characters.slice(i, i + count);
    const last = Math.max(0, ids.length - 1);
    for (let k = 0; k <= last; k++)
      glyphs.push({ text: k < last ? (own[k] ?? '') : own.slice(k).join(''), id: ids[k] });
    i += count;
  }
  return glyphs;
}

/** The cosine and sine of a direction, which is a number of degrees clockwise. */
function directionOf(degrees: string | undefined): [number, number] {
  const angle = (numberOf(degrees) * Math.PI) / 180;
  return [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
}

export function glyphsOf(object: XmlElement, font: OfdFont, face: Face): { glyphs: Glyph[]; em: Matrix } {
  const { Size, HScale, CharDirection, ReadDirection } = object.attributes;
  const size = numberOf(Size);
  const emWidth = size * numberOf(HScale, 1);
  const [[cos, sin], [readX, readY]] = [directionOf(CharDirection), directionOf(ReadDirection)];
  const glyphs: Glyph[] = [];
  let [startX, startY, offset] = [0, 0, 0];
  let [transforms, clusters]: [XmlElement[], Map<number, Cluster>] = [[], new Map()];
  for (const child of childrenOf(object)) {
    if (child.local === 'CGTransform') transforms.push(child);
    if (child.local !== 'TextCode') continue;
    if (transforms.length > 0) [clusters, transforms, offset] = [clustersOf(transforms), [], 0];
    const characters = charactersOf(child);
    const own = unplacedGlyphs(characters, clusters, offset);
    offset += characters.length;
    [startX, startY] = [numberOf(child.attributes.X, startX), numberOf(child.attributes.Y, startY)];
    const [stepsX, stepsY] = [child.attributes.DeltaX, child.attributes.DeltaY].map((text) =>
      deltasOf(text, own.length),
    );
    let [x, y] = [startX, startY];
    for (const [i, { text, id = font.file()?.glyphOf(text.charCodeAt(0)) }] of own.entries()) {
      const stated = id === undefined ? undefined : font.file()?.widthOf(id);
      const guess = stated ?? guessedWidth(text, face);
      // Where the steps run out, viewers go on by the glyphs' own widths.
      const isStated = i < stepsX.length || i < stepsY.length;
      const [dx, dy] = isStated
        ? [stepsX[i] ?? 0, stepsY[i] ?? 0]
        : [readX * guess * emWidth, readY * (sin ? guess : 1) * size];
      const step = (dx * cos + dy * sin) / emWidth;
      const isWidth = stated === undefined && step > 0 && step <= guess + GUESS_TOLERANCE;
      glyphs.push({ text, id, x, y, width: isWidth ? step : guess });
      [x, y] = [x + dx, y + dy];
    }
  }
  return { glyphs, em: matrixOf([emWidth * cos, emWidth * sin, size * sin, -size * cos, 0, 0]) };
}
