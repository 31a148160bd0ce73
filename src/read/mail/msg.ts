// Outlook's messages ([MS-OXMSG]): a compound file with a stream for each property, and a storage for each recipient and attachment.
import { isUtf8 } from 'node:buffer';
import type { Warn } from '../../model/warnings.js';
import { NO_BYTES, u16, u32 } from '../container/bytes.js';
import { CompoundFile } from '../container/compound.js';
import { decoderForCodePage } from '../container/encoding.js';
import { codePageOfLanguage } from '../flow/code-pages.js';
import { messageOfEml } from './eml.js';
import { addressText, type MailPart, type Message, nameOfPart } from './message.js';
import { htmlInRtf, originOfRtf, unpackRtf } from './outlook-rtf.js';

/** The ids of [MS-OXPROPS]. */
const PROPERTY = {
  kind: 0x001a,
  subject: 0x0037,
  submitTime: 0x0039,
  transportHeaders: 0x007d,
  recipientType: 0x0c15,
  senderName: 0x0c1a,
  senderAddress: 0x0c1f,
  deliveryTime: 0x0e06,
  body: 0x1000,
  rtf: 0x1009,
  html: 0x1013,
  displayName: 0x3001,
  address: 0x3003,
  attachedData: 0x3701,
  shortFileName: 0x3704,
  fileName: 0x3707,
  mediaType: 0x370e,
  contentId: 0x3712,
  smtpAddress: 0x39fe,
  internetCodePage: 0x3fde,
  language: 0x3ff1,
  codePage: 0x3ffd,
  senderSmtpAddress: 0x5d01,
  isHidden: 0x7ffe,
};
type Property = keyof typeof PROPERTY;

const TYPE = { storage: '000D', narrow: '001E', wide: '001F', binary: '0102' };
const RECIPIENT_TYPES = { to: 1, cc: 2, bcc: 3 };
const ENTRY_SIZE = 16;
const TICKS_A_MILLISECOND = 10_000;
const MILLISECONDS_FROM_1601_TO_1970 = 11_644_473_600_000;

const streamName = (property: Property, type: string): string =>
  `__substg1.0_${PROPERTY[property].toString(16).padStart(4, '0')}${type}`;

/** Those of a message, a recipient or an attachment. */
class Properties {
  /** The eight bytes of each property of a fixed size. */
  private readonly fixed = new Map<number, Buffer>();
  private readonly codePage: number | undefined;

  constructor(
    readonly storage: CompoundFile,
    inheritedCodePage?: number,
  ) {
    const stream = storage.read('__properties_version1.0') ?? NO_BYTES;
    // Its header is 8, 24 or 32 bytes long. Read as entries, the last two name only property 0.
    for (let at = stream.length % ENTRY_SIZE; at < stream.length; at += ENTRY_SIZE) {
      this.fixed.set(u16(stream, at + 2), stream.subarray(at + 8, at + ENTRY_SIZE));
    }
    this.codePage =
      inheritedCodePage ??
      (this.number('codePage') || codePageOfLanguage(this.number('language')) || this.number('internetCodePage'));
  }

  number(property: Property): number {
    return u32(this.fixed.get(PROPERTY[property]) ?? NO_BYTES, 0);
  }

  /** Such as 2024-03-05 09:30 UTC. */
  time(property: Property): string | undefined {
    const ticks = this.fixed.get(PROPERTY[property])?.readBigUInt64LE();
    if (!ticks) return undefined;
    const date = new Date(Number(ticks) / TICKS_A_MILLISECOND - MILLISECONDS_FROM_1601_TO_1970);
    return `${date.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  }

  bytes(property: Property): Buffer | undefined {
    return this.storage.read(streamName(property, TYPE.binary));
  }

  text(property: Property): string | undefined {
    const narrow = this.storage.read(streamName(property, TYPE.narrow));
    const text = narrow
      ? decoderForCodePage(this.codePage).decode(narrow)
      : this.storage.read(streamName(property, TYPE.wide))?.toString('utf16le');
    return text?.replaceAll('\0', '') || undefined;
  }

  children(prefix: string): Properties[] {
    const names = this.storage.names.filter((name) => name.startsWith(prefix)).sort();
    return names.flatMap((name) => this.storage.storage(name) ?? []).map((each) => new Properties(each, this.codePage));
  }

  /** Exchange's own addresses, which have no @, mean nothing to a reader. */
  address(name: Property, ...addresses: Property[]): string {
    const address = addresses.map((each) => this.text(each)).find((each) => each?.includes('@'));
    return addressText(this.text(name), address);
  }
}

function bodyOf(message: Properties, warn: Warn): Pick<Message, 'html' | 'rtf' | 'text'> {
  const text = message.text('body');
  const page = message.bytes('html');
  const decoder = decoderForCodePage(message.number('internetCodePage'));
  // The 7-bit encodings of Japanese pass for UTF-8, but for their escapes.
  const html = page
    ? isUtf8(page) && !page.includes(0x1b)
      ? page.toString()
      : decoder.decode(page)
    : message.text('html');
  const packed = html ? undefined : message.bytes('rtf');
  if (!packed?.length) return { html, text };
  const rtf = unpackRtf(packed);
  if (!rtf) warn('mail-body-damaged');
  const origin = rtf && originOfRtf(rtf);
  if (rtf && origin === 'html') return { html: htmlInRtf(rtf), text };
  return origin && text ? { text } : { rtf, text };
}

function partOf(attachment: Properties, warn: Warn): MailPart | undefined {
  const { storage } = attachment;
  const given = attachment.text('fileName') ?? attachment.text('shortFileName') ?? attachment.text('displayName');
  const inner = storage.storage(streamName('attachedData', TYPE.storage));
  const isMessage = inner?.has('__properties_version1.0');
  const mediaType = isMessage ? 'application/vnd.ms-outlook' : (attachment.text('mediaType')?.toLowerCase() ?? '');
  const name = nameOfPart(isMessage ? (attachment.text('displayName') ?? given) : given, mediaType);
  if (!inner && !storage.has(streamName('attachedData', TYPE.binary))) return void warn('attachment-linked', { name });
  return {
    name,
    mediaType,
    contentId: attachment.text('contentId'),
    isInline: (attachment.number('isHidden') & 1) === 1,
    read: () => inner?.asFile() ?? attachment.bytes('attachedData') ?? NO_BYTES,
  };
}

export async function messageOfMsg(bytes: Uint8Array, warn: Warn): Promise<Message> {
  const message = new Properties(new CompoundFile(bytes, warn));
  const kind = /^IPM\.(Appointment|Schedule|Contact|Task|DistList)/i.exec(message.text('kind') ?? '')?.[1];
  if (kind) warn('outlook-item-fields', { kind });
  const recipients = message.children('__recip_version1.0_');
  const [to, cc, bcc] = Object.values(RECIPIENT_TYPES).map((type) =>
    recipients
      // The higher bits are flags.
      .filter((each) => (each.number('recipientType') & 0xf) === type)
      .map((each) => each.address('displayName', 'smtpAddress', 'address')),
  );
  const parts = message.children('__attach_version1.0_').flatMap((each) => partOf(each, warn) ?? []);
  // A signed message keeps its body and attachments as they were sent, in one part.
  const signed = parts.length === 1 && parts[0].mediaType === 'multipart/signed' ? parts[0] : undefined;
  return {
    ...(signed ? await messageOfEml(signed.read(), warn) : { ...bodyOf(message, warn), parts }),
    subject: message.text('subject'),
    from: message.address('senderName', 'senderSmtpAddress', 'senderAddress'),
    to,
    cc,
    bcc,
    // The header has the sender's own time zone.
    date:
      /^Date: *(.+)/im.exec(message.text('transportHeaders') ?? '')?.[1] ??
      message.time('submitTime') ??
      message.time('deliveryTime'),
  };
}
