// Where notes, shapes and text boxes stand in the text, and where their own text is.

import type { Box } from '../../model/geometry.js';
import { u16, u32 } from '../container/bytes.js';
import { TWIPS_PER_POINT } from '../drawing/lengths.js';
import type { NoteKind } from '../flow/notes.js';
import { stretchesOf } from './binary.js';
import type { WordStreams } from './streams.js';

export interface Range {
  start: number;
  end: number;
}

export interface NoteAnchor extends Range {
  kind: NoteKind;
}

const REFERENCE_SIZES = { footnote: 2, endnote: 2, comment: 30 };
const OLD_COMMENT_SIZE = 20;
const SHAPE_ANCHOR_SIZE = 26;
const BOX_SIZE = 22;
const BELOW_TEXT_FLAG = 0x4000;
/** Of an anchor's flags: what it is placed from, and how text wraps. */
const ORIGIN_BITS = 0x1e;
const WRAP = { bits: 0x1e0, none: 0x60 };

/** The parts of a story, which a damaged table cannot make overlap or leave it. */
export function within<Part extends Range>(story: Range, parts: Part[]): Part[] {
  let reached = story.start;
  return parts.map((part) => {
    const start = Math.max(reached, story.start + part.start);
    reached = Math.max(reached, Math.min(story.end, story.start + part.end));
    return { ...part, start, end: reached };
  });
}

/** By the position of each note's reference. */
export function notesOf(streams: WordStreams): Map<number, NoteAnchor> {
  const notes = new Map<number, NoteAnchor>();
  for (const kind of ['footnote', 'endnote', 'comment'] as const) {
    const texts = within(streams.story(kind), stretchesOf(streams.structure(`${kind}Texts`), 0));
    const size = streams.isOld && kind === 'comment' ? OLD_COMMENT_SIZE : REFERENCE_SIZES[kind];
    stretchesOf(streams.structure(`${kind}References`), size).forEach((reference, index) => {
      if (texts[index]) notes.set(reference.start, { kind, start: texts[index].start, end: texts[index].end });
    });
  }
  return notes;
}

export interface ShapeAnchor {
  id: number;
  /** In points, if the shape may lie behind the text; else 0. */
  heightBehind: number;
  /** In points, from the origin that `placement` names. */
  box: Box;
  placement: number;
  isOverText: boolean;
}

/** The shape anchored at each position. */
export function shapeAnchorsOf(streams: WordStreams): Map<number, ShapeAnchor> {
  return new Map(
    (['body', 'header'] as const).flatMap((story) =>
      stretchesOf(streams.structure(`${story}Shapes`), SHAPE_ANCHOR_SIZE).map(
        ({ start, value }): [number, ShapeAnchor] => {
          const flags = u16(value, 20);
          const isBehind = story === 'header' || flags & BELOW_TEXT_FLAG;
          const [x0, y0, x1, y1] = [4, 8, 12, 16].map((at) => value.readInt32LE(at) / TWIPS_PER_POINT);
          const anchor = {
            id: u32(value, 0),
            heightBehind: isBehind ? y1 - y0 : 0,
            box: { x0, y0, x1, y1 },
            placement: flags & (ORIGIN_BITS | BELOW_TEXT_FLAG),
            isOverText: !isBehind && (flags & WRAP.bits) === WRAP.none,
          };
          return [streams.story(story).start + start, anchor];
        },
      ),
    ),
  );
}

/** The text of each text box, by its shape's id. The last entry of a table, and those marked for reuse, are no boxes. */
export function boxesOf(streams: WordStreams): Map<number, Range> {
  // Word 6's boxes are read all together, without their anchors.
  if (streams.isOld)
    return new Map([[0, { start: streams.story('bodyBox').start, end: streams.story('headerBox').end }]]);
  return new Map(
    (['bodyBox', 'headerBox'] as const).flatMap((story) =>
      within(streams.story(story), stretchesOf(streams.structure(`${story}Texts`), BOX_SIZE))
        .slice(0, -1)
        .filter(({ value }) => u16(value, 8) === 0)
        .map((box): [number, Range] => [u32(box.value, 14), box]),
    ),
  );
}
