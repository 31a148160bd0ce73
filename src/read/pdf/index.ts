import type { Reader } from '../reader.js';
import { buildPage } from './page/build.js';

export const readPdf: Reader = async (bytes, { format, options }) => {
  const { openWithPdfium } = await import('./pdfium/engine.js');
  const engine = await openWithPdfium(bytes, options.passwords ?? []);
  const { title, author } = engine;
  return {
    metadata: { format, ...(title && { title }), ...(author && { author }) },
    outline: engine.outline(),
    pageCount: engine.pageCount,
    readPage: async (number, warn) => buildPage(engine.draw(number - 1), number, engine.name, warn),
    renderPage: async (number, scale) => engine.render(number - 1, scale),
    close: () => engine.close(),
  };
};
