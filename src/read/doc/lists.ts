import { slice, u8, u16, u32 } from '../container/bytes.js';
import { type ListDefinition, type ListLevel, templateOfPlaceholders } from '../flow/numbering.js';
import { numberFormatOfCode } from '../flow/numerals.js';
import { countedString } from './binary.js';
import { characterProperties, type Font } from './properties.js';
import type { WordStreams } from './streams.js';

const SIZES = { list: 28, level: 28, use: 16, override: 8 };
const LEVEL_FLAGS = { legal: 0x4, limitsRestart: 0x8 };
const OVERRIDE_FLAGS = { level: 0xf, start: 0x10, format: 0x20 };

function levelAt(bytes: Buffer, at: number, fonts: readonly Font[]): { level: ListLevel; end: number } {
  const characterAt = at + SIZES.level + u8(bytes, at + 25);
  const textAt = characterAt + u8(bytes, at + 24);
  const text = countedString(bytes, textAt);
  const flags = u8(bytes, at + 5);
  const level = {
    format: numberFormatOfCode(u8(bytes, at + 4)),
    template: templateOfPlaceholders(text),
    start: u16(bytes, at),
    font: characterProperties(bytes.subarray(characterAt, textAt), {}, fonts).font,
    legal: (flags & LEVEL_FLAGS.legal) !== 0,
    restartedBy: flags & LEVEL_FLAGS.limitsRestart ? u8(bytes, at + 26) : undefined,
  };
  return { level, end: textAt + 2 + 2 * text.length };
}

function definitionsOf(bytes: Buffer, fonts: readonly Font[]): Map<number, ListDefinition> {
  const definitions = new Map<number, ListDefinition>();
  const count = u16(bytes, 0);
  let at = 2 + count * SIZES.list;
  for (let index = 0; index < count && at < bytes.length; index++) {
    const list = slice(bytes, 2 + index * SIZES.list, SIZES.list);
    const levels = Array.from({ length: u8(list, 26) & 1 ? 1 : 9 }, () => {
      const { level, end } = levelAt(bytes, at, fonts);
      at = end;
      return level;
    });
    definitions.set(u32(list, 0), { counts: [], levels });
  }
  return definitions;
}

/** The lists in the order in which paragraphs number them, from 1. */
export function listsOf(streams: WordStreams, fonts: readonly Font[]): ListDefinition[] {
  const definitions = definitionsOf(streams.from('lists'), fonts);
  const uses = streams.structure('listUses');
  const count = Math.min(u32(uses, 0), Math.floor(uses.length / SIZES.use));
  let at = 4 + count * SIZES.use;
  return Array.from({ length: count }, (_, index) => {
    const use = slice(uses, 4 + index * SIZES.use, SIZES.use);
    const { counts = [], levels = [] } = definitions.get(u32(use, 0)) ?? {};
    const list = { counts, levels: [...levels], restarts: new Map<number, number>() };
    at += 4;
    for (let left = u8(use, 12); left > 0 && at < uses.length; left--) {
      const flags = u8(uses, at + 4);
      const own = flags & OVERRIDE_FLAGS.format ? levelAt(uses, at + SIZES.override, fonts) : undefined;
      if (own) list.levels[flags & OVERRIDE_FLAGS.level] = own.level;
      if (flags & OVERRIDE_FLAGS.start)
        list.restarts.set(flags & OVERRIDE_FLAGS.level, own?.level.start ?? u16(uses, at));
      at = own?.end ?? at + SIZES.override;
    }
    return list;
  });
}
