// The cues of a segment: its context (labels, neighbours, place) and its content.
import { type Bundle, BundleBuilder, type CueKind, type Cues, rangeOf } from './cues.js';
import type { Facts } from './facts.js';
import { addSegmentForm, isListable, segmentLooksOf } from './form.js';
import { addLabel, innerLabelsOf, leadInOf } from './labels.js';
import { undatedMeanings } from './meaning.js';
import { shapeOf, wordingOf } from './wording.js';

export interface SegmentCues {
  context: Bundle;
  content: Bundle;
}

/** In points: the sides of the coarse and of the fine squares by which a place on a page is known. */
const SQUARES = [120, 30];
/** In characters. */
const LONGEST_HEADING = 60;
const LONGEST_VALUE_CUE = 60;
/** How many cells to the left are read for the name of a row. */
const MOST_ROW_CELLS = 8;
const MOST_ROW_NAMES = 3;
const MOST_LEAD_INS = 3;
/** In segments: the stretches at a report's start, each of which is a cue for all that it holds. */
const OPENINGS = [3, 6, 12, 24, 48];
/** The strengths of a label that is a neighbour or within the segment, of the heading above, and of a lead-in. */
const STRENGTH = { caption: 0.7, heading: 0.4, leadIn: 0.5 };
/** In segments: how far after a title or a heading a segment is still near it. */
const NEAR = 4;
const CODE = /[A-Z]*\d[\dA-Z-]{4,}/;

/** Walks a report's segments in reading order, and remembers what stood before each. */
class ContextReader {
  private heading: number | undefined;
  private readonly labelCounts = new Map<string, number>();
  private readonly ordinals = new Map<string, Map<string, number>>();
  /** For each segment, the nearest one above it that is no number. */
  private readonly heads: (number | undefined)[] = [];
  private readonly lastPage: number;

  constructor(
    private readonly facts: Facts,
    private readonly cues: Cues,
  ) {
    const source = facts.segments.at(-1)?.lines[0].source;
    this.lastPage = source && 'page' in source ? source.page : 0;
  }

  read(index: number): Bundle {
    const bundle = new BundleBuilder(this.cues);
    const { segments, wordings } = this.facts;
    const { label, group, role, rank, left, above, right, below, text } = segments[index];
    bundle.add('role', rank > 0 ? `${role}, continued` : role);
    if (label && rank === 0) addLabel(bundle, label);
    else if (label) bundle.add('continues', wordingOf(label).name);
    for (const inner of innerLabelsOf(text)) addLabel(bundle, inner.label, STRENGTH.caption);
    for (const start of this.facts.datumStartsOf(index).slice(0, MOST_LEAD_INS))
      addLabel(bundle, leadInOf(text, start), STRENGTH.leadIn);
    if (group) bundle.addAll('group word', wordingOf(group).words);
    this.addNeighbour(bundle, 'left', left);
    this.addNeighbour(bundle, 'above', above);
    this.addNeighbour(bundle, 'right', right);
    this.addNeighbour(bundle, 'below', below);
    this.addCaption(bundle, index);
    this.addCell(bundle, index);
    if (index > 0) bundle.addAll('previous word', wordings[index - 1].words);
    if (index > 1) bundle.addAll('earlier word', wordings[index - 2].words);
    this.addHeading(bundle, index);
    this.addStyle(bundle, index);
    this.addOrdinal(bundle, index);
    this.addOrder(bundle, index);
    this.addPlace(bundle, index);
    return bundle;
  }

  /** The words of the heading above. Close below it, they may be the segment's label. */
  private addHeading(bundle: BundleBuilder, index: number): void {
    const { label, left, right, bold, furniture, text } = this.facts.segments[index];
    if (this.heading !== undefined) {
      const { words } = this.facts.wordings[this.heading];
      bundle.addAll('heading word', words);
      if (!label && index - this.heading <= NEAR) bundle.addAll('label word', words, STRENGTH.heading);
    }
    const isHeading = (bold || this.facts.isLarge(index)) && !furniture && left === undefined && right === undefined;
    if (isHeading && text.length <= LONGEST_HEADING) this.heading = index;
  }

  private addStyle(bundle: BundleBuilder, index: number): void {
    const { segments, largeSizes, bodySize } = this.facts;
    const { above, bold, centred, size, furniture } = segments[index];
    const isLarge = this.facts.isLarge(index);
    const sizeRank = isLarge ? largeSizes.indexOf(size) : -1;
    bundle.add('style', bold && 'bold');
    bundle.add('style', centred && 'centred');
    bundle.add('style', size > bodySize && 'above body size');
    bundle.add('style', isLarge && 'large');
    bundle.add('style', sizeRank === 0 && 'largest');
    bundle.add('style', sizeRank >= 0 && 'among the largest');
    bundle.add('style', above !== undefined && this.facts.hasSubtitle(above) && 'rest of a title');
    bundle.add('style', furniture && 'header or footer');
  }

  /** Which of the report's texts of its kind it is: the first date, the second e-mail address, the first such code. */
  private addOrdinal(bundle: BundleBuilder, index: number): void {
    const { segments, wordings, plain } = this.facts;
    const { text } = segments[index];
    const code = CODE.exec(text)?.[0];
    const kind = this.facts.datesOf(index).length ? 'date' : (segmentLooksOf(text)[0] ?? (code && shapeOf(code, true)));
    if (!kind || !isListable(kind)) return;
    const ordinals = this.ordinals.get(kind) ?? new Map<string, number>();
    this.ordinals.set(kind, ordinals);
    const identity = this.facts.datesOf(index)[0] ?? (wordings[index].isNumeric && code ? code : plain[index]);
    if (!ordinals.has(identity)) ordinals.set(identity, ordinals.size);
    const ordinal = ordinals.get(identity) as number;
    bundle.add('of its kind', ['first', 'second'][ordinal] ?? 'later');
    bundle.add('of its kind', ordinal > 0 && 'not first');
  }

  private addNeighbour(bundle: BundleBuilder, side: CueKind, index: number | undefined): void {
    const wording = index === undefined ? undefined : this.facts.wordings[index];
    bundle.add(side, wording && !wording.isNumeric && wording.name);
    bundle.add('neighbour', `${side} ${!wording ? 'nothing' : wording.isNumeric ? wording.shape : 'text'}`);
  }

  /** The text to the left or above may be its label, though no pair was made of them. */
  private addCaption(bundle: BundleBuilder, index: number): void {
    const { segments, wordings } = this.facts;
    const { label, rank, left, above, column } = segments[index];
    const captions = [rank === 0 ? left : undefined, above].filter((at) => at !== undefined);
    const named = captions.filter((at) => !wordings[at].isNumeric);
    for (const at of named) bundle.addAll('near word', wordings[at].words);
    const isFree = (at: number): boolean => segments[at].role !== 'value' && wordings[at].name !== '';
    const caption = label || column ? undefined : named.find(isFree);
    if (caption !== undefined) addLabel(bundle, segments[caption].text, STRENGTH.caption);
    const name = label ? wordingOf(label).name : caption === undefined ? '' : wordings[caption].name;
    if (!name || rank > 0) return;
    const count = this.labelCounts.get(name) ?? 0;
    this.labelCounts.set(name, count + 1);
    bundle.add('label seen before', rangeOf(count));
    bundle.add('label seen before', count > 0 && 'yes');
  }

  /** The heading of its column and the names of its row, also in a table that was not found as one. */
  private addCell(bundle: BundleBuilder, index: number): void {
    const { segments, wordings } = this.facts;
    const { above, column } = segments[index];
    const head = above === undefined || !wordings[above].isNumeric ? above : this.heads[above];
    this.heads[index] = head;
    const isDatum = wordings[index].isNumeric;
    const heading = column ? wordingOf(column) : head !== undefined && isDatum ? wordings[head] : undefined;
    if (!column && !isDatum) return;
    if (heading) {
      bundle.add('column', heading.name);
      bundle.addAll('column word', heading.words);
      const next = segments[index].below;
      bundle.add('place in column', head === above && 'first');
      bundle.add('place in column', (next === undefined || wordings[next].isNumeric !== isDatum) && 'last');
    }
    const names: number[] = [];
    for (let at = segments[index].left, step = 0; at !== undefined && step < MOST_ROW_CELLS; step++) {
      if (!wordings[at].isNumeric && wordings[at].name.length > 1) names.unshift(at);
      at = segments[at].left;
    }
    for (const at of names.slice(0, MOST_ROW_NAMES)) {
      bundle.add('row', wordings[at].name);
      bundle.addAll('row word', wordings[at].words);
      if (heading) bundle.add('cell', `${wordings[at].name} / ${heading.name}`);
    }
  }

  /** How far into the report it stands, and how far from the title. */
  private addOrder(bundle: BundleBuilder, index: number): void {
    const { segments, title } = this.facts;
    bundle.add('order', `${rangeOf(Math.ceil((index + 1) / 4))} from the start`);
    bundle.add('order', `${rangeOf(Math.min(32, Math.ceil((segments.length - index) / 4)))} from the end`);
    for (const count of OPENINGS) bundle.add('order', index < count && `among the first ${count}`);
    if (!title || index > title.last + NEAR) return;
    if (index > title.last) bundle.add('order', `${rangeOf(index - title.last)} after the title`);
    else bundle.add('order', index < title.first ? 'before the title' : 'in the title');
  }

  private addPlace(bundle: BundleBuilder, index: number): void {
    const { segments } = this.facts;
    const { source } = segments[index].lines[0];
    if ('cell' in source) {
      bundle.add('place', `cell ${source.cell}`);
      bundle.add('place', `column ${source.cell.replace(/\d.*/, '')}`);
      bundle.add('place', `sheet ${wordingOf(source.sheet).name}`);
    }
    if (!('page' in source)) return;
    const first = segments[0].lines[0].source;
    const page = source.page - ('page' in first ? first.page : 1) + 1;
    bundle.add('order', `page ${rangeOf(page)}`);
    bundle.add('order', source.page === this.lastPage && 'last page');
    for (const side of page === 1 ? SQUARES : [])
      bundle.add('place', `square ${Math.floor(source.box.x0 / side)},${Math.floor(source.box.y0 / side)} of ${side}`);
  }
}

function contentOf(facts: Facts, cues: Cues, index: number): Bundle {
  const bundle = new BundleBuilder(cues);
  const { text, pairValue } = facts.segments[index];
  const { words, shape, isNumeric } = facts.wordings[index];
  const [dates, amounts] = [facts.datesOf(index), facts.amountsOf(index)];
  const plain = facts.plain[index];
  bundle.add('text', !isNumeric && plain.length <= LONGEST_VALUE_CUE && plain);
  bundle.addAll('word', words);
  bundle.add('shape', shape);
  addSegmentForm(bundle, text);
  bundle.add('size', rangeOf(plain.length));
  bundle.add('holds', dates.length > 0 && 'a date');
  bundle.add('holds', dates.length > 1 && 'dates');
  bundle.add('holds', amounts.length > 0 && 'an amount');
  bundle.add('holds', isNumeric ? 'mostly digits' : /\d/.test(text) ? 'some digits' : 'no digits');
  for (const meaning of new Set([...dates, ...amounts])) bundle.add('holds', facts.extremes.get(meaning));
  bundle.add('repeats', rangeOf(Math.min(9, facts.counts.get(undatedMeanings(text)[0]) ?? 0)));
  const keys = pairValue === undefined ? undefined : facts.keysByText.get(plain);
  for (const key of new Set(keys?.map((each) => each.key))) bundle.add('holds key', key);
  return bundle;
}

export function segmentCuesOf(facts: Facts, cues: Cues): SegmentCues[] {
  const reader = new ContextReader(facts, cues);
  const contents = new Map<string, Bundle>();
  return facts.segments.map(({ text }, index) => {
    const content = (facts.keysByText.size === 0 && contents.get(text)) || contentOf(facts, cues, index);
    contents.set(text, content);
    return { context: reader.read(index), content };
  });
}
