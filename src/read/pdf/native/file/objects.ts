import { DocstitchError } from '../../../../model/errors.js';
import { type Lexer, packKeyword, Token } from './lexer.js';

/** A name is a string, and a string is its bytes. */
export type Value = undefined | boolean | number | string | Buffer | Value[] | Dict | Ref;

export class Ref {
  readonly id: number;

  constructor(id: number) {
    this.id = id | 0;
  }
}

export interface Resolver {
  /** The value itself, or what it refers to. */
  resolve(value: Value): Value;
}

/** A dictionary. Its getters follow references, and give nothing for a value of another type. */
export class Dict {
  readonly entries = new Map<string, Value>();
  readonly file: Resolver;
  /** Of a stream: where its data begins in the file. */
  streamStart = -1;
  /** Of a stream that has been decoded: whether its data ended too soon. */
  isCutShort = false;
  /** Of a stream in an encrypted file. */
  decrypt: ((stored: Buffer) => Buffer) | undefined;

  constructor(file: Resolver) {
    this.file = file;
  }

  get(key: string): Value {
    return this.file.resolve(this.entries.get(key));
  }

  dict(key: string): Dict | undefined {
    return asDict(this.get(key));
  }

  name(key: string): string {
    const value = this.get(key);
    return typeof value === 'string' ? value : '';
  }

  number(key: string, otherwise = 0): number {
    const value = this.get(key);
    return typeof value === 'number' ? value : otherwise;
  }

  /** An array's items, or a lone value as one item. */
  list(key: string): Value[] {
    const value = this.get(key);
    if (Array.isArray(value)) return value.map((item) => this.file.resolve(item));
    return value === undefined ? [] : [value];
  }

  numbers(key: string): number[] {
    return this.list(key).map((item) => (typeof item === 'number' ? item : 0));
  }

  text(key: string): string {
    return textOf(this.get(key));
  }

  /** The entry of this dictionary or of its nearest ancestor that has it. */
  owner(key: string): Dict | undefined {
    let node: Dict | undefined = this;
    for (let depth = 0; node && depth < MAX_NESTING; depth++, node = node.dict('Parent')) {
      if (node.get(key) !== undefined) return node;
    }
    return undefined;
  }
}

export const asDict = (value: Value): Dict | undefined => (value instanceof Dict ? value : undefined);

/** The value with each string in it changed. A dictionary is changed in place. */
export function mapStrings(value: Value, change: (bytes: Buffer) => Buffer): Value {
  if (Buffer.isBuffer(value)) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (value instanceof Dict)
    for (const [key, entry] of value.entries) value.entries.set(key, mapStrings(entry, change));
  return value;
}

/** PDFDocEncoding from 0x80, where it leaves Latin-1. */
export const DOC_ENCODING = '•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€';

/** A text string's text. */
export function textOf(value: Value): string {
  if (!Buffer.isBuffer(value)) return '';
  const mark = (value[0] << 8) | value[1];
  if (mark === 0xfeff)
    return Buffer.from(value.subarray(2, value.length & ~1))
      .swap16()
      .toString('utf16le');
  if (mark === 0xfffe) return value.toString('utf16le', 2);
  if (mark === 0xefbb) return value.toString('utf8', 3);
  return value.toString('latin1').replace(/[\x80-\xa0]/g, (byte) => DOC_ENCODING[byte.charCodeAt(0) - 0x80]);
}

const MAX_NESTING = 256;
const MAX_ITEMS = 10_000_000;
const R = packKeyword('R');

/** The value that begins with `token`, the last one read. */
export function parseValue(lexer: Lexer, token: number, file: Resolver, depth = 0): Value {
  if (depth > MAX_NESTING) throw new DocstitchError('limit-exceeded', `objects are nested over ${MAX_NESTING} deep`);
  if (token === Token.number) return lexer.number;
  if (token === Token.name) return lexer.name;
  if (token === Token.openDict) return parseDict(lexer, file, depth + 1);
  if (token === Token.openArray) return parseArray(lexer, file, depth + 1);
  if (token === Token.string) return lexer.takeString();
  const word = lexer.source();
  return word === 'true' || word === 'false' ? word === 'true' : undefined;
}

/** Whether the last token ends an object whose brackets were never closed. */
const endsObject = (lexer: Lexer, token: number): boolean =>
  token === Token.end || (token === Token.keyword && lexer.keyword === 0 && lexer.source() === 'endobj');

function parseArray(lexer: Lexer, file: Resolver, depth: number): Value[] {
  const items: Value[] = [];
  for (let token = lexer.next(); token !== Token.closeArray && !endsObject(lexer, token); token = lexer.next()) {
    if (token === Token.keyword && lexer.keyword === R) {
      items.pop();
      items.push(new Ref(Number(items.pop())));
    } else if (items.push(parseValue(lexer, token, file, depth)) > MAX_ITEMS) {
      throw new DocstitchError('limit-exceeded', `an array has over ${MAX_ITEMS} items`);
    }
  }
  return items;
}

function parseDict(lexer: Lexer, file: Resolver, depth: number): Dict {
  const dict = new Dict(file);
  let key = '';
  let value: Value;
  for (let token = lexer.next(); token !== Token.closeDict && !endsObject(lexer, token); token = lexer.next()) {
    if (token === Token.name) {
      key = lexer.name;
      const first = lexer.next();
      if (first === Token.closeDict) break;
      value = parseValue(lexer, first, file, depth);
      dict.entries.set(key, value);
    } else if (token === Token.keyword && lexer.keyword === R && typeof value === 'number') {
      dict.entries.set(key, new Ref(value));
    } else if (token === Token.string) lexer.textLength = 0;
  }
  return dict;
}
