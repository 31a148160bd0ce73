// Cuts labels that have no delimiter from the values that stand close beside them.
import { defineDecision } from '../../model/decision.js';
import { ADDRESS_LINE, ENGLISH_MODIFIERS, PERSON } from '../../text/form-words.js';
import { HAN } from '../../text/labels.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import { isUnit } from '../../text/units.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };
import { LONGEST_INNER_LABEL } from './label-start.js';
import { type Span, type StyledText, trimmed } from './styled.js';

/** A text cut in two. */
interface Cut {
  parts: Span[];
  first: string;
  second: string;
  /** The scores of their wording as labels, apart and together. */
  wording: { first: number; second: number; whole: number };
  /** The space at the cut is wider than those around it. */
  isWiderSpace: boolean;
  /** The first part is bold, or the second is on a blank, and the other is not. */
  changesStyle: boolean;
  /** A value stands after the whole, past a wide gap. */
  beforeValue: boolean;
}

const MOST_LABEL_WORDS = 6;
/** The wording score of a label that needs nothing to mark its end, as one of the profile has. */
const SURE_WORDING = 6;
/** Characters before a cut that are examined. */
const CONTEXT = 8;
/** Two characters of a text such as 重 量 证 书. */
const SPACED_OUT = /(?:^| )\p{sc=Han} \p{sc=Han}\s?$/u;
const TICK_BOX = /^[☑☒□☐]/;

const locate = ({ first, second }: Cut): { text: string } => ({ text: `${first} | ${second}` });
const changesCase = ({ first, second }: Cut): boolean =>
  !HAN.test(first) && (/[a-z]/.test(first) ? /^[A-Z]{3}/ : /^[A-Z]\S*[a-z]/).test(second);
const isBeforeDatum = ({ second }: Cut): boolean =>
  /^(?:[\d$£€¥#]|\S*\d|\(\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d)/i.test(second) ||
  PERSON.test(second);
const isPlainSpace = (cut: Cut): boolean => !cut.changesStyle && !changesCase(cut) && !isBeforeDatum(cut);

/** Whether a text is a label and then its value. */
const LEADING_LABEL = defineDecision({
  id: 'leading-label',
  ...weights.leadingLabel,
  locate,
  rejectIf: {
    partOfAddress: (cut) =>
      !cut.changesStyle &&
      !cut.isWiderSpace &&
      cut.wording.first < SURE_WORDING &&
      ADDRESS_LINE.test(`${cut.first} ${cut.second}`) &&
      /^\d/.test(cut.second),
  },
  features: {
    wording: ({ wording }) => wording.first,
    styleChange: ({ changesStyle }) => changesStyle,
    optionsFollow: ({ second }) => TICK_BOX.test(second),
    question: ({ first }) => first.endsWith('?'),
    widerSpace: ({ isWiderSpace }) => isWiderSpace,
    caseChange: changesCase,
    datumFollows: isBeforeDatum,
    spaceInChinese: (cut) => HAN.test(cut.first.slice(-1)) && !isBeforeDatum(cut),
    plainSpace: (cut) => isPlainSpace(cut) && !HAN.test(cut.first.slice(-1)),
    noBoundary: (cut) =>
      isPlainSpace(cut) &&
      !cut.isWiderSpace &&
      !cut.first.endsWith('?') &&
      cut.wording.first < SURE_WORDING &&
      !HAN.test(cut.first),
    sentenceContinues: ({ first, second }) => /^[a-z]/.test(first) || /^[a-z]|^\d+, |^\d+ of \d/.test(second),
    phraseContinues: ({ second }) =>
      /^[a-z]{2,3} /i.test(second) && ENGLISH_MODIFIERS.has(second.split(' ')[0].toLowerCase()),
    wholeIsLabel: ({ wording }) => wording.second >= CLEAR_WORDING && wording.whole >= CLEAR_WORDING,
    wholeHasValue: ({ beforeValue, second }) => beforeValue && !/\d/.test(second.replace(/\b(?:19|20)\d\d\b/, '')),
  },
});

/** Whether the first part is a unit or is worded as a value, or is no label and stands before a spaced-out one. */
const opensWithValue = ({ first, second, wording }: Cut): boolean =>
  isUnit(first) ||
  wording.first <= -CLEAR_WORDING ||
  (wording.first < CLEAR_WORDING && /^(?:\p{sc=Han} ){2,}\p{sc=Han}$/u.test(second));

/** Whether a text is a value and then the next label. */
const TRAILING_LABEL = defineDecision({
  id: 'trailing-label',
  ...weights.trailingLabel,
  locate,
  rejectIf: {
    lowerCase: ({ second }) => /^[a-z]/.test(second),
    opensWithNoValue: (cut) =>
      !opensWithValue(cut) && !(cut.beforeValue && cut.wording.first < 1 && !HAN.test(cut.second[0])),
  },
  features: {
    wording: ({ wording }) => wording.second,
    betweenValues: (cut) => cut.beforeValue && opensWithValue(cut),
  },
});

/** Finds the labels in one line's segments. */
class Cutter {
  constructor(
    private readonly styled: StyledText,
    private readonly vocabulary: Vocabulary,
  ) {}

  textOf({ start, end }: Span): string {
    return this.styled.text.slice(start, end);
  }

  private cutAt(span: Span, at: number, beforeValue: boolean): Cut {
    const { styled, vocabulary } = this;
    const parts = [...trimmed(styled.text, span.start, at), ...trimmed(styled.text, at, span.end)];
    const [first, second] = parts.map((part) => this.textOf(part));
    return {
      parts,
      first,
      second,
      wording: {
        first: vocabulary.wording(first),
        second: vocabulary.wording(second),
        whole: vocabulary.wording(this.textOf(span)),
      },
      isWiderSpace: styled.widerSpaces.has(at),
      changesStyle: styled.styleChanges.has(at) && (styled.isBold(parts[0]) || styled.isOnBlank(parts[1])),
      beforeValue,
    };
  }

  /** Cuts a label from the start of the span, after whichever of its first words scores best. */
  leading(span: Span, beforeValue: boolean): Span[] {
    const { text, styleChanges } = this.styled;
    if (this.vocabulary.wording(this.textOf(span)) >= 2 * CLEAR_WORDING) return [span];
    let best = { parts: [span], score: LEADING_LABEL.threshold };
    const end = Math.min(span.end, span.start + LONGEST_INNER_LABEL);
    for (let at = span.start + 2, words = 0; at < end && words < MOST_LABEL_WORDS; at++) {
      const isBoundary = styleChanges.has(at) || TICK_BOX.test(text[at]);
      if (text[at] === ' ' || !(isBoundary || text[at - 1] === ' ')) continue;
      words++;
      if (!isBoundary && SPACED_OUT.test(text.slice(Math.max(0, at - 3), at + 2))) continue;
      const cut = this.cutAt(span, at, beforeValue);
      const score = LEADING_LABEL.score(cut);
      if (score >= best.score) best = { parts: cut.parts, score };
    }
    return best.parts;
  }

  /**
   * Whether a value may end before `at`: at a wider space or a change of style, after a number, or
   * between Chinese words.
   */
  private mayEndValue(span: Span, at: number, beforeValue: boolean): boolean {
    const { text, widerSpaces, styleChanges } = this.styled;
    if (widerSpaces.has(at) || styleChanges.has(at)) return true;
    if (text[at - 1] !== ' ') return false;
    const before = text.slice(Math.max(span.start, at - CONTEXT), at);
    if (/^\p{sc=Han}{2} (?:\p{sc=Han} ){2}/u.test(text.slice(at - 3, at + 4))) return true;
    if (HAN.test(text[at])) return /\d $/.test(before) || /^\S{2} \p{sc=Han}{2}$/u.test(text.slice(at - 3, at + 2));
    const opensCapitals = /[a-z]{2}\)? $/.test(before) && /^[A-Z]{3}/.test(text.slice(at, at + 3));
    const followsUnit = at - span.start < CONTEXT && isUnit(before.trim());
    return beforeValue && (/\d ?(?:[a-z%]{1,3}\.?)? $/.test(before) || opensCapitals || followsUnit);
  }

  /** Cuts the next label from the end of a value. */
  trailing(span: Span, beforeValue: boolean): Span[] {
    for (let at = Math.max(span.start + 1, span.end - LONGEST_INNER_LABEL); at < span.end; at++) {
      const cut = this.mayEndValue(span, at, beforeValue) ? this.cutAt(span, at, beforeValue) : undefined;
      if (cut && TRAILING_LABEL.accepts(cut)) return cut.parts;
    }
    return [span];
  }
}

/**
 * Cuts each segment at the labels in it. With `followsLabel`, the first comes after a delimiter and so
 * begins with a value.
 */
export function cutUndelimited(
  styled: StyledText,
  segments: Span[],
  followsLabel: boolean,
  vocabulary: Vocabulary,
): Span[] {
  const cutter = new Cutter(styled, vocabulary);
  return segments.flatMap((segment, i) => {
    const text = cutter.textOf(segment);
    if (vocabulary.titles.find(text) || (followsLabel && i === 0 && hasTickBoxes(text))) return segment;
    const next = segments[i + 1];
    const beforeValue = next !== undefined && vocabulary.wording(cutter.textOf(next)) <= -CLEAR_WORDING;
    // Capitals and a number, a tab away from the delimiter, are a pair of their own.
    const isOwnPair = styled.text[segment.start - 1] === '\t' && /^[A-Z]{3}\D* \W?\d/.test(text);
    const parts = followsLabel || i > 0 ? cutter.trailing(segment, beforeValue) : [segment];
    return parts.flatMap((part, n) =>
      followsLabel && i + n === 0 && !isOwnPair ? part : cutter.leading(part, beforeValue && n === parts.length - 1),
    );
  });
}
