// Opens encrypted Office files: packages wrapped in a compound file, and doc, xls and ppt.
import { DocstitchError, messageOf } from '../model/errors.js';
import type { CompoundFile } from './container/compound.js';

/** Excel and PowerPoint encrypt with these when a file is only protected from changes, and open it without asking. */
const DEFAULT_PASSWORDS = { workbook: 'VelvetSweatshop', presentation: '/01Hannes Ruescher/01' };
const WORD_ENCRYPTED_FLAG = 0x0100;
const FILE_PASS_RECORD = 0x002f;
/** FilePass follows a workbook's first record, with at most a few between them. */
const RECORDS_BEFORE_FILE_PASS = 4;
const ENCRYPTED_PRESENTATION_TOKEN = 0xf3d1c4df;

function hasFilePass(workbook: Buffer): boolean {
  for (let i = 0, at = 0; i <= RECORDS_BEFORE_FILE_PASS && at + 4 <= workbook.length; i++) {
    if (workbook.readUInt16LE(at) === FILE_PASS_RECORD) return true;
    at += 4 + workbook.readUInt16LE(at + 2);
  }
  return false;
}

export function isEncrypted(file: CompoundFile): boolean {
  if (file.has('EncryptedPackage')) return true;
  const word = file.read('WordDocument');
  if (word) return word.length >= 12 && (word.readUInt16LE(10) & WORD_ENCRYPTED_FLAG) !== 0;
  const workbook = file.read('Workbook') ?? file.read('Book');
  if (workbook) return hasFilePass(workbook);
  const user = file.read('Current User');
  const hasToken = user !== undefined && user.length >= 16 && user.readUInt32LE(12) === ENCRYPTED_PRESENTATION_TOKEN;
  return hasToken || file.has('EncryptedSummary');
}

/** The same streams in a sound container, since the decrypter's parser can loop for ever on a damaged one. */
async function repacked(file: CompoundFile): Promise<Buffer> {
  const { default: cfb } = await import('cfb');
  const container = cfb.utils.cfb_new();
  for (const name of file.names) {
    const stream = file.read(name);
    if (stream) cfb.utils.cfb_add(container, name, stream);
  }
  return cfb.write(container, { type: 'buffer' });
}

export function passwordError(passwords: readonly string[]): DocstitchError {
  if (passwords.length === 0) {
    return new DocstitchError('password-required', 'the file is encrypted; give its password with --password');
  }
  const tried = passwords.length === 1 ? 'the password is wrong' : `all ${passwords.length} passwords are wrong`;
  return new DocstitchError('wrong-password', `the file is encrypted, and ${tried}`);
}

export async function decrypt(file: CompoundFile, passwords: readonly string[] = []): Promise<Uint8Array> {
  const { default: officeCrypto } = await import('officecrypto-tool');
  const input = await repacked(file);
  const byDefault = DEFAULT_PASSWORDS[file.has('PowerPoint Document') ? 'presentation' : 'workbook'];
  for (const password of new Set([...passwords.filter(Boolean), byDefault])) {
    try {
      // It decrypts in place, so each try gets a copy.
      return Buffer.from(await officeCrypto.decrypt(Buffer.from(input), { password }));
    } catch (cause) {
      if (/password is incorrect/i.test(messageOf(cause))) continue;
      const reason = 'the file is encrypted in a way that docstitch cannot open, or is damaged';
      throw new DocstitchError('unsupported-encryption', reason, { cause });
    }
  }
  throw passwordError(passwords);
}
