import { expect, test, vi } from 'vitest';
import { convert } from '../../src/index.ts';
import { buildPdf } from '../support/pdf.mjs';

vi.mock('@embedpdf/pdfium', () => ({ init: () => Promise.reject(new Error('no WebAssembly')) }));

test('a PDFium that cannot start is not blamed on the file', async () => {
  const bytes = buildPdf([{ texts: [{ text: 'Whole', x: 72, y: 100 }] }]);
  await expect(convert(bytes, { engine: 'pdfium' })).rejects.toMatchObject({
    code: 'internal',
    reason: 'PDFium could not start: no WebAssembly',
  });
});
