import type { VNode } from 'preact';
import type { Reading } from '../../../src/server/workbench/protocol.js';
import { useText } from '../text/index.js';
import { Check, Select } from './choice.js';

export function ReadingControls({ reading, onRead }: { reading: Reading; onRead(reading: Reading): void }): VNode {
  const t = useText();
  const modes = (['auto', 'on', 'off'] as const).map((mode) => [mode, t.ocrModes[mode]] as const);
  return (
    <div class="row wrapping">
      <Select
        label={t.ocr}
        value={reading.ocr ?? 'auto'}
        choices={modes}
        onChoose={(ocr) => onRead({ ...reading, ocr })}
      />
      <Check
        label={t.includeHidden}
        isOn={reading.hidden === 'include'}
        onToggle={(isOn) => onRead({ ...reading, hidden: isOn ? 'include' : undefined })}
      />
    </div>
  );
}
