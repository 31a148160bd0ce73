import { createDocument } from '../../model/document.js';
import { CompoundFile } from '../container/compound.js';
import { buildBlocks, type Flow } from '../flow/build.js';
import type { ReadContext, Reader } from '../reader.js';
import { onlyPiece, piecesOf } from './pieces.js';
import { bodyOf } from './sections.js';
import { Stories } from './stories.js';
import { WordStreams } from './streams.js';

export const readDoc: Reader = async (bytes, context) => {
  const file = new CompoundFile(bytes, context.warn);
  const blocks = buildBlocks(flowOf(new WordStreams(file), context));
  return createDocument(file.metadata(context.format), { blocks });
};

function flowOf(streams: WordStreams, context: ReadContext): Flow {
  if (streams.isOld) {
    context.warn('skipped-content', 'pictures and automatic list numbers are not read from a Word 6 or 95 file');
  }
  const pieces = piecesOf(streams);
  if (pieces.length === 0 && (!streams.isOld || streams.isFastSaved)) {
    context.warn(
      'damaged-content',
      "the index of the file's text is lost; text may be missing, garbled or out of order",
    );
  }
  if (pieces.length === 0) pieces.push(onlyPiece(streams));
  const stories = new Stories(streams, pieces, context);
  return { body: bodyOf(streams, stories), notes: stories.notes.all };
}
