// Classifies the blocks between two fragments of a table: repeated captions, notes, floats or other text.

import type { Block, Table } from '../../../model/blocks.js';
import { overlapX, widthOf } from '../../../model/geometry.js';
import { firstPlace, lastPlace } from '../../../model/sources.js';
import { comparable, textOfBlock } from '../../../model/text.js';
import { captionKind, isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { namesTable, saysContinued, saysContinues, tableNumberOf } from '../../../text/continued.js';

export type Role = 'continued' | 'section-continued' | 'repeated' | 'continues' | 'note' | 'float' | 'title' | 'text';

/** Blocks with these roles only repeat or announce the table, once it is joined. */
export const REPEATING_ROLES: readonly Role[] = ['continued', 'section-continued', 'repeated', 'continues'];

export interface Surroundings {
  before: Table;
  after: Table;
  /** The texts just above the first fragment. */
  leadIn: string[];
  /** The first blocks of the page before the later fragment's. */
  previousPage: Block[];
}

/** In characters. */
const LONGEST_CAPTION = 300;
/** A note in the margin is at most this share as wide as the table. */
const MARGIN_SHARE = 0.5;
/** Points within which a caption stands over its table, and within which two blocks are at one height. */
const CAPTION_GAP = 12;
const SAME_HEIGHT = 4;

const levelOf = (block: Block): number => Math.round(firstPlace(block).box.y0 / SAME_HEIGHT);
const wordingOf = (block: Block): string => comparable(textOfBlock(block)).replace(/\d+/g, '0');

/** Whether two blocks have one height and, but for numbers, one text, as a running head that was left in the body has. */
const areAlike = (a: Block, b: Block): boolean => levelOf(a) === levelOf(b) && wordingOf(a) === wordingOf(b);

function roleAfterBreak(block: Block, text: string, { leadIn, previousPage }: Surroundings): Role {
  if (text.length > LONGEST_CAPTION) return 'text';
  const [number, earlier] = [tableNumberOf(text), leadIn.map(tableNumberOf).findLast(Boolean)];
  if (number && earlier && number !== earlier) return 'title';
  if (saysContinued(text)) return namesTable(text) ? 'continued' : 'section-continued';
  if (leadIn.some((each) => comparable(each) === comparable(text)))
    return captionKind(text) === 'table' ? 'continued' : 'repeated';
  if (number && number === earlier) return 'continued';
  if (isCaptionStart(text)) return 'title';
  const isRunningHead =
    !/^.{0,2}\d/.test(text) && previousPage.some((other) => other.type !== 'table' && areAlike(other, block));
  return isRunningHead ? 'repeated' : 'text';
}

export function roleOf(block: Block, around: Surroundings): Role {
  const text = textOfBlock(block);
  const [place, end, start] = [firstPlace(block), lastPlace(around.before), firstPlace(around.after)];
  const isAfterBreak = place.page === start.page && (place.page > end.page || place.box.y0 < start.box.y0);
  const { box } = isAfterBreak ? start : end;
  const isInMargin = overlapX(place.box, box) < 0 && widthOf(place.box) < MARGIN_SHARE * widthOf(box);
  const isOverTable = isAfterBreak && start.box.y0 - place.box.y1 < CAPTION_GAP && overlapX(place.box, box) > 0;
  if (block.type === 'figure' || (captionKind(text) === 'figure' && !isOverTable) || isInMargin) return 'float';
  if (isAfterBreak) return roleAfterBreak(block, text, around);
  if (saysContinues(text)) return 'continues';
  return isNoteStart(text) || (block.type === 'caption' && block.role === 'note') ? 'note' : 'text';
}
