import { DocstitchError } from '../../model/errors.js';

/** How often a password may be hashed to make a key. Office and LibreOffice do it 100,000 times. */
export const MOST_ITERATIONS = 500_000;

/** Gives the decrypted file, or nothing for a wrong password. It throws if no password could help. */
export type Attempt<Plain = Uint8Array> = (password: string) => Promise<Plain | undefined> | Plain | undefined;

export async function tryPasswords<Plain>(
  attempt: Attempt<Plain>,
  given: readonly string[],
  byDefault?: string,
): Promise<Plain> {
  try {
    for (const password of new Set([...given, byDefault])) {
      const plain = password && (await attempt(password));
      if (plain) return plain;
    }
  } catch (cause) {
    if (cause instanceof DocstitchError) throw cause;
    const reason =
      'the file is encrypted in a way that docstitch cannot open, or is damaged; save it without a password';
    throw new DocstitchError('unsupported-encryption', reason, { cause });
  }
  if (given.length === 0) {
    throw new DocstitchError('password-required', 'the file is encrypted; give its password with --password');
  }
  const tried = given.length === 1 ? 'the password is wrong' : `all ${given.length} passwords are wrong`;
  throw new DocstitchError('wrong-password', `the file is encrypted, and ${tried}`);
}
