import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Join } from '../../../src/model/blocks.js';
import type { JsonBlock } from '../../../src/write/json/form.js';
import { BlockContent } from '../document/block.js';
import { placeOf } from '../document/places.js';
import { useText } from '../text/index.js';
import { Icon } from '../ui/icon.js';
import type { Chosen } from './choice.js';

interface BlockCardProps {
  block: JsonBlock;
  index: number;
  chosen?: Chosen;
  onChoose(part?: number): void;
  onJoin(join: Join): void;
}

export function BlockCard({ block, index, chosen, onChoose, onJoin }: BlockCardProps): VNode {
  const t = useText();
  const { type, layer, level, sources, joins = [] } = block;
  const isChosen = chosen?.block === index;
  const part = isChosen ? chosen.part : undefined;
  const content = useMemo(() => <BlockContent block={block} part={part} />, [block, part]);
  const places = [...new Set(sources.map((source) => placeOf(source, t)))];
  const where = places.length > 2 ? `${places[0]} – ${places.at(-1)}` : places.join(', ');
  const choose = (event: MouseEvent): void => {
    // The outermost, since a cell may hold a table of its own.
    const row = event.composedPath().findLast((node) => (node as HTMLElement).dataset?.part) as HTMLElement | undefined;
    onChoose(row && Number(row.dataset.part));
  };
  return (
    <article class={`block type-${type} layer-${layer}`} aria-current={isChosen} data-index={index}>
      {/* biome-ignore lint/a11y: the button in it takes the keyboard, and its click bubbles up to here. */}
      <div onClick={choose}>
        <button type="button" class="link">
          <b>
            {index + 1} {t.convert.types[type]} {level}
          </b>
          {layer !== 'body' && <span class="badge">{t.convert.furniture[layer]}</span>}
          <span class="muted">{where}</span>
        </button>
        <div class="content">{content}</div>
      </div>
      <div class="joins">
        {joins.map((join, i) => (
          <button key={i} type="button" class="link" onClick={() => onJoin(join)}>
            <Icon name="join" />
            {t.convert.joined[join.across]} · {sources[join.source] && placeOf(sources[join.source], t)}
          </button>
        ))}
      </div>
    </article>
  );
}
