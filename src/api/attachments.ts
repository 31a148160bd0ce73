import { asDocstitchError } from '../model/errors.js';
import { attachmentsIn, carrierOf } from '../read/attachments.js';
import type { ConvertOptions } from './convert.js';
import { bytesOf, type Input } from './input.js';

export interface AttachedFile {
  /** As the sender gave it. Do not use it as a path. */
  name: string;
  bytes: Uint8Array;
}

/** An e-mail's attachments, or the files of a PDF portfolio that are no PDFs, for `convert` or `extract`. Other documents have none. */
export async function attachments(input: Input, options: Pick<ConvertOptions, 'name'> = {}): Promise<AttachedFile[]> {
  const name = options.name ?? (typeof input === 'string' ? input : undefined);
  try {
    const bytes = await bytesOf(input);
    const carrier = await carrierOf(bytes, name);
    return carrier
      ? (await attachmentsIn(bytes, carrier)).map((each) => ({ name: each.name, bytes: each.read() }))
      : [];
  } catch (error) {
    throw asDocstitchError(error, 'damaged-file', name);
  }
}
