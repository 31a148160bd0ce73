import type { VNode } from 'preact';
import { type Box, heightOf, widthOf } from '../../../src/model/geometry.js';

const MARGIN_POINTS = 2;

/** A pane scrolls to its `target`. A `part` belongs to the same thing, and `hover` is what a click would pick. */
type Kind = 'target' | 'part' | 'unused' | 'hover';

export function Highlight({ box, kind }: { box: Box; kind: Kind }): VNode {
  const [width, height] = [widthOf(box), heightOf(box)].map((length) => length + 2 * MARGIN_POINTS);
  return (
    <rect
      class={`highlight ${kind}`}
      x={box.x0 - MARGIN_POINTS}
      y={box.y0 - MARGIN_POINTS}
      width={width}
      height={height}
      rx={MARGIN_POINTS}
    />
  );
}
