import { readFile } from 'node:fs/promises';
import { asDocstitchError, DocstitchError, type ErrorCode, messageOf } from '../model/errors.js';
import { encodingOfMark } from '../read/container/encoding.js';

/** A file's path, or its bytes. */
export type Input = string | Uint8Array;

const SYSTEM_REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission to read it is denied',
  EISDIR: 'it is a folder, not a file',
  ELOOP: 'it is a loop of symbolic links',
};

/** An input's bytes, or a coded error. A worker thread passes a synchronous `read`, which is faster there. */
export async function bytesOf(
  input: Input,
  read: (path: string) => Uint8Array | Promise<Uint8Array> = readFile,
): Promise<Uint8Array> {
  if (input instanceof Uint8Array) return input;
  if (typeof input !== 'string') throw new DocstitchError('usage', 'the input must be a path or a Uint8Array');
  try {
    return await read(input);
  } catch (cause) {
    const { code = '' } = cause as NodeJS.ErrnoException;
    if (code === 'ERR_FS_FILE_TOO_LARGE') throw new DocstitchError('limit-exceeded', 'the file is larger than 2 GiB');
    throw new DocstitchError('unreadable-file', SYSTEM_REASONS[code] ?? messageOf(cause), { cause });
  }
}

/** The text of a file in UTF-8, or as its byte-order mark says. Whatever goes wrong has `code`. */
export async function readUserText(file: string, code: ErrorCode): Promise<string> {
  const bytes = await bytesOf(file).catch((cause) => {
    throw new DocstitchError(code, asDocstitchError(cause, code).reason, { file, cause });
  });
  try {
    return new TextDecoder(encodingOfMark(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new DocstitchError(code, 'it is not in UTF-8; save it so', { file, cause });
  }
}
