// OpenDocument encrypts each part of its zip on its own, as its manifest describes (ODF 1.2, part 3).

import { createDecipheriv, hash, pbkdf2Sync } from 'node:crypto';
import { DocstitchError } from '../../model/errors.js';
import { MemoryPackage, type Parts } from '../container/memory-package.js';
import type { Package } from '../container/package.js';
import { childOf, childrenOf, parseXml, type XmlElement } from '../container/xml.js';
import { METHODS, type Zip } from '../container/zip.js';
import { MOST_ITERATIONS, tryPasswords } from './passwords.js';

const MANIFEST = 'META-INF/manifest.xml';
/** So many bytes of a part are covered by the checksum that tells a wrong password. */
const CHECKED_SIZE = 1024;

export const encryptedPartsOf = (zip: Zip): XmlElement[] =>
  childrenOf(parseXml(zip.read(MANIFEST))).filter((entry) => childOf(entry, 'encryption-data'));

/** Still deflated; nothing if the password is wrong. */
function decryptPart(zip: Zip, entry: XmlElement, password: string): Buffer | undefined {
  const data = childOf(entry, 'encryption-data');
  const setting = (local: string, name: string): string =>
    (childOf(data, local) ?? data)?.attributes[`manifest:${name}`] ?? '';
  const iterations = Number(setting('key-derivation', 'iteration-count'));
  if (
    !setting('algorithm', 'algorithm-name').endsWith('aes256-cbc') ||
    !(iterations > 0 && iterations <= MOST_ITERATIONS)
  ) {
    const reason =
      'the file is encrypted with Blowfish or Argon2, which docstitch cannot open; save it without a password';
    throw new DocstitchError('unsupported-encryption', reason);
  }
  const digestOf = (kind: string, input: Buffer | string): Buffer =>
    hash(/sha256/i.test(kind) ? 'sha256' : 'sha1', input, 'buffer');
  const startKey = digestOf(setting('start-key-generation', 'start-key-generation-name'), password);
  const key = pbkdf2Sync(startKey, Buffer.from(setting('key-derivation', 'salt'), 'base64'), iterations, 32, 'sha1');
  const cipher = createDecipheriv(
    'aes-256-cbc',
    key,
    Buffer.from(setting('algorithm', 'initialisation-vector'), 'base64'),
  );
  const padded = cipher
    .setAutoPadding(false)
    .update(zip.read(entry.attributes['manifest:full-path'] ?? '') ?? Buffer.alloc(0));
  const plain = padded.subarray(0, padded.length - (padded.at(-1) ?? 0));
  const checksum = digestOf(setting('', 'checksum-type'), plain.subarray(0, CHECKED_SIZE));
  return checksum.toString('base64') === setting('', 'checksum') ? plain : undefined;
}

/** The parts that hold content. Each part costs a key derivation, so pictures are decrypted only if asked for. */
export async function decryptOpenDocument(
  zip: Zip,
  passwords: readonly string[],
  withImages?: boolean,
): Promise<Package> {
  return tryPasswords((password) => {
    const parts: Parts = new Map();
    for (const entry of encryptedPartsOf(zip)) {
      const name = entry.attributes['manifest:full-path'] ?? '';
      if (!withImages && !/(content|styles|meta)\.xml$|^encrypted-package$/.test(name)) continue;
      const deflated = decryptPart(zip, entry, password);
      if (!deflated) return undefined;
      parts.set(name, zip.readEntry({ name, method: METHODS.deflated, encrypted: false, stored: () => deflated }));
    }
    return new MemoryPackage(parts);
  }, passwords);
}
