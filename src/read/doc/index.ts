import { createDocument } from '../../model/document.js';
import { CompoundFile } from '../container/compound.js';
import { buildBlocks, type Flow } from '../flow/build.js';
import type { ReadContext, Reader } from '../reader.js';
import { pageColorOf } from './drawings.js';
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
    context.warn('word-6-features-skipped');
  }
  const pieces = piecesOf(streams);
  if (pieces.length === 0 && (!streams.isOld || streams.isFastSaved)) {
    context.warn('text-index-lost');
  }
  if (pieces.length === 0) pieces.push(onlyPiece(streams));
  const stories = new Stories(streams, pieces, context);
  return {
    body: bodyOf(streams, stories),
    notes: stories.notes.all,
    background: pageColorOf(streams.structure('drawings')),
    warn: context.warn,
  };
}
