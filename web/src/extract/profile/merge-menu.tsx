import type { VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { useText } from '../../text/index.js';

interface MergeMenuProps {
  what: string;
  targets: string[];
  onMerge(target: string): void;
}

/** As in the style of `.menu.merge`. */
const MENU_PIXELS = 260;

/**
 * A menu and not a select, in which one arrow key would merge. Its choices are made when it is first opened: a hundred
 * of these with a hundred each would slow every edit.
 */
export function MergeMenu({ what, targets, onMerge }: MergeMenuProps): VNode {
  const t = useText().profile;
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [inset, setInset] = useState<string | undefined>(undefined);
  const place = (): void => {
    const { top, right, bottom } = (button.current as HTMLElement).getBoundingClientRect();
    const fitsBelow = bottom + MENU_PIXELS < innerHeight;
    const [above, below] = fitsBelow ? [`${bottom}px`, 'auto'] : ['auto', `${innerHeight - top}px`];
    setInset(`${above} ${innerWidth - right}px ${below} auto`);
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        aria-label={t.mergeNamed(what)}
        disabled={targets.length === 0}
        popovertarget={id}
        onClick={place}
      >
        {t.merge}
      </button>
      <div id={id} class="menu merge" popover="auto" style={{ inset }}>
        {inset &&
          targets.map((target) => (
            <button key={target} type="button" class="quiet" popovertarget={id} onClick={() => onMerge(target)}>
              {target}
            </button>
          ))}
      </div>
    </>
  );
}
