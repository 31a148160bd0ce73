// Word 6 and 95, as text without formatting.

import { decoderForCodePage } from '../container/encoding.js';
import { codePageOfCharset, codePageOfLanguage } from '../flow/code-pages.js';
import type { FlowItem } from '../flow/items.js';
import { ParagraphWriter } from '../flow/paragraph-writer.js';
import { u8, u16 } from './binary.js';
import { MARKS, plainOf } from './marks.js';
import { bytesOfPiece, onlyPiece, piecesOf } from './pieces.js';
import type { StoryName, WordStreams } from './streams.js';

const MACINTOSH_TEXT = 256;

/** That of the first font which states one, or else that of the file's language. */
function codePageOf(streams: WordStreams): number | undefined {
  const fonts = streams.structure('fonts');
  for (let at = 2; at < fonts.length; at += 1 + u8(fonts, at)) {
    const codePage = codePageOfCharset(u8(fonts, at + 4));
    if (codePage) return codePage;
  }
  return u16(streams.main, 20) === MACINTOSH_TEXT ? 10000 : codePageOfLanguage(u16(streams.main, 6));
}

function paragraphsOf(text: string): FlowItem[] {
  const writer = new ParagraphWriter();
  // Without its formatting, a table's row is known only by the two marks that end it.
  const lines = text.replaceAll(MARKS.cell + MARKS.cell, MARKS.paragraph).replaceAll(MARKS.cell, '\t');
  return lines.split(MARKS.paragraph).map((line) => {
    for (const part of line.split(/(\p{Cc})/u)) {
      if (part === MARKS.fieldBegin) writer.beginField();
      else if (part === MARKS.fieldSeparator) writer.separateField();
      else if (part === MARKS.fieldEnd) writer.endField({});
      else writer.text(part.length === 1 ? plainOf(part) : part, {});
    }
    return writer.finish({});
  });
}

export function bodyOfWord6(streams: WordStreams): FlowItem[] {
  const pieces = streams.isFastSaved ? piecesOf(streams) : [onlyPiece(streams)];
  const width = pieces[0]?.width ?? 1;
  const bytes = Buffer.concat(pieces.map((piece) => bytesOfPiece(piece, streams.main)));
  const decoder = decoderForCodePage(width === 2 ? 1200 : codePageOf(streams));
  const read = (name: StoryName): FlowItem[] => {
    const { start, end } = streams.story(name);
    return paragraphsOf(decoder.decode(bytes.subarray(start * width, end * width)));
  };
  return [
    { kind: 'section', furniture: [{ layer: 'header', items: [...read('header'), ...read('headerBox')] }] },
    ...(['body', 'bodyBox', 'footnote', 'endnote', 'comment'] as const).flatMap(read),
  ];
}
