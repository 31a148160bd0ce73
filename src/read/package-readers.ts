import type { Document } from '../model/document.js';
import type { PackageFormat } from './formats.js';
import type { PackageReader, PagedFile } from './reader.js';

export const PACKAGE_READERS: Record<PackageFormat, () => Promise<PackageReader<Document | PagedFile>>> = {
  docx: async () => (await import('./docx/index.js')).readDocx,
  odt: async () => (await import('./odt/index.js')).readOdt,
  xlsx: async () => (await import('./sheet/xlsx/index.js')).readXlsx,
  xlsb: async () => (await import('./sheet/xlsb/index.js')).readXlsb,
  ods: async () => (await import('./sheet/ods/index.js')).readOds,
  pptx: async () => (await import('./slides/pptx/index.js')).readPptx,
  odp: async () => (await import('./slides/odp.js')).readOdp,
  epub: async () => (await import('./html/epub.js')).readEpub,
  ofd: async () => (await import('./ofd/index.js')).readOfd,
};
