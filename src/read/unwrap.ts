import { warnInto } from '../model/warnings.js';
import { startsWith } from './container/bytes.js';
import { CompoundFile } from './container/compound.js';
import { Zip } from './container/zip.js';
import { decryptOffice, isEncrypted } from './decrypt/office.js';
import { decryptOpenDocument, encryptedPartsOf } from './decrypt/open-document.js';
import type { Format } from './formats.js';
import type { Container } from './identify.js';
import { formatOfCompound, formatOfZip } from './identify-container.js';
import type { ReadOptions } from './reader.js';

/** The format of what a container holds, and the bytes for its reader, decrypted if need be. */
export async function unwrap(
  container: Container,
  bytes: Uint8Array,
  { passwords = [], images }: ReadOptions,
): Promise<{ format: Format; bytes: Uint8Array }> {
  // The reader opens the container again, and warns of its damage then.
  const quiet = warnInto([]);
  if (container === 'zip') {
    const zip = new Zip(bytes, quiet);
    const format = formatOfZip(zip);
    return { format, bytes: encryptedPartsOf(zip).length ? await decryptOpenDocument(zip, passwords, images) : bytes };
  }
  const file = new CompoundFile(bytes, quiet);
  if (!isEncrypted(file)) return { format: formatOfCompound(file), bytes };
  const plain = await decryptOffice(file, passwords);
  return {
    format: startsWith(plain, 'PK') ? formatOfZip(new Zip(plain, quiet)) : formatOfCompound(file),
    bytes: plain,
  };
}
