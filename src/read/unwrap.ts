import { warnInto } from '../model/warnings.js';
import { startsWith } from './container/bytes.js';
import { CompoundFile } from './container/compound.js';
import type { Package } from './container/package.js';
import { Zip } from './container/zip.js';
import { ZipPackage } from './container/zip-package.js';
import { decryptOffice, isEncrypted } from './decrypt/office.js';
import { decryptOpenDocument, encryptedPartsOf } from './decrypt/open-document.js';
import type { PackageFormat } from './formats.js';
import type { Container } from './identify.js';
import { type CompoundFormat, formatOfCompound, formatOfPackage } from './identify-container.js';
import type { ReadContext } from './reader.js';

type Content = { format: PackageFormat; parts: Package } | { format: CompoundFormat; bytes: Uint8Array };

/** The format of what a container holds, and the parts or bytes for its reader, decrypted if need be. */
export async function unwrap(
  container: Container,
  bytes: Uint8Array,
  context: Omit<ReadContext, 'format'>,
): Promise<Content> {
  const { passwords = [], images } = context.options;
  if (container === 'zip') {
    const zip = new Zip(bytes, context.warn);
    const parts = new ZipPackage(zip);
    const format = formatOfPackage(parts);
    return { format, parts: encryptedPartsOf(zip).length ? await decryptOpenDocument(zip, passwords, images) : parts };
  }
  // The reader opens the compound file again, and warns of its damage then.
  const file = new CompoundFile(bytes, warnInto([]));
  if (!isEncrypted(file)) return { format: formatOfCompound(file), bytes };
  const plain = await decryptOffice(file, passwords);
  return startsWith(plain, 'PK') ? unwrap('zip', plain, context) : { format: formatOfCompound(file), bytes: plain };
}
