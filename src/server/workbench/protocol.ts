// What the page and its routes say to each other. Both are built together, so it is no promise to other programs.
import type { OptionSpec } from '../../clean/option-specs.js';
import type { Correction, Target } from '../../model/corrections.js';
import type { Profile } from '../../model/profile.js';
import type { ReportRecord, ValueType } from '../../model/records.js';
import type { Warning } from '../../model/warnings.js';

export type { ConversionView, DocumentView, PageWord, SourceView } from '../../jobs/tasks/view-types.js';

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

/** How a project's files are read. */
export interface Settings {
  hidden?: 'skip' | 'include';
  ocr?: 'auto' | 'on' | 'off';
  /** In JSON or YAML. */
  config?: string;
  /** Of plain text, by file id. */
  encodings?: Record<string, string>;
}

/** Sent with every request that opens a file, so that no password is stored. */
export interface Reading extends Settings {
  passwords?: string[];
}

/** One document to convert, or a pile to extract from. */
export interface ProjectSummary {
  id: string;
  kind: 'convert' | 'extract';
  name: string;
  created: string;
  /** How many documents it has. */
  uploads: number;
  settings: Settings;
}

export interface FileName {
  /** It stays the same when the file is replaced, or gets another name. */
  id: string;
  name: string;
}

export interface LeftOut {
  name: string;
  /** Without one, the file is no document. */
  warning?: Warning;
}

/** What to do with dropped files that have the names of other files. */
export type SameName = 'replace' | 'keep-both';

export type DropResult = { added: number; replaced: number; unchanged: number } | { sameNames: string[] };

/** Corrections name a key by its id, which outlasts its name. Merged keys share a name; the first is the one merged into. */
export interface KeyIdentity {
  id: string;
  name: string;
  /** Its corrections are examples, from which its other values are learned. */
  isTaught?: boolean;
}

export interface ProfileState {
  /** An edit names the revision that it was made to, and is refused if that is no longer the latest. */
  revision: string;
  yaml: string;
  profile: Profile;
  keys: KeyIdentity[];
}

/** Its `file` and `key` follow the ids. It lacks an id until the project has a file, or a key, that it fits. */
export interface ProjectCorrection extends Correction {
  fileId?: string;
  keyId?: string;
}

export interface CorrectionChange {
  withdraw: ProjectCorrection[];
  make: ProjectCorrection[];
}

export interface PlacedCorrection {
  correction: ProjectCorrection;
  target: Target;
}

export interface FileView extends FileName {
  error?: Fault;
  stamp: string;
  /** Corrected. */
  records: ReportRecord[];
  corrections: PlacedCorrection[];
}

export interface Teaching {
  /** `expected` is the share of the unchecked cells that should be right. */
  columns: { key: string; type: ValueType; examples: number; expected: number | null }[];
  /** The reports that would teach the most, each with the keys in doubt there. */
  next: { file: string; report: number; keys: string[] }[];
}

/** An extraction first lists all the files. A file may come twice; the later view holds. */
export type ExtractionItem = { files: FileName[] } | { file: FileView } | { teaching: Teaching };

/** What became of a table of typed rows. */
export interface RowsResult {
  state: ProfileState;
  values: number;
  problems: Required<LeftOut>[];
}

/** A line of a long answer. The last is `end` or `error`. */
export type StreamLine<Item> = { item: Item } | { done: number; total: number } | { error: Fault } | { end: true };
