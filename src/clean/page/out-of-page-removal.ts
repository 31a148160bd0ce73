import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import { WordFlag } from '../../model/words.js';

export const outOfPageRemoval = defineModule({
  name: 'out-of-page-removal',
  description: 'Labels words that lie off the page as hidden.',
  scope: 'page',
  needs: [],
  gives: ['visible-words'],
  options: z.object({}),
  run({ content: { words }, width, height }) {
    for (let i = 0; i < words.count; i++) {
      const isOff = words.x1[i] < 0 || words.y1[i] < 0 || words.x0[i] > width || words.y0[i] > height;
      if (isOff) words.flags[i] |= WordFlag.hidden;
    }
  },
});
