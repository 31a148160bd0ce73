import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { isOnPage } from '../../../src/model/sources.js';
import { type Mark, marksByPage } from '../../../src/write/inspect/marks.js';
import { shapesOfMarks } from '../../../src/write/inspect/overlay.js';
import type { JsonDocument } from '../../../src/write/json/form.js';
import { Highlight } from '../document/highlight.js';
import { nodeOf, Page } from '../document/page.js';
import type { Pictures } from '../document/pictures.js';
import { reveal } from '../document/places.js';
import { useText } from '../text/index.js';
import { Check } from '../ui/choice.js';
import { Lazy } from '../ui/lazy.js';

/** A block, and the side on which it was clicked; the other side scrolls to it. */
export interface Chosen {
  block: number;
  /** Which of its sources to show. */
  source?: number;
  from?: 'pages' | 'result';
}

export interface PaneProps {
  chosen?: Chosen;
  onChoose(chosen: Chosen): void;
}

const LAYERS = ['block', 'order', 'cell', 'line', 'join'] as const;

function Marks({ marks, onChoose }: { marks?: Mark[]; onChoose: PaneProps['onChoose'] }): VNode {
  const nodes = useMemo(() => shapesOfMarks(marks ?? []).map(nodeOf), [marks]);
  const choose = ({ target }: Event): void => {
    const block = (target as Element).closest('[data-block]')?.getAttribute('data-block');
    if (block) onChoose({ block: Number(block), from: 'pages' });
  };
  // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard chooses a block in the result.
  return <g onClick={choose}>{nodes}</g>;
}

export function PagesPane({
  document,
  pictures,
  chosen,
  onChoose,
}: PaneProps & { document: JsonDocument; pictures?: Pictures }): VNode {
  const t = useText();
  const list = useRef<HTMLDivElement>(null);
  const [unshown, setUnshown] = useState<string[]>(['line']);
  const marks = useMemo(() => marksByPage(document), [document]);
  const places = chosen ? document.blocks[chosen.block].sources.filter(isOnPage) : [];
  const target = places[chosen?.source ?? 0];
  useLayoutEffect(() => {
    if (chosen?.from !== 'pages') reveal(list.current?.querySelector('.highlight.target'));
  }, [chosen]);
  const toggle = (layer: string, isOn: boolean): void =>
    setUnshown(isOn ? unshown.filter((each) => each !== layer) : [...unshown, layer]);
  const goTo = (number: number): void => list.current?.querySelector(`[data-page="${number}"]`)?.scrollIntoView();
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
        {document.pages.length > 1 && (
          <input
            class="pushed"
            type="number"
            min={1}
            aria-label={t.convert.goTo}
            placeholder={t.convert.goTo}
            onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
          />
        )}
      </div>
      <div ref={list} class={['scroller desk', ...unshown.map((layer) => `no-${layer}`)].join(' ')}>
        {document.pages.map((page) => (
          <figure key={page.number} data-page={page.number}>
            <figcaption>{t.page(page.number)}</figcaption>
            <div class="paper" style={{ aspectRatio: `${page.width} / ${page.height}` }}>
              <Lazy
                isForced={target?.page === page.number}
                render={() => (
                  <Page page={page} pictures={pictures}>
                    <Marks marks={marks.get(page.number)} onChoose={onChoose} />
                    {places.map(
                      (place, i) =>
                        place.page === page.number && (
                          <Highlight key={i} box={place.box} kind={place === target ? 'target' : 'part'} />
                        ),
                    )}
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
