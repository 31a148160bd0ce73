import { slice, u8, u16, u32 } from '../container/bytes.js';
import type { FlowItem, Furniture } from '../flow/items.js';
import type { NoteNumbering, NumberedKind } from '../flow/notes.js';
import { numberFormatOfCode } from '../flow/numerals.js';
import { type Range, within } from './anchors.js';
import { propertiesOf, stretchesOf } from './binary.js';
import type { Stories } from './stories.js';
import type { WordStreams } from './streams.js';

const SECTION_SIZE = 12;
const HAS_TITLE_PAGE = 0x300a;
/**
 * The header story has six separators of notes, and then six parts for each section.
 * Word 6 stores only those that exist, and has a bit for each to say which.
 */
const PARTS = 6;
const STORED_PARTS = 0x3014;
const FURNITURE = [
  { part: 4, layer: 'header', pages: 'first' },
  { part: 1, layer: 'header', pages: 'odd' },
  { part: 0, layer: 'header', pages: 'even' },
  { part: 5, layer: 'footer', pages: 'first' },
  { part: 3, layer: 'footer', pages: 'odd' },
  { part: 2, layer: 'footer', pages: 'even' },
] as const;

function propertiesOfSection(streams: WordStreams, section: Buffer): Map<number, number> {
  const at = u32(section, 2);
  const list = streams.properties(slice(streams.main, at + 2, u16(streams.main, at)));
  return new Map([...propertiesOf(list)].map(([code, operand]) => [code, u16(operand, 0)]));
}

/** Where the document's settings keep each kind's start and format, and the section's properties that override them. */
const NOTE_SETTINGS = {
  footnote: { startAt: 2, formatAt: 492, restart: 0x303c, start: 0x503f, format: 0x5040 },
  endnote: { startAt: 52, formatAt: 494, restart: 0x303e, start: 0x5041, format: 0x5042 },
};

function noteNumberingOf(kind: NumberedKind, section: Map<number, number>, settings: Buffer): NoteNumbering {
  const { startAt, formatAt, restart, start, format } = NOTE_SETTINGS[kind];
  const code = section.get(format) ?? (settings.length > formatAt ? u16(settings, formatAt) : undefined);
  return {
    format: code === undefined ? undefined : numberFormatOfCode(code),
    start: (section.get(start) ?? u16(settings, startAt) >> 2) || undefined,
    restarts: (section.get(restart) ?? u16(settings, startAt) & 3) !== 0,
  };
}

/** The body, section by section, each with its headers and footers. */
export function bodyOf(streams: WordStreams, stories: Stories): FlowItem[] {
  const body = streams.story('body');
  const sections = within(body, stretchesOf(streams.structure('sections'), SECTION_SIZE));
  const parts = within(streams.story('header'), stretchesOf(streams.structure('headerTexts'), 0));
  const settings = streams.structure('settings');
  let taken = 0;
  const takeParts = (stored = 0): (Range | undefined)[] =>
    Array.from({ length: PARTS }, (_, part) => (!streams.isOld || stored & (1 << part) ? parts[taken++] : undefined));
  takeParts(u8(settings, 1));
  let start = 0;
  const items = sections.flatMap(({ end, value }): FlowItem[] => {
    const properties = propertiesOfSection(streams, value);
    const shown = { first: properties.get(HAS_TITLE_PAGE), odd: true, even: u8(settings, 0) & 1 };
    const ranges = takeParts(properties.get(STORED_PARTS));
    const furniture = FURNITURE.flatMap(({ part, layer, pages }): Furniture[] => {
      const range = ranges[part];
      return range && range.end > range.start
        ? [{ layer: shown[pages] ? layer : 'hidden', items: stories.itemsOf(range) }]
        : [];
    });
    const own = stories.itemsOf({ start, end });
    stories.notes.endSection((kind) => noteNumberingOf(kind, properties, settings));
    start = end;
    return [{ kind: 'section', furniture }, ...own];
  });
  return items.concat(stories.itemsOf({ start, end: body.end }), stories.strayBoxes());
}
