import { formOptions, withForms } from '../../api/extract.js';
import { extractFrom } from '../../extract/index.js';
import type { Block } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import type { Line } from '../../model/page.js';
import type { Profile } from '../../model/profile.js';
import { WordFlag, wordBox } from '../../model/words.js';
import { contentsByPage, roundedBox } from '../../write/geometry.js';
import { readSource } from '../inputs/file.js';
import type { TaskContext } from './task.js';
import { type ViewJob, viewOf } from './view.js';
import type { SourceView } from './view-types.js';

function linesOf(block: Block): Line[] {
  if (block.layer === 'hidden' || block.layer === 'repeat') return [];
  if (block.type === 'table') return block.rows.flatMap(({ cells }) => cells.flatMap(({ lines = [] }) => lines));
  return (block.type === 'list' ? block.items : [block]).flatMap(({ lines = [] }) => lines);
}

function wordsOf(document: Document): SourceView['words'] {
  const contents = contentsByPage(document);
  const pages: SourceView['words'] = {};
  for (const line of document.blocks.flatMap(linesOf)) {
    const words = contents.get(line.page)?.words;
    if (!words) continue;
    pages[line.page] ??= [];
    for (const i of line.words.filter((each) => !(words.flags[each] & WordFlag.watermark))) {
      const { x0, y0, x1, y1 } = roundedBox(wordBox(words, i));
      pages[line.page].push([words.text[i], x0, y0, x1, y1]);
    }
  }
  return pages;
}

/** A file as extraction read it, so that the sources of its values point into what is shown. */
export default async function sourceView(
  { file, profile, ...job }: ViewJob & { profile?: Profile },
  { executorFor, onProgress }: TaskContext,
): Promise<SourceView> {
  const options = { ...job.options, name: file.name };
  const executor = executorFor(file, formOptions(options));
  return withForms(executor, await readSource(file), { ...options, onProgress }, (document) => {
    const { details = [] } = extractFrom(document, file.name, { profile, details: true });
    return { ...viewOf(document, 'blocks'), pieces: details.map(({ pieces }) => pieces), words: wordsOf(document) };
  });
}
