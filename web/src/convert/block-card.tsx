import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Join } from '../../../src/model/blocks.js';
import type { JsonBlock } from '../../../src/write/json/form.js';
import { BlockContent } from '../document/block.js';
import { placeOf } from '../document/places.js';
import { useText } from '../text/index.js';
import { Icon } from '../ui/icon.js';
import type { PaneProps } from './pages-pane.js';

function Evidence({ join, place, onShow }: { join: Join; place: string; onShow(): void }): VNode {
  const t = useText();
  const clues = Object.entries(join.evidence).sort(([, a], [, b]) => b - a);
  return (
    <div class="join">
      <button type="button" class="link" onClick={onShow}>
        <Icon name="join" />
        {t.convert.joined[join.across]} · {place}
      </button>
      <ul aria-label={t.convert.evidence}>
        {clues.map(([name, weight]) => (
          <li key={name} class={weight < 0 ? 'against' : 'for'}>
            {name} <b>{weight > 0 ? `+${weight}` : weight}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function BlockCard({ block, index, chosen, onChoose }: PaneProps & { block: JsonBlock; index: number }): VNode {
  const t = useText();
  const { type, layer, level, sources, joins = [] } = block;
  const content = useMemo(() => <BlockContent block={block} />, [block]);
  const places = [...new Set(sources.map((source) => placeOf(source, t)))];
  const where = places.length > 2 ? `${places[0]} – ${places.at(-1)}` : places.join(', ');
  const choose = (source = 0): void => onChoose({ block: index, source, from: 'result' });
  return (
    <article class={`block type-${type} layer-${layer}`} aria-current={chosen?.block === index}>
      {/* biome-ignore lint/a11y: the button in it takes the keyboard, and its click bubbles up to here. */}
      <div onClick={() => choose()}>
        <button type="button" class="link">
          <b>
            {index + 1} {t.convert.types[type]} {level}
          </b>
          {layer !== 'body' && <span class="badge">{t.convert.furniture[layer]}</span>}
          <span class="muted">{where}</span>
        </button>
        <div class="content">{content}</div>
      </div>
      {joins.map((join) => (
        <Evidence
          key={join.source}
          join={join}
          place={sources[join.source] ? placeOf(sources[join.source], t) : ''}
          onShow={() => choose(join.source)}
        />
      ))}
    </article>
  );
}
