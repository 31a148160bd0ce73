import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ConversionView } from '../../../src/server/workbench/protocol.js';
import { MOST_ROWS_SHOWN } from '../../../src/write/inspect/slots.js';
import { holdsBlock, reveal, stretchesOf } from '../document/places.js';
import { useText } from '../text/index.js';
import { Segments } from '../ui/choice.js';
import { Icon } from '../ui/icon.js';
import { Lazy } from '../ui/lazy.js';
import { Empty, Warnings } from '../ui/notice.js';
import { BlockCard } from './block-card.js';
import type { PaneProps } from './pages-pane.js';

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

export function ResultPane({ view, chosen, onChoose }: PaneProps & { view: ConversionView }): VNode {
  const t = useText();
  const { blocks, warnings } = view.document;
  const list = useRef<HTMLDivElement>(null);
  const [asked, setAsked] = useState<{ form: 'blocks' | 'markdown'; at?: typeof chosen }>({ form: 'blocks' });
  // Only the blocks can show what is chosen, so a new choice goes back to them.
  const form = chosen && chosen !== asked.at ? 'blocks' : asked.form;
  const stretches = useMemo(() => stretchesOf(blocks), [blocks]);
  const joined = useMemo(() => blocks.flatMap(({ joins }, index) => (joins?.length ? index : [])), [blocks]);
  useLayoutEffect(() => {
    if (chosen?.from !== 'result') reveal(list.current?.querySelector('[aria-current="true"]'));
  }, [chosen]);
  const nextJoin = (): void => onChoose({ block: joined.find((index) => index > (chosen?.block ?? -1)) ?? joined[0] });
  const forms = [
    ['blocks', t.convert.structure],
    ['markdown', 'Markdown'],
  ] as const;
  return (
    <section class="pane" aria-label={t.convert.result}>
      <div class="pane-bar">
        <Segments
          label={t.convert.result}
          value={form}
          choices={forms}
          onChoose={(next) => setAsked({ form: next, at: chosen })}
        />
        {joined.length > 0 && (
          <button type="button" class="pushed" onClick={nextJoin}>
            <Icon name="join" />
            {t.convert.nextJoin(joined.length)}
          </button>
        )}
      </div>
      <div ref={list} class="scroller result">
        <Warnings warnings={warnings} />
        {view.isCut && form === 'blocks' && <p class="notice">{t.rowsCut(MOST_ROWS_SHOWN)}</p>}
        {blocks.length === 0 && <Empty>{t.convert.nothing}</Empty>}
        {form === 'markdown' ? (
          <Markdown text={view.markdown} />
        ) : (
          stretches.map((stretch) => (
            <Lazy
              key={stretch.start}
              estimate={stretch.estimate}
              isForced={holdsBlock(stretch, chosen?.block)}
              render={() =>
                stretch.blocks.map((block, i) => (
                  <BlockCard key={i} block={block} index={stretch.start + i} chosen={chosen} onChoose={onChoose} />
                ))
              }
            />
          ))
        )}
      </div>
    </section>
  );
}
