import { extname } from 'node:path';
import type { Picture } from '../../model/blocks.js';

const SUBTYPES = new Map([
  ['jpg', 'jpeg'],
  ['tif', 'tiff'],
  ['svg', 'svg+xml'],
]);

/** A picture that a package keeps under this name, if it has one. */
export function pictureNamed(name: string, data: Uint8Array | undefined): Picture | undefined {
  const extension = extname(name).slice(1).toLowerCase();
  return data && { mediaType: `image/${SUBTYPES.get(extension) ?? extension}`, data };
}

/** What Office fills in by itself: the picture's file name or address, or a guess at its content that ends in a notice. */
const AUTOMATIC_DESCRIPTION =
  /^(?:[a-z]:\\|https?:\/\/\S+$)|^(?:\S+|.*[\\/].*)\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|svg|webp)$|(?:Description automatically generated|Description generated with|AI-generated content may be|描述已自动生成|已生成.{1,3}可信度的说明|AI 生成的内容可能不正确).{0,30}$/i;
/** Add-ins keep their own codes in the alternative text, and WPS and Tencent Docs fill in a name. */
const IDENTIFIER = /^(?:[\w+/=-]{32,}|IMG_\d+|descript|(?:微信|QQ|企业微信)(?:图片|截图)_?\d+)$/;
/** Characters. */
const LONGEST_AUTOMATIC_DESCRIPTION = 500;

/** Whether alternative text is there, and is the author's own. */
export const isWrittenDescription = (text: string | undefined): text is string =>
  !!text &&
  !IDENTIFIER.test(text) &&
  (text.length > LONGEST_AUTOMATIC_DESCRIPTION || !AUTOMATIC_DESCRIPTION.test(text));
