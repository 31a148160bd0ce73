import { createReadStream, readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { Zip, ZipDeflate } from 'fflate';
import { extensionOf } from '../read/formats.js';

const MOST_BYTES_UNSTREAMED = 1 << 18;

const MEDIA_TYPES: Record<string, string> = {
  md: 'text/markdown; charset=utf-8',
  txt: 'text/plain; charset=utf-8',
  html: 'text/html; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  json: 'application/json; charset=utf-8',
  jsonl: 'application/x-ndjson; charset=utf-8',
  yaml: 'application/yaml; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  sqlite: 'application/vnd.sqlite3',
  zip: 'application/zip',
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
};

export const mediaTypeOf = (name: string): string =>
  Object.hasOwn(MEDIA_TYPES, extensionOf(name)) ? MEDIA_TYPES[extensionOf(name)] : 'application/octet-stream';

/** A file to send: where it is, and what the client is to call it. */
export interface Download {
  path: string;
  name: string;
}

/** Sets the type and name of the answer. A name is a client's text, so it is encoded as RFC 8187 says. */
export function nameReply(reply: FastifyReply, name: string, attached = true): FastifyReply {
  const base = posix.basename(name);
  const encoded = Array.from(Buffer.from(base), (byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  const plain = base.replace(/[^\w. ()-]/g, '_');
  const names = `filename="${plain}"${plain === base ? '' : `; filename*=UTF-8''${encoded}`}`;
  return reply.type(mediaTypeOf(name)).header('content-disposition', `${attached ? 'attachment' : 'inline'}; ${names}`);
}

export async function sendFile(reply: FastifyReply, { path, name }: Download, attached = true): Promise<FastifyReply> {
  const { size } = statSync(path);
  const body = size > MOST_BYTES_UNSTREAMED ? createReadStream(path) : readFileSync(path);
  return nameReply(reply, name, attached).header('content-length', size).send(body);
}

async function* zipOf(files: Download[]): AsyncIterable<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const { path, name } of files) {
    const entry = new ZipDeflate(name, { level: 1 });
    zip.add(entry);
    for await (const chunk of createReadStream(path)) {
      entry.push(chunk);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

export const sendZip = (reply: FastifyReply, files: Download[], name: string): FastifyReply =>
  nameReply(reply, name).send(Readable.from(zipOf(files), { objectMode: false }));
