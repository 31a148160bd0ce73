// The cues of a span: how it begins, how it ends, and what it is.
import { fold, HAN } from '../../text/labels.js';
import { HONORIFIC, OPENS_WITH_DEGREE } from '../../text/person-names.js';
import { type Bundle, BundleBuilder, type Cues, rangeOf } from './cues.js';
import type { Facts } from './facts.js';
import { addValueForm, isListable, looksOf, segmentLooksOf } from './form.js';
import { addLabel, innerLabelsOf, leadInOf } from './labels.js';
import { datesIn, isDate, isNumber, plainMeaning } from './meaning.js';
import { type Token, withoutNoteMark } from './tokens.js';
import { shapeOf, wordingOf } from './wording.js';

/** How many tokens on either side are read for their words. */
const NEAR_TOKENS = { spaced: 4, chinese: 7 };
const LONGEST_VALUE_CUE = 60;
/** The segment has the rest of such a label's strength. */
const INNER_LABEL_STRENGTH = 0.3;

const nameOf = ({ text }: Token): string => (/^\d/.test(text) ? '9' : fold(text) || text.normalize('NFKC'));
const namesOf = (tokens: Token[]): string => tokens.map(nameOf).join(' ');

/** Whether a token comes after Dr or Ms, and their dot if they have one. */
function followsHonorific(tokens: Token[], index: number): boolean {
  const before = tokens[index - (tokens[index - 1]?.text === '.' ? 2 : 1)];
  return before !== undefined && tokens[index].text !== '.' && HONORIFIC.test(before.text);
}

export function openingOf(cues: Cues, facts: Facts, index: number, tokens: Token[], first: number): Bundle {
  const { text } = facts.segments[index];
  const isTitle = facts.title?.first === index;
  const bundle = new BundleBuilder(cues);
  const { boundary, start } = tokens[first];
  const inner = innerLabelsOf(text).find(({ end }) => end === start);
  if (inner) addLabel(bundle, inner.label, INNER_LABEL_STRENGTH);
  else if (facts.datumStartsOf(index).includes(start)) addLabel(bundle, leadInOf(text, start), INNER_LABEL_STRENGTH);
  bundle.add('starts at', (inner && !isTitle) || followsHonorific(tokens, first) ? 'edge' : boundary);
  bundle.add('first', nameOf(tokens[first]));
  bundle.add('first shape', shapeOf(tokens[first].text));
  if (first === 0) return bundle;
  bundle.add('cuts', isTitle && 'the title');
  bundle.add('before', nameOf(tokens[first - 1]));
  if (first > 1) bundle.add('before', namesOf(tokens.slice(first - 2, first)));
  const reach = HAN.test(text) ? NEAR_TOKENS.chinese : NEAR_TOKENS.spaced;
  const { words } = wordingOf(text.slice(tokens[Math.max(0, first - reach)].start, start));
  bundle.addAll('word before', words);
  const datesBefore = new Set(datesIn(text).flatMap((date) => (date.end <= start ? date.start : [])));
  bundle.add('follows', datesBefore.size > 0 && 'a date');
  return bundle;
}

/** The end of a span at the end of a segment, by what comes next. */
function addSegmentEnd(bundle: BundleBuilder, facts: Facts, index: number): void {
  const { segments, wordings } = facts;
  const { below, joint, delimited, size, bold } = segments[index];
  bundle.add('ends at', delimited ? 'colon' : joint === undefined ? 'edge' : 'clause');
  const next = below === undefined ? undefined : segments[below];
  const goesOn = next !== undefined && next.rank > 0;
  bundle.add('next line', goesOn ? 'same value' : (next?.role ?? 'nothing'));
  bundle.add('next line', next?.size === size && next.bold === bold && next.role !== 'label' && 'same style');
  bundle.add('cuts', facts.hasSubtitle(index) && 'a subtitle');
  if (below !== undefined) bundle.add('next line shape', wordings[below].shape.slice(0, 2));
}

export function closingOf(cues: Cues, facts: Facts, index: number, tokens: Token[], last: number): Bundle {
  const bundle = new BundleBuilder(cues);
  const { text } = facts.segments[index];
  const { end } = tokens[last];
  bundle.add('last', nameOf(tokens[last]));
  if (last > 0) bundle.add('last', namesOf(tokens.slice(last - 1, last + 1)));
  bundle.add('last shape', shapeOf(tokens[last].text));
  const next = tokens[last + 1];
  if (!next || (last + 2 === tokens.length && /[，。；.]/.test(next.text))) addSegmentEnd(bundle, facts, index);
  else bundle.add('ends at', OPENS_WITH_DEGREE.test(text.slice(end)) ? 'edge' : next.boundary);
  bundle.add('cuts', next && facts.title?.first === index && 'the title');
  if (!next) return bundle;
  bundle.add('after', nameOf(next));
  if (tokens[last + 2]) bundle.add('after', namesOf(tokens.slice(last + 1, last + 3)));
  const reach = HAN.test(text) ? NEAR_TOKENS.chinese : NEAR_TOKENS.spaced;
  bundle.addAll('word after', wordingOf(text.slice(end, tokens[Math.min(tokens.length - 1, last + reach)].end)).words);
  bundle.add('precedes', datesIn(text).some((date) => date.start >= end) && 'a date');
  return bundle;
}

export function laterClosingOf(cues: Cues, facts: Facts, index: number): Bundle {
  const bundle = new BundleBuilder(cues);
  const { role } = facts.segments[index];
  const text = withoutNoteMark(facts.segments[index].text);
  const [last = ''] = /\p{sc=Han}$|[\p{L}\d]+$|.$/u.exec(text) ?? [];
  bundle.add('last', /^\d/.test(last) ? '9' : fold(last) || last.normalize('NFKC'));
  bundle.add('last shape', shapeOf(last));
  bundle.add('ends in', role);
  bundle.addAll('last line word', facts.wordings[index].words);
  addSegmentEnd(bundle, facts, index);
  return bundle;
}

/** The cues of a text that runs from the segment `index` to the segment `endIndex`. */
export function ownOf(
  cues: Cues,
  facts: Facts,
  index: number,
  endIndex: number,
  { text, meaning, extent, start }: { text: string; meaning: string; extent: string; start: number },
): Bundle {
  const bundle = new BundleBuilder(cues);
  const kind = isDate(meaning) ? 'date' : isNumber(meaning) ? 'number' : 'text';
  const plain = kind === 'text' ? meaning : plainMeaning(text);
  bundle.add('kind', kind);
  bundle.add('value', kind === 'text' && plain.length <= LONGEST_VALUE_CUE && plain);
  bundle.add('value shape', shapeOf(text));
  if (/\d/.test(text)) bundle.add('value pattern', shapeOf(text, true));
  addValueForm(bundle, text, plain.length);
  bundle.add('extent', extent);
  // A date or an e-mail address shows where it ends, so it needs no edge or punctuation around it.
  bundle.add(
    'extent',
    extent === 'part' && (kind === 'date' || /^[\w.+-]+@[\w.-]+\w$/.test(text)) && 'complete in itself',
  );
  const [from, to] = [facts.segments[index], facts.segments[endIndex]];
  bundle.add(
    'extent',
    (from.size !== to.size || from.bold !== to.bold) && !facts.hasSubtitle(index) && 'over a change of style',
  );
  const before = start > 0 || from.left === undefined ? from.text.slice(0, start) : facts.segments[from.left].text;
  const isLater = looksOf(text).some((look) => isListable(look) && segmentLooksOf(before).includes(look));
  bundle.add('of its kind', isLater && 'later in its line');
  bundle.add('extent', from.pairValue !== undefined && plain === plainMeaning(from.pairValue) && 'as paired');
  bundle.add('extent', /\t| {2}/.test(text) && 'over a gap');
  bundle.add('extent', /[□☐☑☒]/.test(text) && 'over a tick box');
  for (const mark of new Set(text.match(/[,(/:，（、]| - /g))) bundle.add('value holds', mark.trim().normalize('NFKC'));
  bundle.add('value holds', facts.extremes.get(meaning));
  const elsewhere = (facts.counts.get(meaning) ?? 0) - Number(extent === 'whole' || kind !== 'text');
  bundle.add('value repeats', rangeOf(Math.min(3, Math.max(0, elsewhere))));
  for (const key of new Set(facts.keysByText.get(plain)?.map((each) => each.key))) bundle.add('key', key);
  return bundle;
}
