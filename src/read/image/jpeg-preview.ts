// A small copy of a large JPEG, which PDFium makes several times as fast as the decoder in JavaScript.
import type { Bitmap } from '../../model/page.js';
import { jpegImage } from '../ofd/pictures.js';
import { openWithPdfium } from '../pdf/pdfium/engine.js';

/** The picture at a width and height in pixels, as it is stored, whatever its EXIF orientation. */
export async function previewOfJpeg(bytes: Buffer, ...size: [number, number]): Promise<Bitmap> {
  const [width, height] = size.map((side) => Math.ceil(side));
  const content = `${width} 0 0 ${height} 0 0 cm /I Do`;
  // It is the one page of a PDF. PDFium finds the objects of a file that has no table of them.
  const start = `%PDF-1.7
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj
3 0 obj<</Type/Page/MediaBox[0 0 ${width} ${height}]/Resources<</XObject<</I 5 0 R>>>>/Contents 4 0 R>>endobj
4 0 obj<</Length ${content.length}>>stream\n${content}\nendstream endobj
5 0 obj<<${jpegImage(bytes)?.entries}/Length ${bytes.length}>>stream\n`;
  const end = '\nendstream endobj\ntrailer<</Root 1 0 R>>';
  const engine = await openWithPdfium(Buffer.concat([Buffer.from(start), bytes, Buffer.from(end)]), []);
  try {
    return engine.render(0, 1);
  } finally {
    engine.close();
  }
}
