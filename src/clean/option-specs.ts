import * as z from 'zod';
import type { Module } from '../model/module.js';

export interface OptionSpec {
  name: string;
  description?: string;
  /** The default. */
  value?: unknown;
  range?: unknown[] | { min: number; max: number };
}

/** A module's options, as its schema describes them. */
export function optionSpecsOf(module: Module): OptionSpec[] {
  const { properties = {} } = z.toJSONSchema(module.options, { io: 'input', unrepresentable: 'any' });
  return Object.entries(properties).map(([name, schema]) => {
    if (typeof schema === 'boolean') return { name };
    const { minimum: min, maximum: max = Number.MAX_SAFE_INTEGER, description } = schema;
    const bounds = min !== undefined && max < Number.MAX_SAFE_INTEGER ? { min, max } : undefined;
    return { name, description, value: schema.default, range: schema.enum ?? bounds };
  });
}
