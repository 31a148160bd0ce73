// An e-mail as a document: its subject, its headers and its body. Its attachments are documents of their own.
import type { Picture } from '../../model/blocks.js';
import { createDocument } from '../../model/document.js';
import type { Warn } from '../../model/warnings.js';
import { buildBlocks } from '../flow/build.js';
import type { FlowItem, FlowParagraph } from '../flow/items.js';
import { Notes } from '../flow/notes.js';
import type { ReadContext, Reader } from '../reader.js';
import { paragraphsOfText } from '../text/index.js';
import { attachmentsOf, isSealed, type MailPart, type Message, unplacedPicturesOf } from './message.js';

export async function messageIn(bytes: Uint8Array, format: string, warn: Warn): Promise<Message> {
  return format === 'msg'
    ? (await import('./msg.js')).messageOfMsg(bytes, warn)
    : (await import('./eml.js')).messageOfEml(bytes, warn);
}

const oneLine = (text = ''): string => text.replace(/\s+/g, ' ').trim();

function headersOf({ subject, from, to, cc, bcc, date }: Message, attached: string): FlowParagraph[] {
  const fields = {
    From: from,
    To: to.join('; '),
    Cc: cc.join('; '),
    Bcc: bcc.join('; '),
    Date: date,
    Attachments: attached,
  };
  const lines = Object.entries(fields).filter(([, value]) => oneLine(value));
  return [
    { kind: 'paragraph', level: 1, runs: [{ text: oneLine(subject) }] },
    ...lines.map(
      ([label, value]): FlowParagraph => ({
        kind: 'paragraph',
        role: 'plain',
        runs: [{ text: `${label}:`, bold: true }, { text: ` ${oneLine(value)}` }],
      }),
    ),
  ];
}

const pictureOf = (part: MailPart): Picture => ({ mediaType: part.mediaType, data: part.read() });

async function bodyOf({ html, rtf, text, parts }: Message, context: ReadContext, notes: Notes): Promise<FlowItem[]> {
  if (html) {
    const byAddress = new Map(parts.map((part) => [`cid:${part.contentId}`, part]));
    const pictureAt = (address: string): Picture | undefined => {
      const part = byAddress.get(address);
      return part && pictureOf(part);
    };
    return (await import('./html-body.js')).itemsOfHtmlBody(html, context, pictureAt);
  }
  return rtf ? (await import('../rtf/index.js')).itemsOfRtf(rtf, context, notes) : paragraphsOfText(text ?? '');
}

export const readMail: Reader = async (bytes, context) => {
  const { format, options, warn } = context;
  const message = await messageIn(bytes, format, warn);
  const names = attachmentsOf(message)
    .map(({ name }) => name)
    .join('; ');
  if (isSealed(message)) warn('mail-body-sealed');
  if (names && !options.attachmentsApart) warn('attachments-skipped', { names });
  const notes = new Notes();
  const pictures = unplacedPicturesOf(message).map(
    (part): FlowItem => ({ kind: 'figure', image: options.images ? pictureOf(part) : undefined }),
  );
  const body = [...headersOf(message, names), ...(await bodyOf(message, context, notes)), ...pictures];
  const [title, author] = [oneLine(message.subject), oneLine(message.from)];
  return createDocument(
    { format, ...(title && { title }), ...(author && { author }) },
    { blocks: buildBlocks({ body, notes: notes.all, guessHeadings: false }) },
  );
};
