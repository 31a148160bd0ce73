// Weighs each possible heading again, beside the others of the document.
import { groupBy, shareOf } from '../../model/numbers.js';
import type { Habits } from '../habits.js';
import type { Candidate } from './heading-clues.js';
import { keyOfStyle } from './heading-style.js';

const ENOUGH = 4;
/** Added to, or taken from, a paragraph whose like are mostly headings, or mostly not. */
const PEER_WEIGHT = 1.5;

/** Added to a paragraph whose number comes next to a sure heading's. */
const SEQUENCE_WEIGHT = 2;

/** No support makes a heading of a paragraph that scores less. */
export const LEAST_HOPE = ENOUGH - SEQUENCE_WEIGHT;

function supportSequences(candidates: Candidate[]): void {
  const numbered = candidates.filter((c) => c.number?.ordinal !== undefined && c.score >= LEAST_HOPE);
  for (const series of groupBy(numbered, (c) => `${c.number?.kind} ${c.style.size} ${c.style.bold}`).values()) {
    const isSure = series.map((c) => c.score >= ENOUGH);
    series.forEach((c, k) => {
      const adjoins = (step: number): boolean =>
        isSure[k + step] && series[k + step].number?.ordinal === (c.number?.ordinal as number) + step;
      if (!isSure[k] && (adjoins(-1) || adjoins(1))) c.score += SEQUENCE_WEIGHT;
    });
  }
}

/** Taken from a short numbered paragraph when most that are numbered like it are plainly items. */
const ITEM_WEIGHT = 3;
const FEWEST_ITEMS = 6;

function doubtItems(candidates: Candidate[], { pages }: Habits): void {
  const numberFont = ({
    block: {
      lines: [line],
    },
  }: Candidate): string | undefined => {
    const { words, fonts } = pages.of(line).content;
    return fonts[words.font[line.words[0]]]?.name;
  };
  const numbered = candidates.filter((c) => c.number && !c.number.isSectional && !c.isBookmarked);
  for (const series of groupBy(
    numbered,
    (c) => `${c.number?.kind} ${c.style.size} ${c.style.bold} ${c.style.italic} ${c.style.capitals} ${numberFont(c)}`,
  ).values()) {
    if (series.length >= FEWEST_ITEMS && shareOf(series, (c) => c.score >= ENOUGH) < 1 / 3)
      for (const c of series) c.score -= ITEM_WEIGHT;
  }
}

/** Taken from each of a row of titles that head sections further on: it is a list of them, without page numbers. */
const PREVIEW_WEIGHT = 6;
const FEWEST_PREVIEWED = 3;
/** Such a list often shortens the titles. */
const COMPARED_CHARACTERS = 7;

function doubtPreviews(candidates: Candidate[]): void {
  const numbered = candidates.filter((c) => c.number);
  const startOf = (c: Candidate): string => c.text.slice(0, COMPARED_CHARACTERS);
  const lastOfStart = new Map(numbered.filter((c) => c.score >= LEAST_HOPE).map((c) => [startOf(c), c.index]));
  const previews = numbered.filter((c) => (lastOfStart.get(startOf(c)) ?? -1) > c.index);
  for (let first = 0, end = 1; first < previews.length; first = end++) {
    while (end < previews.length && previews[end - 1].after === previews[end].block) end++;
    const row = previews.slice(first, end);
    if (row.length >= FEWEST_PREVIEWED && new Set(row.map((c) => c.number?.kind)).size < row.length)
      for (const c of row) c.score -= PREVIEW_WEIGHT;
  }
}

function supportLike(candidates: Candidate[]): void {
  for (const alike of groupBy(candidates, (c) => `${keyOfStyle(c.style)} ${c.style.font} ${c.number?.kind}`).values()) {
    const share = shareOf(alike, (c) => c.score >= ENOUGH);
    const support = alike.length < 3 ? 0 : share > 0.6 ? PEER_WEIGHT : share < 0.2 ? -PEER_WEIGHT : 0;
    for (const c of alike) c.score += support;
  }
}

export function chooseHeadings(candidates: Candidate[], habits: Habits): Candidate[] {
  supportSequences(candidates);
  doubtItems(candidates, habits);
  doubtPreviews(candidates);

  supportLike(candidates);
  return candidates.filter((c) => c.score >= ENOUGH);
}
