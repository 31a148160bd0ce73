import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import { WordFlag } from '../../model/words.js';

const BLANK = /^[\s\u200b-\u200f\u202a-\u202e\u2060\ufeff]*$/;

export const whitespaceRemoval = defineModule({
  name: 'whitespace-removal',
  description: 'Sets aside words that show nothing, such as zero-width spaces.',
  scope: 'page',
  needs: [],
  gives: ['visible-words'],
  options: z.object({
    minWidth: z.number().min(0).max(1000).default(0).describe('Words narrower than this, in points, are hidden too.'),
  }),
  run({ content: { words } }, { minWidth }) {
    for (let i = 0; i < words.count; i++) {
      const first = words.text[i].charCodeAt(0);
      const isBlank =
        !(first > 0x20 && first < 0x7f) && !(first > 0x3000 && first < 0xfeff) && BLANK.test(words.text[i]);
      if (isBlank || words.x1[i] - words.x0[i] < minWidth) words.flags[i] |= WordFlag.hidden;
    }
  },
});
