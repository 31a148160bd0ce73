import type { Document } from '../../model/document.js';
import { isDrawn } from '../../model/page.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { runSteps, type Steps } from '../steps.js';
import { layOutBlocks } from './blocks.js';
import { layOutPages } from './pages.js';
import type { Row } from './piece.js';
import { joinWrappedLabels } from './wrapped-labels.js';

export function* layOutSteps(document: Document, vocabulary: Vocabulary): Steps<Row[]> {
  const pages = document.pages.filter(isDrawn);
  if (pages.length === 0) return yield* layOutBlocks(document, vocabulary);
  return joinWrappedLabels(yield* layOutPages(pages, vocabulary), vocabulary);
}

/** A document of any format as rows of pieces, in reading order. Hidden and struck text is left out. */
export const layOut = (document: Document, vocabulary: Vocabulary): Row[] =>
  runSteps(layOutSteps(document, vocabulary));
