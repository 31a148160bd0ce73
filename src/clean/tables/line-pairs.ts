// How one line stands to the next: whether it lines up with it, and whether its text goes on.

import { type Box, widthOf } from '../../model/geometry.js';
import type { Line } from '../../model/page.js';
import { endsUnspaced, startsUnspaced } from '../../model/text.js';
import { startsMidSentence } from '../../text/cell-values.js';
import { endsOpen, endsSentence } from '../../text/sentences.js';

// In font sizes.
export const NARROWEST_PROSE = 8;
const WIDEST_LEADING = 2.3;
const SPACE = 0.5;
/** The room that a Chinese character needs, and the most that a full line of Chinese leaves. */
const CHARACTER_ROOM = 1.5;
const UNSPACED_SLACK = 2.6;
/** Share of its column that a line of ragged prose fills. */
const RAGGED_SHARE = 0.85;

/** About how much room the first word of a line needs at the end of the line before. */
function roomForFirstWord(line: Line): number {
  if (startsUnspaced(line.text)) return CHARACTER_ROOM * line.size;
  const end = line.text.indexOf(' ');
  return (widthOf(line) * (end < 0 ? line.text.length : end)) / line.text.length + SPACE * line.size;
}

/** Whether the first word of `below` would not have fitted after `above`, in a column this wide. */
export const isFullBefore = (above: Line, below: Line, width: number): boolean =>
  widthOf(above) + roomForFirstWord(below) > width;

/** Whether the wording alone shows that `below` goes on from `above`. */
export const readsOn = ({ text: above }: Line, { text: below }: Line): boolean =>
  above.length > 1 &&
  ((startsMidSentence(below) && (!startsMidSentence(above) || above.includes(' '))) ||
    endsOpen(above) ||
    /[&/]$|[(（][^)）]*$/.test(above));

/** Whether `above` is a full line of running text, in a column this wide, and `below` the next. */
export function runsOn(above: Line, below: Line, width: number, leading = WIDEST_LEADING): boolean {
  if (widthOf(above) < NARROWEST_PROSE * above.size || below.baseline - above.baseline > leading * above.size)
    return false;
  if (endsUnspaced(above.text))
    return widthOf(above) + UNSPACED_SLACK * above.size > width && !endsSentence(above.text);
  return startsMidSentence(below.text) && isFullBefore(above, below, RAGGED_SHARE * width);
}

/** Whether two boxes are flush left, flush right or centred on each other, to within `tolerance` points. */
export const areAligned = (a: Pick<Box, 'x0' | 'x1'>, b: Pick<Box, 'x0' | 'x1'>, tolerance: number): boolean =>
  Math.abs(a.x0 - b.x0) < tolerance ||
  Math.abs(a.x1 - b.x1) < tolerance ||
  Math.abs(a.x0 + a.x1 - b.x0 - b.x1) / 2 < tolerance;
