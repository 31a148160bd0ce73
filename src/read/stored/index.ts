// A document that was stored with `--to json`. Its blocks are finished, so no module runs on them again.
import type { Document } from '../../model/document.js';
import { DocstitchError, messageOf } from '../../model/errors.js';
import { isOnPage } from '../../model/sources.js';
import { decodeText } from '../container/encoding.js';
import type { Reader } from '../reader.js';
import { STORED_DOCUMENT } from './schema.js';

const NEWEST_VERSION = 1;

/** The document of a parsed JSON form. It has no words, lines or pictures. */
export function documentOfJson(json: { version?: unknown }): Document {
  if (Number(json.version) > NEWEST_VERSION) {
    const reason = `it is a stored document of version ${json.version}, which is newer than this docstitch reads`;
    throw new DocstitchError('unsupported-format', reason);
  }
  const result = STORED_DOCUMENT.safeParse(json);
  if (!result.success) {
    const [{ path, message }] = result.error.issues;
    throw new DocstitchError('damaged-file', `it is no valid stored document: ${path.join('.')}: ${message}`);
  }
  const document = result.data;
  // Writers tell the small print of a printed page from other notes by its having lines.
  for (const block of document.blocks) {
    if (block.type === 'footnote' && block.sources.some(isOnPage)) block.lines = [];
  }
  return { ...document, isStored: true };
}

export const readStored: Reader = async (bytes, { options, warn }) => {
  const text = decodeText(bytes, warn);
  let json: object;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    throw new DocstitchError('damaged-file', `the JSON is cut short or damaged: ${messageOf(cause)}`, { cause });
  }
  const document = documentOfJson(json);
  for (const warning of document.warnings.splice(0)) {
    if (warning.code !== 'hidden-content') warn(warning);
  }
  if (options.images) warn('not-in-stored-json', { what: 'its pictures are not saved' });
  return document;
};
