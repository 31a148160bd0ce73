// Where a value stood: on its page, or among the blocks of a sheet or a Word document.
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Source } from '../../../../src/model/blocks.js';
import type { ReportPiece } from '../../../../src/model/records.js';
import { isOnPage } from '../../../../src/model/sources.js';
import type { SourceView } from '../../../../src/server/workbench/protocol.js';
import { MOST_ROWS_SHOWN } from '../../../../src/write/inspect/slots.js';
import type { JsonBlock } from '../../../../src/write/json/form.js';
import { BlockContent, type Spotlight, sheetRowOf } from '../../document/block.js';
import { Highlight } from '../../document/highlight.js';
import { Page } from '../../document/page.js';
import type { Pictures } from '../../document/pictures.js';
import { holdsBlock, reveal, stretchesOf } from '../../document/places.js';
import { useText } from '../../text/index.js';
import { IconButton } from '../../ui/icon.js';
import { Lazy } from '../../ui/lazy.js';

export interface Spot {
  lit?: { source: Source; text: string };
  /** What to scroll to: the value or, for a gap, the start of its report. */
  near?: Source;
}

interface SourceProps {
  view: SourceView;
  spot: Spot;
}

/** The same for a cell and for a range that begins with it. */
function addressOf(source: Source | undefined): string {
  return source && 'cell' in source
    ? `${source.sheet}!${source.cell.split(':')[0]}`
    : JSON.stringify(source, (_, value) => (typeof value === 'number' ? Math.round(value) : value));
}

interface PageSourceProps extends SourceProps {
  unused: ReportPiece[];
  pictures: Pictures;
  isZoomed: boolean;
  onZoom(): void;
}

export function PageSource({ view, spot: { lit, near }, unused, pictures, isZoomed, onZoom }: PageSourceProps): VNode {
  const t = useText();
  const { pages } = view.document;
  const desk = useRef<HTMLDivElement>(null);
  const address = addressOf(near);
  const [turned, setTurned] = useState({ address: '', number: 1 });
  const number = turned.address === address ? turned.number : near && isOnPage(near) ? near.page : 1;
  const page = pages.find((each) => each.number === number) ?? pages[0];
  const turn = (by: number): void => setTurned({ address, number: number + by });
  const light = (source: Source, kind: 'target' | 'unused'): VNode | false =>
    isOnPage(source) && source.page === page.number && <Highlight box={source.box} kind={kind} />;
  useLayoutEffect(() => reveal(desk.current?.querySelector('.target')), [address, number, isZoomed]);
  return (
    <div class="pane paged">
      <div class="pager">
        {pages.length > 1 && (
          <>
            <IconButton icon="left" label={t.review.previousPage} disabled={number <= 1} onClick={() => turn(-1)} />
            {number} / {pages.length}
            <IconButton
              icon="right"
              label={t.review.nextPage}
              disabled={number >= pages.length}
              onClick={() => turn(1)}
            />
          </>
        )}
        <IconButton
          icon={isZoomed ? 'minus' : 'plus'}
          label={isZoomed ? t.review.zoomOut : t.review.zoomIn}
          onClick={onZoom}
        />
      </div>
      <div ref={desk} class="scroller desk">
        <div class={isZoomed ? 'paper zoomed' : 'paper'} style={{ aspectRatio: `${page.width} / ${page.height}` }}>
          <Page key={page.number} page={page} pictures={pictures}>
            {unused.map(({ source }) => light(source, 'unused'))}
            {lit && light(lit.source, 'target')}
          </Page>
        </div>
      </div>
    </div>
  );
}

function* sourcesIn({ sources, items = [], rows = [] }: JsonBlock): Generator<Source> {
  yield* sources;
  for (const item of items) yield* item.sources;
  for (const cell of rows.flatMap((row) => row.cells)) {
    yield* cell.sources;
    for (const block of cell.blocks ?? []) yield* sourcesIn(block);
  }
}

const sheetOf = (block: JsonBlock | undefined): string | undefined =>
  block?.sources[0] && 'sheet' in block.sources[0] ? block.sources[0].sheet : undefined;

function SourceBlock({
  blocks,
  index,
  isNear,
  spotlight,
}: {
  blocks: JsonBlock[];
  index: number;
  isNear: boolean;
  spotlight?: Spotlight;
}): VNode {
  const block = blocks[index];
  const sheet = sheetOf(block);
  return (
    <>
      {sheet !== sheetOf(blocks[index - 1]) && sheet && <div class="sheet-name">{sheet}</div>}
      <div class={`source-block layer-${block.layer}${isNear ? ' near' : ''}`}>
        {sheet && !block.rows && <span class="row-number">{sheetRowOf(block.sources)}</span>}
        <BlockContent block={block} spotlight={spotlight} />
      </div>
    </>
  );
}

export function FlowSource({ view, spot: { lit, near } }: SourceProps): VNode {
  const t = useText();
  const { blocks } = view.document;
  const desk = useRef<HTMLDivElement>(null);
  const stretches = useMemo(() => stretchesOf(blocks), [blocks]);
  const addresses = useMemo(() => blocks.map((block) => new Set(Array.from(sourcesIn(block), addressOf))), [blocks]);
  const address = addressOf(near);
  // A header shares its address with a text of the body.
  const candidates = [...blocks.keys()].filter((index) => addresses[index].has(address));
  const holder =
    candidates.find((index) => lit?.text && blocks[index].text?.includes(lit.text)) ??
    candidates.find((index) => blocks[index].layer === 'body') ??
    candidates[0];
  const spotlight: Spotlight = (source) => (addressOf(source) === address ? lit : undefined);
  useLayoutEffect(
    () => reveal(desk.current?.querySelector('.lit') ?? desk.current?.querySelector('.near')),
    [address, holder],
  );
  return (
    <div ref={desk} class="scroller desk">
      {view.isCut && <p class="notice">{t.rowsCut(MOST_ROWS_SHOWN)}</p>}
      <div class="flow content">
        {stretches.map((stretch) => (
          <Lazy
            key={stretch.start}
            estimate={stretch.estimate}
            isForced={holdsBlock(stretch, holder)}
            render={() =>
              stretch.blocks.map((_, i) => {
                const index = stretch.start + i;
                return (
                  <SourceBlock
                    key={i}
                    blocks={blocks}
                    index={index}
                    isNear={index === holder}
                    spotlight={index === holder ? spotlight : undefined}
                  />
                );
              })
            }
          />
        ))}
      </div>
    </div>
  );
}
