import { withPagePictures } from '../../read/page-pictures.js';
import { readSource } from '../inputs/file.js';
import type { ViewJob } from './view.js';

interface PictureJob extends ViewJob {
  /** From 1. */
  page: number;
  longerSidePixels: number;
}

/** A PNG of a page; null if there is no such page to draw. */
export default async function pagePicture({
  file,
  options,
  page,
  longerSidePixels,
}: PictureJob): Promise<Uint8Array | null> {
  const bytes = await readSource(file);
  return (
    (await withPagePictures(bytes, file.name, { options }, (draw) => draw({ number: page }, longerSidePixels))) ?? null
  );
}
