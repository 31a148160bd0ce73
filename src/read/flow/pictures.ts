import { extname } from 'node:path';
import type { Picture } from '../../model/blocks.js';

const SUBTYPES = new Map([
  ['jpg', 'jpeg'],
  ['tif', 'tiff'],
  ['svg', 'svg+xml'],
]);

/** A picture that a package keeps under this name, if it has one. */
export function pictureNamed(name: string, data: Uint8Array | undefined): Picture | undefined {
  const extension = extname(name).slice(1).toLowerCase();
  return data && { mediaType: `image/${SUBTYPES.get(extension) ?? extension}`, data };
}
