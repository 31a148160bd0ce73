import { loadConfig } from '../api/config-file.js';
import { builtInModules, loadPlugins } from '../api/modules.js';
import { DEFAULT_CLEANER } from '../clean/modules.js';
import { type OptionSpec, optionSpecsOf } from '../clean/option-specs.js';
import { printOut } from '../jobs/outputs/print.js';
import type { Module } from '../model/module.js';
import { EXIT } from './messages.js';

function optionLine({ name, value, range, description }: OptionSpec): string {
  const usual = value === undefined ? '' : ` = ${JSON.stringify(value)}`;
  const values = Array.isArray(range) ? range.join(' | ') : range && `${range.min} to ${range.max}`;
  return `${name}${usual}${values ? ` (${values})` : ''}${description ? `: ${description}` : ''}`;
}

function describe(module: Module, isDefault: boolean): string {
  const lines = [
    module.description,
    module.alias && `also called: ${module.alias}`,
    module.needs.length > 0 && `needs: ${module.needs.join(', ')}`,
    module.gives.length > 0 && `gives: ${module.gives.join(', ')}`,
    ...optionSpecsOf(module).map(optionLine),
  ];
  const title = `${module.name} (${module.scope}${isDefault ? ', default' : ''})`;
  return `${[title, ...lines.filter(Boolean)].join('\n  ')}\n\n`;
}

export async function run(flags: { config?: string }): Promise<number> {
  const plugins = flags.config ? await loadPlugins({ config: await loadConfig(flags.config) }) : [];
  await printOut([
    ...builtInModules.map((module) => describe(module, DEFAULT_CLEANER.includes(module.name))),
    ...plugins.map((plugin) => describe(plugin, true)),
  ]);
  return EXIT.ok;
}
