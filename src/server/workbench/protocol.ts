// What the page and its routes say to each other. Both are built together, so it is no promise to other programs.
import type { OptionSpec } from '../../clean/option-specs.js';
import type { Correction } from '../../model/corrections.js';
import type { Profile } from '../../model/profile.js';
import type { ReportRecord } from '../../model/records.js';

export type { ConversionView, DocumentView, SourceView } from '../../jobs/tasks/view-types.js';

export const API = '/workbench/api';

export interface Fault {
  code: string;
  message: string;
}

export interface ModuleSpec {
  name: string;
  description?: string;
  alias?: string;
  isDefault: boolean;
  options: OptionSpec[];
}

export interface About {
  modules: ModuleSpec[];
  extensions: readonly string[];
}

/** One document to convert, or a pile to extract from. */
export interface ProjectSummary {
  id: string;
  kind: 'convert' | 'extract';
  name: string;
  created: string;
  uploads: number;
}

/** Sent with every request that opens a file, so that no password is stored. */
export interface Reading {
  passwords?: string[];
  hidden?: 'skip' | 'include';
  ocr?: 'auto' | 'on' | 'off';
  /** In JSON or YAML. */
  config?: string;
}

export interface ProfileState {
  yaml: string;
  profile: Profile;
}

export interface FileView {
  name: string;
  error?: Fault;
  stamp: string;
  /** Corrected, and without their item tables. */
  records: ReportRecord[];
  corrections: Correction[];
}

/** A line of a long answer. The last is `end` or `error`. */
export type StreamLine<Item> = { item: Item } | { done: number; total: number } | { error: Fault } | { end: true };
