// What is chosen in a converted document, and the places that are worth a look.
import type { Join, PageSource, Source } from '../../../src/model/blocks.js';
import { areaOf, type Box, grown, sharedArea } from '../../../src/model/geometry.js';
import { isOnPage } from '../../../src/model/sources.js';
import type { Warning } from '../../../src/model/warnings.js';
import type { JsonBlock, JsonDocument } from '../../../src/write/json/form.js';
import { addressOf } from '../document/places.js';

/** How much of each part of a join is shown, in points: about three lines. */
const JOIN_EDGE_POINTS = 40;

export interface Chosen {
  /** A doubtful page may have no block. */
  block?: number;
  /** Of a table's rows or a list's items. */
  part?: number;
  /** What to light on the pages and scroll to. */
  places: PageSource[];
  /** The side on which it was clicked stays where it is. If it is `kept` from another conversion, both do. */
  from?: 'pages' | 'result' | 'kept';
  stop?: Stop;
}

export type Stop = { block?: number; places: PageSource[] } & ({ join: Join } | { warning: Warning });

const partsOf = ({ rows, items }: JsonBlock): { sources: Source[] }[] => rows ?? items ?? [];

/** From 0 to 1: how well a source fits a place. Of the boxes around a point, the smallest fits best. */
function fitOf(source: Source, place: Source): number {
  if (!isOnPage(source) || !isOnPage(place)) return Number(addressOf(source) === addressOf(place));
  if (source.page !== place.page) return 0;
  const box = grown(place.box, 1);
  const shared = sharedArea(source.box, box);
  return shared / (areaOf(source.box) + areaOf(box) - shared);
}

/** The index of the best fit, among the items that fit at all. */
function bestFit(items: readonly ({ sources: Source[] } | undefined)[], place: Source): number | undefined {
  let best = { fit: 0, index: undefined as number | undefined };
  items.forEach((item, index) => {
    const fit = item?.sources.reduce((most, source) => Math.max(most, fitOf(source, place)), 0) ?? 0;
    if (fit > best.fit) best = { fit, index };
  });
  return best.index;
}

/** A hidden block or an overprint is taken only where there is no other. */
function blockAt(blocks: JsonBlock[], place: Source): number | undefined {
  const shown = blocks.map((block) => (block.layer === 'hidden' || block.layer === 'repeat' ? undefined : block));
  return bestFit(shown, place) ?? bestFit(blocks, place);
}

/** The block at a place or, if there is none, the first from its page on. */
export function blockNear(blocks: JsonBlock[], place: Source): number | undefined {
  const isLater = (source: Source): boolean => isOnPage(source) && isOnPage(place) && source.page >= place.page;
  const index = blockAt(blocks, place) ?? blocks.findIndex(({ sources }) => sources.some(isLater));
  return index < 0 ? undefined : index;
}

/** A block, or one of its rows or items, at its first place. */
export function choiceOf(blocks: JsonBlock[], block: number, part?: number): Chosen {
  const { sources } = part === undefined ? blocks[block] : partsOf(blocks[block])[part];
  return { block, part, places: sources.filter(isOnPage).slice(0, 1) };
}

export function choiceAt(blocks: JsonBlock[], place: Source): Chosen | undefined {
  const block = blockAt(blocks, place);
  if (block === undefined) return undefined;
  const part = bestFit(partsOf(blocks[block]), place);
  const { sources } = part === undefined ? blocks[block] : partsOf(blocks[block])[part];
  return { block, part, places: sources.filter(isOnPage).filter((source) => fitOf(source, place) > 0) };
}

/** A place by which a choice can be found again in another conversion. */
export const placeOfChoice = (blocks: JsonBlock[], { block, part, places }: Chosen): Source | undefined =>
  places.at(-1) ?? (block === undefined ? undefined : (partsOf(blocks[block])[part ?? -1] ?? blocks[block]).sources[0]);

export function choiceOfStop(blocks: JsonBlock[], stop: Stop): Chosen {
  const { block, places } = stop;
  const holds = ({ sources }: { sources: Source[] }): boolean =>
    sources.some((source) => fitOf(source, places[places.length - 1]) > 0);
  const part = block === undefined || places.length === 0 ? -1 : partsOf(blocks[block]).findIndex(holds);
  return { block, part: part < 0 ? undefined : part, places, stop };
}

const within = ({ page, box }: PageSource, part: Partial<Box>): PageSource => ({ page, box: { ...box, ...part } });

/** Every join, with the end of the part before it and the start of the part after it. */
export const joinsOf = ({ blocks }: JsonDocument): Stop[] =>
  blocks.flatMap(({ joins = [], sources }, block) =>
    joins.flatMap((join) => {
      const [before, after] = sources.slice(join.source - 1, join.source + 1).filter(isOnPage);
      if (!after) return [];
      const end = within(before, { y0: Math.max(before.box.y0, before.box.y1 - JOIN_EDGE_POINTS) });
      const start = within(after, { y1: Math.min(after.box.y1, after.box.y0 + JOIN_EDGE_POINTS) });
      return { block, join, places: [end, start] };
    }),
  );

/** Every doubt, by page, with the part of the page that it names or else all of it. */
export const doubtsOf = ({ blocks, pages, warnings }: JsonDocument): Stop[] =>
  warnings
    .filter(({ code }) => code === 'doubtful-page')
    .sort((a, b) => (a.page ?? 0) - (b.page ?? 0))
    .map((warning) => {
      const page = pages.find(({ number }) => number === warning.page);
      if (!page) return { warning, places: [] };
      const place = { page: page.number, box: warning.box ?? { x0: 0, y0: 0, x1: page.width, y1: page.height } };
      return { warning, block: blockNear(blocks, place), places: [place] };
    });
