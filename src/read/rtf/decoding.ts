import type { TextDecoder } from 'node:util';
import { decoderForCodePage } from '../container/encoding.js';
import { type Group, isControl, isGroup } from './tokens.js';

const decoders = new Map<number, TextDecoder>();

export function decodeBytes(bytes: string, codePage: number): string {
  if (!/[\x80-\xff]/.test(bytes)) return bytes;
  const decoder = decoders.get(codePage) ?? decoderForCodePage(codePage);
  decoders.set(codePage, decoder);
  return decoder.decode(Buffer.from(bytes, 'latin1'));
}

/** The text that stands directly in a group or, with `nested`, anywhere in it. */
export function textOfGroup(group: Group | undefined, codePage: number, nested = false): string {
  let text = '';
  let fallbackLength = 1;
  let toSkip = 0;
  for (const child of group?.children ?? []) {
    if (typeof child === 'string') {
      text += decodeBytes(child.slice(toSkip), codePage);
      toSkip = 0;
    } else if (isGroup(child) && nested) text += textOfGroup(child, codePage, nested);
    else if (isControl(child) && child.word === 'uc') fallbackLength = child.value ?? 1;
    else if (isControl(child) && child.word === 'u') {
      text += String.fromCharCode(child.value ?? 0);
      toSkip = fallbackLength;
    }
  }
  return text;
}
