// Counts the titles, labels and columns of a pile, one file at a time.
import { groupBy } from '../../model/numbers.js';
import type { ValueType } from '../../model/records.js';
import { fold, HAN, languagesOf, valueSignOf } from '../../text/labels.js';
import { isUnit } from '../../text/units.js';
import { parseValue } from '../parse/index.js';
import type { Survey, SurveyedReport } from './survey.js';

/** A title, label or column heading, in all its spacings and cases. */
export interface Term {
  kind: 'title' | 'label' | 'column';
  folded: string;
  text: string;
  count: number;
  /** How many of those times it was doubtful, and how many nothing but its place showed it to be a label. */
  doubtful: number;
  unmarked: number;
  /** In how many reports it has several values, as in the rows of a list. */
  listed: number;
  /** The reports that it stands in, numbered through the pile. */
  reports: Set<number>;
  /** Its first distinct values. */
  values: Set<string>;
  types: Map<ValueType, number>;
  /** Terms that it was printed with as one text in two languages. */
  translations: Set<Term>;
  /** For other terms, in how many files they had one of its values. */
  echoes: Map<Term, number>;
}

const MOST_VALUES = 40;
/** A form may ask for a name or a date more than once, but not more often than this; an unmarked label, only once. */
const MOST_VALUES_IN_REPORT = 3;
/** Shorter values are equal by chance. */
const LEAST_TELLING_VALUE = 4;
const MOST_ECHOES = 8;

/** Without the spaces that spread Chinese, and without symbols at its ends. */
function tidied(text: string): string {
  const spaced = text
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '');
  return spaced.replace(/^[^\p{L}\p{N}(]+|[^\p{L}\p{N}.)#%?\p{Sc}]{1,20}$/gu, '');
}

function typeOf(value: string): ValueType {
  const isSpelledAsDate = /年|[a-z]{3}|\d[-/.] ?\d+[-/.] ?\d/i.test(value) && !/[a-z]\d|\d[a-z]{3}|[，。]/i.test(value);
  const date = isSpelledAsDate ? parseValue(value, 'date') : undefined;
  if (date && !date.part && date.problem?.reason !== 'wrong-type') return 'date';
  const { reading: amount, part, problem } = parseValue(value, 'quantity');
  // Codes, postcodes and telephone numbers are digits too, but no numbers.
  if (part || problem || !/\d/.test(value) || /^0\d|^\d{6,}$|^\d+-\d+$/.test(value)) return 'text';
  if (!amount.unit) return 'number';
  return isUnit(amount.unit) || /^\p{Sc}$/u.test(amount.unit) ? 'quantity' : 'text';
}

export class Terms {
  readonly all = new Map<string, Term>();

  constructor(private readonly kind: Term['kind']) {}

  /** Counts a text, or each language of it; gives the first. Bare numbers are no terms. */
  add(lines: string[], report: number): Term | undefined {
    const halves = lines.length > 1 ? lines : languagesOf(lines[0] ?? '');
    const isBilingual =
      halves.length === 2 &&
      HAN.test(halves[0]) !== HAN.test(halves[1]) &&
      halves.every((half) => HAN.test(half) || /[A-Z][a-z]|[a-z]{3}|[A-Z]{4}|[A-Z]\./.test(half));
    const [first, second] = (isBilingual ? halves : lines.slice(0, 1)).map((text) => this.termOf(tidied(text)));
    for (const term of [first, second]) if (term) term.count++;
    first?.reports.add(report);
    if (second) first?.translations.add(second);
    return first;
  }

  private termOf(text: string): Term | undefined {
    const folded = fold(text);
    if (!/\p{L}/u.test(folded)) return undefined;
    const term = this.all.get(folded + valueSignOf(text)) ?? {
      kind: this.kind,
      folded,
      text,
      count: 0,
      doubtful: 0,
      unmarked: 0,
      listed: 0,
      reports: new Set(),
      values: new Set(),
      types: new Map(),
      translations: new Set(),
      echoes: new Map(),
    };
    if (/[a-z]/.test(text) && !/[a-z]/.test(term.text)) term.text = text;
    this.all.set(folded + valueSignOf(text), term);
    return term;
  }
}

export class Tally {
  readonly titles = new Terms('title');
  readonly labels = new Terms('label');
  readonly columns = new Terms('column');
  files = 0;
  reports = 0;

  add(survey: Survey): void {
    this.files++;
    const seen = survey.reports.flatMap((report) => this.addReport(report));
    const telling = seen.filter(({ value }) => value.length >= LEAST_TELLING_VALUE && typeOf(value) !== 'date');
    const echoed = new Map<Term, Set<Term>>();
    for (const alike of groupBy(telling, ({ value }) => value).values()) {
      const terms = [...new Set(alike.map(({ term }) => term))].slice(0, MOST_ECHOES);
      for (const term of terms) echoed.set(term, new Set([...(echoed.get(term) ?? []), ...terms]));
    }
    for (const [term, others] of echoed) {
      for (const other of others) if (other !== term) term.echoes.set(other, (term.echoes.get(other) ?? 0) + 1);
    }
  }

  private addReport({ title, fields, columns }: SurveyedReport): { term: Term; value: string }[] {
    const report = this.reports++;
    this.titles.add(title, report);
    for (const column of columns) this.columns.add([column], report);
    const seen = fields.flatMap((field) => {
      const term = this.labels.add([field.label], report);
      if (term && field.doubtful) term.doubtful++;
      if (term && !field.marked) term.unmarked++;
      if (!term || !field.value) return [];
      if (term.values.size < MOST_VALUES) term.values.add(field.value);
      const type = field.choice ? 'choice' : typeOf(field.value);
      term.types.set(type, (term.types.get(type) ?? 0) + 1);
      return { term, value: field.value, marked: field.marked };
    });
    for (const [term, own] of groupBy(seen, ({ term }) => term))
      if (new Set(own.map(({ value }) => value)).size > (own[0].marked ? MOST_VALUES_IN_REPORT : 1)) term.listed++;
    return seen;
  }
}
