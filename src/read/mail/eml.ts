// Internet messages (RFC 5322, with MIME).
import PostalMime, { type Address, type Email } from 'postal-mime';
import { DocstitchError, messageOf } from '../../model/errors.js';
import type { Warn } from '../../model/warnings.js';
import { asBuffer } from '../container/bytes.js';
import { encodingOfMark } from '../container/encoding.js';
import { addressText, type Message, nameOfPart } from './message.js';

/** The bytes in which blank lines or a byte-order mark before the headers are looked for. */
const LEAD_SIZE = 64;

const addressesOf = (list: (Address | undefined)[] = []): string[] =>
  list.flatMap((each) => each?.group ?? each ?? []).map(({ name, address }) => addressText(name, address));

/** From the first header on, in an encoding that MIME can have. */
function contentOf(bytes: Uint8Array): Buffer {
  const marked = encodingOfMark(bytes);
  const content = marked?.startsWith('utf-16')
    ? Buffer.from(new TextDecoder(marked).decode(bytes))
    : asBuffer(bytes).subarray(marked ? 3 : 0);
  const message = content.subarray(Math.max(0, content.toString('latin1', 0, LEAD_SIZE).search(/\S/)));
  // Old Macs end a line with a carriage return alone.
  return message.includes('\n') ? message : Buffer.from(message.toString('latin1').replaceAll('\r', '\n'), 'latin1');
}

async function parse(content: Buffer): Promise<Email> {
  try {
    return await PostalMime.parse(content, { forceRfc822Attachments: true });
  } catch (cause) {
    const isLimit = (cause as NodeJS.ErrnoException).code?.startsWith('EMAX');
    const reason = `the message cannot be read: ${messageOf(cause)}`;
    throw new DocstitchError(isLimit ? 'limit-exceeded' : 'damaged-file', reason, { cause });
  }
}

export async function messageOfEml(bytes: Uint8Array, warn: Warn): Promise<Message> {
  const content = contentOf(bytes);
  const email = await parse(content);
  const { subject, html, text } = email;
  const header = (name: string): string | undefined => email.headers.find(({ key }) => key === name)?.value;
  const boundary = /^multipart\/.*\bboundary="?([^";]*[^";\s])/is.exec(header('content-type') ?? '')?.[1];
  if (boundary && !content.includes(`--${boundary}--`)) warn('cut-short');
  if (`${subject}${html ?? text}`.includes('\ufffd')) warn('mail-characters-lost');
  return {
    subject,
    from: addressesOf([email.from])[0],
    to: addressesOf(email.to),
    cc: addressesOf(email.cc),
    bcc: addressesOf(email.bcc),
    date: header('date'),
    html,
    text,
    parts: email.attachments.map(({ filename, mimeType, contentId, related, disposition, content }) => ({
      name: nameOfPart(filename, mimeType),
      mediaType: mimeType,
      contentId: contentId?.replace(/^<|>$/g, ''),
      isInline: related === true && disposition !== 'attachment',
      read: () => new Uint8Array(content as ArrayBuffer),
    })),
  };
}
