import type { Document } from '../../model/document.js';
import { isDrawn } from '../../model/page.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { runSteps, type Steps } from '../steps.js';
import { layOutBlocks } from './blocks.js';
import { markCaptions } from './boxes.js';
import { layOutPages } from './pages.js';
import { isInGrid, type Row } from './piece.js';
import { joinWrappedLabels } from './wrapped-labels.js';

/** Gives a delimiter that opens a cell, or has one to itself, to the label in the cell before. */
function withDelimitersMoved(rows: Row[], { delimiters }: Vocabulary): Row[] {
  // A narrow colon before a digit belongs to a time, as in :30.
  const opening = new RegExp(`^(?!:\\d)(?:${delimiters.source})\\s*`);
  for (const row of rows) {
    row.pieces = row.pieces.filter((piece, i, pieces) => {
      const [label, delimiter] = [pieces[i - 1], opening.exec(piece.text)?.[0]];
      if (!delimiter || !label || !/\p{L}/u.test(label.text)) return true;
      Object.assign(label, { delimited: true, delimiter: ` ${delimiter.trim()} ` });
      piece.text = piece.text.slice(delimiter.length);
      if (!piece.text && isInGrid(label)) label.x1 = piece.x1;
      return piece.text !== '';
    });
  }
  return rows;
}

export function* layOutSteps(document: Document, vocabulary: Vocabulary): Steps<Row[]> {
  const pages = document.pages.filter(isDrawn);
  if (pages.length === 0) return withDelimitersMoved(yield* layOutBlocks(document, vocabulary), vocabulary);
  const rows = withDelimitersMoved(yield* layOutPages(pages, vocabulary), vocabulary);
  markCaptions(rows, vocabulary);
  return joinWrappedLabels(rows, vocabulary);
}

/** A document of any format as rows of pieces, in reading order. Hidden and struck text is left out. */
export const layOut = (document: Document, vocabulary: Vocabulary): Row[] =>
  runSteps(layOutSteps(document, vocabulary));
