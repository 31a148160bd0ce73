import { type ConvertOptions, convertWith } from '../../api/convert.js';
import { render } from '../../api/render.js';
import type { Document } from '../../model/document.js';
import type { Warning } from '../../model/warnings.js';
import { excerptOf, findSection, sectionsOf } from '../../write/sections.js';
import { type InputFile, readSource } from '../inputs/file.js';
import { stampOf } from '../stamp.js';
import { optionsFor } from './file-task.js';
import type { TaskContext } from './task.js';

export interface Query {
  file: InputFile;
  options: ConvertOptions;
  /** With neither, all the pages that the options choose. */
  outline?: boolean;
  section?: number | string;
}

/** The last document is kept, since an agent asks about one many times in a row. */
let last: { key: string; document: Document } | undefined;

async function documentOf({ file, options }: Query, { executorFor, onProgress }: TaskContext): Promise<Document> {
  const bytes = await readSource(file);
  const named = optionsFor(file, options);
  const key = `${stampOf(bytes)} ${JSON.stringify(named)}`;
  if (last?.key !== key) {
    last = undefined;
    last = { key, document: await convertWith(executorFor(file, named), bytes, { ...named, onProgress }) };
  }
  return last.document;
}

function outlineOf(document: Document): string {
  const { metadata, pages } = document;
  const sections = sectionsOf(document).map(({ range, ...section }) => section);
  const sheets = pages.filter((page) => page.kind === 'sheet').map(({ number, name }) => ({ page: number, name }));
  return JSON.stringify({ ...metadata, pages: pages.length, sheets: sheets.length ? sheets : undefined, sections });
}

export default async function excerpt(
  query: Query,
  context: TaskContext,
): Promise<{ text: string; warnings: Warning[] }> {
  const document = await documentOf(query, context);
  const { warnings } = document;
  if (query.outline) return { text: outlineOf(document), warnings };
  const { section } = query;
  const part = section === undefined ? document : excerptOf(document, findSection(sectionsOf(document), section));
  return { text: await render(part, 'md', { pageMarkers: true }), warnings };
}
