// Mends the characters that fonts report, so that text can be searched and compared.

import { pairs } from './symbol-fonts.js';

export { isDingbats } from './symbol-fonts.js';

/** Accents that stand alone, and their combining forms. */
const ACCENTS = pairs(
  '`\u0300´\u0301ˆ\u0302˜\u0303¯\u0304ˉ\u0304˘\u0306˙\u0307¨\u0308˚\u030a˝\u030bˇ\u030c¸\u0327˛\u0328',
);

/** Radicals, ligatures, presentation forms and compatibility ideographs. */
const COMPATIBILITY = /[\u2e80-\u2fdf\uf900-\ufdff\ufe10-\ufe19\ufe30-\ufe44\ufe70-\ufefe]/g;
/** Simplified radicals have no decomposition, though fonts use them for the characters that they look like. */
const RADICALS = pairs(
  '⺠民⻄西⻅见⻆角⻉贝⻋车⻑長⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻬齐⻮齿⻰龙⻳龟',
);
const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefe]/;

export function isSpace(code: number): boolean {
  if (code <= 0xa0) return code === 32 || code === 0xa0 || code === 9 || code === 10 || code === 13;
  return (
    (code >= 0x2000 && code <= 0x200a) ||
    code === 0x3000 ||
    code === 0x202f ||
    code === 0x2028 ||
    code === 0x2029 ||
    code === 0x205f ||
    code === 0xf020
  );
}

/** Zero-width spaces and direction marks. */
export const isIgnorable = (code: number): boolean =>
  code === 0x200b || code === 0xfeff || code === 0x200e || code === 0x200f || (code >= 0x202a && code <= 0x202e);

export const isUnreadable = (code: number): boolean =>
  code < 32 ||
  (code >= 0x7f && code < 0xa0) ||
  (code >= 0xd800 && code < 0xe000) ||
  (code >= 0xfffd && code <= 0xffff) ||
  code > 0x10ffff;

export const combiningForm = (code: number): string | undefined =>
  code < 0x60 || code > 0x2dd ? undefined : ACCENTS.get(code);

/** In a right-to-left script, if only as its digit. */
export const isRightToLeftCode = (code: number): boolean =>
  (code >= 0x590 && code < 0x900) || (code >= 0xfb1d && code < 0xfeff);

export const isRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

export function plainForms(text: string): string {
  return text.replace(
    COMPATIBILITY,
    (form) => RADICALS.get(form.charCodeAt(0)) ?? form.normalize('NFKC').replaceAll(' ', ''),
  );
}

/** A letter with an accent; TeX takes the dot off an i or j to make room. */
export const accented = (letter: string, mark: string): string =>
  ((letter === 'ı' ? 'i' : letter === 'ȷ' ? 'j' : letter) + mark).normalize('NFC');

/** Text from the file's structure, such as a title, on one line. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
