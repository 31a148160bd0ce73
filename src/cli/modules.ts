import { z } from 'zod';
import { loadConfig } from '../api/config-file.js';
import { builtInModules, loadPlugins } from '../api/modules.js';
import { DEFAULT_CLEANER } from '../clean/modules.js';
import { printOut } from '../jobs/output.js';
import type { Module } from '../model/module.js';
import { EXIT } from './messages.js';

function optionLines(module: Module): string[] {
  const { properties = {} } = z.toJSONSchema(module.options, { io: 'input', unrepresentable: 'any' });
  return Object.entries(properties).map(([name, schema]) => {
    if (typeof schema === 'boolean') return name;
    const bounded = schema.minimum !== undefined && (schema.maximum ?? Infinity) < Number.MAX_SAFE_INTEGER;
    const values = schema.enum?.join(' | ') ?? (bounded && `${schema.minimum} to ${schema.maximum}`);
    const value = schema.default === undefined ? '' : ` = ${JSON.stringify(schema.default)}`;
    return `${name}${value}${values ? ` (${values})` : ''}${schema.description ? `: ${schema.description}` : ''}`;
  });
}

function describe(module: Module, isDefault: boolean): string {
  const lines = [
    module.description,
    module.needs.length > 0 && `needs: ${module.needs.join(', ')}`,
    module.gives.length > 0 && `gives: ${module.gives.join(', ')}`,
    ...optionLines(module),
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
