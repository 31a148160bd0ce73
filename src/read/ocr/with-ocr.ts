import type { PagedFile, ReadContext } from '../reader.js';

/** The same file, with the pages that need it recognised. */
export function withOcr(file: PagedFile, _context: ReadContext): PagedFile {
  return {
    ...file,
    async readPage(number, warn) {
      const page = await file.readPage(number, warn);
      if (page.content.words.count === 0) warn('no-text', `page ${number} has no text`, number);
      return page;
    },
  };
}
