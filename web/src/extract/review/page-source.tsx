// Where a value stood on its page, and pointing at another.
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { PageSource as OnPage, Source } from '../../../../src/model/blocks.js';
import { type Box, heightOf, union, widthOf } from '../../../../src/model/geometry.js';
import type { ReportPiece } from '../../../../src/model/records.js';
import { isOnPage } from '../../../../src/model/sources.js';
import type { SourceView } from '../../../../src/server/workbench/protocol.js';
import type { JsonPage } from '../../../../src/write/json/form.js';
import { Highlight } from '../../document/highlight.js';
import { Page, pointOf } from '../../document/page.js';
import type { Pictures } from '../../document/pictures.js';
import { addressOf } from '../../document/places.js';
import { keepInView } from '../../document/scrolling.js';
import { Zoom } from '../../document/zoom.js';
import { useKept } from '../../lib/kept.js';
import { useText } from '../../text/index.js';
import { IconButton } from '../../ui/icon.js';
import { type Spot, spotAt, spotIn, tokensOf } from './pointing.js';

/** In points: a pointer that moved less was clicked, not dragged. */
const LEAST_DRAG = 4;

export interface SourceProps {
  view: SourceView;
  /** Every part of the chosen values. */
  lit: Spot[];
  /** What to scroll to: the value or, for a gap, the start of its report. */
  near?: Source;
  onPick(spot: Spot): void;
}

/** Covers the page, and outlines what a click or the drag so far would pick. */
function Pointer({ view, page, onPick }: Pick<SourceProps, 'view' | 'onPick'> & { page: JsonPage }): VNode {
  const { number, width, height } = page;
  const [tokens, pieces] = useMemo(
    () => [tokensOf(view.words[number] ?? []), view.pieces.flat()] as const,
    [view, number],
  );
  const start = useRef<Box | undefined>(undefined);
  const [hover, setHover] = useState<Box | undefined>(undefined);
  const spotOf = (event: PointerEvent): Spot<OnPage> | undefined => {
    const point = pointOf(event);
    const box = union([start.current ?? point, point]);
    const isDrag = Math.max(widthOf(box), heightOf(box)) >= LEAST_DRAG;
    return isDrag ? spotIn(tokens, { page: number, box }) : spotAt(tokens, pieces, { page: number, box: point });
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    start.current = pointOf(event);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };
  const end = (): void => {
    start.current = undefined;
    setHover(undefined);
  };
  const release = (event: PointerEvent): void => {
    const spot = start.current && spotOf(event);
    end();
    if (spot) onPick(spot);
  };
  return (
    <>
      {hover && <Highlight box={hover} kind="hover" />}
      <rect
        class="pointer"
        width={width}
        height={height}
        onPointerDown={press}
        onPointerMove={(event) => setHover(spotOf(event)?.source.box)}
        onPointerUp={release}
        onPointerCancel={end}
        onPointerLeave={end}
      />
    </>
  );
}

export function PageSource({
  view,
  lit,
  near,
  unused,
  pictures,
  onPick,
}: SourceProps & { unused: ReportPiece[]; pictures: Pictures }): VNode {
  const t = useText().review;
  const { pages } = view.document;
  const desk = useRef<HTMLDivElement>(null);
  const address = addressOf(near);
  const [zoom, setZoom] = useKept('source-zoom', 1);
  const [turned, setTurned] = useState({ address: 'none', number: 1 });
  const number = turned.address === address ? turned.number : near && isOnPage(near) ? near.page : 1;
  const page = pages.find((each) => each.number === number) ?? pages[0];
  const turn = (by: number): void => setTurned({ address, number: number + by });
  const light = (spots: Spot[], kind: 'target' | 'unused'): (VNode | false)[] =>
    spots.map(
      ({ source }, i) =>
        isOnPage(source) && source.page === page.number && <Highlight key={i} box={source.box} kind={kind} />,
    );
  useLayoutEffect(() => keepInView(desk.current, '.target'), [address, number, zoom]);
  return (
    <div class="pane">
      <div class="pager">
        {pages.length > 1 && (
          <span class="stepper">
            <IconButton icon="left" label={t.previousPage} disabled={number <= 1} onClick={() => turn(-1)} />
            {number} / {pages.length}
            <IconButton icon="right" label={t.nextPage} disabled={number >= pages.length} onClick={() => turn(1)} />
          </span>
        )}
        <Zoom zoom={zoom} onZoom={setZoom} />
      </div>
      <div ref={desk} class="scroller desk" style={{ '--zoom': zoom }}>
        <figure class="paper" style={{ aspectRatio: `${page.width} / ${page.height}` }}>
          <Page key={page.number} page={page} pictures={pictures} zoom={zoom}>
            {light(unused, 'unused')}
            {light(lit, 'target')}
            <Pointer view={view} page={page} onPick={onPick} />
          </Page>
        </figure>
      </div>
    </div>
  );
}
