import type { Module } from '../model/module.js';

export const extractionModules: readonly Module[] = [];
