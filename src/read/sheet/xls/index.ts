// Excel 2 to 2003 (BIFF 2–8), and WPS's .et, which is the same.
import { DocstitchError } from '../../../model/errors.js';
import { asBuffer } from '../../container/bytes.js';
import { CompoundFile } from '../../container/compound.js';
import type { ReadContext, Reader } from '../../reader.js';
import { Sheet } from '../sheet.js';
import { documentOf } from '../workbook.js';
import { CellReader } from './cells.js';
import { Globals } from './globals.js';
import { ObjectReader } from './objects.js';
import { type BiffRecord, RECORD, recordsOf } from './records.js';

/** The BIFF version that each type of BOF record, which begins a part of the stream, belongs to. */
const BOF_VERSIONS: Record<number, number | undefined> = { 9: 2, 521: 3, 1033: 4, 2057: 5 };
const PART = { globals: 0x05, chart: 0x20, oldWorkbook: 0x100 };

function versionOf(stream: Buffer): number {
  const version = stream.length >= 8 ? BOF_VERSIONS[stream.readUInt16LE(0)] : undefined;
  if (!version) throw new DocstitchError('damaged-file', 'the workbook is damaged: it does not begin as one');
  // Some programs leave the version out of the newer record; its length tells it too.
  return version === 5 && (stream[5] === 6 || (stream[5] !== 5 && stream[2] >= 16)) ? 8 : version;
}

/** A sheet being read. */
interface OpenSheet {
  sheet: Sheet;
  cells: CellReader;
  objects: ObjectReader;
  /** Whether the records are a chart's, whose copies of cells are not the sheet's. */
  inChart: boolean;
  isChartSheet: boolean;
}

function* sheetsOf(stream: Buffer, { options, warn }: ReadContext): Iterable<Sheet> {
  let globals = new Globals(versionOf(stream), options);
  let open: OpenSheet | undefined;
  let count = 0;

  const begin = ({ offset }: BiffRecord, isChart: boolean): OpenSheet => {
    // In a BIFF4 workbook, each sheet has its own fonts and formats.
    if (globals.version === 4 && count > 0)
      globals = Object.assign(new Globals(4, options), { decoder: globals.decoder });
    const entry = globals.sheets.find((one) => one.offset === offset) ?? globals.sheets[count];
    const sheet = new Sheet(entry?.name ?? `Sheet${count + 1}`, entry?.hidden);
    count++;
    const [cells, objects] = [new CellReader(sheet, globals), new ObjectReader(sheet, globals, warn)];
    return { sheet, cells, objects, inChart: isChart, isChartSheet: isChart };
  };

  for (const record of recordsOf(stream)) {
    if (record.type === RECORD.filePass) {
      throw new DocstitchError('unsupported-encryption', 'the workbook has the encryption of Excel 4 or earlier');
    }
    if (BOF_VERSIONS[record.type] && record.data.length >= 4) {
      const part = record.data.readUInt16LE(2);
      if (open && part === PART.chart) {
        open.inChart = true;
      } else if (part !== PART.oldWorkbook && !(part === PART.globals && record.offset === 0)) {
        if (open) yield open.sheet;
        open = begin(record, part === PART.chart);
      }
    } else if (record.type !== RECORD.end) {
      try {
        if (!open?.inChart) globals.read(record);
        if (open && !open.inChart) open.cells.read(record);
        open?.objects.read(record);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        if (open) warn('sheet-damaged', { sheet: open.sheet.name });
        else warn('workbook-damaged');
      }
    } else if (open?.inChart && !open.isChartSheet) {
      open.inChart = false;
    } else if (open) {
      yield open.sheet;
      open = undefined;
      if (count === globals.sheets.length) return;
    }
  }
  if (count === 0) throw new DocstitchError('damaged-file', 'the workbook is cut short or damaged: it has no sheets');
  if (open || count < globals.sheets.length) warn('cut-short');
  if (open) yield open.sheet;
}

export const readXls: Reader = async (bytes, context) => {
  const isBare = BOF_VERSIONS[asBuffer(bytes).readUInt16LE(0)] !== undefined;
  const file = isBare ? undefined : new CompoundFile(bytes, context.warn);
  const stream = file?.read('Workbook') ?? file?.read('Book') ?? asBuffer(bytes);
  return documentOf(file?.metadata(context.format) ?? { format: context.format }, sheetsOf(stream, context), context);
};
