import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import { WordFlag } from '../../model/words.js';

/** Share of a word's width that a link must cover. */
const LINKED_SHARE = 0.5;
const MOST_LINKS_A_PAGE = 2000;

export const linkDetection = defineModule({
  name: 'link-detection',
  description: 'Gives words the links that lie over them.',
  scope: 'page',
  needs: [],
  gives: ['links'],
  options: z.object({}),
  run({ number, content: { words, links } }, _options, { warn }) {
    if (links.length > MOST_LINKS_A_PAGE) {
      warn('too-many-links', { page: number, limit: MOST_LINKS_A_PAGE });
    }
    links.slice(0, MOST_LINKS_A_PAGE).forEach(({ x0, y0, x1, y1 }, index) => {
      const linked: number[] = [];
      for (let i = 0; i < words.count; i++) {
        const middle = (words.y0[i] + words.y1[i]) / 2;
        if (middle < y0 || middle > y1) continue;
        const covered = Math.min(x1, words.x1[i]) - Math.max(x0, words.x0[i]);
        if (covered > LINKED_SHARE * (words.x1[i] - words.x0[i])) linked.push(i);
      }
      // The address may spell out what a box covers, so the words that still show do not get it. Blanks are hidden too.
      const hidden = linked.filter((i) => words.flags[i] & WordFlag.hidden && /[\p{L}\p{N}]/u.test(words.text[i]));
      for (const i of hidden.length > 0 ? hidden : linked) words.link[i] = index;
    });
  },
});
