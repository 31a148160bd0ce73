import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { useText } from '../text/index.js';
import { Icon } from './icon.js';

interface DownloadMenuProps {
  choices: [label: string, choose: () => void][];
  disabled?: boolean;
}

export function DownloadMenu({ choices, disabled }: DownloadMenuProps): VNode {
  const t = useText();
  const id = useId();
  return (
    <>
      <button type="button" class="primary" popovertarget={id} disabled={disabled}>
        <Icon name="download" />
        {t.download}
      </button>
      <div id={id} class="menu" popover="auto">
        {choices.map(([label, choose]) => (
          <button key={label} type="button" class="quiet" popovertarget={id} onClick={choose}>
            {label}
          </button>
        ))}
      </div>
    </>
  );
}
