import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Route } from '../lib/route.js';
import { droppedFrom, type Picked } from '../lib/uploads.js';
import { useText } from '../text/index.js';
import { FileButton } from './file-button.js';
import { Icon } from './icon.js';

interface DropZoneProps {
  kind: Route['kind'];
  title: string;
  hint: string;
  onPick(picked: Promise<Picked[]> | Picked[]): void;
}

export function DropZone({ kind, title, hint, onPick }: DropZoneProps): VNode {
  const t = useText();
  const [isOver, setOver] = useState(false);
  const drop = ({ dataTransfer }: DragEvent): void => {
    setOver(false);
    if (dataTransfer?.types.includes('Files')) onPick(droppedFrom(dataTransfer));
  };
  return (
    <section
      class={isOver ? 'drop-zone over' : 'drop-zone'}
      aria-label={title}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <Icon name="upload" />
      <h2>{title}</h2>
      <p>{hint}</p>
      <div class="row">
        <FileButton takes={kind === 'convert' ? 'file' : 'folder'} isPrimary onPick={onPick}>
          {t[kind].choose}
        </FileButton>
        {kind === 'extract' && (
          <FileButton takes="files" onPick={onPick}>
            {t.extract.chooseFiles}
          </FileButton>
        )}
      </div>
    </section>
  );
}
