// Opens encrypted Office files: packages wrapped in a compound file, and doc, xls and ppt.
import { DocstitchError, messageOf } from '../../model/errors.js';
import type { CompoundFile } from '../container/compound.js';
import { type Attempt, MOST_ITERATIONS, tryPasswords } from './passwords.js';
import { isStandard, standardAttempt } from './standard.js';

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

async function attemptOn(file: CompoundFile): Promise<Attempt> {
  const info = file.read('EncryptionInfo') ?? Buffer.alloc(0);
  if (isStandard(info)) return standardAttempt(info, file.read('EncryptedPackage') ?? Buffer.alloc(0));
  if (Number(/spinCount="(\d+)/.exec(info.toString())?.[1]) > MOST_ITERATIONS) {
    throw new DocstitchError('limit-exceeded', `its password is hashed more than ${MOST_ITERATIONS} times`);
  }
  const { default: officeCrypto } = await import('officecrypto-tool');
  const input = await repacked(file);
  return async (password) => {
    try {
      // It decrypts in place, so each try gets a copy.
      return Buffer.from(await officeCrypto.decrypt(Buffer.from(input), { password }));
    } catch (error) {
      if (/password is incorrect/i.test(messageOf(error))) return undefined;
      throw error;
    }
  };
}

export async function decryptOffice(file: CompoundFile, passwords: readonly string[]): Promise<Uint8Array> {
  if (file.has('EncryptedPackage') && !file.has('EncryptionInfo')) {
    throw new DocstitchError('unsupported-encryption', 'the file is locked by rights management, not by a password');
  }
  const byDefault = DEFAULT_PASSWORDS[file.has('PowerPoint Document') ? 'presentation' : 'workbook'];
  return tryPasswords(await attemptOn(file), passwords, byDefault);
}
