// Before revision 5 of its encryption, PDF has no one encoding for a password: the standard says PDFDocEncoding, and
// most programs used their system's code page. Later revisions use UTF-8, normalised.
import { DOC_ENCODING } from './native/file/objects.js';

const ONE_BYTE_PAGES = [1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 874].map((page) => `windows-${page}`);
const TWO_BYTE_PAGES = ['gbk', 'big5', 'shift_jis', 'euc-kr'];
const FIRST_HIGH_BYTE = 0x80;
const FIRST_TRAIL_BYTE = 0x40;

type Encoder = Map<string, number[]>;
let encoders: Encoder[] | undefined;

/** Node can only decode these, so every code is decoded once to learn its character. */
function encoderOf(encoding: string): Encoder {
  const decoder = new TextDecoder(encoding);
  const encoder: Encoder = new Map();
  const learn = (...bytes: number[]): void => {
    // Without `stream`, some versions of Node read windows-1252 as Latin-1.
    const character = decoder.decode(Uint8Array.from(bytes), { stream: true }) + decoder.decode();
    if (character.length === 1 && !encoder.has(character)) encoder.set(character, bytes);
  };
  for (let lead = FIRST_HIGH_BYTE; lead <= 0xff; lead++) {
    learn(lead);
    if (TWO_BYTE_PAGES.includes(encoding)) for (let trail = FIRST_TRAIL_BYTE; trail < 0xff; trail++) learn(lead, trail);
  }
  return encoder;
}

function docEncoder(): Encoder {
  const high = Array.from({ length: 0x80 }, (_, k) => DOC_ENCODING[k] ?? String.fromCharCode(FIRST_HIGH_BYTE + k));
  return new Map(high.map((character, k) => [character, [FIRST_HIGH_BYTE + k]]));
}

/** The bytes that a program may have made of a typed password. */
export function passwordBytes(password: string): Buffer[] {
  if (/^[\0-\x7f]*$/.test(password)) return [Buffer.from(password)];
  encoders ??= [docEncoder(), ...[...ONE_BYTE_PAGES, ...TWO_BYTE_PAGES].map(encoderOf)];
  const characters = [...password.normalize('NFC')];
  const candidates = [Buffer.from(password), Buffer.from(password.normalize('NFKC'))];
  for (const encoder of encoders) {
    const codes = characters.map((character) =>
      character < '\x80' ? [character.charCodeAt(0)] : encoder.get(character),
    );
    if (codes.every((code) => code !== undefined)) candidates.push(Buffer.from(codes.flat()));
  }
  return [...new Map(candidates.map((bytes) => [bytes.toString('hex'), bytes])).values()];
}
