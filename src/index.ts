export { type AttachedFile, attachments } from './api/attachments.js';
export { loadConfig } from './api/config-file.js';
export { type ConvertOptions, convert, type Progress } from './api/convert.js';
export { type DiscoverOptions, discover, type Survey, survey } from './api/discover.js';
export { type EvaluateOptions, type Evaluation, evaluate, type ScoredRecord } from './api/evaluate.js';
export { type ExtractOptions, extract, mergeRecords } from './api/extract.js';
export { loadProfile, parseProfile } from './api/extract-profile.js';
export { stages } from './api/extract-stages.js';
export { inspect } from './api/inspect.js';
export { DocstitchLoader, type LoaderOptions } from './api/langchain.js';
export {
  Learner,
  type Learning,
  type LearnOptions,
  learn,
  learnedProfileText,
  loadExamples,
  type Prepared,
  prepare,
  profileToPrepare,
} from './api/learn.js';
export { type OutputFormat, render, type WriteOptions } from './api/render.js';
export type { Config } from './clean/config.js';
export type * from './model/blocks.js';
export type { Document, Metadata, OutlineEntry } from './model/document.js';
export { DocstitchError, type ErrorCode } from './model/errors.js';
export type { Box } from './model/geometry.js';
export type { Example, Examples } from './model/learned.js';
export { defineModule, type Module } from './model/module.js';
export type { DrawnPage, Line, Page } from './model/page.js';
export type { Profile } from './model/profile.js';
export type * from './model/records.js';
export type { Warning, WarningCode } from './model/warnings.js';
export type { OcrEngine, OcrLine, OcrText } from './read/ocr/options.js';
export type { Chunk } from './write/chunks/index.js';
export type { JsonDocument } from './write/json/form.js';
export { type FileRecords, writeRecords } from './write/records/index.js';
