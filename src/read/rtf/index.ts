import { createDocument } from '../../model/document.js';
import { asBuffer } from '../container/bytes.js';
import { buildBlocks } from '../flow/build.js';
import type { FlowItem } from '../flow/items.js';
import { Notes } from '../flow/notes.js';
import type { ReadContext, Reader } from '../reader.js';
import { Definitions } from './definitions.js';
import { Story } from './story.js';
import { Tokens } from './tokens.js';

export const readRtf: Reader = async (bytes, context) => {
  const notes = new Notes();
  const definitions = new Definitions();
  const body = itemsOfRtf(bytes, context, notes, definitions);
  const blocks = buildBlocks({ body, notes: notes.all, background: definitions.background, warn: context.warn });
  return createDocument({ format: context.format, ...definitions.metadata }, { blocks });
};

export function itemsOfRtf(
  bytes: Uint8Array,
  context: ReadContext,
  notes: Notes,
  definitions = new Definitions(),
): FlowItem[] {
  const source = asBuffer(bytes).toString('latin1');
  // LibreOffice saves the field without its settings.
  if (source.includes('FORMCHECKBOX') && !source.includes('\\formfield')) context.warn('tick-states-unsaved');
  const tokens = new Tokens(source.slice(source.indexOf('{') + 1));
  return new Story({ tokens, definitions, notes, context }).read();
}
