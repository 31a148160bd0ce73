// Parts labels that have no delimiter from values that stand close beside them.
import { defineDecision } from '../../model/decision.js';
import { ENGLISH_MODIFIERS, PERSON, UNIT } from '../../text/form-words.js';
import { HAN } from '../../text/labels.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };
import { LONGEST_INNER_LABEL } from './delimited.js';
import { type Span, type StyledText, trimmed } from './styled.js';

/** A text cut in two, with how much each part and the whole look like a label. */
interface Parting {
  first: string;
  second: string;
  shapes: { first: number; second: number; whole: number };
  paused: boolean;
  /** The first part is bold, or the second is on a blank, and the other is not. */
  restyled: boolean;
  /** A value stands after the whole, past a wide gap. */
  beforeValue: boolean;
}

const LEAST_SCORE = 3;
const MOST_WORDS = 6;
/** Two characters of a text such as 重 量 证 书. */
const SPACED_OUT = /(?:^| )\p{sc=Han} \p{sc=Han}\s?$/u;

const changesCase = ({ first, second }: Parting): boolean =>
  !HAN.test(first) && (/[a-z]/.test(first) ? /^[A-Z]{3}/ : /^[A-Z]\S*[a-z]/).test(second);
const opensWithDatum = ({ second }: Parting): boolean =>
  /^(?:[\d$£€¥#]|\S*\d|\(\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d)/i.test(second) ||
  PERSON.test(second);

/** For a label and then its value. The label's own shape is added. */
const LEADING = defineDecision({
  id: 'leading',
  ...weights.leading,
  locate: (_subject: Parting) => ({}),
  features: {
    anotherStyle: ({ restyled }) => restyled,
    optionsFollow: ({ second }) => /^[☑☒□☐]/.test(second),
    aQuestion: ({ first }) => first.endsWith('?'),
    aPause: ({ paused }) => paused,
    anotherCase: changesCase,
    aDatumFollows: opensWithDatum,
    aSpaceInChinese: (p) => HAN.test(p.first.slice(-1)) && !opensWithDatum(p),
    onlyASpace: (p) => !p.restyled && !changesCase(p) && !opensWithDatum(p) && !HAN.test(p.first.slice(-1)),
    nothingMarksThePlace: (p) =>
      !p.paused &&
      !p.restyled &&
      !p.first.endsWith('?') &&
      !changesCase(p) &&
      !opensWithDatum(p) &&
      p.shapes.first < 6 &&
      !HAN.test(p.first),
    aSentenceGoesOn: ({ first, second }) => /^[a-z]/.test(first) || /^[a-z]|^\d+, |^\d+ of \d/.test(second),
    aPhraseGoesOn: ({ second }) =>
      /^[a-z]{2,3} /i.test(second) && ENGLISH_MODIFIERS.has(second.split(' ')[0].toLowerCase()),
    allOfItIsALabel: ({ shapes }) => shapes.second >= CLEAR_WORDING && shapes.whole >= CLEAR_WORDING,
    allOfItHasAValue: ({ beforeValue, second }) => beforeValue && !/\d/.test(second.replace(/\b(?:19|20)\d\d\b/, '')),
  },
});

function partLeading(styled: StyledText, span: Span, beforeValue: boolean, vocabulary: Vocabulary): Span[] {
  const { text } = styled;
  const shape = (part: string): number => vocabulary.wording(part).total;
  const whole = shape(text.slice(span.start, span.end));
  let best = { parts: [span], score: LEAST_SCORE };
  const end = whole >= 2 * CLEAR_WORDING ? span.start : Math.min(span.end, span.start + LONGEST_INNER_LABEL);
  for (let at = span.start + 2, words = 0; at < end && words < MOST_WORDS; at++) {
    const isBreak = styled.breaks.has(at) || /[☑☒□☐]/.test(text[at]);
    if (text[at] === ' ' || !(isBreak || text[at - 1] === ' ')) continue;
    words++;
    const parts = [...trimmed(text, span.start, at), ...trimmed(text, at, span.end)];
    if (parts.length < 2 || (!isBreak && SPACED_OUT.test(text.slice(Math.max(0, at - 3), at + 2)))) continue;
    const [first, second] = parts.map((part) => text.slice(part.start, part.end));
    const restyled = styled.breaks.has(at) && (styled.isBold(parts[0]) || styled.isOnBlank(parts[1]));
    const shapes = { first: shape(first), second: shape(second), whole };
    const score =
      shapes.first +
      LEADING.weigh({ first, second, shapes, paused: styled.pauses.has(at), restyled, beforeValue }).total;
    if (score >= best.score) best = { parts, score };
  }
  return best.parts;
}

/** A value and then the next label: after a pause, a change of style, or a number. */
function partTrailing(styled: StyledText, span: Span, beforeValue: boolean, vocabulary: Vocabulary): Span[] {
  const { text } = styled;
  for (let at = Math.max(span.start + 1, span.end - LONGEST_INNER_LABEL); at < span.end; at++) {
    const lead = text.slice(Math.max(span.start, at - 8), at);
    const isCapitalised = /[a-z]{2}\)? $/.test(lead) && /^[A-Z]{3}/.test(text.slice(at, at + 3));
    const followsNumber = HAN.test(text[at])
      ? /\d $/.test(lead)
      : beforeValue &&
        (/\d ?(?:[a-z%]{1,3}\.?)? $/.test(lead) ||
          isCapitalised ||
          (at - span.start < 8 && lead.endsWith(' ') && UNIT.test(lead.trim())));
    const followsWord = /^\S{2} \p{sc=Han}{2}$/u.test(text.slice(at - 3, at + 2));
    if (!styled.pauses.has(at) && !styled.breaks.has(at) && !followsNumber && !followsWord) continue;
    const parts = [...trimmed(text, span.start, at), ...trimmed(text, at, span.end)];
    const [first, second] = parts.map((part) => text.slice(part.start, part.end));
    const [value, label] = [
      UNIT.test(first) ? -CLEAR_WORDING : vocabulary.wording(first).total,
      vocabulary.wording(second).total,
    ];
    const isLabel = label >= (beforeValue && value <= -CLEAR_WORDING ? 0.4 : 2) && !/^[a-z]/.test(text[at]);
    if (isLabel && (value <= -CLEAR_WORDING || (beforeValue && value < 1 && !HAN.test(text[at])))) return parts;
  }
  return [span];
}

/** `followsLabel`: the first segment comes right after a delimiter, and so begins with a value. */
export function partLabels(
  styled: StyledText,
  segments: Span[],
  followsLabel: boolean,
  vocabulary: Vocabulary,
): Span[] {
  return segments.flatMap((segment, i) => {
    const text = styled.text.slice(segment.start, segment.end);
    if (vocabulary.titles.find(text) || (followsLabel && i === 0 && hasTickBoxes(text))) return segment;
    const next = segments[i + 1];
    const beforeValue =
      next !== undefined && vocabulary.wording(styled.text.slice(next.start, next.end)).total <= -CLEAR_WORDING;
    const isFarFromLabel =
      i === 0 &&
      styled.text[segment.start - 1] === '\t' &&
      /^[A-Z]{3}/.test(styled.text.slice(segment.start, segment.start + 3)) &&
      /^\D+ \W?\d/.test(styled.text.slice(segment.start, segment.end));
    const parts = followsLabel || i > 0 ? partTrailing(styled, segment, beforeValue, vocabulary) : [segment];
    return parts.flatMap((part, n) =>
      followsLabel && i + n === 0 && !isFarFromLabel
        ? part
        : partLeading(styled, part, beforeValue && n === parts.length - 1, vocabulary),
    );
  });
}
