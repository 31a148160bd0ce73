// Finds where each object is: from the file's own index or, failing that, by scanning.
import { Unsupported } from '../unsupported.js';
import { FREE, PdfFile } from './file.js';
import { Lexer, Token } from './lexer.js';
import { asDict, Dict, parseValue, Ref } from './objects.js';
import { scanObjects } from './scan.js';

/** The standard's own limit. */
const MAX_OBJECTS = 8_388_607;
const TAIL_BYTES = 4096;

const broken = (): Unsupported => new Unsupported('the index of objects is broken');

/** Sections are read from the newest, so what is known first stands. */
function adoptTrailer(file: PdfFile, trailer: Dict): void {
  for (const [key, value] of trailer.entries) if (!file.trailer.entries.has(key)) file.trailer.entries.set(key, value);
}

function readTable(file: PdfFile, lexer: Lexer): Dict {
  const freed: number[] = [];
  while (lexer.next() === Token.number) {
    const first = lexer.number | 0;
    for (let id = first, end = first + lexer.nextNumber(); id < end; id++) {
      const offset = lexer.nextNumber();
      if (Number.isNaN(offset + lexer.nextNumber())) throw broken();
      if (!lexer.nextIs('n')) freed.push(id);
      else file.places[id] ??= Math.max(0, offset | 0);
    }
  }
  const trailer = asDict(parseValue(lexer, lexer.next(), file));
  if (!trailer) throw broken();
  // A hybrid file calls those objects free that only its stream lists.
  if (trailer.number('XRefStm') > 0) readStream(file, trailer.number('XRefStm'));
  for (const id of freed) file.places[id] ??= FREE;
  return trailer;
}

function readStream(file: PdfFile, offset: number): Dict {
  const stream = asDict(file.parseAt(offset));
  const [typeWidth, placeWidth, restWidth] = stream?.numbers('W') ?? [];
  if (!stream || !(typeWidth >= 0 && placeWidth >= 1 && restWidth >= 0)) throw broken();
  const data = file.dataOf(stream);
  const field = (from: number, width: number): number => {
    let value = 0;
    for (let i = from; i < from + width; i++) value = value * 256 + data[i];
    return value;
  };
  const ranges = stream.entries.has('Index') ? stream.numbers('Index') : [0, stream.number('Size')];
  const width = typeWidth + placeWidth + restWidth;
  for (let range = 0, at = 0; range + 1 < ranges.length; range += 2) {
    const end = Math.min(ranges[range] + ranges[range + 1], MAX_OBJECTS);
    for (let id = Math.max(0, ranges[range] | 0); id < end && at + width <= data.length; id++, at += width) {
      const type = typeWidth === 0 ? 1 : field(at, typeWidth);
      const place = field(at + typeWidth, placeWidth);
      file.places[id] ??= type === 1 ? place | 0 : type === 2 ? -place | 0 : FREE;
    }
  }
  return stream;
}

export function readIndexed(bytes: Buffer): PdfFile {
  const file = new PdfFile(bytes);
  const tailStart = Math.max(0, bytes.length - TAIL_BYTES);
  const pointer = bytes.subarray(tailStart).lastIndexOf('startxref');
  if (pointer < 0) throw broken();
  const seen = new Set<number>();
  let offset = new Lexer(bytes, tailStart + pointer + 'startxref'.length).nextNumber();
  while (offset > 0 && !seen.has(offset)) {
    seen.add(offset);
    const lexer = new Lexer(bytes, offset);
    const trailer = lexer.nextIs('xref') ? readTable(file, lexer) : readStream(file, offset);
    adoptTrailer(file, trailer);
    offset = trailer.number('Prev');
  }
  return file;
}

/** An object stream that the file ends in the middle of may not unpack at all. */
function idsInStream(file: PdfFile, id: number): Iterable<number> {
  try {
    return file.objectStream(id).offsets.keys();
  } catch (error) {
    if (error instanceof Unsupported) return [];
    throw error;
  }
}

/** For a file whose index is lost or wrong. A later object replaces an earlier one of its number. */
export function readByScanning(bytes: Buffer): PdfFile {
  const file = new PdfFile(bytes);
  const found = scanObjects(bytes);
  for (const { id, offset } of found) if (id >= 0) file.places[id] = offset;
  found.forEach(({ id, offset, end }, i) => {
    const lexer = new Lexer(bytes.subarray(0, found[i + 1]?.offset), end);
    const value = parseValue(lexer, lexer.next(), file);
    if (id >= 0) file.places[id] = offset;
    if (!(value instanceof Dict)) return;
    const type = value.entries.get('Type');
    if (type === 'ObjStm') for (const held of idsInStream(file, id)) file.places[held] = -id;
    if (type === 'XRef' || Number.isNaN(id))
      for (const [key, entry] of value.entries) file.trailer.entries.set(key, entry);
  });
  if (!file.trailer.dict('Root')) {
    const root = idsOfType(file, 'Catalog').at(-1);
    if (root !== undefined) file.trailer.entries.set('Root', new Ref(root));
  }
  return file;
}

export function idsOfType(file: PdfFile, type: string): number[] {
  return Object.keys(file.places)
    .map(Number)
    .filter((id) => asDict(file.load(id))?.entries.get('Type') === type);
}
