import type { Module } from '../model/module.js';
import { headerFooterDetection } from './layout/header-footer-detection.js';
import { linesToParagraph } from './layout/lines-to-paragraph.js';
import { pageNumberDetection } from './layout/page-numbers.js';
import { readingOrderDetection } from './layout/reading-order-detection.js';
import { linkDetection } from './page/link-detection.js';
import { outOfPageRemoval } from './page/out-of-page-removal.js';
import { redundancyDetection } from './page/redundancy-detection.js';
import { whitespaceRemoval } from './page/whitespace-removal.js';
import { wordsToLine, wordsToLineNew } from './page/words-to-line.js';
import { tableModules } from './tables/index.js';

/** What runs when a config has no `cleaner` list. */
const defaultModules: readonly Module[] = [
  outOfPageRemoval,
  whitespaceRemoval,
  redundancyDetection,
  linkDetection,
  ...tableModules,
  wordsToLineNew,
  headerFooterDetection,
  pageNumberDetection,
  readingOrderDetection,
  linesToParagraph,
];

export const DEFAULT_CLEANER: readonly string[] = defaultModules.map((module) => module.name);

export const cleaningModules: readonly Module[] = [...defaultModules, wordsToLine];
