// From a click or a drag to the text that it means, and from a value to all the places of its text.
import type { PageSource, Source } from '../../../../src/model/blocks.js';
import {
  areaOf,
  type Box,
  grown,
  heightOf,
  holdsMiddleOf,
  overlapX,
  overlapY,
  sharedArea,
  union,
  widthOf,
} from '../../../../src/model/geometry.js';
import type { ReportPiece } from '../../../../src/model/records.js';
import { isOnPage } from '../../../../src/model/sources.js';
import type { PageWord } from '../../../../src/server/workbench/protocol.js';
import { addressOf } from '../../document/places.js';

export interface Spot<Place = Source> {
  text: string;
  source: Place;
}

/** The least that can be dragged over. */
export type Token = Box & { text: string };

/** A word is cut around Chinese characters and colons, after a #, and around the dash between two dates. */
const TOKEN_EDGE =
  /(?<=[:：#\p{sc=Han}])|(?=[:：\p{sc=Han}])|(?<=\d[/.]\d+)(?=[-–~]\d+[/.]\d)|(?<=\d[/.]\d+[-–~])(?=\d+[/.]\d)/u;
/** In line heights: a wider gap between two tokens is a space. */
const SPACE = 0.12;
/** In points: how far beside a text a click still means it. */
const CLICK_MARGIN = 2;
/** The later parts of a value are among so many pieces after its first. */
const MOST_PIECES_AHEAD = 300;

const columnsOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffff]/g)?.length ?? 0);
const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** A word's box is shared among its tokens by their lengths. */
export const tokensOf = (words: readonly PageWord[]): Token[] =>
  words.flatMap(([word, x0, y0, x1, y1]) => {
    let before = 0;
    const xAt = (columns: number): number => x0 + ((x1 - x0) * columns) / columnsOf(word);
    return word.split(TOKEN_EDGE).map((text) => {
      before += columnsOf(text);
      return { text, x0: xAt(before - columnsOf(text)), y0, x1: xAt(before), y1 };
    });
  });

const isOnLineOf = (a: Box, b: Box): boolean => overlapY(a, b) >= Math.min(heightOf(a), heightOf(b)) / 2;

/** The text of which more than half is in a dragged box. */
export function spotIn(tokens: readonly Token[], { page, box }: PageSource): Spot<PageSource> | undefined {
  const inside = tokens.filter(
    (token) => isOnLineOf(token, box) && overlapX(token, box) >= Math.min(widthOf(token), widthOf(box)) / 2,
  );
  const jointOf = (before: Token, token: Token): string =>
    isOnLineOf(before, token) ? (-overlapX(before, token) > SPACE * heightOf(token) ? ' ' : '') : '\n';
  const text = inside.map((token, i) => (i ? jointOf(inside[i - 1], token) : '') + token.text).join('');
  return text ? { text, source: { page, box: union(inside) } } : undefined;
}

/** The smallest piece under a click, or else the token. Pieces that share a cell's box are told apart by the token. */
export function spotAt(
  tokens: readonly Token[],
  pieces: readonly ReportPiece[],
  { page, box: point }: PageSource,
): Spot<PageSource> | undefined {
  const isUnder = (box: Box): boolean => holdsMiddleOf(grown(box, CLICK_MARGIN), point);
  const token = tokens.find((each) => holdsMiddleOf(each, point)) ?? tokens.find(isUnder);
  const [piece] = pieces
    .flatMap(({ text, source }) => (isOnPage(source) && source.page === page ? { text, source } : []))
    .filter(({ text, source }) => isUnder(source.box) && squeezed(text).includes(token?.text ?? ''))
    .sort(
      (a, b) =>
        Number(holdsMiddleOf(b.source.box, point)) - Number(holdsMiddleOf(a.source.box, point)) ||
        areaOf(a.source.box) - areaOf(b.source.box),
    );
  return piece ?? (token && spotIn([token], { page, box: token }));
}

/** Of the pieces of a cell or paragraph, the one that holds the character clicked, or else the first that is no label. */
export function spotAmong(pieces: readonly ReportPiece[], whole: Spot, offset: number): Spot {
  const own = pieces.filter(({ source, role }) => role !== 'label' && addressOf(source) === addressOf(whole.source));
  const holds = ({ text }: ReportPiece): boolean => {
    const start = whole.text.lastIndexOf(text, offset);
    return start >= 0 && offset <= start + text.length;
  };
  const { text, source } = own.find(holds) ?? own[0] ?? whole;
  return { text, source };
}

function isAt({ source }: ReportPiece, place: Source): boolean {
  if (!isOnPage(source) || !isOnPage(place)) return addressOf(source) === addressOf(place);
  return (
    source.page === place.page &&
    sharedArea(source.box, place.box) > Math.min(areaOf(source.box), areaOf(place.box)) / 2
  );
}

/** A value's source is only where it begins. Its other parts are the later pieces that spell out the rest of it. */
export function partsOf(value: Spot, pieces: readonly ReportPiece[]): Spot[] {
  const whole = squeezed(value.text);
  const start = pieces.findIndex((piece) => isAt(piece, value.source) && whole.startsWith(squeezed(piece.text)));
  if (start < 0) return [value];
  const parts = [{ text: pieces[start].text, source: value.source }];
  let rest = whole.slice(squeezed(pieces[start].text).length);
  for (const { text, source } of pieces.slice(start + 1, start + MOST_PIECES_AHEAD)) {
    if (!squeezed(text) || !rest.startsWith(squeezed(text))) continue;
    parts.push({ text, source });
    rest = rest.slice(squeezed(text).length).replace(/^[:：]/, '');
  }
  return parts.length > 1 ? parts : [value];
}
