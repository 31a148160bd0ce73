// Web archives (MHTML, RFC 2557): a page and what it refers to, as the parts of one MIME message.
// Read here because postal-mime joins the pages into one text and drops the addresses by which they refer to pictures.
import { DocstitchError } from '../../model/errors.js';
import { asBuffer } from '../container/bytes.js';
import type { ReadContext } from '../reader.js';
import { textOfPage } from './encoding.js';
import { Page } from './page.js';
import { parseInto } from './parse.js';

interface Resource {
  type: string;
  /** The last part of its address, since pages refer to it by relative ones. */
  name: string;
  charset?: string;
  bytes: Buffer;
}

/** Excel's row of sheet tabs. */
const NAVIGATION = 'tabstrip.htm';

const nameOf = (address: string): string => address.slice(address.search(/[^/\\:<]*$/)).replace('>', '');

function decoded(body: string, transferEncoding: string): Buffer {
  if (/base64/i.test(transferEncoding)) return Buffer.from(body, 'base64');
  if (!/quoted-printable/i.test(transferEncoding)) return Buffer.from(body, 'latin1');
  const unquoted = (_: string, hex?: string): string => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '');
  return Buffer.from(body.replace(/=(?:\r?\n|([\dA-F]{2}))/g, unquoted), 'latin1');
}

/** `entity` is headers, a blank line and a body, with a character for each byte. */
function partsOf(entity: string): { header(name: string): string; body: string } {
  const [head] = entity.trimStart().split(/\r?\n\r?\n/, 1);
  const lines = head.replace(/\r?\n[ \t]+/g, ' ');
  return {
    header: (name) => new RegExp(`^${name}:(.*)`, 'im').exec(lines)?.[1].trim() ?? '',
    body: entity.trimStart().slice(head.length).trimStart(),
  };
}

function resourceOf(entity: string): Resource {
  const { header, body } = partsOf(entity);
  const type = header('content-type');
  return {
    type: type.split(';')[0].trim().toLowerCase(),
    name: nameOf((header('content-location') || header('content-id')).slice(-255)),
    charset: /charset="?([\w-]+)/i.exec(type)?.[1],
    bytes: decoded(body, header('content-transfer-encoding')),
  };
}

function resourcesOf(archive: string, { warn }: ReadContext): Resource[] {
  const boundary = /boundary="?([^";\r\n]+)/i.exec(partsOf(archive).header('content-type'))?.[1];
  if (!boundary) return [resourceOf(archive)];
  const entities = archive.split(`--${boundary}`).slice(1);
  if (!entities.some((entity) => entity.startsWith('--'))) warn('cut-short');
  return entities.map(resourceOf);
}

/** All its pages in turn: the frames of a page, the sheets of a workbook, or a document and its headers. */
export function pageOfArchive(bytes: Uint8Array, context: ReadContext): Page {
  const resources = resourcesOf(asBuffer(bytes).toString('latin1'), context);
  const pages = resources.filter(({ type, name }) => type === 'text/html' && name !== NAVIGATION);
  if (pages.length === 0) throw new DocstitchError('damaged-file', 'the web archive has no page in it');
  const byName = new Map(resources.map((resource) => [resource.name, resource]));
  const page = new Page(context, (address) => {
    const found = byName.get(nameOf(address.slice(-255)));
    return found && { mediaType: found.type, data: found.bytes };
  });
  for (const { type, bytes } of resources) if (type === 'text/css') page.sheet.add(bytes.toString());
  for (const { bytes, charset } of pages) parseInto(page, textOfPage(bytes, context, charset));
  return page;
}
