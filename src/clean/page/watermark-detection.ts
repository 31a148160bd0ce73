import * as z from 'zod';
import { channelsOf, WHITE } from '../../model/colors.js';
import { defineDecision } from '../../model/decision.js';
import { type Box, extend, heightOf, holdsMiddleOf, holdsPoint, middleY } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { flatMap, median } from '../../model/numbers.js';
import type { DrawnPage } from '../../model/page.js';
import { isVisible, SLANTED, WordFlag, type Words, wordBox } from '../../model/words.js';
import { gapBetween } from '../lines.js';
import weights from './weights.json' with { type: 'json' };

/** Of 255: the least mean of a pale colour's channels, and the least channel of white, which is not pale. */
const PALE_FROM = 150;
const WHITE_FROM = 250;
/** Times the size of the page's usual text, and in points. */
const LARGE_RATIO = 2.2;
const LARGE_SIZE = 24;
/** In font sizes, between the words of a phrase. */
const MOST_GAP = 1.5;
const LEAST_TILES = 3;
/** Share of the page's height that the tiles of a watermark spread over. */
const LEAST_SPREAD = 1 / 3;
const LEAST_CROSSED_WORDS = 2;
/** Only so many of a page's phrases are judged. */
const MAX_PHRASES = 500;

/** Pale or slanted words of one style that are drawn in a row. */
interface Phrase extends Box {
  page: DrawnPage;
  words: number[];
  isPale: boolean;
  isLarge: boolean;
  isTiled: boolean;
}

function isPaleColor(color: number): boolean {
  const channels = channelsOf(color);
  return (channels[0] + channels[1] + channels[2]) / 3 >= PALE_FROM && Math.min(...channels) < WHITE_FROM;
}

function crossesText(phrase: Phrase): boolean {
  const { words } = phrase.page.content;
  const first = phrase.words[0];
  let crossed = 0;
  for (let i = 0; i < words.count && crossed < LEAST_CROSSED_WORDS; i++) {
    if (words.turn[i] !== 0 || words.font[i] === words.font[first] || !isVisible(words, i)) continue;
    if (holdsPoint(phrase, (words.x0[i] + words.x1[i]) / 2, (words.y0[i] + words.y1[i]) / 2)) crossed++;
  }
  return crossed === LEAST_CROSSED_WORDS;
}

/** Whether a dark fill or a picture lies under the phrase, where pale text is ordinary lettering. */
function standsOnDark(phrase: Phrase): boolean {
  const { shapes, images } = phrase.page.content;
  const isUnder = (box: Box): boolean => holdsMiddleOf(box, phrase) && heightOf(box) >= heightOf(phrase) / 2;
  return (
    images.some(isUnder) || shapes.some((shape) => isUnder(shape) && shape.color !== WHITE && !isPaleColor(shape.color))
  );
}

const watermark = defineDecision({
  id: 'watermark',
  ...weights.watermark,
  locate: (phrase: Phrase) => ({
    page: phrase.page.number,
    box: phrase,
    text: phrase.words.map((i) => phrase.page.content.words.text[i]).join(' '),
  }),
  features: {
    slanted: ({ page, words }) => page.content.words.turn[words[0]] === SLANTED,
    pale: (phrase) => phrase.isPale && !standsOnDark(phrase),
    large: ({ isLarge }) => isLarge,
    tiled: ({ isTiled }) => isTiled,
    crossesText,
    taggedArtifact: ({ page, words }) => (page.content.words.flags[words[0]] & WordFlag.artifact) !== 0,
  },
});

function phrasesOf(page: DrawnPage): Phrase[] {
  const { words, fonts } = page.content;
  const pale = fonts.map((font) => isPaleColor(font.color));
  const phrases: Phrase[] = [];
  if (!pale.includes(true) && !words.turn.includes(SLANTED)) return phrases;
  for (let i = 0; i < words.count; i++) {
    const isPale = pale[words.font[i]];
    if (!(isPale || words.turn[i] === SLANTED) || !isVisible(words, i)) continue;
    const last = phrases.at(-1);
    const box = wordBox(words, i);
    const size = words.size[i];
    const isAlike =
      words.font[i] === words.font[i - 1] && size === words.size[i - 1] && words.turn[i] === words.turn[i - 1];
    const isNear =
      last?.words.at(-1) === i - 1 &&
      gapBetween(words, i - 1, i) < MOST_GAP * size &&
      Math.max(box.y0 - words.y1[i - 1], words.y0[i - 1] - box.y1) < size;
    if (last && isAlike && isNear) {
      last.words.push(i);
      extend(last, box);
    } else
      phrases.push({
        x0: box.x0,
        y0: box.y0,
        x1: box.x1,
        y1: box.y1,
        page,
        words: [i],
        isPale,
        isLarge: false,
        isTiled: false,
      });
  }
  return phrases;
}

/** The median size of the words that are in no phrase; NaN if there are none. */
function sizeOfOtherText(words: Words, phrases: Phrase[]): number {
  const taken = new Set(flatMap(phrases, (phrase) => phrase.words));
  return median(words.size.filter((_, i) => !taken.has(i)));
}

/** Sets `isLarge` and `isTiled` on each phrase. */
function measure({ content: { words }, height }: DrawnPage, phrases: Phrase[]): void {
  let usual: number | undefined;
  const copies = new Map<string, Phrase[]>();
  for (const phrase of phrases) {
    const [first] = phrase.words;
    if (words.size[first] >= LARGE_SIZE) {
      usual ??= sizeOfOtherText(words, phrases);
      phrase.isLarge = words.size[first] >= LARGE_RATIO * usual;
    }
    const key = `${words.font[first]} ${words.size[first]} ${words.text[first]}`;
    const others = copies.get(key);
    if (others) others.push(phrase);
    else copies.set(key, [phrase]);
  }
  for (const tiles of copies.values()) {
    const heights = tiles.map(middleY).sort((a, b) => a - b);
    const isTiled = tiles.length >= LEAST_TILES && heights[heights.length - 1] - heights[0] >= LEAST_SPREAD * height;
    for (const tile of tiles) tile.isTiled = isTiled;
  }
}

export const watermarkDetection = defineModule({
  name: 'watermark-detection',
  description:
    'Labels pale, slanted or tiled text that lies across a page as furniture, before it can enter a line or table.',
  scope: 'page',
  needs: [],
  gives: ['visible-words'],
  options: z.object({}),
  run(page) {
    const phrases = phrasesOf(page);
    if (phrases.length === 0) return;
    measure(page, phrases);
    const candidates = phrases.filter(({ isLarge, isTiled }) => isLarge || isTiled).slice(0, MAX_PHRASES);
    const { flags } = page.content.words;
    for (const phrase of candidates.filter((each) => watermark.accepts(each)))
      for (const i of phrase.words) flags[i] |= WordFlag.overprint | WordFlag.watermark;
  },
});
