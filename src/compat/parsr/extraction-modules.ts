// Parsr's two extraction modules. They load the engine only when they run, so that converting does not pay for it.
import * as z from 'zod';
import { compilePattern } from '../../extract/fields/pattern.js';
import { defineModule, type Module } from '../../model/module.js';

const texts = z.union([z.string().transform((text) => [text]), z.array(z.string())]);

function compiles(regex: string): boolean {
  try {
    return Boolean(compilePattern(regex));
  } catch {
    return false;
  }
}

const keyValueDetection = defineModule({
  name: 'key-value-detection',
  description: 'Marks the values of the labels in keyPatterns.',
  scope: 'document',
  needs: [],
  gives: ['annotations'],
  options: z.object({
    keyPatterns: z.record(z.string(), texts).default({}).describe('For each name, the spellings of its label.'),
    keyValueDividerChars: texts.default([':', ';']).describe('What may part a label from its value.'),
    thresholdRatio: z.number().min(0).max(1).default(0.2).describe('How like a spelling a label must be.'),
  }),
  async run(document, options) {
    (await import('./annotate.js')).annotatePairs(document, options);
  },
});

const regexMatcher = defineModule({
  name: 'regex-matcher',
  description: 'Marks the matches of regular expressions.',
  scope: 'document',
  needs: [],
  gives: ['annotations'],
  options: z.object({
    isCaseSensitive: z.boolean().default(true),
    isGlobal: z.boolean().default(true).describe('Every match in a block, or only the first.'),
    queries: z
      .array(z.object({ label: z.string(), regex: z.string().refine(compiles, 'is no valid regular expression') }))
      .default([]),
  }),
  async run(document, options) {
    (await import('./annotate.js')).annotateMatches(document, options);
  },
});

export const extractionModules: readonly Module[] = [keyValueDetection, regexMatcher];
