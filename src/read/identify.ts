// Tells a file's format from its bytes. The name only chooses among formats that are all plain text.
import { DocstitchError } from '../model/errors.js';
import { asBuffer, startsWith } from './container/bytes.js';
import { decoderFor, encodingOfMark } from './container/encoding.js';
import { extensionOf, type Format, formatByName, type PackageFormat } from './formats.js';

/** A container, whose parts tell the format. */
export type Container = 'zip' | 'compound';

/** A format that is not a package, so that its bytes tell it. */
type PlainFormat = Exclude<Format, PackageFormat>;

const SIGNATURES: [string, PlainFormat | Container][] = [
  ['%PDF-', 'pdf'],
  ['PK\x03\x04', 'zip'],
  ['PK\x05\x06', 'zip'],
  ['\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1', 'compound'],
  ['\x89PNG\r\n', 'png'],
  ['\xff\xd8\xff', 'jpeg'],
  ['II*\0', 'tiff'],
  ['MM\0*', 'tiff'],
];

/** Bytes in which the marks of a text format, or a PDF's header after junk, are looked for. */
const HEAD_SIZE = 8192;
/** Text has next to no control characters; random bytes have one in ten. */
const MOST_CONTROL_SHARE = 0.02;
/** The name of the first element, after any declarations and comments. */
const FIRST_TAG = /^(?:\s|<\?[^>]*>|<!--(?:(?!-->).)*-->)*<(!doctype\s+html|[\w:]+)[\s/>]/is;
const HTML_TAG = /^(?:!doctype\s+html|html|head|body|meta|link|title|style|script|table|div|form|center|h[1-6]|p)$/i;
const XML_ROOTS: [RegExp, PlainFormat][] = [
  [/^(?:\w+:)?Workbook$/, 'spreadsheetml'],
  [/^w:wordDocument$/, 'wordml'],
  [/^pkg:package$/, 'flat-opc'],
  [/^office:document$/, 'flat-odf'],
];
/** Header lines, of which one names the version of MIME. */
const MIME_HEADER = /^\s*(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*MIME-Version:/i;
/** An e-mail's header lines, perhaps after the line that a mailbox puts before them. */
const MAIL_HEADERS = /^\s*(?:From [^ :].*\r?\n)?((?:[\w.-]+ *:.*(?:\r?\n[ \t].*)*(?:\r?\n|$))+)/;
const OTHER_SIGNATURES: [string, string][] = [
  ['\xdb\xa5', 'a Word 2 document'],
  ['\xffWPC', 'a WordPerfect document'],
];
/** How docstitch begins a document's JSON; or, after a program has sorted its keys, a first block or none. */
const STORED_START =
  /^\s*\{\s*(?:"version":\s*[\d."]+,\s*"metadata":\s*\{\s*"format":|"blocks":\s*\[\s*(?:\],\s*"metadata":|\{.*"(?:layer|sources)":))/s;
const TEXT_FORMATS = ['txt', 'csv', 'tsv', 'html'] as const;

const asTextFormat = (format: Format | undefined): PlainFormat | undefined =>
  TEXT_FORMATS.find((one) => one === format);

/** Excel before version 5 wrote its records with no container around them. The first is a short BOF. */
const isBareWorkbook = (bytes: Uint8Array): boolean =>
  bytes[0] === 9 && [0, 2, 4, 8].includes(bytes[1]) && bytes[2] >= 4 && bytes[2] <= 16 && bytes[3] === 0;

export const isWebArchive = (bytes: Uint8Array): boolean =>
  MIME_HEADER.test(decoderFor('utf-8').decode(bytes.subarray(0, HEAD_SIZE)));

const headOf = (bytes: Uint8Array, encoding = 'utf-8'): string =>
  decoderFor(encodingOfMark(bytes) ?? encoding).decode(bytes.subarray(0, HEAD_SIZE));

/** It needs only the file's first bytes. */
export const isStoredDocument = (bytes: Uint8Array): boolean => STORED_START.test(headOf(bytes));

const fromFirstBrace = (bytes: Uint8Array): Uint8Array =>
  encodingOfMark(bytes) ? bytes : bytes.subarray(Math.max(0, asBuffer(bytes).subarray(0, HEAD_SIZE).indexOf('{')));

/** A log that was saved from a terminal is full of escapes, so they do not count. */
function isText(head: string): boolean {
  const controls = [...head].filter((character) => character < ' ' && !'\t\n\f\r\x1a\x1b'.includes(character));
  return controls.length <= head.length * MOST_CONTROL_SHARE;
}

/** A web archive has MIME headers too, and a memo has From and To; but only mail has a route, or both. */
function isMail(head: string, claimed: Format | undefined): boolean {
  const headers = MAIL_HEADERS.exec(head.replace(/\r(?!\n)/g, '\n'))?.[1] ?? '';
  const has = (pattern: string): boolean => new RegExp(`^(?:${pattern})`, 'im').test(headers);
  if (claimed === 'eml') return has('(?:from|to|subject|date|received|return-path|delivered-to|mime-version) *:|x-');
  if (asTextFormat(claimed) || claimed === 'mhtml' || head.startsWith('From ')) return false;
  return has('received: *(?:from|by) |return-path:') || (has('from:.*@') && has('message-id:|mime-version:'));
}

function formatOfText(head: string, claimed: Format | undefined): PlainFormat | undefined {
  if (/^\s*\{\\rtf/.test(head)) return 'rtf';
  if (!isText(head)) return undefined;
  if (isMail(head, claimed)) return 'eml';
  const tag = FIRST_TAG.exec(head)?.[1] ?? '';
  const ofRoot = XML_ROOTS.find(([root]) => root.test(tag));
  if (ofRoot) return ofRoot[1];
  if (claimed !== 'txt' && MIME_HEADER.test(head)) return 'mhtml';
  if (claimed === 'html' || HTML_TAG.test(tag)) return 'html';
  if (asTextFormat(claimed)) return asTextFormat(claimed);
  // An export may begin with a line of text, or with a tag of its own.
  if (/<(?:html|table)[\s>]/i.test(head) && /<\/(?:td|th|p|head)>/i.test(head)) return 'html';
  if (/^\s*<\?xml/i.test(head)) return undefined;
  // Programs export plain text under these names because Excel and Word open it.
  if (claimed === 'xls' || claimed === 'xlsx')
    return head.includes('\t') ? 'tsv' : /[,;].*\n/.test(head) ? 'csv' : undefined;
  return claimed === undefined || claimed === 'doc' ? 'txt' : undefined;
}

async function refusal(bytes: Uint8Array, head: string, name: string | undefined): Promise<DocstitchError> {
  if (/(^|[/\\])~\$[^/\\]*$/.test(name ?? '')) {
    return new DocstitchError('unsupported-format', 'it is the lock file that Office keeps beside an open document');
  }
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  const known =
    OTHER_SIGNATURES.find(([signature]) => startsWith(bytes, signature))?.[1] ?? (type && `${type.ext} (${type.mime})`);
  if (known) return new DocstitchError('unsupported-format', `the content is ${known}, which docstitch does not read`);
  const content = isText(head) ? 'plain text' : 'in no format that docstitch knows; it may be damaged';
  const claim = formatByName(name) ? `the name ends in .${extensionOf(name)}, but ` : '';
  return new DocstitchError('unsupported-format', `${claim}the content is ${content}`);
}

export async function identify(bytes: Uint8Array, name?: string, encoding?: string): Promise<PlainFormat | Container> {
  const signed = SIGNATURES.find(([signature]) => startsWith(bytes, signature));
  if (signed) return signed[1];
  if (isBareWorkbook(bytes)) return 'xls';
  // With a comment or a fence before it, it is refused as damaged JSON, not printed back as text.
  if (isStoredDocument(extensionOf(name) === 'json' ? fromFirstBrace(bytes) : bytes)) return 'stored';
  const claimed = formatByName(name);
  const start = asBuffer(bytes).subarray(0, HEAD_SIZE);
  const head = headOf(bytes, encoding);
  const mayBePdf = (claimed === 'pdf' ? asBuffer(bytes) : start).includes('%PDF-');
  if (
    mayBePdf &&
    (claimed === 'pdf' || asBuffer(bytes).includes('endobj')) &&
    !asTextFormat(claimed) &&
    !isMail(head, claimed)
  ) {
    return 'pdf';
  }
  const format = formatOfText(head, claimed);
  if (format) return format;
  throw await refusal(bytes, head, name);
}
