// A PDF locked by the standard security handler, revision 2 (40-bit RC4).
import { createHash } from 'node:crypto';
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

export function encryptedPdf(text, password) {
  const owner = Buffer.alloc(32, 7);
  const id = Buffer.alloc(16, 1);
  const key = md5(
    Buffer.concat([Buffer.from(password), PADDING], 32),
    owner,
    Buffer.from('fcffffff', 'hex'),
    id,
  ).subarray(0, 5);
  const contentKey = md5(key, Buffer.from([4, 0, 0, 0, 0])).subarray(0, 10);
  const hex = (bytes) => `<${bytes.toString('hex')}>`;
  return assemblePdf(
    [
      '<< /Type /Catalog /Pages 2 0 R >>',
      '<< /Type /Pages /Count 1 /Kids [3 0 R] >>',
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R
        /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`,
      stream(rc4(contentKey, Buffer.from(`BT /F 10 Tf 72 700 Td (${text}) Tj ET`))),
      `<< /Filter /Standard /V 1 /R 2 /P -4 /O ${hex(owner)} /U ${hex(rc4(key, PADDING))} >>`,
    ],
    `/Encrypt 5 0 R /ID [${hex(id)} ${hex(id)}]`,
  );
}
