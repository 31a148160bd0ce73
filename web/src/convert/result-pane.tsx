import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Source } from '../../../src/model/blocks.js';
import { MOST_ROWS_SHOWN } from '../../../src/write/inspect/slots.js';
import { holdsBlock, stretchesOf } from '../document/places.js';
import { type Bookmark, bookmarkOf, keepAt, keepInView } from '../document/scrolling.js';
import { kept } from '../lib/kept.js';
import { useText } from '../text/index.js';
import { Segments } from '../ui/choice.js';
import { Lazy } from '../ui/lazy.js';
import { Empty, Warnings } from '../ui/notice.js';
import { BlockCard } from './block-card.js';
import { blockNear, choiceOf, choiceOfStop, doubtsOf, joinsOf, type Stop } from './choice.js';
import type { PaneProps } from './pages-pane.js';
import { Stepper } from './stops.js';

const LINES_A_PART = /(?:[^\n]*\n){1,100}/g;
const PART_PIXELS = 3000;

function Markdown({ text }: { text: string }): VNode {
  const parts = useMemo(() => text.match(LINES_A_PART) ?? [], [text]);
  return (
    <div class="markdown">
      {parts.map((part, i) => (
        <Lazy key={i} estimate={PART_PIXELS} render={() => <pre>{part}</pre>} />
      ))}
    </div>
  );
}

/** The pane's place by the source of the block at its top, since another conversion numbers the blocks otherwise. */
function usePlace({ id, view, isNarrow }: PaneProps): { restored?: Bookmark; save(scroller: Element): void } {
  const { blocks } = view.document;
  const place = kept<{ source: Source; share: number }>(`result-${id}`);
  const restored = useMemo(() => {
    const { source, share = 0 } = place.get() ?? {};
    const index = source && blockNear(blocks, source);
    return index === undefined ? undefined : { index, share };
  }, [view, isNarrow]);
  const save = (scroller: Element): void => {
    const bookmark = bookmarkOf(scroller);
    const source = bookmark && blocks[bookmark.index]?.sources[0];
    if (source || scroller.scrollTop === 0) place.set(source && { source, share: bookmark.share });
  };
  return { restored, save };
}

export function ResultPane(props: PaneProps): VNode {
  const t = useText();
  const { view, chosen, onChoose } = props;
  const { blocks, warnings } = view.document;
  const list = useRef<HTMLDivElement>(null);
  const [form, setForm] = useState<'blocks' | 'markdown'>('blocks');
  const { restored, save } = usePlace(props);
  const stretches = useMemo(() => stretchesOf(blocks), [blocks]);
  const [joins, doubts] = useMemo(() => [joinsOf(view.document), doubtsOf(view.document)], [view]);
  const isSought = chosen?.block !== undefined && chosen.from !== 'result' && chosen.from !== 'kept';
  // Only the blocks can show what is chosen, so a new choice goes back to them.
  useLayoutEffect(() => setForm((now) => (isSought ? 'blocks' : now)), [chosen]);
  useLayoutEffect(() => keepAt(list.current, restored), [restored]);
  useLayoutEffect(() => {
    if (isSought) keepInView(list.current, chosen.part === undefined ? '[aria-current="true"]' : '.chosen');
  }, [chosen, form]);
  const stopAt = (stop?: Stop): unknown => stop && onChoose(choiceOfStop(blocks, stop));
  const forms = [
    ['blocks', t.convert.structure],
    ['markdown', 'Markdown'],
  ] as const;
  const cardOf = (index: number): VNode => (
    <BlockCard
      key={index}
      block={blocks[index]}
      index={index}
      chosen={chosen}
      onChoose={(part) => onChoose({ ...choiceOf(blocks, index, part), from: 'result' })}
      onJoin={(join) => stopAt(joins.find((stop) => 'join' in stop && stop.join === join))}
    />
  );
  return (
    <section class="pane" aria-label={t.convert.result}>
      <div class="pane-bar">
        <Segments label={t.convert.result} value={form} choices={forms} onChoose={setForm} />
        <span class="pushed" />
        <Stepper kind="doubt" stops={doubts} chosen={chosen} onStop={stopAt} />
        <Stepper kind="join" stops={joins} chosen={chosen} onStop={stopAt} />
      </div>
      <div ref={list} class="scroller result" onScroll={({ currentTarget }) => save(currentTarget)}>
        <Warnings warnings={warnings.filter(({ code }) => code !== 'doubtful-page')} />
        {view.isCut && form === 'blocks' && <p class="notice">{t.rowsCut(MOST_ROWS_SHOWN)}</p>}
        {blocks.length === 0 && <Empty>{t.convert.nothing}</Empty>}
        {form === 'markdown' ? (
          <Markdown text={view.markdown} />
        ) : (
          stretches.map((stretch) => (
            <Lazy
              key={stretch.start}
              estimate={stretch.estimate}
              isForced={holdsBlock(stretch, chosen?.block) || holdsBlock(stretch, restored?.index)}
              render={() => stretch.blocks.map((_, i) => cardOf(stretch.start + i))}
            />
          ))
        )}
      </div>
    </section>
  );
}
