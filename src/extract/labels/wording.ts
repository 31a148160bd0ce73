// How much a text, taken alone, looks like a label.
import { defineDecision, ramp, type Verdict } from '../../model/decision.js';
import * as words from '../../text/form-words.js';
import { bareLabel, fold, HAN, LONGEST_LABEL, languagesOf, withoutAsides, withoutSpaces } from '../../text/labels.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import { isUnit } from '../../text/units.js';
import weights from '../weights.json' with { type: 'json' };

/** From this score a text is a label by its wording alone; from its negative, a value. */
export const CLEAR_WORDING = weights.labelWording.threshold;

// Through a constant, so that the published types do not import the JSON file.
const WORDING_WEIGHTS = weights.labelWording.weights;

export type WordingFeature = keyof typeof WORDING_WEIGHTS;

interface Wording {
  text: string;
  /** Less numbering and what stands in brackets. */
  core: string;
  folded: string;
  chinese: boolean;
  /** Its English words, in lower case. */
  english: string[];
  /** In words; two Chinese characters make one. */
  length: number;
}

/** Lengths in words. */
const LENGTH = { short: 4, long: 5, veryLong: 13 };
const LONGEST_CHINESE_NOUN = 4;
/** Scores that take the place of the features', or are added to them. */
const PASSAGE = -9;
const ONE_OF_A_SERIES = 1;
const TWO_LANGUAGES = 0.5;

/** A number with its unit, a date, a code, or an e-mail or web address. */
const DATUM =
  /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}[^\p{L}]*$|\d\s*[年月]\s*\d|\d[-/.:]\s?\d+[-/.:]\s?\d|@|:\/\/|^www\.|\d{5}|[零壹贰叁肆伍陆柒捌玖拾佰仟万][圆元角]/u;
/** A rate that is part of a label, as in Tax 8%. */
const RATE = /\b(vat|tax|gst|discount) (?:at |@ ?)?[\d.]+ ?%$/i;

const isFieldNoun = (word: string): boolean => words.ENGLISH_FIELD_NOUNS.has(word);

const isCommonLabel = ({ chinese, folded, english }: Wording): boolean =>
  chinese
    ? words.CHINESE_FIELD_NOUNS.has(folded)
    : english.some(isFieldNoun) && english.every((word) => isFieldNoun(word) || words.ENGLISH_MODIFIERS.has(word));

function endsInFieldNoun({ chinese, folded, english, core }: Wording): boolean {
  if (!chinese) {
    // A participle may follow the noun: Date Sent, Material Tested.
    const hasParticiple = english.length > 1 && words.PARTICIPLE.test(english[english.length - 1]);
    return english.slice(hasParticiple ? -2 : -1).some(isFieldNoun) || /#$|^# ?[a-z]/i.test(core);
  }
  for (let length = 2; length <= LONGEST_CHINESE_NOUN; length++) {
    if (words.CHINESE_FIELD_NOUNS.has(folded.slice(-length))) return true;
  }
  return false;
}

/** Date of birth, Total pages. */
const opensWithFieldNoun = ({ english: [first, second] }: Wording): boolean =>
  second !== undefined && (first === 'total' || (isFieldNoun(first) && ['of', 'for'].includes(second)));

const LABEL_WORDING = defineDecision({
  id: 'label-wording',
  ...weights.labelWording,
  locate: ({ text }: Wording) => ({ text }),
  features: {
    commonLabel: isCommonLabel,
    endsInFieldNoun,
    endsInFieldSuffix: (w) =>
      w.chinese && w.folded.length > 1 && words.CHINESE_ENDINGS.test(w.folded) && !endsInFieldNoun(w),
    opensLikeLabel: (w) => words.CHINESE_OPENINGS.test(w.folded) || opensWithFieldNoun(w),
    question: ({ core }) => /[?？]$/.test(core),
    namesUnit: ({ text }) => isUnit(/.[(（]\s*(\S+?)\s*[)）]$/.exec(text)?.[1] ?? ''),
    short: ({ length, folded }) => length <= LENGTH.short && folded.length > 1,
    oneCharacter: ({ folded }) => folded.length === 1,
    noLetters: ({ core }) => !/[\p{L}#]/u.test(core),
    digits: ({ core }) => /\d/.test(core),
    datum: ({ core }) => DATUM.test(core),
    commonAnswer: ({ folded }) => words.COMMON_ANSWERS.has(folded),
    organisation: ({ core }) => words.ORGANISATION.test(core),
    place: (w) => w.chinese && words.PLACE.test(w.folded) && !endsInFieldNoun(w),
    person: (w) => words.PERSON.test(w.core) && !endsInFieldNoun(w),
    sentence: ({ core, length }) =>
      /[。！；]/.test(core) || (length > LENGTH.short && /[a-z]{4}[.!](?: |$)/.test(core)),
    commas: ({ core }) => /[,，]/.test(core),
    leadIn: ({ core, length }) => length > 2 && words.LEAD_IN.test(core),
    long: ({ length }) => ramp(length, LENGTH.long, LENGTH.veryLong),
    runningText: ({ core }) => /(?: [a-z]{4}.*){3}/.test(core),
    unmatchedBracket: ({ core }) => /^[(（][^)）]*$|^[^(（]*[)）]$/.test(core),
    lowerCase: ({ core }) => /^[a-z]/.test(core),
    inBrackets: ({ text }) => /^[(（][^()（）]*[)）]$/.test(text),
    tickBoxes: ({ text }) => hasTickBoxes(text),
  },
});

function wordingOf(text: string): Wording {
  const bare = withoutAsides(bareLabel(text).replace(/\s+/g, ' ').replace(RATE, '$1'));
  const chinese = HAN.test(bare);
  const core = chinese ? withoutSpaces(bare) : bare;
  const english = chinese ? [] : (core.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  const length = chinese ? core.replace(/[a-z\d]+/gi, 'ab').length / 2 : english.length;
  return { text, core, folded: fold(core), chinese, english, length };
}

/** A text in two languages is judged by its better half. */
export function weighWording(text: string): Verdict {
  if (text.length > LONGEST_LABEL) return { total: PASSAGE, evidence: { passage: PASSAGE } };
  // One of a series, as in Address 2.
  const stem = /^(.*\p{L}) ?[1-9]$/u.exec(text)?.[1];
  const isSeries = stem !== undefined && endsInFieldNoun(wordingOf(stem));
  if (isSeries && !HAN.test(stem)) return { total: ONE_OF_A_SERIES, evidence: { oneOfASeries: ONE_OF_A_SERIES } };
  const halves = HAN.test(text) ? languagesOf(bareLabel(text)).map((half) => LABEL_WORDING.weigh(wordingOf(half))) : [];
  if (halves.length === 0 || halves.some((half) => half.total <= -CLEAR_WORDING))
    return LABEL_WORDING.weigh(wordingOf(isSeries ? stem : text));
  const best = halves[0].total >= halves[1].total ? halves[0] : halves[1];
  return { total: best.total + TWO_LANGUAGES, evidence: { ...best.evidence, twoLanguages: TWO_LANGUAGES } };
}
