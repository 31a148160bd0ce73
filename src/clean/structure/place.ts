import type { Place } from '../../model/decision.js';
import { type DrawnParagraph, textOf } from '../drawn-blocks.js';

/** Where a paragraph begins, for the trace of a decision about it. */
export const placeOfBlock = (block: DrawnParagraph): Place => ({
  page: block.lines[0].page,
  box: block.lines[0],
  text: textOf(block),
});
