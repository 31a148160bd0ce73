import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { PageSource } from '../../../src/model/blocks.js';
import { isOnPage } from '../../../src/model/sources.js';
import type { ConversionView } from '../../../src/server/workbench/protocol.js';
import { type Mark, marksByPage } from '../../../src/write/inspect/marks.js';
import { shapesOfMarks } from '../../../src/write/inspect/overlay.js';
import { Highlight } from '../document/highlight.js';
import { nodeOf, Page, pointOf } from '../document/page.js';
import type { Pictures } from '../document/pictures.js';
import { type Bookmark, bookmarkOf, keepAt, keepInView } from '../document/scrolling.js';
import { Zoom } from '../document/zoom.js';
import { kept, useKept } from '../lib/kept.js';
import { useText } from '../text/index.js';
import { Check } from '../ui/choice.js';
import { Lazy } from '../ui/lazy.js';
import { type Chosen, choiceAt, choiceOf } from './choice.js';

export interface PaneProps {
  /** Of the file, under which the pane's place is kept. */
  id: string;
  view: ConversionView;
  /** Whether the settings take some of the width. */
  isNarrow: boolean;
  chosen?: Chosen;
  onChoose(chosen: Chosen): void;
}

const LAYERS = ['block', 'order', 'cell', 'line', 'join'] as const;

function Marks({ marks, onClick }: { marks?: Mark[]; onClick(event: MouseEvent): void }): VNode {
  const t = useText().convert;
  // Their tooltips are replaced by ones in the user's language, except a line's, which is its text.
  const titleOf = ({ kind, title, block, type }: Mark): string =>
    kind === 'line' ? title : `${block + 1} ${t.types[type]}`;
  const nodes = useMemo(
    () => shapesOfMarks((marks ?? []).map((mark) => ({ ...mark, title: titleOf(mark) }))).map(nodeOf),
    [marks, t],
  );
  // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard chooses a block in the result.
  return <g onClick={onClick}>{nodes}</g>;
}

export function PagesPane({
  id,
  view,
  isNarrow,
  pictures,
  chosen,
  onChoose,
}: PaneProps & { pictures?: Pictures }): VNode {
  const t = useText();
  const { pages, blocks } = view.document;
  const list = useRef<HTMLDivElement>(null);
  const [unshown, setUnshown] = useKept<string[]>('layers-off', ['line']);
  const [zoom, setZoom] = useKept(`zoom-${id}`, 1);
  const bookmark = kept<Bookmark>(`pages-${id}`);
  const marks = useMemo(() => marksByPage(view.document), [view]);
  const targets = chosen?.places ?? [];
  const others = chosen?.block === undefined || chosen.part !== undefined ? [] : blocks[chosen.block].sources;
  useLayoutEffect(() => keepAt(list.current, bookmark.get()), [zoom, isNarrow]);
  useLayoutEffect(() => {
    if (chosen && chosen.from !== 'pages' && chosen.from !== 'kept') keepInView(list.current, '.highlight.target');
  }, [chosen]);
  const toggle = (layer: string, isOn: boolean): void =>
    setUnshown(isOn ? unshown.filter((each) => each !== layer) : [...unshown, layer]);
  const choose = (page: number, event: MouseEvent): void => {
    // A block's number stands outside its box.
    const marked = Number((event.target as Element).closest('[data-block]')?.getAttribute('data-block'));
    onChoose({ ...(choiceAt(blocks, { page, box: pointOf(event) }) ?? choiceOf(blocks, marked)), from: 'pages' });
  };
  const lit = (places: PageSource[], page: number, kind: 'target' | 'part'): VNode[] =>
    places.filter((place) => place.page === page).map(({ box }, i) => <Highlight key={i} box={box} kind={kind} />);
  const parts = others.filter(isOnPage).filter((place) => !targets.includes(place));
  return (
    <section class="pane" aria-label={t.convert.pages}>
      <div class="pane-bar">
        {LAYERS.map((layer) => (
          <Check
            key={layer}
            label={t.convert.layers[layer]}
            isOn={!unshown.includes(layer)}
            onToggle={(isOn) => toggle(layer, isOn)}
          />
        ))}
        <span class="pushed" />
        <Zoom zoom={zoom} onZoom={setZoom} />
        {pages.length > 1 && (
          <input
            type="number"
            min={1}
            aria-label={t.convert.goTo}
            placeholder={t.convert.goTo}
            onInput={({ currentTarget }) => keepAt(list.current, { index: currentTarget.valueAsNumber, share: 0 })}
          />
        )}
      </div>
      <div
        ref={list}
        class={['scroller desk', ...unshown.map((layer) => `no-${layer}`)].join(' ')}
        style={{ '--zoom': zoom }}
        onScroll={({ currentTarget }) => bookmark.set(bookmarkOf(currentTarget))}
      >
        {pages.map((page) => (
          <figure key={page.number} data-page={page.number} data-index={page.number}>
            <figcaption>{t.page(page.number)}</figcaption>
            <div class="paper" style={{ aspectRatio: `${page.width} / ${page.height}` }}>
              <Lazy
                isForced={targets.some((target) => target.page === page.number)}
                render={() => (
                  <Page page={page} pictures={pictures} zoom={zoom}>
                    <Marks marks={marks.get(page.number)} onClick={(event) => choose(page.number, event)} />
                    {lit(parts, page.number, 'part')}
                    {lit(targets, page.number, 'target')}
                  </Page>
                )}
              />
            </div>
          </figure>
        ))}
      </div>
    </section>
  );
}
