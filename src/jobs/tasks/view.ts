import type { ConvertOptions } from '../../api/convert.js';
import type { Document } from '../../model/document.js';
import { isDrawn } from '../../model/page.js';
import { MOST_ROWS_SHOWN } from '../../write/inspect/slots.js';
import { jsonOf } from '../../write/json/build.js';
import type { InputFile } from '../inputs/file.js';
import type { DocumentView } from './view-types.js';

export interface ViewJob {
  file: InputFile;
  options: ConvertOptions;
}

/** As much of a document as the page shows. */
export function viewOf(document: Document, detail: 'blocks' | 'lines'): DocumentView {
  const blocks = document.blocks.map((block) =>
    block.type === 'table' && block.rows.length > MOST_ROWS_SHOWN
      ? { ...block, rows: block.rows.slice(0, MOST_ROWS_SHOWN) }
      : block,
  );
  return {
    document: jsonOf({ ...document, blocks }, { detail }),
    hasPictures: document.pages.some(isDrawn),
    isCut: blocks.some((block, i) => block !== document.blocks[i]),
  };
}
