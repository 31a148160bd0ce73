import { stripVTControlCharacters } from 'node:util';
import { createDocument } from '../../model/document.js';
import { decodeText } from '../container/encoding.js';
import { buildBlocks } from '../flow/build.js';
import type { FlowItem } from '../flow/items.js';
import { ParagraphWriter } from '../flow/paragraph-writer.js';
import type { Reader } from '../reader.js';

export const readText: Reader = async (bytes, { format, options, warn }) => {
  const body = paragraphsOfText(decodeText(bytes, warn, options.encoding));
  return createDocument({ format }, { blocks: buildBlocks({ body, guessHeadings: false }) });
};

/** Blank lines and form feeds part the paragraphs. Other line ends are kept as breaks. A log's colour codes are dropped. */
export function paragraphsOfText(text: string): FlowItem[] {
  const writer = new ParagraphWriter();
  const lines = stripVTControlCharacters(text)
    .replaceAll('\f', '\n\n')
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  return lines
    .join('\n')
    .split(/\n{2,}/)
    .map((paragraph) => {
      writer.text(paragraph, {});
      return writer.finish({});
    });
}
