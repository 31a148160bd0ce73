import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import { warnTo } from '../model/warnings.js';
import { terminalSafe } from '../write/control-characters.js';
import type { JsonDocument } from '../write/json/form.js';
import { writeMarkdown } from '../write/markdown/index.js';
import { OUTPUT_FORMATS, type OutputFile, type OutputFormat, type WriteOptions } from '../write/options.js';
import { checkedOptions } from './option-names.js';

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

async function documentFrom(given: Document | JsonDocument): Promise<Document> {
  if (!Array.isArray(given?.blocks)) {
    throw new DocstitchError('usage', 'render takes what convert gave, or stored JSON after JSON.parse');
  }
  return 'version' in given ? (await import('../read/stored/index.js')).documentOfJson(given) : given;
}

/** A string has no place for warnings, so they go where Node's own do. */
const warnProcess = warnTo(({ code, message }) => process.emitWarning(message, { type: 'DocstitchWarning', code }));

/** The text of a result's main file; for CSV, of every table, with an empty line between them. It takes stored JSON too. */
export async function render(
  source: Document | JsonDocument,
  format: OutputFormat = 'md',
  given: WriteOptions = {},
): Promise<string> {
  const options = checkedOptions(given, 'render', warnProcess);
  const document = await documentFrom(source);
  const files = await writeFiles(document, document.metadata.name ?? 'document', format, options);
  const textOf = ({ content }: OutputFile): string => Array.from(content as Iterable<string>).join('');
  if (format !== 'csv') return textOf(files[0]);
  return files.map((file) => textOf(file).replace(/^\ufeff/, '')).join('\r\n');
}
