import { asDocstitchError, DocstitchError } from '../model/errors.js';
import { decoderFor } from '../read/container/encoding.js';
import { parsePageRange } from '../read/page-range.js';
import type { ReadOptions } from '../read/reader.js';

/** Refuses a mistyped option once, before a batch in which each file would fail by it. */
export async function checkReadOptions({ pages, encoding, locale }: ReadOptions): Promise<void> {
  try {
    parsePageRange(pages);
    if (encoding !== undefined) decoderFor(encoding);
    if (locale !== undefined) (await import('../read/sheet/number-format.js')).checkLocale(locale);
  } catch (cause) {
    throw new DocstitchError('usage', asDocstitchError(cause, 'usage').reason, { cause });
  }
}
