import type { Module } from '../model/module.js';
import { doubtDetection } from './layout/doubt-detection.js';
import { drawingDetection, imageDetection } from './layout/figures/index.js';
import { logoDetection } from './layout/figures/logo-detection.js';
import { headerFooterDetection } from './layout/header-footer-detection.js';
import { linesToParagraph } from './layout/lines-to-paragraph.js';
import { pageNumberDetection } from './layout/page-number-detection.js';
import { readingOrderDetection } from './layout/reading-order-detection.js';
import { formulaRecognition } from './math/index.js';
import { lineDetection } from './page/line-detection.js';
import { lineNumberDetection } from './page/line-number-detection.js';
import { linkDetection } from './page/link-detection.js';
import { outOfPageRemoval } from './page/out-of-page-removal.js';
import { redundancyDetection } from './page/redundancy-detection.js';
import { watermarkDetection } from './page/watermark-detection.js';
import { whitespaceRemoval } from './page/whitespace-removal.js';
import { paragraphStitching } from './stitch/paragraph-stitching.js';
import { tableStitching } from './stitch/tables/index.js';
import { captionDetection } from './structure/caption-detection.js';
import { codeDetection } from './structure/code-detection.js';
import { commentDetection } from './structure/comment-detection.js';
import { contentsDetection } from './structure/contents-detection.js';
import { footnoteDetection } from './structure/footnote-detection.js';
import { formulaDetection } from './structure/formula-detection.js';
import { headingDetection } from './structure/headings/index.js';
import { hierarchyDetection } from './structure/hierarchy-detection.js';
import { listDetection } from './structure/list-detection.js';
import { borderlessTableDetection, tableDetection } from './tables/index.js';

/** What runs when a config has no `cleaner` list, in the order in which it runs. */
export const defaultModules: readonly Module[] = [
  // Each page, as it is read: from words to lines.
  outOfPageRemoval,
  whitespaceRemoval,
  redundancyDetection,
  watermarkDetection,
  linkDetection,
  formulaRecognition,
  tableDetection,
  lineDetection,
  lineNumberDetection,
  // All pages together: what is not running text, and the order of the rest.
  headerFooterDetection,
  borderlessTableDetection,
  drawingDetection,
  imageDetection,
  logoDetection,
  readingOrderDetection,
  pageNumberDetection,
  // Blocks, and their types.
  linesToParagraph,
  contentsDetection,
  captionDetection,
  footnoteDetection,
  codeDetection,
  formulaDetection,
  headingDetection,
  // Whole again across columns and pages.
  tableStitching,
  listDetection,
  paragraphStitching,
  hierarchyDetection,
  doubtDetection,
  commentDetection,
];

export const DEFAULT_CLEANER: readonly string[] = defaultModules.map((module) => module.name);
