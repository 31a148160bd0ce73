// Chooses the pictures of a page that are worth reading.
import { union } from '../../../model/geometry.js';
import type { DrawnPage } from '../../../model/page.js';
import type { Warn } from '../../../model/warnings.js';
import type { PagedFile } from '../../reader.js';
import { crop, drawPart, erase, fillsItsBox, listWords } from '../canvas.js';
import type { Region, Regions } from './find.js';
import { kindOfPicture, SURVEY_SCALE } from './survey.js';

/** Undefined for a picture that cannot be known again. */
const keyOf = ({ parts }: Region): string | undefined =>
  parts.every(({ id }) => id) ? parts.map(({ id }) => id).join() : undefined;

/** `textless` holds the document's pictures that are known to have no text, such as its slides' background. */
export async function choosePictures(
  file: PagedFile,
  page: DrawnPage,
  { pictures, lettering }: Regions,
  textless: Set<string>,
  warn: Warn,
): Promise<Region[]> {
  const unknown = pictures.filter((picture) => !textless.has(keyOf(picture) ?? ''));
  if (unknown.length === 0) return [];
  const canvas = await drawPart(file, page, union(unknown), SURVEY_SCALE);
  const text = [...listWords(page.content.words).filter(fillsItsBox), ...lettering];
  return unknown.filter((picture) => {
    const place = { page: page.number, box: picture };
    const kind = kindOfPicture(erase(crop(canvas, picture), text).image, place);
    const key = keyOf(picture);
    if (kind === 'other' && key) textless.add(key);
    if (kind === 'mixed') warn('picture-text-unread', place);
    return kind === 'text';
  });
}
