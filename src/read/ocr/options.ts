export interface OcrOptions {
  /** `auto`, the default, recognises only the pages that need it. */
  ocr?: 'auto' | 'on' | 'off';
  /** Tesseract's language codes. English and Simplified Chinese by default. */
  languages?: readonly string[];
}
