// Weighs each possible heading again, beside the other candidates of the document.
import { defineDecision } from '../../../model/decision.js';
import { groupBy, shareOf } from '../../../model/numbers.js';
import { placeOfBlock } from '../place.js';
import weights from '../weights.json' with { type: 'json' };
import type { HeadingCandidate } from './candidates.js';
import { HEADING } from './decision.js';
import { keyOfStyle } from './style.js';

/** Fewer candidates in one style say nothing of it. */
const FEWEST_PEERS = 3;
const FEWEST_ITEMS = 6;
/** A sequence of headings goes on through the candidates that miss the threshold by no more than this. */
const CHAIN_MARGIN = 1;
// Shares of a group that are headings by their own evidence.
const MOSTLY = 0.6;
const SELDOM = 0.2;
const SELDOM_AMONG_ITEMS = 1 / 3;
/** A list of sections has this many titles or more. It often shortens them, so only their starts are compared. */
const FEWEST_LISTED = 3;
const COMPARED_CHARACTERS = 7;

const HEADING_AMONG_PEERS = defineDecision({
  id: 'heading-among-peers',
  ...weights.headingAmongPeers,
  locate: ({ block }: HeadingCandidate) => placeOfBlock(block),
  rejectIf: { inAListOfSections: (c) => c.isListed && !c.isBookmarked },
  features: {
    ownEvidence: (c) => c.score,
    numberAdjoinsAHeading: (c) => c.adjoinsHeading,
    numberedLikeListItems: (c) => c.isAmongItems,
    styleOfHeadings: ({ peerShare }) => peerShare !== undefined && peerShare > MOSTLY,
    styleOfText: ({ peerShare }) => peerShare !== undefined && peerShare < SELDOM,
  },
});

const isSure = (c: HeadingCandidate): boolean => c.score >= HEADING.threshold;
/** Whether its place in a sequence would make it a heading. */
const isPlausible = (c: HeadingCandidate): boolean =>
  c.score + weights.headingAmongPeers.weights.numberAdjoinsAHeading >= HEADING.threshold;

/** Marks the candidates whose number comes just before or after that of a sure heading, or of one so marked. */
function markSequences(candidates: HeadingCandidate[]): void {
  const numbered = candidates.filter((c) => c.number?.ordinal !== undefined && isPlausible(c));
  for (const series of groupBy(numbered, (c) => `${c.number?.kind} ${c.style.size} ${c.style.bold}`).values()) {
    for (const step of [1, -1]) {
      const inTurn = step > 0 ? series : series.toReversed();
      for (let k = 1; k < inTurn.length; k++) {
        const [previous, c] = [inTurn[k - 1], inTurn[k]];
        const countsOn = c.number?.ordinal === (previous.number?.ordinal as number) + step;
        const isLinked = previous.adjoinsHeading && c.score >= HEADING.threshold - CHAIN_MARGIN;
        if (countsOn && !isSure(c) && (isSure(previous) || isLinked)) c.adjoinsHeading = true;
      }
    }
  }
}

const isLikely = (c: HeadingCandidate): boolean => isSure(c) || c.adjoinsHeading;

/** Marks the numbered candidates of a style in which most are plainly list items. */
function markItems(candidates: HeadingCandidate[]): void {
  const keyOf = ({ block, page, number, style }: HeadingCandidate): string => {
    const { words, fonts } = page.content;
    return `${number?.kind} ${keyOfStyle(style)} ${fonts[words.font[block.lines[0].words[0]]]?.name}`;
  };
  const numbered = candidates.filter((c) => c.number && !c.number.isSectional && !c.isBookmarked);
  for (const series of groupBy(numbered, keyOf).values()) {
    if (series.length < FEWEST_ITEMS || shareOf(series, isLikely) >= SELDOM_AMONG_ITEMS) continue;
    for (const c of series) c.isAmongItems = true;
  }
}

/** Marks a run of titles that each head a section further on: a table of contents without page numbers. */
function markListsOfSections(candidates: HeadingCandidate[]): void {
  const numbered = candidates.filter((c) => c.number);
  const startOf = (c: HeadingCandidate): string => c.text.slice(0, COMPARED_CHARACTERS);
  const lastIndexOf = new Map(numbered.filter(isPlausible).map((c) => [startOf(c), c.index]));
  const recurring = numbered.filter((c) => (lastIndexOf.get(startOf(c)) ?? -1) > c.index);
  for (let first = 0, end = 1; first < recurring.length; first = end++) {
    while (end < recurring.length && recurring[end - 1].after === recurring[end].block) end++;
    const run = recurring.slice(first, end);
    if (run.length < FEWEST_LISTED || new Set(run.map((c) => c.number?.kind)).size === run.length) continue;
    for (const c of run) c.isListed = true;
  }
}

/** Sets `peerShare` on the candidates of each style that may have headings. */
function measureStyles(candidates: HeadingCandidate[]): void {
  // Numbered titles are not judged by the numbered sentences that share their type.
  const numberKey = ({ style, number, text }: HeadingCandidate): string =>
    number ? `${number.kind} ${!style.bold && /[，。；]/.test(text)}` : '';
  const keyOf = (c: HeadingCandidate): string =>
    c.number || c.isUnderlined ? `${c.style.font} ${c.isUnderlined} ${numberKey(c)}` : c.style.font;
  const styles = [...groupBy(candidates, (c) => keyOfStyle(c.style)).values()].filter((all) => all.some(isPlausible));
  for (const alike of styles.flatMap((all) => [...groupBy(all, keyOf).values()])) {
    if (alike.length < FEWEST_PEERS) continue;
    const share = shareOf(alike, (c) => isLikely(c) && !c.isAmongItems && !c.isListed);
    for (const c of alike) c.peerShare = share;
  }
}

/** The candidates that are headings, once each is weighed beside the others. */
export function chooseHeadings(candidates: HeadingCandidate[]): HeadingCandidate[] {
  markSequences(candidates);
  markItems(candidates);
  markListsOfSections(candidates);
  measureStyles(candidates);
  return candidates.filter((c) => isPlausible(c) && HEADING_AMONG_PEERS.accepts(c));
}
