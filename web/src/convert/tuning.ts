// The state of the controls, and the config that it stands for.
import type { Config, ModuleOptions } from '../../../src/clean/config.js';
import type { ModuleSpec } from '../../../src/server/workbench/protocol.js';

export interface Tuning {
  /** The modules that run, in order. */
  cleaner: string[];
  /** Only those that were set. */
  options: Record<string, ModuleOptions>;
}

export const defaultTuning = (modules: ModuleSpec[]): Tuning => ({
  cleaner: modules.filter(({ isDefault }) => isDefault).map(({ name }) => name),
  options: {},
});

export function tuningOf(config: Config, modules: ModuleSpec[]): Tuning {
  const entries = (config.cleaner ?? defaultTuning(modules).cleaner).map((entry) =>
    typeof entry === 'string' ? ([entry] as const) : entry,
  );
  const options: Tuning['options'] = {};
  const nameOf = (typed: string): string => {
    const name = typed.trim().toLowerCase();
    return modules.find(({ alias }) => alias === name)?.name ?? name;
  };
  for (const [name, given] of [...entries, ...Object.entries(config.options ?? {})]) {
    options[nameOf(name)] = { ...options[nameOf(name)], ...given };
  }
  return { cleaner: entries.map(([name]) => nameOf(name)), options };
}

/** As `--config` reads it. It says only what differs from the default. */
export function configOf({ cleaner, options }: Tuning, modules: ModuleSpec[]): string {
  const isUsual = cleaner.join() === defaultTuning(modules).cleaner.join();
  const set = Object.entries(options).filter(([name, given]) => cleaner.includes(name) && Object.keys(given).length);
  const config = { version: 1, cleaner: isUsual ? undefined : cleaner, options: Object.fromEntries(set) };
  return `${JSON.stringify(config, null, 2)}\n`;
}

export function withModule(tuning: Tuning, name: string, isOn: boolean, modules: ModuleSpec[]): Tuning {
  const others = tuning.cleaner.filter((each) => each !== name);
  const cleaner = isOn
    ? modules.map((each) => each.name).filter((each) => each === name || others.includes(each))
    : others;
  return { ...tuning, cleaner };
}

export function withOption(tuning: Tuning, module: ModuleSpec, name: string, value: unknown): Tuning {
  const given = { ...tuning.options[module.name], [name]: value };
  const usual = module.options.find((option) => option.name === name)?.value;
  if (JSON.stringify(value) === JSON.stringify(usual)) delete given[name];
  return { ...tuning, options: { ...tuning.options, [module.name]: given } };
}
