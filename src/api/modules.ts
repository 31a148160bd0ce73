import * as z from 'zod';
import { checkConfig } from '../clean/config.js';
import { DEFAULT_CLEANER, defaultModules } from '../clean/modules.js';
import { planSteps, type Step } from '../clean/plan.js';
import { warnOfParsrSections } from '../compat/parsr/config.js';
import { parsrModules, withParsrNames } from '../compat/parsr/modules.js';
import { DocstitchError, messageOf } from '../model/errors.js';
import type { Module } from '../model/module.js';
import type { Warn } from '../model/warnings.js';
import type { ConvertOptions } from './convert.js';

export const builtInModules: readonly Module[] = [...defaultModules.map(withParsrNames), ...parsrModules];

function checkPlugin(given: Partial<Module> | undefined, origin: string): Module {
  const plugin: Partial<Module> = { needs: [], gives: [], options: z.object({}), ...given };
  const faults = [
    typeof plugin.name !== 'string' && 'a name',
    plugin.scope !== 'page' && plugin.scope !== 'document' && 'a scope of page or document',
    !Array.isArray(plugin.needs) && 'a list of needs',
    !Array.isArray(plugin.gives) && 'a list of gives',
    typeof plugin.options?.safeParse !== 'function' && 'a zod schema as options',
    typeof plugin.run !== 'function' && 'a run function',
  ].filter(Boolean);
  if (faults.length) throw new DocstitchError('invalid-config', `plugin ${origin} lacks ${faults.join(', ')}`);
  // A plugin replaces a built-in under either of that module's names.
  const replaced = builtInModules.find(({ name, alias }) => name === plugin.name || alias === plugin.name);
  return (replaced ? { ...plugin, name: replaced.name, alias: replaced.alias } : plugin) as Module;
}

async function importPlugin(specifier: string): Promise<Module[]> {
  const loaded = await import(specifier).catch((cause) => {
    throw new DocstitchError('invalid-config', `plugin ${specifier} cannot be loaded: ${messageOf(cause)}`, { cause });
  });
  return [loaded.default].flat().map((plugin) => checkPlugin(plugin, specifier));
}

/** The plugins that the config names, and then those given as objects. */
export async function loadPlugins({ config, plugins = [] }: ConvertOptions): Promise<Module[]> {
  const named = await Promise.all((checkConfig(config).plugins ?? []).map(importPlugin));
  return [...named.flat(), ...plugins.map((plugin, i) => checkPlugin(plugin, plugin?.name ?? `${i + 1}`))];
}

/** The plugins that can run beside the `listed` modules. The others get a warning. */
function runnableOf(plugins: Module[], listed: readonly string[], warn: Warn): Module[] {
  const givers = [...builtInModules.filter(({ name }) => listed.includes(name)), ...plugins];
  const isUnmet = (need: string): boolean => !givers.some(({ gives }) => gives.includes(need));
  const unfit = plugins.find(({ name, needs }) => !listed.includes(name) && needs.some(isUnmet));
  if (!unfit) return plugins;
  warn('plugin-not-run', { module: unfit.name, need: unfit.needs.filter(isUnmet).join(' and ') });
  return runnableOf(
    plugins.filter((plugin) => plugin !== unfit),
    listed,
    warn,
  );
}

/** Planning takes a tenth of the time of a one-page file. */
let defaultPlan: Step[] | undefined;

/** Checks the config and orders its modules. Without a `cleaner` list, plugins follow the default modules. */
export async function planFor(options: ConvertOptions, warn: Warn): Promise<Step[]> {
  const { config, defaultCleaner } = options;
  if (config === undefined && !defaultCleaner && !options.plugins?.length) {
    defaultPlan ??= planSteps(undefined, builtInModules, DEFAULT_CLEANER, warn);
    return defaultPlan;
  }
  const plugins = await loadPlugins(options);
  warnOfParsrSections(config, warn);
  const added = defaultCleaner && !config?.cleaner ? runnableOf(plugins, defaultCleaner, warn) : plugins;
  const defaultList = new Set([...(defaultCleaner ?? DEFAULT_CLEANER), ...added.map((plugin) => plugin.name)]);
  return planSteps(config, [...builtInModules, ...plugins], [...defaultList], warn);
}
