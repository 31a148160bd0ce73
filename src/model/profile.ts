import type { Learned } from './learned.js';
import type { ValueType } from './records.js';

export const PROFILE_VERSION = 1;

/** The ways in which a value can stand to its label. */
export const STRATEGIES = [
  'same-line',
  'until-next-label',
  'right',
  'below',
  'in-order',
  'choice',
  'blank',
  'unit',
  'run-on',
] as const;
export type Strategy = (typeof STRATEGIES)[number];

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const DECIMAL_MARKS = ['point', 'comma'] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** The parts of a value that a key can take. `start` and `end` are those of a range. */
export const PARTS = ['first-line', 'last-line', 'start', 'end'] as const;
export type Part = (typeof PARTS)[number];

export interface KeyRule {
  labels: string[];
  type: ValueType;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** In every report. */
  required: boolean;
  /** Which values to keep when the key stands several times in a report. By default all, with a warning if they differ. */
  repeat?: 'first' | 'last' | 'all';
  /** Report types, best first, to take the value from in a file's merged record. */
  precedence?: string[];
  /** The key in whose value this one is sought. Without it, `oneOf` and `pattern` search the report's text. */
  from?: string;
  oneOf: string[];
  /** Cue words that the entity comes after, or before. */
  after: string[];
  before: string[];
  /** A regular expression. Its first group, if it has one, is the value. */
  pattern?: string;
  take?: Part;
  /** The value is a cell of an item table: in the row that has one of these texts, under one of these headings. */
  row?: string[];
  column?: string[];
}

export interface ReportRule {
  titles: string[];
  ends: string[];
  /** Keys by which a report of this type is known when its title is not. */
  holds: string[];
  required: string[];
  strategies?: Strategy[];
  /** Keys of this type alone. Their labels come before those of the profile's keys. */
  keys: Record<string, KeyRule>;
}

/** All that a user knows about a pile of reports. Plain data, so that it can cross threads. */
export interface Profile {
  version: typeof PROFILE_VERSION;
  reports: Record<string, ReportRule>;
  /** In the order written, which is that of a table's columns. */
  keys: Record<string, KeyRule>;
  /** Columns of item tables. */
  columns: Record<string, { labels: string[]; type: ValueType }>;
  /** End marks of every report type. */
  ends: string[];
  /** Labels that give no field. They still end the value before them. */
  ignore: string[];
  /** What parts a label from its value. By default, a colon of either width. */
  delimiters?: string[];
  strategies?: Strategy[];
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** False if every file is one report. */
  split?: boolean;
  /** For keys that have none of their own. */
  precedence?: string[];
  /** Keys that were learned from example rows. */
  learned?: Learned;
}

/** The rules of the keys that a report of this type can have, in the order written. A learned key has its type here. */
export function keyRulesOf(profile: Profile | undefined, type: string | null): Map<string, KeyRule> {
  const rules = new Map(
    Object.entries({ ...profile?.keys, ...(type === null ? undefined : profile?.reports[type]?.keys) }),
  );
  for (const learned of profile?.learned?.keys ?? []) {
    const own = rules.get(learned.name) ?? {
      labels: [],
      type: 'text',
      required: false,
      oneOf: [],
      after: [],
      before: [],
    };
    const dateOrder = own.dateOrder ?? profile?.dateOrder ?? learned.dateOrder;
    rules.set(learned.name, { ...own, type: own.type === 'text' ? learned.type : own.type, dateOrder });
  }
  return rules;
}

/** The learned keys come first, in the order of the user's columns, unless the profile's `keys` has them all. */
export function keysOf(profile: Profile | undefined): string[] {
  const own = Object.keys(profile?.keys ?? {});
  const learned = profile?.learned?.keys.map(({ name }) => name) ?? [];
  const ofTypes = Object.values(profile?.reports ?? {}).flatMap((report) => Object.keys(report.keys));
  return [...new Set([...(learned.every((key) => own.includes(key)) ? [] : learned), ...own, ...ofTypes])];
}
