// Office 2007's "standard" encryption ([MS-OFFCRYPTO] 2.3.4.5), of which `officecrypto-tool` knows only 128-bit keys.
import { createDecipheriv, hash } from 'node:crypto';
import type { Attempt } from './passwords.js';

const SPIN_COUNT = 50_000;
const BLOCK_SIZE = 16;

export const isStandard = (info: Buffer): boolean => info[2] === 2;

const sha1 = (...parts: Uint8Array[]): Buffer => hash('sha1', Buffer.concat(parts), 'buffer');

function keyOf(password: string, salt: Buffer, size: number): Buffer {
  const counter = Buffer.alloc(4);
  let digest = sha1(salt, Buffer.from(password, 'utf16le'));
  for (let i = 0; i < SPIN_COUNT; i++) {
    counter.writeUInt32LE(i);
    digest = sha1(counter, digest);
  }
  const last = sha1(digest, Buffer.alloc(4));
  const halves = [0x36, 0x5c].map((pad) => sha1(Buffer.alloc(64, pad).map((byte, i) => byte ^ (last[i] ?? 0))));
  return Buffer.concat(halves).subarray(0, size);
}

export function standardAttempt(info: Buffer, encrypted: Buffer): Attempt {
  return (password) => {
    const keyBits = info.readUInt32LE(28);
    const verifier = info.subarray(12 + info.readUInt32LE(8));
    const key = keyOf(password, verifier.subarray(4, 20), keyBits / 8);
    const decrypted = (data: Buffer): Buffer =>
      createDecipheriv(`aes-${keyBits}-ecb`, key, null)
        .setAutoPadding(false)
        .update(data.subarray(0, data.length - (data.length % BLOCK_SIZE)));
    const isRight = sha1(decrypted(verifier.subarray(20, 36))).equals(
      decrypted(verifier.subarray(40, 72)).subarray(0, 20),
    );
    return isRight ? decrypted(encrypted.subarray(8)).subarray(0, encrypted.readUInt32LE(0)) : undefined;
  };
}
