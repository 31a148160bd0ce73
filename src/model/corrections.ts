import type { Source } from './blocks.js';
import type { Field } from './records.js';
import { comparable } from './text.js';

export const CORRECTIONS_VERSION = 1;

/** A value that a person put right. */
export interface Correction {
  /** As in the records. */
  file: string;
  /** Of the file's bytes when it was corrected. */
  stamp: string;
  /** From 1, of the `reports` that the file was split into then. */
  report: number;
  reports: number;
  key: string | null;
  /** Finds the field under a profile that gives it another key, or none. */
  label: string | null;
  /** What was extracted; empty for a gap. */
  was: string;
  value: string;
  /** Where the value stands, if not where the extracted one did. */
  source?: Source;
}

export interface CorrectedField extends Field {
  /** The value that was extracted. */
  original: string;
}

export const isCorrected = (field: Field): field is CorrectedField => 'original' in field;

type Named = Pick<Field, 'key' | 'label'>;

/** By key where both have one, and otherwise by label. */
export function isSameField(a: Named, b: Named): boolean {
  if (a.key !== null && b.key !== null) return a.key === b.key;
  return a.label !== null && b.label !== null && comparable(a.label) === comparable(b.label);
}
