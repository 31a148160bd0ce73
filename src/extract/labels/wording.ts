// How much a text, taken alone, looks like a label.
import { defineDecision, type Verdict } from '../../model/decision.js';
import * as lexicon from '../../text/form-words.js';
import { bareLabel, fold, HAN, LONGEST_LABEL, languagesOf, withoutAsides, withoutSpaces } from '../../text/labels.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import weights from '../weights.json' with { type: 'json' };

/** From this total a text is a label by its wording alone; from its negative, a value. */
export const CLEAR_WORDING = 1.5;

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

const CLUES = defineDecision({
  id: 'shape',
  ...weights.shape,
  locate: (_subject: Wording) => ({}),
  features: {
    aCommonLabel: isHead,
    endsAsLabelsDo: endsInHead,
    lastCharacterOfALabel: (w) =>
      w.chinese && w.folded.length > 1 && lexicon.CHINESE_ENDINGS.test(w.folded) && !endsInHead(w),
    beginsAsLabelsDo: (w) => lexicon.CHINESE_OPENINGS.test(w.folded) || opensWithHead(w),
    aQuestion: ({ core }) => /[?？]$/.test(core),
    namesAUnit: ({ text }) => lexicon.UNIT.test(/.[(（]\s*(\S+?)\s*[)）]$/.exec(text)?.[1] ?? ''),
    short: ({ length, folded }) => length <= 4 && folded.length > 1,
    oneCharacter: ({ folded }) => folded.length === 1,
    noLetters: ({ core }) => !/[\p{L}#]/u.test(core),
    digits: ({ core }) => /\d/.test(core),
    aNumberDateOrAddress: ({ core }) => DATUM.test(core),
    aCommonAnswer: isAnswer,
    anOrganisation: ({ core }) => lexicon.ORGANISATION.test(core),
    aPlace: (w) => w.chinese && lexicon.PLACE.test(w.folded) && !endsInHead(w),
    aPerson: (w) => lexicon.PERSON.test(w.core) && !endsInHead(w),
    aSentence: ({ core, length }) => /[。！；]/.test(core) || (length > 4 && /[a-z]{4}[.!](?: |$)/.test(core)),
    clauses: ({ core }) => /[,，]/.test(core),
    leadsIn: ({ core, length }) => length > 2 && lexicon.LEAD_IN.test(core),
    long: ({ length }) => length > 6,
    veryLong: ({ length }) => length > 11,
    runningText: ({ core }) => (core.match(/ [a-z]{4}/g)?.length ?? 0) >= 3,
    anOpenBracket: ({ core }) => /^[(（][^)）]*$|^[^(（]*[)）]$/.test(core),
    lowerCase: ({ core }) => /^[a-z]/.test(core),
    inBrackets: ({ text }) => /^[(（][^()（）]*[)）]$/.test(text),
    tickBoxes: ({ text }) => hasTickBoxes(text),
  },
});

function wordingOf(text: string): Wording {
  const bare = withoutAsides(bareLabel(text).replace(/\s+/g, ' ').replace(RATE, '$1'));
  const chinese = HAN.test(bare);
  const core = chinese ? withoutSpaces(bare) : bare;
  const words = chinese ? [] : (core.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  const folded = fold(core);
  const length = chinese ? core.replace(/[a-z\d]+/gi, 'ab').length / 2 : words.length;
  return { text, core, folded, chinese, words, length };
}

export function weighWording(text: string): Verdict {
  if (text.length > LONGEST_LABEL) return { total: -9, evidence: { 'a passage': -9 } };
  // One of a series, as in Address 2.
  const stem = /^(.*\p{L}) ?[1-9]$/u.exec(text)?.[1];
  const isSeries = stem !== undefined && endsInHead(wordingOf(stem));
  if (isSeries && !HAN.test(stem)) return { total: 1, evidence: { 'one of a series': 1 } };
  const whole = CLUES.weigh(wordingOf(isSeries ? stem : text));
  const halves = languagesOf(bareLabel(text)).map((half) => CLUES.weigh(wordingOf(half)));
  if (halves.length === 0 || halves.some((half) => half.total <= -CLEAR_WORDING)) return whole;
  const best = halves[0].total >= halves[1].total ? halves[0] : halves[1];
  return { total: best.total + 0.5, evidence: { ...best.evidence, 'in two languages': 0.5 } };
}
