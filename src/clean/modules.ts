import type { Module } from '../model/module.js';
import { drawingDetection, imageDetection } from './layout/figures.js';
import { headerFooterDetection } from './layout/header-footer-detection.js';
import { linesToParagraph } from './layout/lines-to-paragraph.js';
import { pageNumberDetection } from './layout/page-numbers.js';
import { readingOrderDetection } from './layout/reading-order-detection.js';
import { lineNumberDetection } from './page/line-number-detection.js';
import { linkDetection } from './page/link-detection.js';
import { outOfPageRemoval } from './page/out-of-page-removal.js';
import { redundancyDetection } from './page/redundancy-detection.js';
import { whitespaceRemoval } from './page/whitespace-removal.js';
import { wordsToLine, wordsToLineNew } from './page/words-to-line.js';
import { paragraphStitching } from './stitch/paragraph-stitching.js';
import { captionDetection } from './structure/caption-detection.js';
import { codeDetection } from './structure/code-detection.js';
import { contentsDetection } from './structure/contents-detection.js';
import { footnoteDetection } from './structure/footnote-detection.js';
import { formulaDetection } from './structure/formula-detection.js';
import { headingDetection } from './structure/heading-detection.js';
import { hierarchyDetection } from './structure/hierarchy-detection.js';
import { listDetection } from './structure/list-detection.js';
import { tableModules } from './tables/index.js';

/** What runs when a config has no `cleaner` list. */
const defaultModules: readonly Module[] = [
  outOfPageRemoval,
  whitespaceRemoval,
  redundancyDetection,
  linkDetection,
  ...tableModules,
  wordsToLineNew,
  lineNumberDetection,
  headerFooterDetection,
  pageNumberDetection,
  drawingDetection,
  imageDetection,
  readingOrderDetection,
  linesToParagraph,
  contentsDetection,
  captionDetection,
  footnoteDetection,
  codeDetection,
  formulaDetection,
  headingDetection,
  listDetection,
  paragraphStitching,
  hierarchyDetection,
];

export const DEFAULT_CLEANER: readonly string[] = defaultModules.map((module) => module.name);

export const cleaningModules: readonly Module[] = [...defaultModules, wordsToLine];
