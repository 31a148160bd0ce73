import { closest } from 'fastest-levenshtein';
import type { ZodType } from 'zod';
import { DocstitchError } from '../model/errors.js';
import type { Module } from '../model/module.js';
import type { Warn } from '../model/warnings.js';
import { CONFIG_KEYS, type Config, checkConfig, type ModuleEntry, type ModuleOptions } from './config.js';

/** A module with its checked options. */
export interface Step {
  module: Module;
  options: unknown;
}

/** The steps that a config asks for, in the order in which they run. */
export function planSteps(
  given: Config | undefined,
  modules: readonly Module[],
  defaultList: readonly ModuleEntry[],
  warn: Warn,
): Step[] {
  const config = checkConfig(given);
  warnOfUnknown(Object.keys(config), CONFIG_KEYS, 'the config', warn);
  const overrides = new Map(Object.entries(config.options ?? {}).map(([name, set]) => [find(name, modules), set]));
  const steps = (config.cleaner ?? defaultList).map((entry) => {
    const [name, options] = typeof entry === 'string' ? [entry] : entry;
    const module = find(name, modules);
    return { module, options: checkOptions(module, { ...options, ...overrides.get(module) }, warn) };
  });
  for (const [module, set] of overrides) {
    // Switching off a module that is not listed asks for what happens anyway.
    if (set?.enabled === false || steps.some((step) => step.module === module)) continue;
    warn('unlisted-module', { module: module.name });
  }
  checkNeeds(steps, modules);
  return order(steps);
}

/** The last module of that name, so that a plugin can replace a built-in. */
function find(name: string, modules: readonly Module[]): Module {
  const typed = name.trim().toLowerCase();
  const module = modules.findLast((each) => each.name.toLowerCase() === typed || each.alias === typed);
  if (module) return module;
  const names = modules.flatMap((each) => (each.alias ? [each.name, each.alias] : [each.name]));
  throw new DocstitchError('invalid-config', `unknown module "${name}"; did you mean "${closest(name, names)}"?`);
}

function warnOfUnknown(names: string[], known: string[], owner: string, warn: Warn): void {
  for (const name of names.filter((each) => !known.includes(each))) {
    if (known.length) warn('misspelt-option', { owner, option: name, nearest: closest(name, known) });
    else warn('no-options', { owner, option: name });
  }
}

/** A number that was typed in quotes, where no text is allowed. */
function unquoted(value: unknown, schema: ZodType | undefined): unknown {
  const isNumeral = typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value);
  return isNumeral && schema?.safeParse(value).success === false ? Number(value) : value;
}

function checkOptions(module: Module, options: ModuleOptions, warn: Warn): unknown {
  const { shape } = module.options as { shape?: Record<string, ZodType> };
  if (shape) warnOfUnknown(Object.keys(options), Object.keys(shape), module.name, warn);
  const schemas = new Map(Object.entries(shape ?? {}));
  const typed = Object.entries(options).map(([name, value]) => [name, unquoted(value, schemas.get(name))]);
  // A schema is used too seldom to repay compiling it.
  const result = module.options.safeParse(Object.fromEntries(typed), { jitless: true });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new DocstitchError('invalid-config', `option ${path.join('.')} of ${module.name}: ${message}`);
}

function checkNeeds(steps: Step[], modules: readonly Module[]): void {
  for (const { module } of steps) {
    const unmet = module.needs.find(
      (need) => !steps.some((step) => step.module !== module && step.module.gives.includes(need)),
    );
    if (!unmet) continue;
    const givers = modules.filter((each) => each.gives.includes(unmet)).map((each) => each.name);
    const hint = givers.length ? `; add ${givers.join(' or ')}` : '';
    throw new DocstitchError('invalid-config', `${module.name} needs ${unmet}, which no listed module gives${hint}`);
  }
}

/** A step that points into the blocks' text, and so runs when no other will change it. */
export const annotates = (step: Step): boolean => step.module.gives.includes('annotations');

/** Each step after those it draws on; among the steps that are ready, page modules first, and then as written. */
function order(steps: Step[]): Step[] {
  const waiting = [...steps];
  const ordered: Step[] = [];
  const waitsFor = ({ module }: Step, other: Step): boolean =>
    other.module !== module &&
    other.module.gives.some((gift) => module.needs.includes(gift) || module.uses?.includes(gift));
  while (waiting.length) {
    const ready = waiting.filter((step) => !waiting.some((other) => waitsFor(step, other)));
    const next =
      ready.find((step) => step.module.scope === 'page') ?? ready.find((step) => !annotates(step)) ?? ready[0];
    if (!next) {
      const names = waiting.map((step) => step.module.name).join(', ');
      throw new DocstitchError('invalid-config', `these modules wait for each other in a circle: ${names}`);
    }
    ordered.push(next);
    waiting.splice(waiting.indexOf(next), 1);
  }
  return ordered;
}
