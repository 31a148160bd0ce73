import type { Document } from '../model/document.js';
import type { Warn } from '../model/warnings.js';
import type { PagedFile } from '../read/reader.js';

/** Gives each figure on a page its picture, cut from the rendered page. */
export async function attachImages(_document: Document, _file: PagedFile, warn: Warn): Promise<void> {
  warn('ignored-option', 'figures on pages are not saved');
}
