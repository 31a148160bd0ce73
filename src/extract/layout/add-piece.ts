import type { Source } from '../../model/blocks.js';
import type { Box } from '../../model/geometry.js';
import type { Appearance, Piece, Row } from './piece.js';
import type { Span, StyledText } from './styled.js';

export interface Placing {
  box: Box;
  source: Source;
  appearance: Appearance;
  certainty?: number;
  sharedCell?: object;
  drawnBox?: Box;
}

/** Adds a span of a text to a row, as a piece. */
export function addPiece(
  row: Row,
  styled: StyledText,
  span: Span,
  { box, source, appearance, certainty, sharedCell, drawnBox }: Placing,
): void {
  const piece: Piece = {
    text: styled.text.slice(span.start, span.end),
    source,
    row,
    x0: box.x0,
    y0: box.y0,
    x1: box.x1,
    y1: box.y1,
    bold: appearance.bold || styled.isBold(span),
    shaded: appearance.shaded,
    size: appearance.size,
    align: appearance.align,
    boxed: appearance.boxed,
    heading: appearance.heading,
    delimited: span.delimited,
    delimiter: span.delimiter,
    onBlank: styled.isOnBlank(span),
    beforeBlank: styled.isBeforeBlank(span),
    sharedCell,
    drawnBox,
    caption: undefined,
    certainty: certainty ?? 1,
    left: undefined,
    right: undefined,
    above: undefined,
    below: undefined,
  };
  row.pieces.push(piece);
}
