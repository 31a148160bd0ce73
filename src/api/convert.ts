import { basename } from 'node:path';
import type { Config } from '../clean/config.js';
import { settleHidden } from '../clean/hidden-content.js';
import type { Step } from '../clean/plan.js';
import { type RunContext, runOnDocument, splitSteps } from '../clean/run.js';
import { createDocument, type Document } from '../model/document.js';
import { asDocstitchError, DocstitchError, throwIfAborted } from '../model/errors.js';
import type { Module } from '../model/module.js';
import type { DrawnPage } from '../model/page.js';
import { type Warning, warnInto } from '../model/warnings.js';
import { attachImages } from '../read/figure-images.js';
import { withOcr } from '../read/ocr/with-ocr.js';
import { openFile } from '../read/open.js';
import { isPaged, type PagedFile, type ReadContext, type ReadOptions } from '../read/reader.js';
import { keepChosenParts, pagesAround, pagesToRead } from '../read/selection.js';
import { explainedIfBundled } from './bundled.js';
import { bytesOf, type Input } from './input.js';
import { planFor } from './modules.js';
import { checkedOptions } from './option-names.js';
import { type Executor, type PageReader, readPages } from './pages.js';
import { addPictureText } from './picture-text.js';

export interface Progress {
  /** Pages read so far, of `total`. A file without pages counts as one. */
  done: number;
  total: number;
}

export interface ConvertOptions extends ReadOptions {
  /** The file's name, for messages and metadata. By default, the path given. */
  name?: string;
  config?: Config;
  /** Modules of your own, which a config can name. */
  plugins?: readonly Module[];
  /** @internal The modules that run if the config lists none, for extraction. */
  defaultCleaner?: readonly string[];
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** What only docstitch's own runners give. */
type RunnerHooks = Pick<ReadContext, 'beforeHeavyWork'>;

/** Reads a file of any supported format and restores its structure. It rejects only with a `DocstitchError`. */
export function convert(input: Input, options: ConvertOptions = {}): Promise<Document> {
  return convertWith(undefined, input, options);
}

/** `convert`, with an executor that may spread the pages over other threads. */
export async function convertWith(
  executor: Executor | undefined,
  input: Input,
  given: ConvertOptions,
  hooks: RunnerHooks = {},
): Promise<Document> {
  const warnings: Warning[] = [];
  const warn = warnInto(warnings);
  const options = checkedOptions(given, 'convert', warn);
  const name = options.name ?? (typeof input === 'string' ? input : undefined);
  const context = { ...hooks, warn, signal: options.signal };
  const steps = await planFor(options, context.warn);
  try {
    throwIfAborted(options.signal);
    const bytes = await bytesOf(input);
    const opened = await openFile(bytes, name, { ...context, options }).catch((error) => {
      throw asDocstitchError(error, 'damaged-file');
    });
    const document = isPaged(opened)
      ? await convertPages(opened, steps, options, context, executor)
      : await convertBlocks(opened, bytes, steps, options, context);
    settleHidden(document, options.hidden, context.warn);
    if (name) document.metadata.name ??= basename(name);
    document.warnings = [...warnings, ...document.warnings];
    return document;
  } catch (error) {
    throw asDocstitchError(explainedIfBundled(error), 'internal', name);
  }
}

async function convertBlocks(
  document: Document,
  bytes: Uint8Array,
  steps: Step[],
  options: ConvertOptions,
  context: RunContext,
): Promise<Document> {
  if (document.blocks.length === 0) context.warn('file-without-text');
  keepChosenParts(document, options.pages, context.warn);
  if (document.isStored && (options.config || options.plugins?.length)) {
    context.warn('not-in-stored-json', { what: 'no module runs on it' });
  }
  if (options.ocr !== 'off' && !document.isStored) {
    const { name, languages, ocrEngine, ocrData, signal } = options;
    const forPictures = { ...options, images: true, picturesOnly: true };
    await addPictureText(document, {
      withPictures: async () => (await openFile(bytes, name, { options: forPictures, warn: warnInto([]) })) as Document,
      convert: ({ data }) => convert(data, { languages, ocrEngine, ocrData, signal }),
      warn: context.warn,
      keepsGrids: options.sheetLayout === 'grid',
    });
  }
  if (!document.isStored) await runOnDocument(steps, document, context);
  options.onProgress?.({ done: 1, total: 1 });
  return document;
}

async function convertPages(
  opened: PagedFile,
  steps: Step[],
  options: ConvertOptions,
  context: RunContext & RunnerHooks,
  executor: Executor = (numbers, readHere) => readHere(numbers),
): Promise<Document> {
  const file = withOcr(opened, { ...context, options, format: opened.metadata.format });
  try {
    const document = createDocument(file.metadata, { outline: file.outline });
    const numbers = pagesToRead(options.pages, file.pageCount, context.warn);
    const { early, late } = splitSteps(steps);
    const readHere: PageReader = (some) => readPages(file, some, early, options.signal);
    let failures = 0;
    for await (const { page, warnings, failed } of executor(numbers, readHere)) {
      document.pages.push(page);
      for (const warning of warnings) context.warn(warning);
      if (failed && ++failures === file.pageCount) throw new DocstitchError(failed.code, failed.reason);
      options.onProgress?.({ done: document.pages.length, total: numbers.length });
    }
    const neighbours: DrawnPage[] = [];
    // Without OCR, which would take as long for these pages as for the chosen ones.
    for await (const { page } of readPages(opened, pagesAround(numbers, file.pageCount), early, options.signal))
      neighbours.push(page);
    await runOnDocument(late, document, context, neighbours);
    if (options.images) await attachImages(document, file, context.warn);
    return document;
  } finally {
    await file.close();
  }
}
