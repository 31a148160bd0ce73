// A zip of documents, or the attachments of an e-mail or portfolio: each is read as a folder.
import { type Warning, warnInto } from '../../model/warnings.js';
import { attachmentsIn, type Carrier } from '../../read/attachments.js';
import { startsWith } from '../../read/container/bytes.js';

export interface ArchiveFile {
  /** A relative path with forward slashes that cannot leave its folder, and that no other file in the archive has. */
  name: string;
  /** Throws a coded error if the file is damaged, encrypted or past the limits. */
  read(): Uint8Array;
}

export type ArchiveKind = 'zip' | Carrier;

export interface Archive {
  files: ArchiveFile[];
  /** Of damage; reading a file may add to them. */
  warnings: Warning[];
}

/** Windows allows a name 255 characters, but Linux only 255 bytes, of which an output's ending needs some. */
const LONGEST_NAME_BYTES = 230;

function shortened(name: string): string {
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return name;
  const ending = `~${/\.\w{1,8}$/.exec(name)?.[0] ?? ''}`;
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(LONGEST_NAME_BYTES - ending.length));
  return name.slice(0, read) + ending;
}

/** Drops what would lead out of a folder, replaces what Windows forbids in a name, and shortens what Linux does. */
export function safeName(name: string): string {
  return name
    .replace(/^[a-z]:/i, '')
    .split(/[/\\]/)
    .filter((step) => !/^[. ]*$/.test(step))
    .map((step) =>
      step.replace(/[<>:"|?*\p{Cc}]|[. ]$/gu, '_').replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_'),
    )
    .map(shortened)
    .join('/');
}

/** Numbers the second and later uses of a name, in any letter case: a.pdf, a (2).pdf. */
function distinctName(name: string, uses: Map<string, number>): string {
  const use = (uses.get(name.toLowerCase()) ?? 0) + 1;
  uses.set(name.toLowerCase(), use);
  return use === 1 ? name : distinctName(name.replace(/(\.[^./]*)?$/, ` (${use})$1`), uses);
}

/** The files in a zip; nothing if the bytes are no zip, or are one document such as a docx. */
async function openZip(bytes: Uint8Array, encoding?: string): Promise<Archive | undefined> {
  if (!startsWith(bytes, 'PK\x03\x04') && !startsWith(bytes, 'PK\x05\x06')) return undefined;
  const { Zip } = await import('../../read/container/zip.js');
  const { isPackage } = await import('../../read/identify-container.js');
  const warnings: Warning[] = [];
  const zip = new Zip(bytes, warnInto(warnings), encoding);
  if (isPackage(zip) || (zip.recovered && zip.entries.length === 0)) return undefined;
  const uses = new Map<string, number>();
  const files = zip.entries
    .filter(({ name }) => !name.endsWith('/') && !name.startsWith('__MACOSX/') && safeName(name))
    .map((entry) => ({
      name: distinctName(safeName(entry.name), uses),
      read: () => zip.readEntry(entry),
    }));
  return { files, warnings };
}

/** `encoding` is that of the names in a zip. */
export async function openArchive(
  bytes: Uint8Array,
  kind: ArchiveKind,
  encoding?: string,
): Promise<Archive | undefined> {
  if (kind === 'zip') return openZip(bytes, encoding);
  const uses = new Map<string, number>();
  const files = (await attachmentsIn(bytes, kind)).map(({ name, read }) => ({
    // A slash in a subject, which names an attached message, makes no folder.
    name: distinctName(safeName(name.replace(/^[./\\]+/, '').replace(/[/\\:]/g, '_')) || 'attachment', uses),
    read,
  }));
  return { files, warnings: [] };
}
