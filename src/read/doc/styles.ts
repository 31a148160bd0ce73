import { NO_BYTES, slice, u8, u16 } from '../container/bytes.js';
import type { CharacterFormat } from '../flow/items.js';
import { LONGEST_STYLE_CHAIN, meaningOfStyle } from '../flow/style-names.js';
import { countedString } from './binary.js';
import { characterProperties, type Font, type ParagraphProperties, paragraphProperties } from './properties.js';
import type { WordStreams } from './streams.js';
import { fontsOfWord6 } from './word6.js';

interface Definition {
  name: string;
  parent: number;
  paragraph: Buffer;
  character: Buffer;
}

/** A paragraph style with all that it inherits. */
export interface Style {
  name?: string;
  paragraph: ParagraphProperties;
  character: CharacterFormat;
}

const FALLBACK_SIZE = 10;
const FONT_NAME_OFFSET = 40;
const KINDS = { paragraph: 1, character: 2 };
const BUILT_IN_NAMES: Record<number, string> = { 34: 'caption', 35: 'table of figures', 62: 'title', 74: 'subtitle' };

/** A built-in style is known by its number, whatever language its name is in. */
function builtInName(id: number): string | undefined {
  if (id >= 1 && id <= 9) return `heading ${id}`;
  return id >= 19 && id <= 27 ? `toc ${id - 18}` : BUILT_IN_NAMES[id];
}

function definitionOf(record: Buffer, headerSize: number, streams: WordStreams): Definition {
  const name = streams.isOld
    ? slice(record, headerSize + 1, u8(record, headerSize)).toString('latin1')
    : countedString(record, headerSize);
  // A name has its length before it and a zero after it, and is padded to an even length.
  const firstAt = headerSize + (streams.isOld ? (name.length + 3) & ~1 : 2 * name.length + 4);
  const first = slice(record, firstAt + 2, u16(record, firstAt));
  const secondAt = firstAt + 2 + first.length + (first.length & 1);
  const second = slice(record, secondAt + 2, u16(record, secondAt));
  const kind = u16(record, 2) & 0xf;
  return {
    name: (record.length > 0 && builtInName(u16(record, 0) & 0xfff)) || name,
    parent: record.length ? u16(record, 2) >> 4 : -1,
    paragraph: streams.properties(kind === KINDS.paragraph ? first.subarray(2) : NO_BYTES),
    character: streams.properties(kind === KINDS.paragraph ? second : kind === KINDS.character ? first : NO_BYTES),
  };
}

function fontsOf(table: Buffer): Font[] {
  const fonts: Font[] = [];
  for (let at = 4; at < table.length; at += 1 + u8(table, at)) {
    const name = table.subarray(at + FONT_NAME_OFFSET, at + 1 + u8(table, at)).toString('utf16le');
    fonts.push({ name: name.split('\0')[0] });
  }
  return fonts;
}

export class Styles {
  readonly fonts: Font[];
  private readonly definitions: Definition[] = [];
  private readonly resolved = new Map<number, Style>();

  constructor(streams: WordStreams) {
    const sheet = streams.structure('styles');
    this.fonts = streams.isOld ? fontsOfWord6(streams) : fontsOf(streams.structure('fonts'));
    for (
      let at = 2 + u16(sheet, 0);
      at < sheet.length && this.definitions.length < u16(sheet, 2);
      at += 2 + u16(sheet, at)
    ) {
      this.definitions.push(definitionOf(slice(sheet, at + 2, u16(sheet, at)), u16(sheet, 4), streams));
    }
  }

  ofParagraph(id: number): Style {
    let style = this.resolved.get(id);
    if (style) return style;
    let paragraph: ParagraphProperties = {};
    for (const each of this.chainOf(id))
      paragraph = { ...paragraphProperties(each.paragraph, paragraph), ...meaningOfStyle(each.name) };
    style = { name: this.definitions[id]?.name, paragraph, character: this.laidOver({ size: FALLBACK_SIZE }, id) };
    this.resolved.set(id, style);
    return style;
  }

  /** The character formatting of a style and its ancestors, over a base. */
  laidOver(base: CharacterFormat, id: number): CharacterFormat {
    return this.chainOf(id).reduce((format, each) => characterProperties(each.character, format, this.fonts), base);
  }

  /** From the oldest ancestor down. */
  private chainOf(id: number): Definition[] {
    const chain: Definition[] = [];
    for (
      let each = this.definitions[id];
      each && chain.length < LONGEST_STYLE_CHAIN;
      each = this.definitions[each.parent]
    )
      chain.unshift(each);
    return chain;
  }
}
