import { encodePng } from './bitmap/index.js';
import { openFile } from './open.js';
import { isPaged, type ReadContext } from './reader.js';

/** A page's PNG, or nothing if the file has no such page. Giving the page's size saves reading it. */
export type DrawPage = (
  page: { number: number; width?: number; height?: number },
  longerSidePixels: number,
) => Promise<Uint8Array | undefined>;

/** Opens a file while `use` draws its pages. Its warnings are dropped: converting it gives them. */
export async function withPagePictures<Result>(
  bytes: Uint8Array,
  name: string | undefined,
  context: Pick<ReadContext, 'options' | 'signal'>,
  use: (draw: DrawPage) => Promise<Result>,
): Promise<Result> {
  const warn = (): void => {};
  const file = await openFile(bytes, name, { ...context, warn });
  if (!isPaged(file)) return use(async () => undefined);
  try {
    return await use(async (page, longerSidePixels) => {
      if (page.number > file.pageCount) return undefined;
      const { width = 0, height = 0 } = page.width ? page : await file.readPage(page.number, warn);
      // Half a pixel less, since a renderer may round up.
      return encodePng(await file.renderPage(page.number, (longerSidePixels - 0.5) / Math.max(width, height)));
    });
  } finally {
    await file.close();
  }
}
