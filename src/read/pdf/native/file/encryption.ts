// The standard security handler, opened by a user's password: most often the empty one, in a file that only restricts
// printing or copying. Owners' passwords and other handlers are left to PDFium.
import { Unsupported } from '../unsupported.js';
import type { Dict, Value } from './objects.js';

type Cipher = (data: Buffer, id: number, generation: number) => Buffer;

export interface Decryption {
  string: Cipher;
  stream: Cipher;
}

const PADDING = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
const BLOCK = 16;
const NONE: Buffer = Buffer.alloc(0);

/** Loaded on first use: it takes as long as reading five pages. */
const crypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto');
const hash = (name: string, ...parts: Uint8Array[]): Buffer =>
  crypto().createHash(name).update(Buffer.concat(parts)).digest();
const bytesOf = (value: Value): Buffer => (Buffer.isBuffer(value) ? value : NONE);

/** OpenSSL 3 no longer offers it. */
function rc4(key: Uint8Array, data: Buffer): Buffer {
  const state = new Uint8Array(256).map((_, i) => i);
  for (let i = 0, j = 0; i < 256; i++) {
    const held = state[i];
    j = (j + held + key[i % key.length]) & 255;
    state[i] = state[j];
    state[j] = held;
  }
  const out = Buffer.allocUnsafe(data.length);
  for (let at = 0, j = 0; at < data.length; at++) {
    const i = (at + 1) & 255;
    const held = state[i];
    j = (j + held) & 255;
    state[i] = state[j];
    state[j] = held;
    out[at] = data[at] ^ state[(state[i] + held) & 255];
  }
  return out;
}

const aesBlocks = (key: Buffer, start: Buffer, data: Buffer): Buffer =>
  crypto()
    .createDecipheriv(`aes-${key.length * 8}-cbc`, key, start)
    .setAutoPadding(false)
    .update(data);

function aes(key: Buffer, data: Buffer): Buffer {
  if (data.length < 2 * BLOCK) return NONE;
  const padded = aesBlocks(key, data.subarray(0, BLOCK), data.subarray(BLOCK));
  return padded.subarray(0, padded.length - Math.min(BLOCK, padded[padded.length - 1]));
}

/** Revisions 2 to 4. */
function olderKey(settings: Dict, fileId: Buffer, password: string): Buffer | undefined {
  const revision = settings.number('R');
  const length = settings.number('V') === 4 ? 16 : revision === 2 ? 5 : settings.number('Length', 40) >> 3;
  const permissions = Buffer.alloc(4);
  permissions.writeInt32LE(settings.number('P') | 0);
  const padded = Buffer.concat([Buffer.from(password, 'latin1'), PADDING]).subarray(0, PADDING.length);
  const plainMetadata = revision >= 4 && settings.get('EncryptMetadata') === false ? Buffer.alloc(4, 0xff) : NONE;
  let key = hash('md5', padded, bytesOf(settings.get('O')), permissions, fileId, plainMetadata).subarray(0, length);
  for (let round = 0; revision > 2 && round < 50; round++) key = hash('md5', key).subarray(0, length);
  let proof = revision === 2 ? PADDING : hash('md5', PADDING, fileId);
  for (let round = 0; round < (revision === 2 ? 1 : 20); round++) {
    const roundKey = key.map((byte) => byte ^ round);
    proof = rc4(roundKey, proof);
  }
  return proof.equals(bytesOf(settings.get('U')).subarray(0, proof.length)) ? key : undefined;
}

function saltedHash(revision: number, password: Buffer, salt: Buffer): Buffer {
  let digest = hash('sha256', password, salt);
  for (let round = 0, last = 0; revision > 5 && (round < 64 || last > round - 32); round++) {
    const mixed = crypto()
      .createCipheriv('aes-128-cbc', digest.subarray(0, BLOCK), digest.subarray(BLOCK, 2 * BLOCK))
      .update(Buffer.alloc(64 * (password.length + digest.length), Buffer.concat([password, digest])));
    const choice = mixed.subarray(0, BLOCK).reduce((sum, byte) => sum + byte) % 3;
    digest = hash(['sha256', 'sha384', 'sha512'][choice], mixed);
    last = mixed[mixed.length - 1];
  }
  return digest.subarray(0, 32);
}

/** Revisions 5 and 6. */
function newerKey(settings: Dict, password: string): Buffer | undefined {
  const user = bytesOf(settings.get('U'));
  const hashAt = (salt: number): Buffer =>
    saltedHash(settings.number('R'), Buffer.from(password).subarray(0, 127), user.subarray(salt, salt + 8));
  if (!hashAt(32).equals(user.subarray(0, 32))) return undefined;
  return aesBlocks(hashAt(40), Buffer.alloc(BLOCK), bytesOf(settings.get('UE')).subarray(0, 32));
}

function cipherFor(settings: Dict, use: 'StrF' | 'StmF', key: Buffer): Cipher {
  const objectKey = (id: number, generation: number, salt: string): Buffer => {
    const place = Uint8Array.of(id, id >> 8, id >> 16, generation, generation >> 8);
    return hash('md5', key, place, Buffer.from(salt)).subarray(0, key.length + place.length);
  };
  const method = settings.number('V') < 4 ? 'V2' : settings.dict('CF')?.dict(settings.name(use))?.name('CFM');
  if (method === 'V2') return (data, id, generation) => rc4(objectKey(id, generation, ''), data);
  if (method === 'AESV2') return (data, id, generation) => aes(objectKey(id, generation, 'sAlT'), data);
  if (method === 'AESV3') return (data) => aes(key, data);
  throw new Unsupported('a rare cipher');
}

export function unlock(trailer: Dict, passwords: readonly string[]): Decryption {
  const settings = trailer.dict('Encrypt');
  if (settings?.name('Filter') !== 'Standard') throw new Unsupported('a rare security handler');
  const fileId = bytesOf(trailer.list('ID')[0]);
  for (const password of ['', ...passwords]) {
    const key = settings.number('R') > 4 ? newerKey(settings, password) : olderKey(settings, fileId, password);
    if (key) return { string: cipherFor(settings, 'StrF', key), stream: cipherFor(settings, 'StmF', key) };
  }
  throw new Unsupported("no user's password opens it");
}
