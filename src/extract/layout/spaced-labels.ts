// Rejoins what wide gaps cut out of one label: characters spaced to fill a width (姓　　名), and a translation.
import { languagesOf } from '../../text/labels.js';
import { isUnit } from '../../text/units.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Span } from './styled.js';

const MOST_PARTS = 14;
/** What it costs to join across a tab, and to a word that was not spaced out. */
const TAB_COST = 0.6;
const WORD_COST = 1.2;
/** What a character adds to a run of spaced characters that is no known word. */
const PER_CHARACTER = 0.2;
/** The score of a whole line of spaced characters, and of a one-character answer such as 男 that is left alone. */
const WHOLE_LINE = 4;
const LONE_ANSWER = 0.5;
/** The score of a spaced label of up to so many characters before its value. It beats two labels: 项目 and 名称. */
const WHOLE_LABEL = 7;
const MOST_CHARACTERS = 4;
/** The least wording score of a text that a label in the other language may translate. */
const LEAST_TRANSLATED = -2;

const endsLone = (text: string): boolean => /(?:^|[\s*＊])\p{sc=Han}$/u.test(text);
const beginsLone = (text: string): boolean => /^\p{sc=Han}(?:$|[ (（/])/u.test(text);

/** Cuts a segment's last character from the value before it, if that character begins a spaced-out label. */
const withFirstCharactersFreed = (text: string, segments: Span[]): Span[] =>
  segments.flatMap((segment, i) => {
    const [own, next] = [segment, segments[i + 1]].map((span) => (span ? text.slice(span.start, span.end) : ''));
    const opensLabel = /\S\S \p{sc=Han}$/u.test(own) && /^\p{sc=Han}$/u.test(next) && !isUnit(own.slice(-1));
    return opensLabel
      ? [
          { ...segment, end: segment.end - 2 },
          { ...segment, start: segment.end - 1 },
        ]
      : segment;
  });

/** Groups the segments, by dynamic programming, so that the groups score best as labels. */
export function joinSpaced(text: string, given: Span[], vocabulary: Vocabulary): Span[] {
  if (given.length < 2) return given;
  const segments = withFirstCharactersFreed(text, given);
  const textOf = (first: number, last = first): string => text.slice(segments[first].start, segments[last].end);
  const wording = (first: number, last = first): number => vocabulary.wording(textOf(first, last));
  const isAnswer = (at: number): boolean => vocabulary.hasFeature(textOf(at), 'commonAnswer');

  /** The cost of joining a segment to the one before; undefined if that cannot be. */
  const costs = segments.map((segment, at): number | undefined => {
    const gap = at > 0 ? text.slice(segments[at - 1].end, segment.start) : '_';
    if (/[_＿]/.test(gap) || /\d/.test(textOf(at - 1, at))) return undefined;
    const lone = Number(endsLone(textOf(at - 1))) + Number(beginsLone(textOf(at)));
    const isTranslation =
      languagesOf(textOf(at - 1, at)).length > 0 &&
      wording(at) >= CLEAR_WORDING &&
      wording(at - 1) > LEAST_TRANSLATED &&
      !gap.includes('\t');
    if (isTranslation) return -Math.min(wording(at), Math.max(0, wording(at - 1)));
    return lone === 0 ? undefined : (gap.includes('\t') ? TAB_COST : 0) + (lone === 1 ? WORD_COST : 0);
  });

  /** Whether the segments are all of a run of lone characters, and a value follows them. */
  const standsAlone = (first: number, last: number): boolean =>
    !textOf(first, last).includes('\t') &&
    !segments.slice(first, last + 1).some((_, i) => isAnswer(first + i)) &&
    (first === 0 || !endsLone(textOf(first - 1))) &&
    last + 1 < segments.length &&
    !beginsLone(textOf(last + 1)) &&
    wording(last + 1) < CLEAR_WORDING;

  const best: { score: number; from: number }[] = [{ score: 0, from: 0 }];
  for (let last = 0; last < segments.length; last++) {
    best.push({
      score:
        best[last].score + (isAnswer(last) && textOf(last).length === 1 ? LONE_ANSWER : Math.max(0, wording(last))),
      from: last,
    });
    for (let first = last - 1, cost = 0; first >= 0 && last - first < MOST_PARTS; first--) {
      const step = costs[first + 1];
      if (step === undefined) break;
      cost += step;
      // Characters that are all alone, as in a title, are surely spaced out, whatever they spell.
      const isAllLone = /^(?:\p{sc=Han}\s+)+\p{sc=Han}$/u.test(textOf(first, last));
      const isWholeLine = isAllLone && first === 0 && last === segments.length - 1 && last > 2;
      const isWholeLabel =
        isAllLone &&
        last - first < MOST_CHARACTERS &&
        wording(first, last) >= CLEAR_WORDING &&
        standsAlone(first, last);
      const score =
        best[first].score +
        Math.max(isWholeLine ? WHOLE_LINE : 0, isWholeLabel ? WHOLE_LABEL : 0, wording(first, last)) +
        PER_CHARACTER * (last - first) -
        cost;
      if (score > best[last + 1].score) best[last + 1] = { score, from: first };
    }
  }
  const joined: Span[] = [];
  for (let end = segments.length; end > 0; end = best[end].from) {
    joined.push({ start: segments[best[end].from].start, end: segments[end - 1].end, delimited: false });
  }
  return joined.reverse();
}
