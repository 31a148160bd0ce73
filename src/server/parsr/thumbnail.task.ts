import { bytesOf } from '../../api/input.js';
import { encodePng } from '../../read/bitmap/index.js';
import { openFile } from '../../read/open.js';
import { isPaged } from '../../read/reader.js';

const MOST_PIXELS_A_SIDE = 200;

/** A PNG of a page, counted from 1; nothing if there is no such page to draw. */
export default async function thumbnail({ path, page }: { path: string; page: number }): Promise<Uint8Array | null> {
  const file = await openFile(await bytesOf(path), undefined, { options: {}, warn: () => {} });
  if (!isPaged(file)) return null;
  try {
    if (page > file.pageCount) return null;
    const { width, height } = await file.readPage(page, () => {});
    // A renderer may round up.
    return await encodePng(await file.renderPage(page, (MOST_PIXELS_A_SIDE - 0.5) / Math.max(width, height)));
  } finally {
    await file.close();
  }
}
