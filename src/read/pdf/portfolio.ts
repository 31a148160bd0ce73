// A portfolio is a cover page that asks for Acrobat, with the real documents attached.
import type { Metadata, OutlineEntry } from '../../model/document.js';
import type { DrawnPage } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import type { PagedFile } from '../reader.js';

/** The pages of one PDF. `shownAs` is the number that the page and its warnings are given. */
export interface PdfPages extends PagedFile {
  readPage(number: number, warn: Warn, shownAs?: number): Promise<DrawnPage>;
}

export interface Member {
  name: string;
  file: PdfPages;
}

/** The members as one file, whose pages follow each other. Each has a bookmark with its name. */
export function joinMembers(members: Member[], metadata: Metadata): PagedFile {
  const starts: number[] = [];
  const outline: OutlineEntry[] = [];
  let pageCount = 0;
  for (const { name, file } of members) {
    starts.push(pageCount);
    outline.push({ title: name, level: 1, page: pageCount + 1 });
    for (const { title, level, page } of file.outline)
      outline.push({ title, level: level + 1, ...(page && { page: page + pageCount }) });
    pageCount += file.pageCount;
  }
  const locate = (number: number): Member & { own: number } => {
    const k = starts.findLastIndex((start) => start < number);
    return { ...members[k], own: number - starts[k] };
  };
  return {
    metadata,
    outline,
    pageCount,
    async readPage(number, warn) {
      const { name, file, own } = locate(number);
      return Object.assign(await file.readPage(own, warn, number), { name });
    },
    renderPage(number, scale) {
      const { file, own } = locate(number);
      return file.renderPage(own, scale);
    },
    async close() {
      for (const { file } of members) await file.close();
    },
  };
}
