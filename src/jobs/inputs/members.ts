// The documents within one input: those of a zip, and the attachments of an e-mail or portfolio, at any depth.
import { basename, join } from 'node:path';
import { bytesOf } from '../../api/input.js';
import { asDocstitchError, type DocstitchError } from '../../model/errors.js';
import { makeWarning, type Warning } from '../../model/warnings.js';
import { carrierOf } from '../../read/attachments.js';
import { startsWith } from '../../read/container/bytes.js';
import { extensionOf, formatByName, SUPPORTED_EXTENSIONS } from '../../read/formats.js';
import { OWN_PREFIX } from '../outputs/own-names.js';
import { type Archive, type ArchiveKind, openArchive } from './archive.js';
import { type InputFile, sampleOf } from './file.js';

export interface FoundFile extends InputFile {
  /** Its path as the user would write it, for messages. */
  shown: string;
  /** Why it cannot be read, where that is known already. */
  error?: DocstitchError;
}

/** Who is told what an input holds. */
export interface Collector {
  add(file: FoundFile): void;
  skip(name: string): void;
  warn(shown: string, warning: Warning): void;
}

const SUPPORTED = new Set(SUPPORTED_EXTENSIONS);
const DEEPEST_NESTING = 10;
/** For one input, so that archives within archives cannot multiply: the files listed, and the bytes opened beyond its own. */
const MOST_FILES = 100_000;
const MOST_NESTED_BYTES = 2 ** 32;

/** Office's lock files, macOS's resource forks, and our own. */
export const isIgnored = (name: string): boolean => ['~$', '._', OWN_PREFIX].some((start) => name.startsWith(start));
export const isDocument = (name: string): boolean => SUPPORTED.has(extensionOf(name));
const isZip = (name: string): boolean => extensionOf(name) === 'zip';
const isMail = (name: string): boolean => ['eml', 'msg'].includes(extensionOf(name));

/** Some programs attach a PDF or Office file under a name with no extension. */
function isUnnamedDocument(name: string, read: () => Uint8Array): boolean {
  if (/\.[a-z]\w{0,7}$/i.test(name)) return false;
  try {
    const bytes = read();
    return ['%PDF-', 'PK\x03\x04', '\xd0\xcf\x11\xe0'].some((signature) => startsWith(bytes, signature));
  } catch {
    return false;
  }
}

/** Reading every file twice would slow a batch, so only its two ends are looked at. A portfolio says there what it is. */
function mayCarryFiles({ path, name }: InputFile): boolean {
  const format = formatByName(name);
  if (format && format !== 'pdf' && !isMail(name)) return false;
  const { head, tail } = sampleOf(path);
  if (!head.includes('%PDF-') || isMail(name)) return head.length > 0 && format !== 'pdf';
  return [head, tail].some((bytes) => bytes.includes('/Collection') || bytes.includes('/EmbeddedFile'));
}

export class Members {
  private filesLeft = MOST_FILES;
  private bytesLeft = MOST_NESTED_BYTES;

  /** `encoding` is that of the names in a zip. */
  constructor(
    private readonly collector: Collector,
    private readonly options: { encoding?: string; withoutAttachments?: boolean },
  ) {}

  /** Adds a file on disk. The names of what is in it begin with `prefix`. */
  async addInput(file: FoundFile, prefix: string): Promise<void> {
    if (isZip(file.name) || (!this.options.withoutAttachments && mayCarryFiles(file))) {
      await this.open(file, () => bytesOf(file.path), prefix);
    } else this.collector.add(file);
  }

  private async open(file: FoundFile, read: () => Uint8Array | Promise<Uint8Array>, prefix: string): Promise<void> {
    let kind: ArchiveKind | undefined;
    let archive: Archive | undefined;
    try {
      const bytes = await read();
      if (file.entry) this.bytesLeft -= bytes.length;
      kind = isZip(file.name) ? 'zip' : await carrierOf(bytes, file.name);
      archive = kind && (await openArchive(bytes, kind, this.options.encoding));
    } catch (error) {
      // Any other file names its own fault when it is read.
      if (isZip(file.name)) return this.collector.add({ ...file, error: asDocstitchError(error, 'damaged-file') });
    }
    if (kind !== 'zip' || !archive)
      this.collector.add(archive?.files.length ? { ...file, attachmentsApart: true } : file);
    if (kind && archive) await this.addMembers(file, kind, archive, prefix);
  }

  private async addMembers(outer: FoundFile, kind: ArchiveKind, archive: Archive, prefix: string): Promise<void> {
    const { collector } = this;
    for (const warning of archive.warnings) collector.warn(outer.shown, warning);
    const members = [...archive.files.entries()];
    if (kind === 'zip') members.sort(([, a], [, b]) => (a.name < b.name ? -1 : 1));
    this.filesLeft -= members.length;
    for (const [index, { name, read }] of members) {
      if (kind === 'zip' && isIgnored(basename(name))) continue;
      const entry = [...(outer.entry ?? []), { kind, index }];
      const file = { path: outer.path, entry, name: prefix + name, shown: join(outer.shown, name) };
      const holdsFiles = isZip(name) || (isMail(name) && !this.options.withoutAttachments);
      const hasRoom = entry.length <= DEEPEST_NESTING && this.filesLeft > 0 && this.bytesLeft > 0;
      if (isZip(name) && kind === 'zip') collector.warn(file.shown, makeWarning('nested-zip'));
      else if (holdsFiles && hasRoom) await this.open(file, read, `${file.name}/`);
      else if (isDocument(name) || (kind !== 'zip' && isUnnamedDocument(name, read))) collector.add(file);
      else if (holdsFiles) collector.warn(file.shown, makeWarning('attachments-too-deep', { depth: DEEPEST_NESTING }));
      else {
        collector.skip(file.name);
        if (kind !== 'zip') collector.warn(file.shown, makeWarning('attachment-not-read'));
      }
    }
  }
}
