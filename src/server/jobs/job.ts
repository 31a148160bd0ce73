import type { ConvertOptions } from '../../api/convert.js';
import type { Learning } from '../../api/learn.js';
import type { Encodings } from '../../jobs/inputs/encodings.js';
import type { ErrorCode } from '../../model/errors.js';
import type { Examples } from '../../model/learned.js';
import type { Profile } from '../../model/profile.js';
import type { Warning } from '../../model/warnings.js';
import type { OutputFormat, RecordFormat, WriteOptions } from '../../write/options.js';
import type { Pivot } from '../../write/records/sheet.js';

export interface ConvertRequest {
  kind: 'convert';
  format: OutputFormat;
  options: ConvertOptions & Encodings;
  writing: WriteOptions;
  /** Another conversion task than `convert`. */
  task?: 'parsr';
}

export interface PileSettings {
  options: ConvertOptions & Encodings;
  profile?: Profile;
  examples?: Examples;
}

export interface ExtractRequest extends PileSettings {
  kind: 'extract';
  format: RecordFormat;
  per?: 'report' | 'file';
  pivots?: Pivot[];
}

export interface LearnRequest extends PileSettings {
  kind: 'learn';
  examples: Examples;
  /** The YAML of `profile`, which the result adds to. */
  profileText?: string;
}

export type JobRequest = ConvertRequest | ExtractRequest | LearnRequest;

export interface Fault {
  code: ErrorCode;
  message: string;
}

export interface FileResult {
  name: string;
  error?: Fault;
  format?: string;
  pages?: number;
  reports?: number;
  warnings: Warning[];
  /** Paths in the job's output folder. */
  outputs: string[];
}

export const JOB_VERSION = 1;

/** What a job's job.json holds. */
export interface Job {
  version: typeof JOB_VERSION;
  id: string;
  /** It has `failed` if no file could be read, and is otherwise `done`, whatever became of some. */
  status: 'queued' | 'running' | 'done' | 'failed';
  /** From 0 to 1. */
  progress: number;
  /** ISO 8601. */
  created: string;
  started?: string;
  finished?: string;
  /** How often a server began it. */
  attempts: number;
  request: JobRequest;
  /** The names of the uploaded files, which are stored under their numbers. */
  uploads: string[];
  /** What the routes that made it must remember. */
  client?: { api: 'parsr' | 'mineru' | 'open-webui'; settings?: unknown };
  files: FileResult[];
  /** Files in a zip that are no documents. */
  skipped: string[];
  /** About the uploads as a whole. */
  warnings: Warning[];
  outputs: string[];
  /** With examples: what to expect of each column, and which reports to type next. */
  learning?: Pick<Learning, 'columns' | 'next'>;
  error?: Fault;
}

export const isFinished = (job: Job): boolean => job.status === 'done' || job.status === 'failed';

/** Whether the result is a zip. It follows from the request alone, so that a client knows what it will get. */
export function isZipped({ request, uploads }: Job): boolean {
  if (request.kind !== 'convert') return false;
  const writesMany = request.options.images || request.task !== undefined || ['csv', 'mineru'].includes(request.format);
  return writesMany || uploads.length > 1 || /\.(zip|eml|msg)$/i.test(uploads[0]);
}
