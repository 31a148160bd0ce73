// The standard security handler, opened by its user's or its owner's password. The user's is most often empty, in a
// file that only restricts printing or copying. Other handlers are left to PDFium.
import { passwordBytes } from '../../passwords.js';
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

const pad = (password: Buffer): Buffer => Buffer.concat([password, PADDING], PADDING.length);

/** In bytes, for revisions 2 to 4. */
const keyLength = (settings: Dict): number =>
  settings.number('V') === 4 ? 16 : settings.number('R') === 2 ? 5 : settings.number('Length', 40) >> 3;

/** Revisions 2 to 4 store the user's password, encrypted with the owner's. */
function userPasswordOf(settings: Dict, owner: Buffer): Buffer {
  const revision = settings.number('R');
  let digest = hash('md5', pad(owner));
  for (let round = 0; revision > 2 && round < 50; round++) digest = hash('md5', digest);
  const key = digest.subarray(0, keyLength(settings));
  let password = bytesOf(settings.get('O')).subarray(0, PADDING.length);
  for (let round = revision === 2 ? 0 : 19; round >= 0; round--)
    password = rc4(
      key.map((byte) => byte ^ round),
      password,
    );
  return password;
}

/** Revisions 2 to 4. */
function olderKey(settings: Dict, fileId: Buffer, password: Buffer): Buffer | undefined {
  const revision = settings.number('R');
  const length = keyLength(settings);
  const permissions = Buffer.alloc(4);
  permissions.writeInt32LE(settings.number('P') | 0);
  const plainMetadata = revision >= 4 && settings.get('EncryptMetadata') === false ? Buffer.alloc(4, 0xff) : NONE;
  let key = hash('md5', pad(password), bytesOf(settings.get('O')), permissions, fileId, plainMetadata).subarray(
    0,
    length,
  );
  for (let round = 0; revision > 2 && round < 50; round++) key = hash('md5', key).subarray(0, length);
  let proof = revision === 2 ? PADDING : hash('md5', PADDING, fileId);
  for (let round = 0; round < (revision === 2 ? 1 : 20); round++) {
    const roundKey = key.map((byte) => byte ^ round);
    proof = rc4(roundKey, proof);
  }
  return proof.equals(bytesOf(settings.get('U')).subarray(0, proof.length)) ? key : undefined;
}

function saltedHash(revision: number, password: Buffer, salt: Buffer, user: Buffer): Buffer {
  let digest = hash('sha256', password, salt, user);
  for (let round = 0, last = 0; revision > 5 && (round < 64 || last > round - 32); round++) {
    const mixed = crypto()
      .createCipheriv('aes-128-cbc', digest.subarray(0, BLOCK), digest.subarray(BLOCK, 2 * BLOCK))
      .update(
        Buffer.alloc(64 * (password.length + digest.length + user.length), Buffer.concat([password, digest, user])),
      );
    const choice = mixed.subarray(0, BLOCK).reduce((sum, byte) => sum + byte) % 3;
    digest = hash(['sha256', 'sha384', 'sha512'][choice], mixed);
    last = mixed[mixed.length - 1];
  }
  return digest.subarray(0, 32);
}

/** Revisions 5 and 6. */
function newerKey(settings: Dict, password: Buffer, holder: 'U' | 'O'): Buffer | undefined {
  const stored = bytesOf(settings.get(holder));
  const user = holder === 'O' ? bytesOf(settings.get('U')).subarray(0, 48) : NONE;
  const hashAt = (salt: number): Buffer =>
    saltedHash(settings.number('R'), password.subarray(0, 127), stored.subarray(salt, salt + 8), user);
  if (!hashAt(32).equals(stored.subarray(0, 32))) return undefined;
  return aesBlocks(hashAt(40), Buffer.alloc(BLOCK), bytesOf(settings.get(`${holder}E`)).subarray(0, 32));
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
  for (const password of ['', ...passwords].flatMap(passwordBytes)) {
    const key =
      settings.number('R') > 4
        ? (newerKey(settings, password, 'U') ?? newerKey(settings, password, 'O'))
        : (olderKey(settings, fileId, password) ?? olderKey(settings, fileId, userPasswordOf(settings, password)));
    if (key) return { string: cipherFor(settings, 'StrF', key), stream: cipherFor(settings, 'StmF', key) };
  }
  throw new Unsupported('no password opens it');
}
