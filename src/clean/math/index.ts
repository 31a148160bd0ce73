import * as z from 'zod';
import { union } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';

/** A page with more words is a map or a listing, on which no formulas are looked for. */
const MAX_WORDS = 30_000;

export const formulaRecognition = defineModule({
  name: 'formula-recognition',
  description: "Parses a PDF's formulas from their glyphs, and gives each as one word with its LaTeX.",
  scope: 'page',
  needs: [],
  uses: ['visible-words', 'links'],
  gives: ['visible-words'],
  options: z.object({}),
  async run(page, _options, { warn }) {
    const { words } = page.content;
    if (!words.glyphs) return;
    if (words.count > MAX_WORDS) warn('too-many-words-for-formulas', { page: page.number, limit: MAX_WORDS });
    // Most documents have no page that may have formulas, and never load the parser.
    const doubtful = words.count > MAX_WORDS ? [] : (await import('./recognise.js')).recognise(page);
    page.content.words.glyphs = undefined;
    page.content.outlines = undefined;
    if (doubtful.length > 0)
      warn('doubtful-formula', {
        page: page.number,
        box: union(doubtful.map(({ box }) => box)),
        count: doubtful.length,
      });
  },
});
