import { z } from 'zod';
import { defineModule, type Module } from '../../model/module.js';
import { findRuledTables } from './ruled.js';

const tableDetection = defineModule({
  name: 'table-detection',
  description: 'Finds tables whose cells are drawn by rules or shading, with their merged cells.',
  scope: 'page',
  needs: [],
  uses: ['visible-words'],
  gives: ['tables'],
  options: z.object({}),
  run: (page, _, { warn }) => findRuledTables(page, warn),
});

export const tableModules: readonly Module[] = [tableDetection];
