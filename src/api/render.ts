import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import { terminalSafe } from '../write/control-characters.js';
import { writeMarkdown } from '../write/markdown/index.js';
import { OUTPUT_FORMATS, type OutputFile, type OutputFormat, type WriteOptions } from '../write/options.js';

export { OUTPUT_FORMATS, type OutputFile, type OutputFormat, type WriteOptions };

type Writer = (document: Document, name: string, options: WriteOptions) => OutputFile[];

const WRITERS: Record<OutputFormat, () => Promise<Writer>> = {
  md: async () => writeMarkdown,
  json: async () => (await import('../write/json/index.js')).writeJson,
  html: async () => (await import('../write/html/index.js')).writeHtml,
  text: async () => (await import('../write/text.js')).writeText,
  csv: async () => (await import('../write/csv.js')).writeCsv,
  chunks: async () => (await import('../write/chunks/index.js')).writeChunks,
  parsr: async () => (await import('../compat/parsr/write.js')).writeParsr,
  mineru: async () => (await import('../compat/mineru/write.js')).writeMineru,
};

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
  const write = await WRITERS[format]();
  return write(document, name, options).map(({ path, content }) => ({
    path,
    content: content instanceof Uint8Array ? content : terminalSafe(content, path),
  }));
}

/** The text of a result's main file; for CSV, of every table, with an empty line between them. */
export async function render(
  document: Document,
  format: OutputFormat = 'md',
  options: WriteOptions = {},
): Promise<string> {
  const files = await writeFiles(document, document.metadata.name ?? 'document', format, options);
  const textOf = ({ content }: OutputFile): string => Array.from(content as Iterable<string>).join('');
  if (format !== 'csv') return textOf(files[0]);
  return files.map((file) => textOf(file).replace(/^\ufeff/, '')).join('\r\n');
}
