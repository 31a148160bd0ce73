// Sets the text of pictures after their figures, in every format that has no fixed pages. Each is converted as a scan of its own.
import { createHash } from 'node:crypto';
import type { Block, Cell, Figure, Picture, Source, Table } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { groupBy } from '../model/numbers.js';
import { isOnPage } from '../model/sources.js';
import type { Warn } from '../model/warnings.js';
import type { PictureKind } from '../read/ocr/regions/survey.js';

export interface PictureAccess {
  /** The same document, with its figures' pictures. */
  withPictures(): Promise<Document>;
  convert(picture: Picture): Promise<Document>;
  warn: Warn;
  /** Each sheet must stay one table, as extraction needs it, so its pictures of text only get a warning. */
  keepsGrids: boolean;
}

const figuresOf = ({ blocks }: Document): Figure[] =>
  blocks.filter((block): block is Figure => block.type === 'figure' && block.layer === 'body');

const cellsOf = (block: Block): Cell[] => (block.type === 'table' ? block.rows.flatMap(({ cells }) => cells) : []);

/** A cell, and those of the tables within it. */
const withInnerCells = (cell: Cell): Cell[] => [cell, ...(cell.blocks ?? []).flatMap(cellsOf).flatMap(withInnerCells)];

const tablesOf = ({ blocks }: Document): Table[] =>
  blocks.filter((block): block is Table => block.type === 'table' && block.layer === 'body');

/** The pictures in the cells of tables, with the numbers of their table and row. */
const cellPicturesOf = (document: Document) =>
  tablesOf(document).flatMap(({ rows, sources }, t) =>
    rows.flatMap(({ cells }, r) =>
      cells
        .flatMap(withInnerCells)
        .flatMap(({ blocks = [] }) => blocks)
        .flatMap((block) => (block.type === 'figure' && block.image) || [])
        .map((picture) => ({ picture, place: { table: t + 1, row: r + 1, ...sources.find(isOnPage) } })),
    ),
  );

const keyOf = ({ data, crop, covered }: Picture): string =>
  createHash('sha1').update(data).digest('hex') + JSON.stringify([crop, covered]);

/** A scan's block as one of the document: at the figure's place, with no headings and nothing that points into the scan. */
function adopt(block: Block, sources: Source[]): Block[] {
  if (block.layer === 'hidden' || block.layer === 'repeat') return [];
  const base = { layer: 'body', sources } as const;
  if (block.type === 'list')
    return [
      {
        ...base,
        type: 'list',
        items: block.items.map(({ runs, marker, depth }) => ({ runs, marker, depth, sources })),
      },
    ];
  if (block.type === 'table') {
    const cellOf = ({ lines, blocks, ...cell }: Cell): Cell => ({ ...cell, sources });
    const rows = block.rows.map((row) => ({ ...row, cells: row.cells.map(cellOf), sources }));
    return [{ ...base, type: 'table', columnCount: block.columnCount, rows }];
  }
  const runs = block.runs.map(({ note, ...run }) => run);
  if (block.type === 'footnote') runs.unshift({ text: `${block.marker} ` });
  return runs.length > 0 ? [{ ...base, type: block.type === 'code' ? 'code' : 'paragraph', runs }] : [];
}

/** Each figure's picture. Figures are matched by their place, and in order where they share one. */
async function picturesOf(
  figures: Figure[],
  withPictures: PictureAccess['withPictures'],
): Promise<(Picture | undefined)[]> {
  if (figures.length === 0 || figures.some(({ image }) => image)) return figures.map(({ image }) => image);
  const anchorOf = ({ sources }: Figure): string => JSON.stringify(sources);
  const twins = groupBy(figuresOf(await withPictures()), anchorOf);
  return figures.map((figure) => twins.get(anchorOf(figure))?.shift()?.image);
}

/** How a warning names a picture: by its number, or in a sheet by its cell. */
function placeOf({ sources: [source] }: Figure, number: number, { pages }: Document) {
  if (!source || !('sheet' in source)) return { picture: number, ...(source && isOnPage(source) && source) };
  return { picture: `${source.sheet}!${source.cell}`, page: pages.find(({ name }) => name === source.sheet)?.number };
}

export async function addPictureText(document: Document, access: PictureAccess): Promise<void> {
  const figures = figuresOf(document);
  const hasCellFigures = tablesOf(document).some((table) =>
    cellsOf(table).some((cell) => withInnerCells(cell).some(({ hasFigure }) => hasFigure)),
  );
  if (figures.length === 0 && !hasCellFigures) return;
  let reading: Promise<Document> | undefined;
  const withPictures = (): Promise<Document> => (reading ??= access.withPictures());
  const { kindOfEmbedded, shownBytesOf, undecodedFormatOf } = await import('../read/ocr/regions/embedded.js');
  const kindOf = async (picture: Picture, page: number | undefined): Promise<PictureKind> => {
    const format = undecodedFormatOf(picture);
    if (format) access.warn('picture-format-skipped', { format, page });
    return kindOfEmbedded(picture);
  };
  const added = new Map<Block, Block[]>();
  // A logo may stand on every slide.
  const textless = new Set<string>();
  for (const [i, picture] of (await picturesOf(figures, withPictures)).entries()) {
    const key = picture && keyOf(picture);
    if (!picture || !key || textless.has(key)) continue;
    const { sources } = figures[i];
    const place = placeOf(figures[i], i + 1, document);
    const kind = await kindOf(picture, place.page);
    if (kind === 'other') textless.add(key);
    const isRead = kind === 'text' && !(access.keepsGrids && sources.some((source) => 'sheet' in source));
    const scan = isRead ? await access.convert({ ...picture, data: await shownBytesOf(picture) }) : undefined;
    const reasons = scan?.warnings.map(({ reason }) => reason) ?? [];
    if (scan && !reasons.includes('ocr-unsure-of-page') && !reasons.includes('page-without-text')) {
      added.set(
        figures[i],
        scan.blocks.flatMap((block) => adopt(block, sources)),
      );
      if (scan.warnings.some(({ code }) => code === 'doubtful-page')) access.warn('embedded-picture-unsure', place);
    } else if (kind !== 'other') access.warn('embedded-picture-unread', place);
  }
  for (const { picture, place } of hasCellFigures ? cellPicturesOf(await withPictures()) : []) {
    const key = keyOf(picture);
    if (textless.has(key)) continue;
    if ((await kindOf(picture, place.page)) === 'other') textless.add(key);
    else access.warn('cell-picture-unread', place);
  }
  document.blocks = document.blocks.flatMap((block) => [block, ...(added.get(block) ?? [])]);
}
