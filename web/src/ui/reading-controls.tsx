import type { ComponentChildren, VNode } from 'preact';
import type { FileName, Reading } from '../../../src/server/workbench/protocol.js';
import { useText } from '../text/index.js';
import { Check, Select } from './choice.js';

interface ReadingProps {
  reading: Reading;
  onRead(reading: Reading): void;
}

export const isPlainText = ({ name }: FileName): boolean => /\.(?:txt|text|csv|tsv|md|log|html?)$/i.test(name);

/** Empty for the default: UTF-8, or what the file itself declares. */
export function EncodingChoice({
  label,
  value,
  onChoose,
}: {
  label: string;
  value: string;
  onChoose(name: string): void;
}): VNode {
  return <Select label={label} value={value} choices={Object.entries(useText().encodings)} onChoose={onChoose} />;
}

/** Sets the encoding of all of `files`. */
export function EncodingSelect({ files, reading, onRead }: ReadingProps & { files: FileName[] }): VNode {
  const t = useText();
  const choose = (encoding: string): void => {
    const all = { ...reading.encodings, ...Object.fromEntries(files.map(({ id }) => [id, encoding])) };
    onRead({ ...reading, encodings: Object.fromEntries(Object.entries(all).filter(([, name]) => name)) });
  };
  const label = t.encodingOf(files.length === 1 ? files[0].name : t.files(files.length));
  return <EncodingChoice label={label} value={reading.encodings?.[files[0].id] ?? ''} onChoose={choose} />;
}

export function ReadingControls({ reading, onRead, children }: ReadingProps & { children?: ComponentChildren }): VNode {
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
      {children}
    </div>
  );
}
