// Stepping through a document's joins and doubts.
import type { VNode } from 'preact';
import type { Join, PageSource } from '../../../src/model/blocks.js';
import { grown, heightOf, widthOf } from '../../../src/model/geometry.js';
import type { JsonPage } from '../../../src/write/json/form.js';
import { Page } from '../document/page.js';
import type { Pictures } from '../document/pictures.js';
import { useText } from '../text/index.js';
import { IconButton } from '../ui/icon.js';
import { WarningText } from '../ui/notice.js';
import type { Chosen, Stop } from './choice.js';

const CROP_MARGIN_POINTS = 4;

interface StepperProps {
  kind: 'join' | 'doubt';
  stops: Stop[];
  chosen?: Chosen;
  onStop(stop: Stop): void;
}

/** It goes on from the chosen block, and round the ends. */
export function Stepper({ kind, stops, chosen, onStop }: StepperProps): VNode | null {
  const t = useText().convert.stops[kind];
  if (stops.length === 0) return null;
  const at = chosen?.stop ? stops.indexOf(chosen.stop) : -1;
  const ahead = stops.findIndex(({ block = 0 }) => block >= (chosen?.block ?? 0));
  const next = at < 0 ? Math.max(ahead, 0) : at + 1;
  const go = (index: number): void => onStop(stops[(index + stops.length) % stops.length]);
  return (
    <span class={`stepper ${kind}`}>
      <IconButton icon="left" label={t.previous} onClick={() => go((at < 0 ? next : at) - 1)} />
      <span role="status">{at < 0 ? t.count(stops.length) : t.position(at + 1, stops.length)}</span>
      <IconButton icon="right" label={t.next} onClick={() => go(next)} />
    </span>
  );
}

function Evidence({ join }: { join: Join }): VNode {
  const t = useText().convert;
  const clues = Object.entries(join.evidence).sort(([, a], [, b]) => b - a);
  return (
    <div class="about">
      <b>{t.joined[join.across]}</b>
      <ul class="evidence" aria-label={t.evidence}>
        {clues.map(([name, weight]) => (
          <li key={name} class={weight < 0 ? 'against' : 'for'}>
            {t.clues[name] ?? name} <b>{weight > 0 ? `+${weight}` : weight}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface StopBarProps {
  stop: Stop;
  pages: JsonPage[];
  pictures?: Pictures;
  onClose(): void;
}

/** The parts of a join may be a page's height apart, so they are also shown here, side by side. */
export function StopBar({ stop, pages, pictures, onClose }: StopBarProps): VNode {
  const t = useText();
  const cropOf = ({ page: number, box }: PageSource, i: number): VNode | undefined => {
    const [page, crop] = [pages.find((each) => each.number === number), grown(box, CROP_MARGIN_POINTS)];
    return (
      page && (
        <figure key={`${number} ${i}`}>
          <figcaption>{`${t.convert.parts[i]} · ${t.page(number)}`}</figcaption>
          <div class="paper" style={{ aspectRatio: `${widthOf(crop)} / ${heightOf(crop)}` }}>
            <Page page={page} pictures={pictures} crop={crop} />
          </div>
        </figure>
      )
    );
  };
  return (
    <div class={'join' in stop ? 'stop-bar' : 'stop-bar doubt'}>
      {'join' in stop && pictures && stop.places.map(cropOf)}
      {'join' in stop ? <Evidence join={stop.join} /> : <WarningText warning={stop.warning} />}
      <IconButton icon="close" label={t.close} onClick={onClose} />
    </div>
  );
}
