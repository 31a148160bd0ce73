import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import { writeMarkdown } from './markdown/index.js';
import type { OutputFile, WriteOptions } from './options.js';

export type { OutputFile, WriteOptions };

type Writer = (document: Document, name: string, options: WriteOptions) => OutputFile[];

const WRITERS = {
  md: async () => writeMarkdown,
  html: async () => (await import('./html/index.js')).writeHtml,
  text: async () => (await import('./text.js')).writeText,
} satisfies Record<string, () => Promise<Writer>>;

export type OutputFormat = keyof typeof WRITERS;

export const OUTPUT_FORMATS = Object.keys(WRITERS) as OutputFormat[];

/** The files of a result, the main one first. `name` is the input's file name, such as x.pdf. */
export async function writeFiles(
  document: Document,
  name: string,
  format: OutputFormat,
  options: WriteOptions = {},
): Promise<OutputFile[]> {
  if (!OUTPUT_FORMATS.includes(format)) {
    throw new DocstitchError('usage', `there is no format ${format}; choose from ${OUTPUT_FORMATS.join(', ')}`);
  }
  const write: Writer = await WRITERS[format]();
  return write(document, name, options);
}

/** The text of a result's main file. */
export async function render(
  document: Document,
  format: OutputFormat = 'md',
  options: WriteOptions = {},
): Promise<string> {
  const [main] = await writeFiles(document, document.metadata.name ?? 'document', format, options);
  return Array.from(main.content as Iterable<string>).join('');
}
