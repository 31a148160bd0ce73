// The objects of a file, parsed when they are first asked for.
import { DocstitchError } from '../../../../model/errors.js';
import { Unsupported } from '../unsupported.js';
import type { Decryption } from './encryption.js';
import { decodeStream } from './filters.js';
import { Lexer, Token } from './lexer.js';
import { asDict, Dict, mapStrings, parseValue, Ref, type Resolver, type Value } from './objects.js';
import { scanObjects } from './scan.js';

/** The place of a deleted object. */
export const FREE = 0;
/** How many objects may each be needed to read the last. */
const MAX_LOADING = 32;

interface ObjectStream {
  data: Buffer;
  offsets: Map<number, number>;
}

/** The number in `12 0 obj`, or NaN. */
function readHeader(lexer: Lexer): number {
  const id = lexer.nextNumber();
  lexer.next();
  return lexer.nextIs('obj') ? id : Number.NaN;
}

export class PdfFile implements Resolver {
  readonly bytes: Buffer;
  /** By object number, its offset; or, negated, the number of the stream that holds it. */
  readonly places: (number | undefined)[] = [];
  readonly trailer: Dict = new Dict(this);
  decryption: Decryption | undefined;
  private readonly cache = new Map<number, Value>();
  /** A stream that was past a limit keeps its error, so that each of its users does not unpack it again. */
  private readonly refused = new Map<number, DocstitchError>();
  private readonly objectStreams = new Map<number, ObjectStream>();
  private scanned: Map<number, number> | undefined;
  private loading = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  resolve(value: Value): Value {
    if (!(value instanceof Ref)) return value;
    let object = this.cache.get(value.id);
    if (object === undefined) {
      object = this.load(value.id);
      this.cache.set(value.id, object);
    }
    return object;
  }

  /** Parses an object without keeping it. */
  load(id: number): Value {
    if (this.loading > MAX_LOADING) throw new Unsupported('objects that depend on each other');
    this.loading++;
    try {
      const lexer = this.lexerFor(id);
      return lexer && this.parseObject(lexer, id);
    } finally {
      this.loading--;
    }
  }

  /** A lexer at the start of an object's value. */
  lexerFor(id: number): Lexer | undefined {
    const place = this.places[id] ?? FREE;
    if (place === FREE) return undefined;
    if (place < 0) {
      const { data, offsets } = this.objectStream(-place);
      return new Lexer(data, offsets.get(id) ?? data.length);
    }
    const lexer = new Lexer(this.bytes, place);
    if (readHeader(lexer) === id) return lexer;
    // An edit that changed a length has moved the object.
    this.scanned ??= new Map(scanObjects(this.bytes).map((found) => [found.id, found.end]));
    return new Lexer(this.bytes, this.scanned.get(id) ?? this.bytes.length);
  }

  parseAt(offset: number): Value {
    const lexer = new Lexer(this.bytes, offset);
    const id = readHeader(lexer);
    return id >= 0 ? this.parseObject(lexer, id) : undefined;
  }

  private parseObject(lexer: Lexer, id: number): Value {
    const { bytes } = this;
    const value = parseValue(lexer, lexer.next(), this);
    if (lexer.bytes !== bytes) return value;
    if (typeof value === 'number' && lexer.next() === Token.number && lexer.nextIs('R')) return this.load(value);
    if (value instanceof Dict && lexer.nextIs('stream')) {
      let { at } = lexer;
      while (bytes[at] === 32) at++;
      if (bytes[at] === 13) at++;
      if (bytes[at] === 10) at++;
      value.streamStart = at;
    }
    return this.decryption ? this.decrypted(value, id, this.decryption) : value;
  }

  private decrypted(value: Value, id: number, { string, stream }: Decryption): Value {
    const header = new Lexer(this.bytes, this.places[id]);
    if (header.nextNumber() !== id) throw new Unsupported('an encrypted object that has moved');
    const generation = header.nextNumber();
    if (value instanceof Dict) value.decrypt = (stored) => stream(stored, id, generation);
    return mapStrings(value, (bytes) => string(bytes, id, generation));
  }

  /** A stream's data, decoded; none for a dictionary that is no stream. */
  dataOf(stream: Dict | undefined): Buffer {
    if (!stream || stream.streamStart < 0) return Buffer.alloc(0);
    const refusal = this.refused.get(stream.streamStart);
    if (refusal) throw refusal;
    try {
      const stored = this.storedData(stream);
      return decodeStream(stream, stream.decrypt?.(stored) ?? stored);
    } catch (error) {
      if (error instanceof DocstitchError) this.refused.set(stream.streamStart, error);
      throw error;
    }
  }

  objectStream(id: number): ObjectStream {
    let held = this.objectStreams.get(id);
    if (held) return held;
    const stream = asDict(this.load(id));
    held = { data: this.dataOf(stream), offsets: new Map() };
    const lexer = new Lexer(held.data);
    const first = stream?.number('First') ?? 0;
    for (let left = stream?.number('N') ?? 0; left > 0 && lexer.next() === Token.number; left--) {
      held.offsets.set(lexer.number | 0, Math.max(0, (first + lexer.nextNumber()) | 0));
    }
    this.objectStreams.set(id, held);
    return held;
  }

  private storedData(stream: Dict): Buffer {
    const { bytes } = this;
    const start = stream.streamStart;
    let end = start + Math.max(0, stream.number('Length') | 0);
    if (!new Lexer(bytes, end).nextIs('endstream')) end = bytes.indexOf('endstream', start);
    return bytes.subarray(start, end < 0 ? bytes.length : end);
  }
}
