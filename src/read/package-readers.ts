import type { PackageFormat } from './formats.js';
import type { PackageReader } from './reader.js';

export const PACKAGE_READERS: Record<PackageFormat, () => Promise<PackageReader>> = {
  docx: async () => (await import('./docx/index.js')).readDocx,
  odt: async () => (await import('./odt/index.js')).readOdt,
  xlsx: async () => (await import('./sheet/xlsx/index.js')).readXlsx,
  xlsb: async () => (await import('./sheet/xlsb/index.js')).readXlsb,
  ods: async () => (await import('./sheet/ods/index.js')).readOds,
  pptx: async () => (await import('./slides/pptx/index.js')).readPptx,
  odp: async () => (await import('./slides/odp.js')).readOdp,
};
