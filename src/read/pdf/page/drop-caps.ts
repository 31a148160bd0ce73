import { WordFlag, type Words } from '../../../model/words.js';
import { isWordByItself } from '../../../text/drop-caps.js';

/** Times the size of the text beside it. */
const LEAST_RATIO = 1.9;
/** In the drop cap's size. */
const SPACE = 0.06;

/** Browsers and TeX draw no space after a drop cap that is a word, as in "A bakery". This puts it back. */
export function spaceDropCaps({ count, text, size, flags, x0, x1, y0, y1 }: Words): void {
  for (let i = 0; i + 1 < count; i++) {
    if (size[i] < LEAST_RATIO * size[i + 1] || text[i].length > 1) continue;
    const isBeside = Math.abs(x0[i + 1] - x1[i]) < 2 * size[i + 1] && y0[i + 1] < y1[i] && y1[i + 1] > y0[i];
    if (!isBeside || !isWordByItself(text[i], text[i + 1])) continue;
    flags[i + 1] |= WordFlag.spaceBefore;
    x1[i] = Math.max(x0[i], Math.min(x1[i], x0[i + 1] - SPACE * size[i]));
  }
}
