// Compound files ([MS-CFB]), which hold doc, xls, ppt, msg and encrypted packages.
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
const STORAGE_TYPE = 1;
const STREAM_TYPE = 2;
/** Where a directory entry names its first child. */
const CHILD_OFFSET = 76;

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

/** What all the storages of one file share. */
interface Volume {
  file: Buffer;
  directory: Buffer;
  large: Sectors;
  small: Sectors;
}

const directoryLost = (): DocstitchError =>
  new DocstitchError('damaged-file', 'the Office file is cut short or damaged: its directory is lost');

function volumeOf(file: Buffer): Volume {
  if (file.length < HEADER_SIZE) throw directoryLost();
  const large = largeSectorsOf(file);
  const directory = readChain(large, file.readUInt32LE(48));
  if (directory.length < ENTRY_SIZE) throw directoryLost();
  const small = {
    data: readChain(large, directory.readUInt32LE(116)),
    size: SMALL_SECTOR_SIZE,
    table: readChain(large, file.readUInt32LE(60)),
  };
  return { file, directory, large, small };
}

/** A storage's children by name. They form a tree of siblings, from the entry `first`. */
function entriesFrom(directory: Buffer, first: number): Map<string, Buffer> {
  const entries = new Map<string, Buffer>();
  const reached = new Set([first]);
  for (const index of reached) {
    const entry = directory.subarray(index * ENTRY_SIZE, (index + 1) * ENTRY_SIZE);
    if (entry.length < ENTRY_SIZE) continue;
    entries.set(entry.toString('utf16le', 0, 64).split('\0')[0], entry);
    reached.add(entry.readUInt32LE(68)).add(entry.readUInt32LE(72));
  }
  return entries;
}

/** The streams at the top of a compound file, or of a storage in it, found whatever their letter case. */
export class CompoundFile {
  readonly names: string[];
  /** Whether it ends within a sector, so that its directory may lack entries. */
  readonly isCutShort: boolean;
  private readonly entries = new Map<string, Buffer>();
  private readonly volume: Volume;
  private readonly firstChild: number;
  private readonly warn: Warn;

  constructor(source: Uint8Array | { volume: Volume; entry: Buffer }, warn: Warn) {
    const isRoot = source instanceof Uint8Array;
    this.volume = isRoot ? volumeOf(asBuffer(source)) : source.volume;
    const { file, directory, large } = this.volume;
    this.firstChild = (isRoot ? directory : source.entry).readUInt32LE(CHILD_OFFSET);
    const entries = entriesFrom(directory, this.firstChild);
    if (isRoot && entries.size === 0) throw directoryLost();
    this.names = [...entries.keys()];
    for (const [name, entry] of entries) this.entries.set(name.toLowerCase(), entry);
    this.isCutShort = file.length % large.size > 0;
    this.warn = warn;
  }

  /** A folder within the file, such as an attachment or an embedded object. */
  storage(name: string): CompoundFile | undefined {
    const entry = this.entries.get(name.toLowerCase());
    return entry?.[66] === STORAGE_TYPE ? new CompoundFile({ volume: this.volume, entry }, this.warn) : undefined;
  }

  /** A storage as a file of its own: a copy of the whole, whose root has this storage's children. */
  asFile(): Buffer {
    const { file, large } = this.volume;
    const copy = Buffer.from(file);
    copy.writeUInt32LE(this.firstChild, (file.readUInt32LE(48) + 1) * large.size + CHILD_OFFSET);
    return copy;
  }

  has(name: string): boolean {
    return this.entries.has(name.toLowerCase());
  }

  /** A copy of a stream, or nothing if there is none of that name. One that is cut short gets a warning. */
  read(name: string): Buffer | undefined {
    const entry = this.entries.get(name.toLowerCase());
    if (entry?.[66] !== STREAM_TYPE) return undefined;
    const size = entry.readUInt32LE(120);
    const stream = readChain(this.volume[size < LARGE_STREAM ? 'small' : 'large'], entry.readUInt32LE(116));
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
