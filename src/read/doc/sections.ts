import type { FlowItem, Furniture } from '../flow/items.js';
import { within } from './anchors.js';
import { propertiesOf, slice, stretchesOf, u8, u16, u32 } from './binary.js';
import type { Stories } from './stories.js';
import type { WordStreams } from './streams.js';

const SECTION_SIZE = 12;
const HAS_TITLE_PAGE = 0x300a;
/** The header story begins with six separators of notes, and then has six parts for each section. */
const PARTS = 6;
const FURNITURE = [
  { part: 4, layer: 'header', pages: 'first' },
  { part: 1, layer: 'header', pages: 'odd' },
  { part: 0, layer: 'header', pages: 'even' },
  { part: 5, layer: 'footer', pages: 'first' },
  { part: 3, layer: 'footer', pages: 'odd' },
  { part: 2, layer: 'footer', pages: 'even' },
] as const;

function hasTitlePage(main: Buffer, section: Buffer): boolean {
  const at = u32(section, 2);
  return [...propertiesOf(slice(main, at + 2, u16(main, at)))].some(
    ([code, operand]) => code === HAS_TITLE_PAGE && operand[0],
  );
}

/** The body, section by section, each with its headers and footers. */
export function bodyOf(streams: WordStreams, stories: Stories): FlowItem[] {
  const body = streams.story('body');
  const sections = within(body, stretchesOf(streams.structure('sections'), SECTION_SIZE));
  const parts = within(streams.story('header'), stretchesOf(streams.structure('headerTexts'), 0));
  const even = (u8(streams.structure('settings'), 0) & 1) !== 0;
  let start = 0;
  const items = sections.flatMap(({ end, value }, index): FlowItem[] => {
    const shown = { first: hasTitlePage(streams.main, value), odd: true, even };
    const furniture = FURNITURE.flatMap(({ part, layer, pages }): Furniture[] => {
      const range = parts[PARTS * (index + 1) + part];
      return range && range.end > range.start
        ? [{ layer: shown[pages] ? layer : 'hidden', items: stories.itemsOf(range) }]
        : [];
    });
    const own = stories.itemsOf({ start, end });
    start = end;
    return [{ kind: 'section', furniture }, ...own];
  });
  return items.concat(stories.itemsOf({ start, end: body.end }), stories.strayBoxes());
}
