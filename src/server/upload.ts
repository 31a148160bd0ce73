import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import type { MultipartFile } from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import { safeName } from '../jobs/inputs/archive.js';
import { HttpError, notMultipart } from './http-error.js';

const MOST_FILES = 10_000;
/** A profile takes about 30 kB for each learned key. */
const MOST_FIELD_BYTES = 1 << 20;
const MOST_FIELDS = 200;
/** These may come as files, and are settings all the same. */
const TEXT_PARTS = ['config', 'profile'];

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For a route whose body is one file, named by X-Filename, in place of a form. */
    isBodyTheFile?: boolean;
  }
}

export interface Upload {
  /** Safe relative paths. The bytes of `names[i]` are in the file named `i`. */
  names: string[];
  /** The same names as the client sent them. */
  sentNames: string[];
  /** Of the form and of the query, each with all its values. */
  fields: Map<string, string[]>;
  /** The file in the part `examples`, which is no document. */
  examples?: { name: string; bytes: Uint8Array };
}

export const MULTIPART_OPTIONS = {
  preservePath: true,
  limits: {
    fileSize: Infinity,
    files: MOST_FILES,
    parts: MOST_FILES + MOST_FIELDS,
    fields: MOST_FIELDS,
    fieldSize: MOST_FIELD_BYTES,
  },
};

const fieldTooLarge = (name: string): HttpError =>
  new HttpError(413, 'upload-too-large', `${name} is larger than 1 MB`);

async function bytesOf(part: MultipartFile, spend: (bytes: number) => void, most = Infinity): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of part.file) {
    spend(chunk.length);
    if (part.file.bytesRead > most) throw fieldTooLarge(part.fieldname);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function store(content: AsyncIterable<Buffer>, path: string, spend: (bytes: number) => void): Promise<void> {
  const file = openSync(path, 'wx');
  try {
    for await (const chunk of content) {
      spend(chunk.length);
      writeFileSync(file, chunk);
    }
  } finally {
    closeSync(file);
  }
}

async function readParts(request: FastifyRequest, folder: string, spend: (bytes: number) => void): Promise<Upload> {
  const upload: Upload = { names: [], sentNames: [], fields: new Map() };
  const add = (name: string, value: string): unknown =>
    upload.fields.get(name)?.push(value) ?? upload.fields.set(name, [value]);
  for (const [name, value] of new URL(request.url, 'http://localhost').searchParams) add(name, value);
  const addFile = async (content: AsyncIterable<Buffer>, name = ''): Promise<void> => {
    await store(content, join(folder, `${upload.names.length}`), spend);
    upload.names.push(safeName(name) || 'document');
    upload.sentNames.push(name);
  };
  if (request.routeOptions.config.isBodyTheFile) {
    // The connection must outlive a refusal, to carry it.
    await addFile(
      request.raw.iterator({ destroyOnReturn: false }),
      percentDecoded(String(request.headers['x-filename'] ?? '')),
    );
    return upload;
  }
  for await (const part of request.parts()) {
    if (part.type === 'field') {
      if (part.valueTruncated) throw fieldTooLarge(part.fieldname);
      const text = typeof part.value === 'string' ? part.value : JSON.stringify(part.value);
      spend(text.length);
      add(part.fieldname, text);
    } else if (TEXT_PARTS.includes(part.fieldname)) {
      add(part.fieldname, new TextDecoder().decode(await bytesOf(part, spend, MOST_FIELD_BYTES)));
    } else if (part.fieldname === 'examples') {
      const bytes = await bytesOf(part, spend);
      if (bytes.length > 0) upload.examples = { name: safeName(part.filename ?? '') || 'examples', bytes };
    } else await addFile(part.file, part.filename);
  }
  return upload;
}

/** Without its @, curl sends a file's name in place of its content. */
function refuseBareNames({ fields }: Upload): void {
  for (const name of [...TEXT_PARTS, 'examples']) {
    const text = fields.get(name)?.at(-1) ?? '';
    if (text.includes(': ') || !/^[^\n,]+\.(?:ya?ml|json|csv|xlsx?)$/i.test(text)) continue;
    throw new HttpError(
      400,
      'usage',
      `${name} takes a file or its text, not its name; with curl, send -F ${name}=@PATH`,
    );
  }
}

/** Streams a request's files into `folder`, under their numbers: no name of a client's becomes a path. */
export async function receiveUpload(request: FastifyRequest, folder: string, maxMegabytes: number): Promise<Upload> {
  if (!request.routeOptions.config.isBodyTheFile && !request.isMultipart()) throw notMultipart();
  const tooLarge = (): HttpError =>
    new HttpError(413, 'upload-too-large', `the upload is larger than ${maxMegabytes} MB`);
  let bytesLeft = maxMegabytes * 2 ** 20;
  if (Number(request.headers['content-length']) > bytesLeft) throw tooLarge();
  const spend = (bytes: number): void => {
    bytesLeft -= bytes;
    if (bytesLeft < 0) throw tooLarge();
  };
  const upload = await readParts(request, folder, spend).catch((error) => {
    // A client that is still sending sees the answer only if the rest is read.
    request.raw.unpipe().resume();
    if (error instanceof HttpError || error.syscall || error.statusCode === 413) throw error;
    throw new HttpError(400, 'usage', `the form cannot be read: ${error.message}`);
  });
  if (upload.names.length === 0)
    throw new HttpError(400, 'usage', 'the form has no file; with curl, send one as -F file=@PATH');
  refuseBareNames(upload);
  return upload;
}
