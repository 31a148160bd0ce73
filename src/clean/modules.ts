import type { Module } from '../model/module.js';
import { tableModules } from './tables/index.js';

export const cleaningModules: readonly Module[] = [...tableModules];

export const DEFAULT_CLEANER: readonly string[] = cleaningModules.map((module) => module.name);
