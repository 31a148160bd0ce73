import type { Module } from '../../model/module.js';

export const annotationModules: readonly Module[] = [];
