import type { CompoundFile } from '../container/compound.js';
import type { ReadContext } from '../reader.js';
import type { EmbeddedObject, FlowFigure } from './items.js';

const DOCUMENT_STREAMS = ['Workbook', 'Book', 'WordDocument'];
/** These hold a whole OOXML or OpenDocument file. */
const PACKAGE_STREAMS = ['Package', 'package_stream'];

/** Lists an embedded object, and gives the figure that keeps its place: its `preview`, if the file has one. */
export function objectFigure(
  load: EmbeddedObject['load'],
  { objects, warn }: Pick<ReadContext, 'objects' | 'warn'>,
  preview: FlowFigure = { kind: 'figure' },
): FlowFigure {
  if (!objects) warn('embedded-object-skipped');
  preview.object = { load };
  objects?.push(preview.object);
  return preview;
}

/** The document in an OLE object, as a file. An equation or a control has none. */
export function fileOfObject(storage: CompoundFile | undefined): Uint8Array | undefined {
  const packaged = PACKAGE_STREAMS.find((name) => storage?.has(name));
  if (packaged) return storage?.read(packaged);
  return DOCUMENT_STREAMS.some((name) => storage?.has(name)) ? storage?.asFile() : undefined;
}
