import type { Format, PackageFormat } from './formats.js';
import type { Reader } from './reader.js';

const readDelimited = async (): Promise<Reader> => (await import('./sheet/delimited.js')).readDelimited;
const readHtml = async (): Promise<Reader> => (await import('./html/index.js')).readHtml;
const readMail = async (): Promise<Reader> => (await import('./mail/index.js')).readMail;
const readImage = async (): Promise<Reader> => (await import('./image/index.js')).readImage;

/** Readers are loaded when first needed, so that no format pays for another's start-up. */
export const READERS: Record<Exclude<Format, PackageFormat>, () => Promise<Reader>> = {
  pdf: async () => (await import('./pdf/index.js')).readPdf,
  doc: async () => (await import('./doc/index.js')).readDoc,
  rtf: async () => (await import('./rtf/index.js')).readRtf,
  html: readHtml,
  mhtml: readHtml,
  wordml: async () => (await import('./flat/wordml.js')).readWordMl,
  'flat-opc': async () => (await import('./flat/opc.js')).readFlatOpc,
  'flat-odf': async () => (await import('./flat/open-document.js')).readFlatOpenDocument,
  txt: async () => (await import('./text/index.js')).readText,
  xls: async () => (await import('./sheet/xls/index.js')).readXls,
  spreadsheetml: async () => (await import('./sheet/spreadsheetml.js')).readSpreadsheetMl,
  csv: readDelimited,
  tsv: readDelimited,
  ppt: async () => (await import('./slides/ppt/index.js')).readPpt,
  png: readImage,
  jpeg: readImage,
  tiff: readImage,
  eml: readMail,
  msg: readMail,
  stored: async () => (await import('./stored/index.js')).readStored,
};
