import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Config } from '../../../src/clean/config.js';
import type { FileName, ModuleSpec, Reading } from '../../../src/server/workbench/protocol.js';
import { sendJson } from '../lib/api.js';
import type { Picked } from '../lib/uploads.js';
import type { Actions } from '../lib/use-action.js';
import { useText } from '../text/index.js';
import { Check } from '../ui/choice.js';
import { FileButton } from '../ui/file-button.js';
import { Icon } from '../ui/icon.js';
import { EncodingSelect, isPlainText, ReadingControls } from '../ui/reading-controls.js';
import { OptionControl } from './option-control.js';
import { configOf, type Tuning, tuningOf, withModule, withOption } from './tuning.js';

/** Its word spacing is what most often needs a hand, so it comes first and open. */
const FOREMOST = 'line-detection';

interface TuningProps {
  modules: ModuleSpec[];
  tuning: Tuning;
  onTune(tuning: Tuning): void;
}

function ModuleControls({ module, modules, tuning, onTune }: TuningProps & { module: ModuleSpec }): VNode {
  const t = useText();
  const { name, options } = module;
  const [isOpen, setOpen] = useState(name === FOREMOST);
  const given = tuning.options[name] ?? {};
  return (
    <li class="module">
      <div class="row">
        <Check
          label={name}
          isOn={tuning.cleaner.includes(name)}
          onToggle={(isOn) => onTune(withModule(tuning, name, isOn, modules))}
        />
        {Object.keys(given).length > 0 && <span class="badge">{t.convert.changed}</span>}
        {options.length > 0 && (
          <button
            type="button"
            class="quiet square pushed"
            aria-label={t.convert.optionsOf(name)}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <Icon name="right" />
          </button>
        )}
      </div>
      <small>{t.convert.explained[name] ?? module.description}</small>
      {isOpen &&
        options.map((spec) => (
          <OptionControl
            key={spec.name}
            spec={spec}
            value={given[spec.name] ?? spec.value}
            onSet={(value) => onTune(withOption(tuning, module, spec.name, value))}
          />
        ))}
    </li>
  );
}

interface SettingsProps {
  modules: ModuleSpec[];
  file?: FileName;
  reading: Reading;
  onRead(reading: Reading): void;
  actions: Actions;
}

export function Settings({ modules, file: shown, reading, onRead, actions }: SettingsProps): VNode {
  const t = useText();
  const tuning = tuningOf(JSON.parse(reading.config ?? '{}'), modules);
  const onTune = (next: Tuning): void => onRead({ ...reading, config: configOf(next, modules) });
  const load = ([{ file }]: Picked[]): void =>
    actions.run(async () =>
      onTune(tuningOf(await sendJson<Config>('POST', '/config', { text: await file.text() }), modules)),
    );
  const ordered = modules.toSorted((a, b) => Number(b.name === FOREMOST) - Number(a.name === FOREMOST));
  return (
    <aside class="pane settings" aria-label={t.convert.settings}>
      <div class="pane-bar">
        <h2>{t.convert.settings}</h2>
        <span class="pushed" />
        <FileButton takes="file" onPick={load}>
          {t.convert.loadConfig}
        </FileButton>
        <button type="button" onClick={() => onRead({ passwords: reading.passwords })}>
          {t.convert.reset}
        </button>
      </div>
      <ul class="scroller">
        <li class="module">
          <ReadingControls reading={reading} onRead={onRead}>
            {shown && isPlainText(shown) && <EncodingSelect files={[shown]} reading={reading} onRead={onRead} />}
          </ReadingControls>
        </li>
        {ordered.map((module) => (
          <ModuleControls key={module.name} module={module} modules={modules} tuning={tuning} onTune={onTune} />
        ))}
      </ul>
    </aside>
  );
}
