// Finds things within a text, by a dictionary and cue words or by a pattern.
import { groupBy } from '../../model/numbers.js';
import type { KeyRule } from '../../model/profile.js';
import { escaped } from '../../text/labels.js';
import { compilePattern, matchesIn } from './pattern.js';

export type EntityRule = Partial<Pick<KeyRule, 'oneOf' | 'after' | 'before' | 'pattern'>>;

export interface Entity {
  /** Index of the text that it is in. */
  index: number;
  text: string;
}

interface Hit extends Entity {
  start: number;
  end: number;
}

/** Characters between an entity and its cue word, at most. */
const CUE_REACH = 24;
const CLAUSE_END = /[,，;；。!！?？\n]|\.\s/;

/** Matches any of the words, the longest first, in any case and spacing; Latin ones only whole. */
function anyOf(words: readonly string[]): RegExp {
  const patterns = [...words]
    .sort((a, b) => b.length - a.length)
    .map((word) => {
      const spaced = escaped(word)
        .replace(/\s+/g, '\\s+')
        .replace(/(?<=\p{sc=Han})(?=\p{sc=Han})/gu, '\\s*');
      return `${/^[a-z\d]/i.test(word) ? '(?<![a-z\\d])' : ''}${spaced}${/[a-z\d]$/i.test(word) ? '(?![a-z\\d])' : ''}`;
    });
  return new RegExp(patterns.join('|'), 'gi');
}

function hitsIn(texts: readonly string[], { pattern, oneOf = [] }: EntityRule): Hit[] {
  const dictionary = oneOf.length ? anyOf(oneOf) : undefined;
  const matches = pattern
    ? matchesIn(compilePattern(pattern, 'm'), texts, 'invalid-profile')
    : texts.map((text) => (dictionary ? [...text.matchAll(dictionary)] : []));
  return matches.flatMap((list, index) =>
    list.map((match) => ({
      index,
      text: (match[1] ?? match[0]).trim(),
      start: match.index,
      end: match.index + match[0].length,
    })),
  );
}

/** How far the nearest cue is from the hit, within its clause and with no other hit between. */
function distanceToCue(
  text: string,
  [previous, hit, next]: (Hit | undefined)[],
  cues: { after?: RegExp; before?: RegExp },
): number {
  if (!hit) return Number.POSITIVE_INFINITY;
  const from = Math.max(previous?.index === hit.index ? previous.end : 0, hit.start - 2 * CUE_REACH);
  const to = Math.min(next?.index === hit.index ? next.start : text.length, hit.end + 2 * CUE_REACH);
  const [lead, tail] = [text.slice(from, hit.start), text.slice(hit.end, to)];
  const last = cues.after && [...lead.matchAll(cues.after)].at(-1);
  const [first] = cues.before ? tail.matchAll(cues.before) : [];
  const gaps = [last && lead.slice(last.index + last[0].length), first && tail.slice(0, first.index)];
  return Math.min(
    ...gaps.flatMap((gap) => (gap === undefined || CLAUSE_END.test(gap.trim()) ? [] : gap.trim().length)),
  );
}

/** Every entity in the texts, in order. With cue words, only those nearest to one. */
export function entityHits(texts: readonly string[], rule: EntityRule): Entity[] {
  const hits = hitsIn(texts, rule).filter(({ text }) => text);
  if (!rule.after?.length && !rule.before?.length) return hits;
  const [after, before] = [rule.after, rule.before].map((words) => (words?.length ? anyOf(words) : undefined));
  const distances = hits.map((hit, i) =>
    distanceToCue(texts[hit.index], [hits[i - 1], hit, hits[i + 1]], { after, before }),
  );
  const nearest = distances.reduce((a, b) => Math.min(a, b), CUE_REACH);
  return hits.filter((_, i) => distances[i] === nearest);
}

/** The first place of each distinct entity. */
export const findEntities = (texts: readonly string[], rule: EntityRule): Entity[] =>
  [...groupBy(entityHits(texts, rule), ({ text }) => text).values()].map(([{ index, text }]) => ({ index, text }));
