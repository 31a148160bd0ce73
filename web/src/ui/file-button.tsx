import type { ComponentChildren, VNode } from 'preact';
import { type Picked, pickedFrom } from '../lib/uploads.js';

interface FileButtonProps {
  takes: 'file' | 'files' | 'folder';
  isPrimary?: boolean;
  onPick(picked: Picked[]): void;
  children: ComponentChildren;
}

export function FileButton({ takes, isPrimary, onPick, children }: FileButtonProps): VNode {
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const picked = pickedFrom(input.files);
    // So that the same file can be picked again.
    input.value = '';
    if (picked.length) onPick(picked);
  };
  const folder = takes === 'folder' ? { webkitdirectory: true } : {};
  return (
    <label class={isPrimary ? 'button primary' : 'button'}>
      {children}
      <input class="unseen" type="file" multiple={takes === 'files'} {...folder} onChange={pick} />
    </label>
  );
}
