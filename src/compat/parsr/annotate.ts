// Writes what the engine finds onto a document's blocks.

import { analyse } from '../../extract/analyse.js';
import { compilePattern, matchesIn } from '../../extract/fields/pattern.js';
import { layOut } from '../../extract/layout/index.js';
import { Vocabulary } from '../../extract/profile/vocabulary.js';
import { splitReports } from '../../extract/reports/split.js';
import type { Match } from '../../extract/values/pair.js';
import type { Annotation, Block, Source } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { sharedArea } from '../../model/geometry.js';
import { groupBy, heaviest } from '../../model/numbers.js';
import { PROFILE_VERSION, type Profile } from '../../model/profile.js';
import { textOfBlock } from '../../model/text.js';
import { escaped, fold, withoutSpaces } from '../../text/labels.js';

interface MatcherOptions {
  isCaseSensitive: boolean;
  isGlobal: boolean;
  queries: { label: string; regex: string }[];
}

interface PairOptions {
  keyPatterns: Record<string, string[]>;
  keyValueDividerChars: string[];
  thresholdRatio: number;
}

type Range = Pick<Annotation, 'start' | 'end'>;

/** Characters of a value by which it is found again in a block. */
const LONGEST_SOUGHT = 500;

function annotate(block: Block, annotation: Annotation): void {
  block.annotations ??= [];
  block.annotations.push(annotation);
}

export function annotateMatches({ blocks }: Document, { queries, isCaseSensitive, isGlobal }: MatcherOptions): void {
  const shown = blocks.filter((block) => block.layer !== 'hidden');
  const texts = shown.map(textOfBlock);
  for (const { label, regex } of queries) {
    matchesIn(compilePattern(regex, isCaseSensitive ? '' : 'i'), texts, 'invalid-config').forEach((matches, i) => {
      for (const match of isGlobal ? matches : matches.slice(0, 1)) {
        const [text, ...groups] = match;
        const range = { start: match.index, end: match.index + text.length };
        annotate(shown[i], {
          module: 'regex-matcher',
          label,
          text,
          ...range,
          groups: groups.map((group) => group ?? ''),
        });
      }
    });
  }
}

/** The Dice coefficient of two texts' pairs of letters. */
function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => new Set([...text].slice(1).map((_, i) => text.slice(i, i + 2))));
  return a === b ? 1 : (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size || 1);
}

function profileOf({ keyPatterns, keyValueDividerChars }: PairOptions): Profile {
  const rule = { type: 'text' as const, required: false, oneOf: [], after: [], before: [] };
  const keys = Object.fromEntries(Object.entries(keyPatterns).map(([name, labels]) => [name, { ...rule, labels }]));
  const delimiters = keyValueDividerChars.filter(Boolean);
  return { version: PROFILE_VERSION, reports: {}, keys, columns: {}, ends: [], ignore: [], delimiters };
}

const partOf = (source: Source): string | number =>
  'page' in source ? source.page : 'sheet' in source ? source.sheet : 0;

/** Finds texts again in the blocks that hold them, each after the one before. */
class Locator {
  private readonly places: Map<string | number, { block: Block; source: Source }[]>;
  private readonly progress = new Map<Block, { text: string; at: number }>();

  constructor(blocks: Block[]) {
    const places = blocks.flatMap((block) => block.sources.map((source) => ({ block, source })));
    this.places = groupBy(places, ({ source }) => partOf(source));
  }

  blocksAt(sought: Source): Block[] {
    const places = this.places.get(partOf(sought)) ?? [];
    if ('sheet' in sought) return places.map(({ block }) => block);
    if ('page' in sought)
      return places.flatMap(({ block, source }) =>
        'box' in source && sharedArea(source.box, sought.box) > 0 ? block : [],
      );
    const place = places.findLast(({ source }) => 'paragraph' in source && source.paragraph <= sought.paragraph);
    return place ? [place.block] : [];
  }

  next(block: Block, sought: string): (Range & { text: string }) | undefined {
    const state = this.progress.get(block) ?? { text: textOfBlock(block), at: 0 };
    this.progress.set(block, state);
    const pattern = new RegExp([...withoutSpaces(sought)].slice(0, LONGEST_SOUGHT).map(escaped).join('\\s*'), 'g');
    pattern.lastIndex = state.at;
    const match = pattern.exec(state.text) ?? pattern.exec(state.text);
    if (!match) return undefined;
    state.at = pattern.lastIndex;
    return { text: match[0], start: match.index, end: state.at };
  }
}

function annotatePair({ label, value, text }: Match, name: string, locator: Locator): void {
  for (const block of locator.blocksAt(value[0].source)) {
    const key = locator.blocksAt(label.source).includes(block) ? locator.next(block, label.text) : undefined;
    const found = locator.next(block, text) ?? locator.next(block, value[0].text);
    if (!found) continue;
    const own = key && { key: { start: key.start, end: key.end } };
    annotate(block, { module: 'key-value-detection', label: name, ...found, ...own });
    return;
  }
}

export function annotatePairs(document: Document, options: PairOptions): void {
  const spellings = Object.entries(options.keyPatterns);
  if (spellings.length === 0) return;
  const vocabulary = new Vocabulary(profileOf(options));
  const locator = new Locator(document.blocks);
  const nameOf = (label: string): string | undefined => {
    const scores = spellings.map(
      ([name, list]) => [name, Math.max(0, ...list.map((each) => likeness(fold(each), fold(label))))] as const,
    );
    return heaviest(new Map(scores.filter(([, score]) => score > options.thresholdRatio)));
  };
  for (const report of splitReports(layOut(document, vocabulary), vocabulary)) {
    for (const match of analyse(report, vocabulary, () => {}).matches) {
      const exact = vocabulary.isKnown(match.label.text) ? vocabulary.keyOf(match.label.text, null)?.name : undefined;
      const name = exact ?? nameOf(match.label.text);
      if (name !== undefined && match.text) annotatePair(match, name, locator);
    }
  }
}
