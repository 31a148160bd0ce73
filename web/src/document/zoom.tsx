import type { VNode } from 'preact';
import { useText } from '../text/index.js';
import { IconButton } from '../ui/icon.js';

/** As multiples of the pane's width. */
const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3];

export function Zoom({ zoom, onZoom }: { zoom: number; onZoom(zoom: number): void }): VNode {
  const t = useText();
  const [smaller, larger] = [-1, 1].map((step): number | undefined => ZOOMS[ZOOMS.indexOf(zoom) + step]);
  return (
    <span class="stepper">
      <IconButton icon="minus" label={t.zoomOut} disabled={!smaller} onClick={() => onZoom(smaller ?? zoom)} />
      {zoom * 100}%
      <IconButton icon="plus" label={t.zoomIn} disabled={!larger} onClick={() => onZoom(larger ?? zoom)} />
    </span>
  );
}
