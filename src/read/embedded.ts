// Puts the content of embedded workbooks and documents in place of the figures that stand for them.
import type { Block, Cell, Run, Source } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { asDocstitchError, throwIfAborted } from '../model/errors.js';
import { isOnPage } from '../model/sources.js';
import { textOfRuns } from '../model/text.js';
import { type Warning, warnInto } from '../model/warnings.js';
import { startsWith } from './container/bytes.js';
import { CompoundFile } from './container/compound.js';
import type { EmbeddedObject } from './flow/items.js';
import { fileOfObject } from './flow/objects.js';
import { runsOfBlocks } from './flow/tables.js';
import { PACKAGE_READERS } from './package-readers.js';
import { isPaged, type PagedFile, type ReadContext } from './reader.js';

const MOST_OBJECTS = 1000;

type Context = Omit<ReadContext, 'format'>;
type Open = (bytes: Uint8Array, context: Context) => Promise<Document | PagedFile>;

async function documentOf(object: EmbeddedObject, context: Context, open: Open): Promise<Document | undefined> {
  const loaded = object.load();
  if (!loaded) return undefined;
  if (!(loaded instanceof Uint8Array))
    return (await (
      await PACKAGE_READERS.ods()
    )(loaded, { ...context, format: 'ods' })) as Document;
  const bytes = startsWith(loaded, '\xd0\xcf') ? fileOfObject(new CompoundFile(loaded, context.warn)) : loaded;
  if (!bytes || !(startsWith(bytes, 'PK') || startsWith(bytes, '\xd0\xcf'))) return undefined;
  const opened = await open(bytes, context);
  return isPaged(opened) ? undefined : opened;
}

const withoutNotes = (runs: Run[]): Run[] => runs.map(({ note, ...run }) => (note ? { ...run, script: 'super' } : run));

/** A block as one of the outer document: at the object's place, and with no headings or notes of its own. */
function adopted(block: Block, sources: Source[]): Block {
  if (block.type === 'list') {
    return {
      ...block,
      sources,
      items: block.items.map((item) => ({ ...item, runs: withoutNotes(item.runs), sources })),
    };
  }
  if (block.type === 'table') {
    const cellOf = (cell: Cell): Cell => ({
      ...cell,
      ...(cell.runs && { runs: withoutNotes(cell.runs) }),
      ...(cell.blocks && { blocks: cell.blocks.map((inner) => adopted(inner, sources)) }),
      sources,
    });
    const rows = block.rows.map(({ sheetRow, ...row }) => ({ ...row, cells: row.cells.map(cellOf), sources }));
    return { type: 'table', layer: block.layer, sources, columnCount: block.columnCount, rows };
  }
  const [{ layer }, runs] = [block, withoutNotes(block.runs)];
  if (block.type === 'heading')
    return { type: 'paragraph', layer, sources, runs: runs.map((run) => ({ ...run, bold: true })) };
  if (block.type === 'footnote')
    return { type: 'paragraph', layer, sources, runs: [{ text: `${block.marker} ` }, ...runs] };
  if (block.type === 'caption') return { type: 'paragraph', layer, sources, runs };
  return { ...block, ...(block.type === 'figure' && { id: undefined }), sources, runs };
}

/** Of a workbook with several filled sheets, each follows its name. */
function contentOf({ blocks }: Document): Block[] {
  const content = blocks.filter(({ layer }) => layer === 'body' || layer === 'hidden');
  const sheets = content.map(({ layer, sources: [source] }) =>
    layer === 'body' && source && 'sheet' in source ? source.sheet : '',
  );
  const unnamed = new Set(sheets.filter(Boolean));
  if (unnamed.size < 2) return content;
  return content.flatMap((block, i): Block[] =>
    unnamed.delete(sheets[i])
      ? [{ type: 'heading', level: 1, layer: 'body', sources: [], runs: [{ text: sheets[i] }] }, block]
      : [block],
  );
}

/** Takes each replacement out of `contents` as it is placed. */
function replaced(blocks: Block[], contents: Map<Block, Block[]>): Block[] {
  return blocks.flatMap((block) => {
    for (const cell of block.type === 'table' ? block.rows.flatMap((row) => row.cells) : []) {
      const before = contents.size;
      if (cell.blocks) cell.blocks = replaced(cell.blocks, contents);
      if (cell.blocks && contents.size < before) cell.text = textOfRuns(runsOfBlocks(cell.blocks));
    }
    const content = contents.get(block);
    contents.delete(block);
    return (
      content?.map((inner) => ({
        ...adopted(inner, block.sources),
        ...(inner.layer === 'body' && { layer: block.layer }),
      })) ?? block
    );
  });
}

export async function readObjects(
  document: Document,
  objects: EmbeddedObject[],
  context: Context,
  open: Open,
): Promise<void> {
  const { options, signal, warn } = context;
  const contents = new Map<Block, Block[]>();
  const skip = (figure?: Block): void =>
    warn('embedded-object-skipped', { page: figure?.sources.find(isOnPage)?.page });
  for (const [i, object] of objects.entries()) {
    throwIfAborted(signal);
    const warnings: Warning[] = [];
    const own = { options: { ...options, sheetLayout: undefined }, signal, warn: warnInto(warnings) };
    const { figure } = object;
    const inner =
      figure && i < MOST_OBJECTS
        ? await documentOf(object, own, open).catch((error) => {
            if (asDocstitchError(error, 'damaged-file').code === 'aborted') throw error;
          })
        : undefined;
    if (!figure || !inner) {
      skip(figure);
      continue;
    }
    contents.set(figure, contentOf(inner));
    for (const { message } of warnings) warn('in-embedded-object', { cause: message });
  }
  if (contents.size > 0) document.blocks = replaced(document.blocks, contents);
  // Such as one in a footnote, which holds only text.
  for (const figure of contents.keys()) skip(figure);
}
