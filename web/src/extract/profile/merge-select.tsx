import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useText } from '../../text/index.js';

interface MergeSelectProps {
  what: string;
  targets: string[];
  onMerge(target: string): void;
}

/** Its options are made when it is first reached: a hundred of these with a hundred each would slow every edit. */
export function MergeSelect({ what, targets, onMerge }: MergeSelectProps): VNode {
  const t = useText().profile;
  const [isReached, setReached] = useState(false);
  const reach = (): void => setReached(true);
  return (
    <select
      class="merge"
      aria-label={t.mergeNamed(what)}
      value=""
      disabled={targets.length === 0}
      onFocus={reach}
      onPointerEnter={reach}
      onChange={({ currentTarget: { value } }) => value && onMerge(value)}
    >
      <option value="">{t.merge}</option>
      {isReached &&
        targets.map((target) => (
          <option key={target} value={target}>
            {target}
          </option>
        ))}
    </select>
  );
}
