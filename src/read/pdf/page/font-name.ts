import { isUtf8 } from 'node:buffer';

/** A font's name is bytes: UTF-8 by the standard, but GBK from Chinese Windows. */
export const fontNameOf = (bytes: Buffer): string =>
  isUtf8(bytes) ? bytes.toString() : new TextDecoder('gbk').decode(bytes);
