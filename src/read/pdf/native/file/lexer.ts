// The tokens of PDF syntax, shared by objects, page content and CMaps. Nothing is allocated for a token.
import type { Operands } from './operands.js';

export enum Token {
  end = 0,
  number = 1,
  name = 2,
  string = 3,
  keyword = 4,
  openArray = 5,
  closeArray = 6,
  openDict = 7,
  closeDict = 8,
  /** Skipped by the lexer itself. */
  comment = 9,
}

/** The classes of bytes. The first two may stand in a name or keyword. */
enum Class {
  regular = 0,
  numeric = 1,
  space = 2,
  delimiter = 3,
}
const CLASSES = new Uint8Array(256).fill(Class.regular);
for (const byte of Buffer.from('0123456789+-.')) CLASSES[byte] = Class.numeric;
for (const byte of Buffer.from('\0\t\n\f\r ')) CLASSES[byte] = Class.space;
for (const byte of Buffer.from('()<>[]{}/%')) CLASSES[byte] = Class.delimiter;

const HEX_DIGITS = new Int8Array(256).fill(-1);
for (const digit of '0123456789abcdefABCDEF') HEX_DIGITS[digit.charCodeAt(0)] = Number.parseInt(digit, 16);

/** What follows a backslash: n, r, t, b and f. */
const ESCAPES = new Map([
  [0x6e, 10],
  [0x72, 13],
  [0x74, 9],
  [0x62, 8],
  [0x66, 12],
]);
const NO_BYTES: Buffer = Buffer.alloc(0);

export const isWhitespace = (byte: number): boolean => CLASSES[byte] === Class.space;

/** Names seen lately, by hash: finding one costs much less than making a string of its bytes. */
const NAME_SLOTS = 2048;
const recentNames: string[] = new Array(NAME_SLOTS).fill('');

const decodeName = (written: string): string =>
  written.includes('#')
    ? written.replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    : written;

/** A keyword of up to three letters as one number. */
export const packKeyword = (keyword: string): number => Buffer.from(keyword).readUIntBE(0, keyword.length);

export class Lexer {
  readonly bytes: Buffer;
  at = 0;
  /** Where the last token began. */
  start = 0;
  number = Number.NaN;
  name = '';
  /** The last keyword, packed; 0 for a long one. */
  keyword = 0;
  /** Strings are decoded into `text`, each after the last, until the caller resets `textLength`. */
  text = NO_BYTES;
  textLength = 0;

  constructor(bytes: Buffer, at = 0) {
    this.bytes = bytes;
    // An offset parsed from the file is a float, which would make every index into the bytes one.
    this.at = at >= 0 && at < bytes.length ? at | 0 : bytes.length;
  }

  /**
   * With `operands`, numbers are added to them instead of being returned. Numbers and keywords are read in this one
   * function because page content has millions of them.
   */
  next(operands?: Operands): Token {
    const { bytes } = this;
    const end = bytes.length;
    const classes = CLASSES;
    let { at } = this;
    while (at < end) {
      const first = bytes[at];
      const kind = classes[first];
      if (kind === Class.space) {
        at++;
        continue;
      }
      this.start = at;
      if (kind === Class.numeric) {
        let digits = 0;
        let divisor = 1;
        for (let step = 1; at < end; at++) {
          const byte = bytes[at];
          if (byte >= 0x30 && byte <= 0x39) {
            digits = digits * 10 + (byte - 0x30);
            divisor *= step;
          } else if (byte === 0x2e) step = 10;
          else if (byte !== 0x2d && byte !== 0x2b) break;
        }
        const number = (first === 0x2d ? -digits : digits) / divisor;
        if (operands === undefined) {
          this.at = at;
          this.number = number;
          return Token.number;
        }
        const index = operands.count;
        if (index === operands.numbers.length) operands.grow();
        operands.numbers[index] = number;
        operands.textOffsets[index] = this.textLength;
        operands.count = index + 1;
      } else if (kind === Class.regular) {
        const from = at++;
        let packed = first;
        while (at < end && classes[bytes[at]] <= Class.numeric) packed = ((packed & 0xffff) << 8) | bytes[at++];
        this.at = at;
        this.keyword = at - from <= 3 ? packed : 0;
        return Token.keyword;
      } else {
        const token = this.readDelimited(first, at + 1);
        if (token !== Token.comment) return token;
        at = this.at;
      }
    }
    this.at = end;
    return Token.end;
  }

  /** The last token as written. */
  source(): string {
    return this.bytes.toString('latin1', this.start, this.at);
  }

  nextIs(keyword: string): boolean {
    return this.next() === Token.keyword && this.spells(keyword, this.start, this.at);
  }

  /** NaN if the next token is no number. */
  nextNumber(): number {
    return this.next() === Token.number ? this.number : Number.NaN;
  }

  /** A copy of the strings read since the last was taken. */
  takeString(): Buffer {
    const bytes = Buffer.allocUnsafe(this.textLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = this.text[i];
    this.textLength = 0;
    return bytes;
  }

  /**
   * Moves to the next key of a dictionary, whose value must then be read or skipped; false at its end. For the
   * dictionaries that come by the thousand, of which one or two entries matter.
   */
  nextKey(): boolean {
    let token = this.next();
    while (token !== Token.name && token !== Token.closeDict && token !== Token.end) token = this.next();
    return token === Token.name;
  }

  skipValue(): void {
    let depth = 0;
    do {
      const token = this.next();
      if (token === Token.openArray || token === Token.openDict) depth++;
      else if (token === Token.closeArray || token === Token.closeDict) depth--;
      else if (token === Token.end) break;
    } while (depth > 0);
    this.textLength = 0;
  }

  private spells(text: string, from: number, to: number): boolean {
    if (text.length !== to - from) return false;
    for (let i = from; i < to; i++) if (text.charCodeAt(i - from) !== this.bytes[i]) return false;
    return true;
  }

  private readDelimited(byte: number, at: number): number {
    this.at = at;
    if (byte === 0x2f) return this.readName(at);
    if (byte === 0x28) return this.readLiteral(at);
    if (byte === 0x5b) return Token.openArray;
    if (byte === 0x5d) return Token.closeArray;
    if ((byte === 0x3c || byte === 0x3e) && at < this.bytes.length && this.bytes[at] === byte) {
      this.at++;
      return byte === 0x3c ? Token.openDict : Token.closeDict;
    }
    if (byte === 0x3c) return this.readHex(at);
    if (byte === 0x25) return this.skipComment();
    this.keyword = byte;
    return Token.keyword;
  }

  private skipComment(): Token {
    const { bytes } = this;
    while (this.at < bytes.length && bytes[this.at] !== 10 && bytes[this.at] !== 13) this.at++;
    return Token.comment;
  }

  private readName(from: number): number {
    const { bytes } = this;
    let at = from;
    let slot = 0;
    while (at < bytes.length && CLASSES[bytes[at]] <= Class.numeric)
      slot = (slot * 31 + bytes[at++]) & (NAME_SLOTS - 1);
    this.at = at;
    if (!this.spells(recentNames[slot], from, at)) recentNames[slot] = decodeName(bytes.toString('latin1', from, at));
    this.name = recentNames[slot];
    return Token.name;
  }

  private append(byte: number): void {
    if (this.textLength === this.text.length) this.growText();
    this.text[this.textLength++] = byte;
  }

  private growText(): Buffer {
    const longer = Buffer.allocUnsafe(this.text.length * 2 + 64);
    longer.set(this.text);
    this.text = longer;
    return longer;
  }

  private readHex(from: number): number {
    const { bytes } = this;
    const end = bytes.length;
    const digits = HEX_DIGITS;
    let { text, textLength } = this;
    let at = from;
    let high = -1;
    for (; at < end; at++) {
      const byte = bytes[at];
      const digit = digits[byte];
      if (digit < 0) {
        if (byte === 0x3e) break;
      } else if (high < 0) high = digit;
      else {
        if (textLength === text.length) text = this.growText();
        text[textLength++] = (high << 4) | digit;
        high = -1;
      }
    }
    this.textLength = textLength;
    if (high >= 0) this.append(high << 4);
    this.at = at + 1;
    return Token.string;
  }

  private readLiteral(from: number): number {
    const { bytes } = this;
    let at = from;
    for (let depth = 1; at < bytes.length; ) {
      const byte = bytes[at++];
      if (byte === 0x28) depth++;
      else if (byte === 0x29 && --depth === 0) break;
      if (byte === 0x5c) at = this.readEscape(at);
      else this.append(byte);
    }
    this.at = at;
    return Token.string;
  }

  /** Returns where the string goes on. */
  private readEscape(from: number): number {
    const { bytes } = this;
    let at = from;
    let octal = 0;
    while (at < from + 3 && bytes[at] >= 0x30 && bytes[at] <= 0x37) octal = octal * 8 + bytes[at++] - 0x30;
    if (at > from) {
      this.append(octal);
      return at;
    }
    const byte = bytes[at++];
    if (byte === 13 && bytes[at] === 10) return at + 1;
    if (byte !== 13 && byte !== 10) this.append(ESCAPES.get(byte) ?? byte);
    return at;
  }
}
