// Compound files ([MS-CFB]), which hold doc, xls, ppt and encrypted packages.
// Read here because the `cfb` package never returns from a chain of sectors that loops, and gives up on a short file.
import type { Metadata } from '../../model/document.js';
import { DocstitchError } from '../../model/errors.js';
import type { Warn } from '../../model/warnings.js';
import { asBuffer } from './bytes.js';
import { decoderForCodePage } from './encoding.js';

const HEADER_SIZE = 512;
const ENTRY_SIZE = 128;
const SMALL_SECTOR_SIZE = 64;
/** Shorter streams are kept in small sectors. */
const LARGE_STREAM = 4096;
const STREAM_TYPE = 2;

/** Sectors of one size, and a table that gives the successor of each. */
interface Sectors {
  data: Buffer;
  size: number;
  table: Buffer;
}

const sectorAt = ({ data, size }: Omit<Sectors, 'table'>, n: number): Buffer => data.subarray(n * size, (n + 1) * size);

function readChain(sectors: Sectors, first: number): Buffer {
  const seen = new Set<number>();
  for (let n = first; n * sectors.size < sectors.data.length && !seen.has(n); ) {
    seen.add(n);
    // Where the table is lost, the likeliest successor is the next sector.
    n = n * 4 + 4 <= sectors.table.length ? sectors.table.readUInt32LE(n * 4) : n + 1;
  }
  return Buffer.concat([...seen].map((n) => sectorAt(sectors, n)));
}

function largeSectorsOf(file: Buffer): Sectors {
  const size = file.readUInt16LE(30) === 12 ? 4096 : 512;
  const sectors = { data: file.subarray(size), size };
  const needed = Math.ceil(sectors.data.length / size / (size / 4));
  const table: Buffer[] = [];
  let list = file.subarray(76, HEADER_SIZE);
  let nextList = file.readUInt32LE(68);
  for (;;) {
    for (let at = 0; at < list.length && table.length < needed; at += 4) {
      table.push(sectorAt(sectors, list.readUInt32LE(at)));
    }
    const more = sectorAt(sectors, nextList);
    if (table.length >= needed || more.length < size) break;
    list = more.subarray(0, -4);
    nextList = more.readUInt32LE(size - 4);
  }
  const firstLost = table.findIndex((sector) => sector.length < size);
  return { ...sectors, table: Buffer.concat(firstLost < 0 ? table : table.slice(0, firstLost + 1)) };
}

/** The root's children by name. They form a tree of siblings; what embedded objects hold lies deeper. */
function topEntries(directory: Buffer): Map<string, Buffer> {
  const entries = new Map<string, Buffer>();
  const reached = new Set([directory.readUInt32LE(76)]);
  for (const index of reached) {
    const entry = directory.subarray(index * ENTRY_SIZE, (index + 1) * ENTRY_SIZE);
    if (entry.length < ENTRY_SIZE) continue;
    entries.set(entry.toString('utf16le', 0, 64).split('\0')[0], entry);
    reached.add(entry.readUInt32LE(68)).add(entry.readUInt32LE(72));
  }
  return entries;
}

/** The streams at the top of a compound file, found whatever their letter case. */
export class CompoundFile {
  readonly names: string[];
  /** Whether it ends within a sector, so that its directory may lack entries. */
  readonly isCutShort: boolean;
  private readonly entries = new Map<string, Buffer>();
  private readonly large: Sectors;
  private readonly small: Sectors;
  private readonly warn: Warn;

  constructor(bytes: Uint8Array, warn: Warn) {
    const file = asBuffer(bytes);
    const lost = new DocstitchError('damaged-file', 'the Office file is cut short or damaged: its directory is lost');
    if (file.length < HEADER_SIZE) throw lost;
    this.large = largeSectorsOf(file);
    const directory = readChain(this.large, file.readUInt32LE(48));
    if (directory.length < ENTRY_SIZE) throw lost;
    this.small = {
      data: readChain(this.large, directory.readUInt32LE(116)),
      size: SMALL_SECTOR_SIZE,
      table: readChain(this.large, file.readUInt32LE(60)),
    };
    const entries = topEntries(directory);
    if (entries.size === 0) throw lost;
    this.names = [...entries.keys()];
    for (const [name, entry] of entries) this.entries.set(name.toLowerCase(), entry);
    this.isCutShort = file.length % this.large.size > 0;
    this.warn = warn;
  }

  has(name: string): boolean {
    return this.entries.has(name.toLowerCase());
  }

  /** A copy of a stream, or nothing if there is none of that name. One that is cut short gets a warning. */
  read(name: string): Buffer | undefined {
    const entry = this.entries.get(name.toLowerCase());
    if (entry?.[66] !== STREAM_TYPE) return undefined;
    const size = entry.readUInt32LE(120);
    const stream = readChain(size < LARGE_STREAM ? this.small : this.large, entry.readUInt32LE(116));
    if (stream.length < size) this.warn('cut-short');
    return stream.subarray(0, size);
  }

  /** The title and author in the summary stream ([MS-OLEPS]). */
  metadata(format: string): Metadata {
    const summary = this.read('\x05SummaryInformation');
    try {
      return { format, ...(summary && titleAndAuthor(summary)) };
    } catch {
      // An encrypted file leaves its summary unreadable, and no content depends on it.
      return { format };
    }
  }
}

const PROPERTY_IDS = { codePage: 1, title: 2, author: 4 };
const WIDE_STRING_TYPE = 0x1f;

function titleAndAuthor(summary: Buffer): Pick<Metadata, 'title' | 'author'> {
  const set = summary.subarray(summary.readUInt32LE(44));
  const values = new Map<number, Buffer>();
  for (let i = 1; i <= set.readUInt32LE(4); i++) {
    values.set(set.readUInt32LE(i * 8), set.subarray(set.readUInt32LE(i * 8 + 4)));
  }
  const decoder = decoderForCodePage(values.get(PROPERTY_IDS.codePage)?.readUInt16LE(4));
  const [title, author] = [PROPERTY_IDS.title, PROPERTY_IDS.author].map((id) => {
    const value = values.get(id);
    if (!value) return '';
    const length = value.readUInt32LE(4);
    const isWide = value.readUInt16LE(0) === WIDE_STRING_TYPE;
    const text = isWide ? value.toString('utf16le', 8, 8 + 2 * length) : decoder.decode(value.subarray(8, 8 + length));
    return text.split('\0')[0].trim();
  });
  return { ...(title && { title }), ...(author && { author }) };
}
