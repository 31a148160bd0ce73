import type { GrayImage } from '../image/raster.js';

/** One line of text, cut out with no margin: dark on white, straight, and with wide gaps narrowed. */
export type OcrLine = GrayImage;

/** A word or a single character. Its place need only be near: it is fitted to the ink afterwards. */
export interface OcrText {
  text: string;
  /** Pixels from the left of the line's image. */
  x0: number;
  x1: number;
  /** From 0 to 1. */
  confidence: number;
  /** Whether it carries on the word before it, with no space. */
  joined?: boolean;
}

export interface OcrEngine {
  /** Reported as the `engine` of each page that it read. */
  name: string;
  /** Reads lines of one page, and gives the texts of each in reading order. */
  recognize(lines: OcrLine[], signal?: AbortSignal): Promise<OcrText[][]>;
}

export interface OcrOptions {
  /** `auto`, the default, recognises only the pages, and parts of pages, that need it. */
  ocr?: 'auto' | 'on' | 'off';
  /** Language tags such as `de` and `zh-TW`, names, or Tesseract's codes. English and Simplified Chinese by default. */
  languages?: readonly string[];
  /** `auto`, the default, reads English and Chinese with both engines, and other languages with Tesseract. */
  ocrEngine?: 'auto' | 'tesseract' | 'pp-ocr' | OcrEngine;
  /** A folder of Tesseract's language files, or of PP-OCR's models. */
  ocrData?: string;
}
