import * as z from 'zod';
import { DocstitchError } from '../model/errors.js';

export type ModuleOptions = Record<string, unknown>;
export type ModuleEntry = string | readonly [name: string, options?: ModuleOptions];

export interface Config {
  /** 1. Parsr's configs, up to 0.9, are read too. */
  version?: number;
  /** The modules to run, in place of the default list. */
  cleaner?: readonly ModuleEntry[];
  /** Options by module name, over those of the list. */
  options?: Record<string, ModuleOptions>;
  /** Files or packages whose default export is a module or a list of them. */
  plugins?: readonly string[];
}

const CONFIG_VERSION = 1;
export const CONFIG_KEYS = ['version', 'cleaner', 'options', 'plugins', 'extractor', 'output'];

const moduleOptions = z.record(z.string(), z.unknown(), 'must be a map of options');

/** Up to its version 0.4, Parsr wrote a module's options as the next entry of the list. */
function pairUp(list: unknown): unknown {
  if (!Array.isArray(list)) return list;
  const entries: unknown[] = [];
  for (const entry of list) {
    const isOptions = typeof entry === 'object' && !Array.isArray(entry) && typeof entries.at(-1) === 'string';
    entries.push(isOptions ? [entries.pop(), entry] : entry);
  }
  return entries;
}

const entry = z.union([z.string(), z.tuple([z.string(), moduleOptions.nullish()])], 'must be "name" or ["name", {…}]');

const schema = z.looseObject(
  {
    version: z.coerce.number().max(CONFIG_VERSION, 'is newer than this docstitch reads').nullish(),
    cleaner: z.preprocess(pairUp, z.array(entry, 'must be a list of modules')).nullish(),
    options: z.record(z.string(), moduleOptions.nullable(), 'must be a map of module names').nullish(),
    plugins: z.array(z.string(), 'must be a list of files or packages').nullish(),
  },
  'must be a map, with keys such as cleaner and options',
);

export function checkConfig(value: unknown): Config {
  const result = schema.safeParse(value ?? {});
  if (result.success) return result.data as Config;
  const [{ path, message }] = result.error.issues;
  throw new DocstitchError('invalid-config', `${path.join('.') || 'the config'} ${message}`);
}
