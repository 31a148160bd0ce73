// A PDF locked by the standard security handler, revision 2 (40-bit RC4) or 4 (128-bit AES).
import { createCipheriv, createHash } from 'node:crypto';
import { assemblePdf, stream } from './pdf.mjs';

const PADDING = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
const md5 = (...parts) => createHash('md5').update(Buffer.concat(parts)).digest();

/** Node's OpenSSL no longer offers it. */
function rc4(key, data) {
  const box = Array.from({ length: 256 }, (_, i) => i);
  const swap = (i, j) => box.splice(i, 1, box.splice(j, 1, box[i])[0]);
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + box[i] + key[i % key.length]) & 255;
    swap(i, j);
  }
  let j = 0;
  return data.map((byte, at) => {
    const i = (at + 1) & 255;
    j = (j + box[i]) & 255;
    swap(i, j);
    return byte ^ box[(box[i] + box[j]) & 255];
  });
}

const hex = (bytes) => `<${bytes.toString('hex')}>`;
const times = (count, start, step) => Array.from({ length: count }).reduce((value, _, i) => step(value, i), start);
const OWNER = Buffer.alloc(32, 7);
const ID = Buffer.alloc(16, 1);

function withRc4(digest) {
  const key = digest.subarray(0, 5);
  return {
    entries: `/V 1 /R 2 /U ${hex(rc4(key, PADDING))}`,
    encrypt: (text, id) => rc4(md5(key, Buffer.from([id, 0, 0, 0, 0])).subarray(0, 10), Buffer.from(text)),
  };
}

function withAes(digest) {
  const key = times(50, digest, (value) => md5(value));
  const roundKey = (i) => key.map((byte) => byte ^ i);
  const user = times(20, md5(PADDING, ID), (value, i) => rc4(roundKey(i), value));
  const filters = '/CF << /StdCF << /CFM /AESV2 /Length 16 >> >> /StmF /StdCF /StrF /StdCF';
  return {
    entries: `/V 4 /R 4 /Length 128 ${filters} /U ${hex(Buffer.concat([user], 32))}`,
    encrypt(text, id) {
      const cipher = createCipheriv('aes-128-cbc', md5(key, Buffer.from([id, 0, 0, 0, 0]), Buffer.from('sAlT')), ID);
      return Buffer.concat([ID, cipher.update(text), cipher.final()]);
    },
  };
}

/** `text` is both its title and its one word. */
export function encryptedPdf(text, password, cipher = 'RC4') {
  const digest = md5(Buffer.concat([Buffer.from(password), PADDING], 32), OWNER, Buffer.from('fcffffff', 'hex'), ID);
  const { entries, encrypt } = cipher === 'AES' ? withAes(digest) : withRc4(digest);
  return assemblePdf(
    [
      '<< /Type /Catalog /Pages 2 0 R >>',
      '<< /Type /Pages /Count 1 /Kids [3 0 R] >>',
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R
        /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`,
      stream(encrypt(`BT /F 10 Tf 72 700 Td (${text}) Tj ET`, 4)),
      `<< /Filter /Standard /P -4 /O ${hex(OWNER)} ${entries} >>`,
      `<< /Title ${hex(encrypt(text, 6))} >>`,
    ],
    `/Encrypt 5 0 R /Info 6 0 R /ID [${hex(ID)} ${hex(ID)}]`,
  );
}
