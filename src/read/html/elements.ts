// Elements that stand for a text or picture which is not their content.

import type { Picture } from '../../model/blocks.js';
import { type Attributes, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import { BLANK } from '../flow/blanks.js';
import { TICKED, UNTICKED } from '../flow/symbols.js';

export function textOfInput({ type = 'text', checked, value = '' }: Attributes): string {
  if (/^(?:checkbox|radio)$/i.test(type)) return checked === undefined ? UNTICKED : TICKED;
  return /^(?:hidden|password|image|file)$/i.test(type)
    ? ''
    : value.trim() || (/^(?:submit|reset|button)$/i.test(type) ? '' : BLANK);
}

export function textOfSelect(select: XmlElement): string {
  const options = descendantsOf(select, 'option');
  const chosen = options.filter((option) => option.attributes.selected !== undefined);
  return (chosen.length ? chosen : options.slice(0, 1)).map((option) => textOf(option).trim()).join(', ');
}

/** Only a picture that the page itself holds; nothing is fetched. */
export function pictureOfAddress(address = ''): Picture | undefined {
  const match = /^data:(image\/[\w+.-]+);base64,/i.exec(address);
  return match
    ? { mediaType: match[1].toLowerCase(), data: Buffer.from(address.slice(match[0].length), 'base64') }
    : undefined;
}
