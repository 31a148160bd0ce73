import { extensionOf, formatByName } from '../formats.js';

export interface Attachment {
  /** As the sender gave it, so not yet safe as a path. */
  name: string;
  read(): Uint8Array;
}

export interface MailPart extends Attachment {
  mediaType: string;
  /** Without its angle brackets. */
  contentId?: string;
  /** Whether the sender marked it as part of the body. */
  isInline: boolean;
}

/** An e-mail, from either of its formats. Addresses are as they are shown: Name <address>. */
export interface Message {
  subject?: string;
  from?: string;
  to: string[];
  cc: string[];
  bcc: string[];
  date?: string;
  /** The first of these that it has is its body. */
  html?: string;
  rtf?: Buffer;
  text?: string;
  parts: MailPart[];
}

const EXTENSIONS = new Map([
  ['application/pdf', 'pdf'],
  ['application/msword', 'doc'],
  ['application/vnd.ms-excel', 'xls'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', 'docx'],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'xlsx'],
  ['application/vnd.ms-outlook', 'msg'],
  ['message/rfc822', 'eml'],
  ['image/jpeg', 'jpg'],
  ['image/png', 'png'],
  ['image/tiff', 'tif'],
]);
const SIGNATURE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;
const ENVELOPE = /^application\/(?:(?:x-)?pkcs7-mime|pgp-encrypted|x-microsoft-rpmsg-message)$/;

/** A name with no extension of ours gets that of its media type, by which a batch knows it for a document. */
export function nameOfPart(given: string | null | undefined, mediaType: string): string {
  const name = given?.trim() || 'attachment';
  const extension = EXTENSIONS.get(mediaType);
  return extension && !formatByName(name) && extensionOf(name) !== 'zip' ? `${name}.${extension}` : name;
}

export function addressText(name = '', address = ''): string {
  return name && address && name.replace(/^'|'$/g, '') !== address ? `${name} <${address}>` : address || name;
}

export const isSealed = ({ parts }: Message): boolean => parts.some(({ mediaType }) => ENVELOPE.test(mediaType));

const contentIdsIn = (html: string): Set<string> =>
  new Set(Array.from(html.matchAll(/cid:([^"'\s>)]+)/gi), ([, id]) => id));

const isInlinePicture = ({ isInline, mediaType }: MailPart): boolean => isInline && mediaType.startsWith('image/');

/** The inline pictures that the body gives no place, which mail programs show after it. */
export function unplacedPicturesOf({ parts, html = '' }: Message): MailPart[] {
  const placed = contentIdsIn(html);
  return parts.filter((part) => isInlinePicture(part) && !placed.has(part.contentId ?? ''));
}

/** The parts that are files of their own: not the pictures that the body shows, nor a signature. */
export function attachmentsOf({ parts, html = '' }: Message): MailPart[] {
  const shown = contentIdsIn(html);
  return parts.filter((part) => {
    const { mediaType, contentId = '' } = part;
    const isPictureOfBody = shown.has(contentId) || isInlinePicture(part);
    return !isPictureOfBody && !SIGNATURE.test(mediaType) && !ENVELOPE.test(mediaType);
  });
}
