// Makes scans of PDFs: grey JPEG pages, by default at 200 dpi, each skewed by up to 2°. Needs Poppler's pdftoppm.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import jpeg from 'jpeg-js';
import { PDFDocument } from 'pdf-lib';

const MAX_SKEW = (2 * Math.PI) / 180;
const JPEG_QUALITY = 85;

function* renderPages(pdf, dpi) {
  let rest = execFileSync('pdftoppm', ['-r', String(dpi), '-gray', pdf], { maxBuffer: 2 ** 30 });
  while (rest.length > 0) {
    const [header, ...size] = /^P5\s(\d+) (\d+)\s255\s/.exec(rest.toString('latin1', 0, 32));
    const [width, height] = size.map(Number);
    yield { width, height, data: rest.subarray(header.length, header.length + width * height) };
    rest = rest.subarray(header.length + width * height);
  }
}

/** Turns the pixels themselves, which blurs them as a scanner does. */
function skewed({ width, height, data }, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const rgba = Buffer.alloc(width * height * 4, 255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const u = width / 2 + (x - width / 2) * cos + (y - height / 2) * sin;
      const v = height / 2 - (x - width / 2) * sin + (y - height / 2) * cos;
      if (u < 0 || v < 0 || u >= width - 1 || v >= height - 1) continue;
      const between = (at) => data[at] + (u % 1) * (data[at + 1] - data[at]);
      const at = Math.floor(v) * width + Math.floor(u);
      const to = (y * width + x) * 4;
      rgba[to] = rgba[to + 1] = rgba[to + 2] = between(at) + (v % 1) * (between(at + width) - between(at));
    }
  }
  return { width, height, data: rgba };
}

/** Writes a PDF of nothing but the scanned pages, and gives their JPEG files' bytes. */
export async function scanPdf(from, to, seed, { dpi = 200, mostSkew = MAX_SKEW } = {}) {
  const scan = await PDFDocument.create();
  const pictures = [];
  for (const page of renderPages(from, dpi)) {
    const angle = mostSkew * Math.sin(2.4 * (seed + pictures.length) + 1);
    const picture = new Uint8Array(jpeg.encode(skewed(page, angle), JPEG_QUALITY).data);
    const [width, height] = [(page.width * 72) / dpi, (page.height * 72) / dpi];
    scan.addPage([width, height]).drawImage(await scan.embedJpg(picture), { width, height });
    pictures.push(picture);
  }
  mkdirSync(dirname(to), { recursive: true });
  writeFileSync(to, await scan.save());
  return pictures;
}
