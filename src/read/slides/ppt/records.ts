// A presentation stream is a tree of records ([MS-PPT]), with drawings in OfficeArt's records ([MS-ODRAW]).

import { constants, inflateSync } from 'node:zlib';
import { DocstitchError } from '../../../model/errors.js';
import { NO_BYTES, u32 } from '../../container/bytes.js';
import { type ArtRecord, recordAt, recordIn, recordsIn } from '../../drawing/office-art.js';

export const RECORD = {
  colorScheme: 2032,
  document: 1000,
  documentAtom: 1001,
  slide: 1006,
  slideAtom: 1007,
  environment: 1010,
  slideEntry: 1011,
  showSettings: 1017,
  embeddedObjects: 1033,
  drawingGroup: 1035,
  drawing: 1036,
  footerPlaceholder: 1056,
  fonts: 2005,
  placeholder: 3011,
  objectReference: 3009,
  outlineReference: 3998,
  textHeader: 3999,
  wideText: 4000,
  textStyles: 4001,
  masterTextStyles: 4003,
  narrowText: 4008,
  numberedStyles: 4012,
  font: 4023,
  string: 4026,
  objectAtom: 4035,
  embeddedObject: 4044,
  linkAtom: 4051,
  link: 4055,
  slideNumberField: 4056,
  footers: 4057,
  footerSettings: 4058,
  actionRange: 4063,
  slideList: 4080,
  action: 4082,
  actionAtom: 4083,
  userEdit: 4085,
  firstField: 4087,
  lastField: 4090,
  animation: 4116,
  tags: 5000,
  binaryTag: 5002,
  tagData: 5003,
  animatedShape: 11003,
  comment: 12000,
  groupSpace: 0xf009,
  textBox: 0xf00d,
  childAnchor: 0xf00f,
  anchor: 0xf010,
  clientData: 0xf011,
} as const;

/** Cuts a list of records before each one of a type. */
export function stretchesOf(records: ArtRecord[], type: number): ArtRecord[][] {
  const stretches: ArtRecord[][] = [];
  for (const record of records) {
    if (record.type === type) stretches.push([]);
    stretches.at(-1)?.push(record);
  }
  return stretches;
}

/** The records that later versions of PowerPoint keep in a container's tags. */
export const taggedRecords = (container: ArtRecord | undefined): ArtRecord[] =>
  recordsIn(recordIn(container, RECORD.tags), RECORD.binaryTag).flatMap((tag) =>
    recordsIn(recordIn(tag, RECORD.tagData)),
  );

export const stringIn = (container: ArtRecord | undefined, instance: number): string =>
  recordsIn(container, RECORD.string)
    .find((string) => string.instance === instance)
    ?.data.toString('utf16le') ?? '';

export interface Objects {
  document: ArtRecord;
  byId(id: number): ArtRecord | undefined;
}

const LARGEST_OBJECT_BYTES = 256 * 2 ** 20;

/** The compound file of the embedded object that a shape refers to by `id`. */
export function embeddedFileOf({ document, byId }: Objects, id: number): Buffer | undefined {
  const atom = recordsIn(recordIn(document, RECORD.embeddedObjects), RECORD.embeddedObject)
    .map((object) => recordIn(object, RECORD.objectAtom)?.data ?? NO_BYTES)
    .find((data) => u32(data, 8) === id);
  const stored = atom && byId(u32(atom, 16));
  // A compressed one begins with its size, and may lack the stream's end.
  const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: LARGEST_OBJECT_BYTES };
  return stored?.instance ? inflateSync(stored.data.subarray(4), options) : stored?.data;
}

/** Each save appends the objects that changed and a directory of them. The newest of each counts. */
export function objectsOf(stream: Buffer, currentUser: Buffer | undefined): Objects | undefined {
  const offsets = new Map<number, number>();
  const edits = new Set(currentUser && currentUser.length >= 20 ? [u32(currentUser, 16)] : []);
  let documentId: number | undefined;
  for (const at of edits) {
    const edit = recordAt(stream, at);
    if (edit?.type !== RECORD.userEdit || edit.data.length < 20) break;
    documentId ??= u32(edit.data, 16);
    const directory = recordAt(stream, u32(edit.data, 12))?.data ?? NO_BYTES;
    for (let i = 0, id = 0, left = 0; i + 4 <= directory.length; i += 4) {
      const word = u32(directory, i);
      if (left-- === 0) [id, left] = [word & 0xfffff, word >>> 20];
      else if (!offsets.has(id++)) offsets.set(id - 1, word);
    }
    edits.add(u32(edit.data, 8));
  }
  const byId = (id: number): ArtRecord | undefined => recordAt(stream, offsets.get(id));
  const document = byId(documentId ?? -1);
  return document?.type === RECORD.document ? { document, byId } : undefined;
}

/** Without the directory, which is at the end, objects are taken to be numbered in the order in which they stand. */
export function guessedObjects(stream: Buffer): Objects {
  const records = recordsIn({ data: stream });
  const document = records.findLast((record) => record.type === RECORD.document);
  if (!document) throw new DocstitchError('damaged-file', 'the presentation is damaged, or older than PowerPoint 97');
  const slides = records.filter((record) => record.type === RECORD.slide);
  const list = recordsIn(document, RECORD.slideList).find((one) => one.instance === 0);
  const found = new Map(recordsIn(list, RECORD.slideEntry).map((entry, i) => [u32(entry.data, 0), slides[i]]));
  return { document, byId: (id) => found.get(id) };
}
