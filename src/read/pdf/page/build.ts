// The one step from an engine's drawing to a page of words.
import { type Box, turned } from '../../../model/geometry.js';
import { contentOf, type DrawnPage, makeLink } from '../../../model/page.js';
import type { Warn } from '../../../model/warnings.js';
import { readBlanks } from './blanks.js';
import type { Drawing } from './drawing.js';
import { PageGrids, withDrawnWords } from './drawn-words.js';
import { spaceDropCaps } from './drop-caps.js';
import { placeFields } from './field-order.js';
import { addField } from './fields.js';
import { MathGlyphs } from './math-glyphs.js';
import { FLOAT_ZERO, snap, snapBox } from './matrix.js';
import { isFull, settleImages } from './paint.js';
import { repair } from './repair.js';
import { markStruckText } from './struck-text.js';
import { readTickBoxes } from './tick-boxes.js';
import { readUnderscores } from './underscores.js';
import { listUnnamedGlyphs } from './unnamed-glyphs.js';
import { uprightTurn, WordMaker } from './word-maker.js';

export function buildPage(drawing: Drawing, number: number, engine: string, warn: Warn): DrawnPage {
  const width = snap(drawing.view.width);
  const height = snap(drawing.view.height);
  if (drawing.damage) warn('pdf-page-damaged', { page: number, cause: drawing.damage });
  if (drawing.hasCutLine) warn('line-cut-in-half', { page: number });
  if (isFull(drawing)) warn('too-many-shapes', { page: number });
  markStruckText(drawing);
  repair(drawing);
  const images = settleImages(drawing);
  const turn = uprightTurn(drawing);
  // In place, and so only after the words have been judged against them.
  const upright = <T extends Box>(boxes: T[]): T[] =>
    turn ? boxes.map((box) => Object.assign(box, turned(box, turn, width, height))) : boxes;

  const math = turn === 0 ? MathGlyphs.of(drawing) : undefined;
  const maker = new WordMaker(drawing, turn);
  maker.addAll(math);
  const { list, garbled } = maker;
  for (const field of drawing.fields) addField(list, { ...field, box: turned(field.box, turn, width, height) });
  if (garbled.size > 0) warn('unnamed-glyphs', { page: number, fonts: [...garbled].slice(0, 3).join(', ') });
  // Every property is named now, so that all pages keep one hidden class.
  const page: DrawnPage = {
    number,
    kind: 'page',
    width: FLOAT_ZERO,
    height: FLOAT_ZERO,
    turn: turn || undefined,
    engine,
    content: contentOf({
      words: list.finish(),
      fonts: list.fonts,
      rules: upright(drawing.rules),
      shapes: upright(drawing.shapes),
      images: upright(images),
      altTexts: upright([...drawing.altTexts]),
      comments: upright(drawing.comments),
      unnamedGlyphs: garbled.size > 0 ? listUnnamedGlyphs(drawing, turn) : undefined,
      links: upright(drawing.links.map((link) => makeLink(snapBox(link), link.url))),
      tags: list.tags,
      outlines: math && drawing.outlines,
    }),
  };
  page.width = turn & 1 ? height : width;
  page.height = turn & 1 ? width : height;
  const { content } = page;
  if (math) content.words.glyphs = math.byWord;
  readUnderscores(content);
  spaceDropCaps(content.words);
  const grids = new PageGrids(content);
  const drawn = readTickBoxes(content, grids, drawing.roundShapes).concat(readBlanks(content, grids));
  content.words = withDrawnWords(content.words, drawn, placeFields(content.words, grids));
  return page;
}
