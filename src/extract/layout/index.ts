import type { Document } from '../../model/document.js';
import { isDrawn } from '../../model/page.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { layOutBlocks } from './blocks.js';
import { layOutPages } from './pages.js';
import type { Row } from './piece.js';
import { joinStackedLabels } from './wrapped-labels.js';

/** A document of any format as rows of pieces, in reading order. Hidden content is left out. */
export function layOut(document: Document, vocabulary: Vocabulary): Row[] {
  const pages = document.pages.filter(isDrawn);
  return pages.length
    ? joinStackedLabels(layOutPages(pages, vocabulary), vocabulary)
    : layOutBlocks(document, vocabulary);
}
