import { readSource } from '../../jobs/source.js';
import { DocstitchError } from '../../model/errors.js';
import { encodePng } from '../../read/bitmap/index.js';
import { openFile } from '../../read/open.js';
import { isPaged } from '../../read/reader.js';
import type { ViewJob } from './view.js';

/** The longer side. */
const PICTURE_PIXELS = 1600;

export default async function pagePicture({ file, options, page }: ViewJob & { page: number }): Promise<Uint8Array> {
  const opened = await openFile(await readSource(file), file.name, { options, warn: () => {} });
  if (!isPaged(opened)) throw new DocstitchError('usage', 'its pages cannot be drawn');
  try {
    if (page > opened.pageCount) throw new DocstitchError('usage', `it has no page ${page}`);
    const { width, height } = await opened.readPage(page, () => {});
    return await encodePng(await opened.renderPage(page, PICTURE_PIXELS / Math.max(width, height)));
  } finally {
    await opened.close();
  }
}
