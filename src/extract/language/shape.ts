// How much a text, taken alone, looks like a label.
import { type Clue, type Verdict, weigh } from '../../model/evidence.js';
import { hasTickBoxes } from '../values/choice.js';
import { bareLabel, fold, HAN, languagesOf, withoutAsides, withoutSpaces } from './fold.js';
import * as lexicon from './lexicon.js';

/** From this total a text is a label by its wording alone; from its negative, a value. */
export const CLEAR_SHAPE = 1.5;
/** Longer texts are not examined. */
export const LONGEST_LABEL = 160;

interface Wording {
  text: string;
  /** Less numbering and asides. */
  core: string;
  folded: string;
  chinese: boolean;
  /** Of English, in lower case. */
  words: string[];
  /** In words; two Chinese characters make one. */
  length: number;
}

const LONGEST_HEAD = 4;
const DATUM =
  /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}[^\p{L}]*$|\d\s*[年月]\s*\d|\d[-/.:]\s?\d+[-/.:]\s?\d|@|:\/\/|^www\.|\d{5}/u;

/** As in Tax 8%. */
const RATE = /\b(vat|tax|gst|discount) (?:at |@ ?)?[\d.]+ ?%$/i;

const isHead = ({ chinese, folded, words }: Wording): boolean =>
  chinese
    ? lexicon.CHINESE_HEADS.has(folded)
    : words.some((word) => lexicon.ENGLISH_HEADS.has(word)) &&
      words.every((word) => lexicon.ENGLISH_HEADS.has(word) || lexicon.ENGLISH_MODIFIERS.has(word));

function endsInHead({ chinese, folded, words, core }: Wording): boolean {
  if (!chinese) {
    // Date Sent, Material Tested.
    const last =
      words.length > 1 && lexicon.PARTICIPLE.test(words[words.length - 1]) ? words.slice(-2) : words.slice(-1);
    return last.some((word) => lexicon.ENGLISH_HEADS.has(word)) || /#$|^# ?[a-z]/i.test(core);
  }
  for (let length = 2; length <= LONGEST_HEAD; length++) {
    if (lexicon.CHINESE_HEADS.has(folded.slice(-length))) return true;
  }
  return false;
}

/** Date of birth, Total pages. */
const opensWithHead = ({ words: [first, second] }: Wording): boolean =>
  second !== undefined && (first === 'total' || (lexicon.ENGLISH_HEADS.has(first) && ['of', 'for'].includes(second)));

const isAnswer = ({ folded }: Wording): boolean => lexicon.COMMON_ANSWERS.has(folded);

const CLUES: Clue<Wording>[] = [
  { name: 'a common label', weight: 1, holds: isHead },
  { name: 'ends as labels do', weight: 2, holds: endsInHead },
  {
    name: 'last character of a label',
    weight: 1.2,
    holds: (w) => w.chinese && w.folded.length > 1 && lexicon.CHINESE_ENDINGS.test(w.folded) && !endsInHead(w),
  },
  {
    name: 'begins as labels do',
    weight: 1.5,
    holds: (w) => lexicon.CHINESE_OPENINGS.test(w.folded) || opensWithHead(w),
  },
  { name: 'a question', weight: 1.5, holds: ({ core }) => /[?？]$/.test(core) },
  {
    name: 'names a unit',
    weight: 1.5,
    holds: ({ text }) => lexicon.UNIT.test(/.[(（]\s*(\S+?)\s*[)）]$/.exec(text)?.[1] ?? ''),
  },
  { name: 'short', weight: 0.4, holds: ({ length, folded }) => length <= 4 && folded.length > 1 },
  { name: 'one character', weight: -1.5, holds: ({ folded }) => folded.length === 1 },
  { name: 'no letters', weight: -5, holds: ({ core }) => !/[\p{L}#]/u.test(core) },
  { name: 'digits', weight: -2.5, holds: ({ core }) => /\d/.test(core) },
  { name: 'a number, date or address', weight: -2.5, holds: ({ core }) => DATUM.test(core) },
  { name: 'a common answer', weight: -3.5, holds: isAnswer },
  { name: 'an organisation', weight: -3, holds: ({ core }) => lexicon.ORGANISATION.test(core) },
  { name: 'a place', weight: -2, holds: (w) => w.chinese && lexicon.PLACE.test(w.folded) && !endsInHead(w) },
  { name: 'a person', weight: -2, holds: (w) => lexicon.PERSON.test(w.core) && !endsInHead(w) },
  {
    name: 'a sentence',
    weight: -4,
    holds: ({ core, length }) => /[。！；]/.test(core) || (length > 4 && /[a-z]{4}[.!](?: |$)/.test(core)),
  },
  { name: 'clauses', weight: -2, holds: ({ core }) => /[,，]/.test(core) },
  { name: 'leads in', weight: -2.5, holds: ({ core, length }) => length > 2 && lexicon.LEAD_IN.test(core) },
  { name: 'long', weight: -1.6, holds: ({ length }) => length > 6 },
  { name: 'very long', weight: -3, holds: ({ length }) => length > 11 },
  { name: 'running text', weight: -1.5, holds: ({ core }) => (core.match(/ [a-z]{4}/g)?.length ?? 0) >= 3 },
  { name: 'an open bracket', weight: -4, holds: ({ core }) => /^[(（][^)）]*$|^[^(（]*[)）]$/.test(core) },
  { name: 'lower case', weight: -1.2, holds: ({ core }) => /^[a-z]/.test(core) },
  { name: 'in brackets', weight: -2.5, holds: ({ text }) => /^[(（][^()（）]*[)）]$/.test(text) },
  { name: 'tick boxes', weight: -6, holds: ({ text }) => hasTickBoxes(text) },
];

function wordingOf(text: string): Wording {
  const bare = withoutAsides(bareLabel(text).replace(/\s+/g, ' ').replace(RATE, '$1'));
  const chinese = HAN.test(bare);
  const core = chinese ? withoutSpaces(bare) : bare;
  const words = chinese ? [] : (core.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  const folded = fold(core);
  const length = chinese ? core.replace(/[a-z\d]+/gi, 'ab').length / 2 : words.length;
  return { text, core, folded, chinese, words, length };
}

export function shapeOf(text: string): Verdict {
  if (text.length > LONGEST_LABEL) return { total: -9, evidence: { 'a passage': -9 } };
  // One of a series, as in Address 2.
  const stem = /^(.*\p{L}) ?[1-9]$/u.exec(text)?.[1];
  const isSeries = stem !== undefined && endsInHead(wordingOf(stem));
  if (isSeries && !HAN.test(stem)) return { total: 1, evidence: { 'one of a series': 1 } };
  const whole = weigh(CLUES, wordingOf(isSeries ? stem : text));
  const halves = languagesOf(bareLabel(text)).map((half) => weigh(CLUES, wordingOf(half)));
  if (halves.length === 0 || halves.some((half) => half.total <= -CLEAR_SHAPE)) return whole;
  const best = halves[0].total >= halves[1].total ? halves[0] : halves[1];
  return { total: best.total + 0.5, evidence: { ...best.evidence, 'in two languages': 0.5 } };
}
