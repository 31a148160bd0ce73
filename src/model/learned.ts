// Example rows, and what is learned from them.
import type { Source } from './blocks.js';
import type { ValueType } from './records.js';

/** It changes when a cue's name comes to mean something else. */
export const LEARNED_VERSION = 1;

/** A value with this confidence or more needs no check. */
export const SURE = 0.9;

/** One cell of a user's table. */
export interface Example {
  /** As in the records, or without its folder or extension. */
  file: string;
  /** From 1. Without it, the report that holds most of the file's examples. */
  report?: number;
  key: string;
  /** Empty if the report has no such value. Without it, the text at `source`. */
  value?: string;
  /** Where the value stands. Without it, wherever the report has that value. */
  source?: Source;
}

/** A user's table of rows. */
export interface Examples {
  /** The columns, in order. */
  keys: string[];
  /** Whether it has a `report` column. Without one, every file is one report. */
  hasReports: boolean;
  /** What it calls its column of file names. */
  fileHeading?: string;
  cells: Example[];
}

export interface LearnedKey {
  name: string;
  type: ValueType;
  /** For dates whose own report does not show the order of day and month. */
  dateOrder?: 'dmy' | 'mdy';
  /** From 0 to 1: how surely the examples came out right when they were left out of the training. */
  reliability: number;
  /** From 0 to 1: how many examples had no value. */
  emptyShare: number;
  /** The weight of each cue, by its name. */
  cues: Record<string, number>;
}

export interface TypedValue {
  key: string;
  /** As the report has it; if it is `unconfirmed`, as the user typed it. */
  value: string;
  source?: Source;
  /** The report does not have this value. */
  unconfirmed?: boolean;
}

/** The values that a user gave for one report. That report keeps them, whatever the cues say. */
export interface TypedRow {
  /** For the reader; the report is known by its fingerprint. */
  file: string;
  /** A hash of the report's text. */
  fingerprint: string;
  values: TypedValue[];
}

/** The `learned` section of a profile. */
export interface Learned {
  version: typeof LEARNED_VERSION;
  fileHeading?: string;
  /** In the order of the user's columns. */
  keys: LearnedKey[];
  rows: TypedRow[];
}
