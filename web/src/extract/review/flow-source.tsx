// Where a value stood among the blocks of a sheet or a Word document.
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Source } from '../../../../src/model/blocks.js';
import { groupBy } from '../../../../src/model/numbers.js';
import { MOST_ROWS_SHOWN } from '../../../../src/write/inspect/slots.js';
import type { JsonBlock } from '../../../../src/write/json/form.js';
import { BlockContent, type Spotlight, sheetRowOf, sourceAround } from '../../document/block.js';
import { addressOf, holdsBlock, stretchesOf } from '../../document/places.js';
import { keepInView } from '../../document/scrolling.js';
import { useText } from '../../text/index.js';
import { Lazy } from '../../ui/lazy.js';
import type { SourceProps } from './page-source.js';
import { type Spot, spotAmong } from './pointing.js';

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

/** What is selected or, after a plain click, the piece of text that was clicked. */
function spotOf({ target }: MouseEvent, view: SourceProps['view']): Spot | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const selected = selection?.toString().trim();
  const around = sourceAround(selected && range ? range.startContainer : (target as Node));
  if (!around) return undefined;
  const { element, source } = around;
  if (selected) return { text: selected, source };
  const before = new Range();
  before.setStart(element, 0);
  if (range && element.contains(range.startContainer)) before.setEnd(range.startContainer, range.startOffset);
  const text = element.textContent ?? '';
  return text.trim() ? spotAmong(view.pieces.flat(), { text, source }, before.toString().length) : undefined;
}

export function FlowSource({ view, lit, near, onPick }: SourceProps): VNode {
  const t = useText();
  const { blocks } = view.document;
  const desk = useRef<HTMLDivElement>(null);
  const stretches = useMemo(() => stretchesOf(blocks), [blocks]);
  const addresses = useMemo(() => blocks.map((block) => new Set(Array.from(sourcesIn(block), addressOf))), [blocks]);
  const holderOf = ({ source, text }: Partial<Spot>): number | undefined => {
    // A header shares its address with a text of the body.
    const candidates = [...blocks.keys()].filter((index) => addresses[index].has(addressOf(source)));
    return (
      candidates.find((index) => text && blocks[index].text?.includes(text)) ??
      candidates.find((index) => blocks[index].layer === 'body') ??
      candidates[0]
    );
  };
  const litByBlock = groupBy(lit, holderOf);
  const first = holderOf(lit[0] ?? { source: near });
  const spotlightOf =
    (index: number): Spotlight =>
    (source) => {
      const here = litByBlock.get(index)?.filter((spot) => addressOf(spot.source) === addressOf(source)) ?? [];
      return here.length ? here.map(({ text }) => text) : undefined;
    };
  useLayoutEffect(
    () => keepInView(desk.current, lit.length && first !== undefined ? '.lit' : '.near'),
    [addressOf(near), first],
  );
  const pick = (event: MouseEvent): void => {
    const spot = event.button === 0 && spotOf(event, view);
    if (spot) onPick(spot);
  };
  const blockAt = (index: number): VNode => (
    <SourceBlock key={index} blocks={blocks} index={index} isNear={index === first} spotlight={spotlightOf(index)} />
  );
  return (
    <div ref={desk} class="scroller desk">
      {view.isCut && <p class="notice">{t.rowsCut(MOST_ROWS_SHOWN)}</p>}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keyboard types the value, or picks it from the list. */}
      <div class="flow content" onMouseUp={pick}>
        {stretches.map((stretch) => (
          <Lazy
            key={stretch.start}
            estimate={stretch.estimate}
            isForced={holdsBlock(stretch, first)}
            render={() => stretch.blocks.map((_, i) => blockAt(stretch.start + i))}
          />
        ))}
      </div>
    </div>
  );
}
