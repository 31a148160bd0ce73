// The one step from an engine's drawing to a page of words.
import { type Box, holdsMiddleOf, type Turn, turned } from '../../../model/geometry.js';
import { contentOf, type DrawnPage, makeLink } from '../../../model/page.js';
import type { Warn } from '../../../model/warnings.js';
import { ASCENT, DESCENT, SLANTED, WordFlag } from '../../../model/words.js';
import { readBlanks } from './blanks.js';
import { isRightToLeft } from './characters.js';
import { type Drawing, type Glyphs, type TextStyle, Trait } from './drawing.js';
import { PageGrids, withDrawnWords } from './drawn-words.js';
import { spaceDropCaps } from './drop-caps.js';
import { placeFields } from './field-order.js';
import { addField } from './fields.js';
import { MathGlyphs } from './math-glyphs.js';
import { FLOAT_ZERO, snap, snapBox } from './matrix.js';
import { isFull, settleImages } from './paint.js';
import { repair } from './repair.js';
import { plainText, spell } from './spelling.js';
import { markStruckText } from './struck-text.js';
import { isDingbats } from './symbol-fonts.js';
import { textLayerOf } from './text-layer.js';
import { readTickBoxes } from './tick-boxes.js';
import { readUnderscores } from './underscores.js';
import { listUnnamedGlyphs } from './unnamed-glyphs.js';
import { WordList } from './word-list.js';
import { type Span, WordCutter } from './words.js';

/** The sine of the largest angle, 4°, at which text counts as horizontal: the text layer of a scan leans with it. */
const LEAN = 0.07;
/** In points. Text of at most this size, in both directions, cannot be read; on a small page the limit shrinks with it. */
const VANISHING_SIZE = 1.05;
const USUAL_PAGE_SIDE = 720;

function turnOf({ dx, dy }: TextStyle): number {
  if (Math.abs(dy) < LEAN) return dx > 0 ? 0 : 2;
  if (Math.abs(dx) < LEAN) return dy > 0 ? 1 : 3;
  return SLANTED;
}

/** The turn that sets most characters upright. */
function uprightTurn({ glyphs, count, styles }: Drawing): Turn {
  const turns = styles.map((style) => (style.traits & Trait.concealed ? SLANTED : turnOf(style)));
  if (turns.every((turn) => turn === 0)) return 0;
  const byTurn = [0, 0, 0, 0, 0];
  for (let i = 0; i < count; i++) byTurn[turns[glyphs.style[i]]]++;
  const most = byTurn.findIndex((characters) => characters > (count - byTurn[SLANTED]) / 2);
  return (most > 0 ? (4 - most) & 3 : 0) as Turn;
}

function boxOfSpan({ x, y }: Glyphs, { from, start, end, style }: Span): Box {
  const { dx, dy, size } = style;
  const up = ASCENT * size;
  const down = -DESCENT * size;
  return {
    x0: x[from] + Math.min(start * dx, end * dx) + Math.min(up * dy, down * dy),
    y0: y[from] + Math.min(start * dy, end * dy) - Math.max(up * dx, down * dx),
    x1: x[from] + Math.max(start * dx, end * dx) + Math.max(up * dy, down * dy),
    y1: y[from] + Math.max(start * dy, end * dy) - Math.min(up * dx, down * dx),
  };
}

/** What the words of one style share. */
interface Look {
  style: TextStyle;
  font: number;
  flags: number;
  turn: number;
  tag: number;
  dingbats: boolean;
}

function lookOf(style: TextStyle, list: WordList, pageTurn: Turn): Look {
  const { face, color, traits } = style;
  const bold = face.bold || (traits & Trait.stroked) !== 0;
  const italic = face.italic || (traits & Trait.sheared) !== 0;
  const monospace = face.monospace || (traits & Trait.evenWidths) !== 0;
  const turn = turnOf(style);
  return {
    style,
    font: list.indexOfFont({ name: face.name, bold, italic, monospace, color }),
    flags:
      (traits & Trait.concealed ? WordFlag.hidden : 0) |
      (traits & Trait.struck ? WordFlag.struck : 0) |
      (traits & Trait.field ? WordFlag.field : 0) |
      (traits & Trait.artifact ? WordFlag.artifact : 0) |
      (traits & Trait.vertical && pageTurn === 0 ? WordFlag.vertical : 0),
    turn: turn === SLANTED ? turn : (turn + pageTurn) & 3,
    tag: list.indexOfTag(style.tag),
    dingbats: isDingbats(face.name),
  };
}

/** Returns the names of the fonts whose characters are unknown. */
function addWords(list: WordList, drawing: Drawing, turn: Turn, math?: MathGlyphs): Set<string> {
  const { glyphs, view } = drawing;
  const page = { x0: 0, y0: 0, x1: view.width, y1: view.height };
  const garbled = new Set<string>();
  const isInTextLayer = textLayerOf(drawing);
  const vanishing = VANISHING_SIZE * Math.min(1, Math.max(view.width, view.height) / USUAL_PAGE_SIDE);
  const word = new WordCutter(drawing);
  let look: Look | undefined;
  while (word.next()) {
    const { style } = word;
    if (look?.style !== style) look = lookOf(style, list, turn);
    const plain = word.plain && !look.dingbats;
    const text = plain ? plainText(glyphs, word.from, word.to) : spell(glyphs, word.from, word.to, style);
    if (text === '') continue;
    const box = boxOfSpan(glyphs, word);
    let flags = look.flags | (word.spaceBefore ? WordFlag.spaceBefore : 0);
    const isTiny = style.size <= vanishing && word.end - word.start <= vanishing * text.length;
    if (style.traits & Trait.invisible ? !isInTextLayer(box) : isTiny) flags |= WordFlag.hidden;
    if (!plain && isRightToLeft(text)) flags |= WordFlag.rightToLeft;
    if (!plain && !(flags & WordFlag.hidden) && text.includes('\ufffd') && holdsMiddleOf(page, box))
      garbled.add(style.face.name || 'unnamed');
    if (look.turn === 0) math?.add(word, list.count);
    list.add(
      text,
      turn ? turned(box, turn, view.width, view.height) : box,
      style.size,
      look.font,
      flags,
      look.turn,
      look.tag,
    );
  }
  return garbled;
}

export function buildPage(drawing: Drawing, number: number, engine: string, warn: Warn): DrawnPage {
  const width = snap(drawing.view.width);
  const height = snap(drawing.view.height);
  if (drawing.damage) warn('pdf-page-damaged', { page: number, cause: drawing.damage });
  if (isFull(drawing)) warn('too-many-shapes', { page: number });
  markStruckText(drawing);
  repair(drawing);
  const images = settleImages(drawing);
  const turn = uprightTurn(drawing);
  // In place, and so only after the words have been judged against them.
  const upright = <T extends Box>(boxes: T[]): T[] =>
    turn ? boxes.map((box) => Object.assign(box, turned(box, turn, width, height))) : boxes;

  const list = new WordList();
  const math = turn === 0 ? MathGlyphs.of(drawing) : undefined;
  const garbled = addWords(list, drawing, turn, math);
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
