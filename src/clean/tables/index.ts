import type { Module } from '../../model/module.js';

export const tableModules: readonly Module[] = [];
