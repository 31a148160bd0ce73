// Mends the characters that fonts report, so that text can be searched and compared.

/** Private-use codes of symbol fonts (less 0xF000), and their look-alikes. */
const WINGDINGS = pairs(
  'l●m❍n■o□p□q❑r❒s⬧t⧫u◆v❖w⬥x☒\x9e·\x9f•\xa1○\xa4◉\xa7▪\xa8☐\xab★\xb2✧\xd8➢\xdf←\xe0→\xe8➔\xf0⇨\xfb✗\xfc✓\xfd☒\xfe☑(☎*✉F☞J☺',
);
const WINGDINGS_2 = pairs('O✗P✓Q☒R☑S☒T☒\x97•\x98●\x99○\xa2■\xa3☐*☐');
const SYMBOL = pairs(
  '"∀$∃*∗-−@≅^⊥~∼\xa2′\xa3≤\xa5∞\xa8♦\xab↔\xac←\xad↑\xae→\xaf↓\xb0°\xb1±\xb2″\xb3≥\xb4×\xb5∝\xb6∂\xb7•\xb8÷\xb9≠\xba≡\xbb≈\xbc…\xbe—\xc4⊗\xc5⊕\xc6∅\xc7∩\xc8∪\xcc⊂\xcd⊆\xce∈\xcf∉\xd0∠\xd1∇\xd2®\xd3©\xd4™\xd5∏\xd6√\xd7⋅\xd8¬\xd9∧\xda∨\xdb⇔\xde⇒\xe2®\xe3©\xe4™\xe5∑\xe6⎛\xe7⎜\xe8⎝\xe9⎡\xea⎢\xeb⎣\xec⎧\xed⎨\xee⎩\xef⎪\xf2∫\xf6⎞\xf7⎟\xf8⎠\xf9⎤\xfa⎥\xfb⎦\xfc⎫\xfd⎬\xfe⎭',
);
/** The Symbol font's letters, in the order of the Latin ones whose codes they have. */
const GREEK = 'ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ';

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

function pairs(text: string): Map<number, string> {
  const map = new Map<number, string>();
  for (let i = 0; i < text.length; i += 2) map.set(text.charCodeAt(i), text[i + 1]);
  return map;
}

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

/** Whether the codes of this font's characters say nothing of what they show. */
export const isDingbats = (fontName: string): boolean => /wingdings/i.test(fontName);

/** The character that a symbol font shows for a code. */
export function symbolOf(code: number, fontName: string): string {
  const low = code & 0xff;
  if (isDingbats(fontName)) return (/2/.test(fontName) ? WINGDINGS_2 : WINGDINGS).get(low) ?? '•';
  if (!/symbol/i.test(fontName))
    return (low === 0xb7 ? '•' : low > 0x7f && WINGDINGS.get(low)) || String.fromCharCode(code);
  return SYMBOL.get(low) ?? GREEK[low - 0x41] ?? String.fromCharCode(low > 32 && low < 0x7f ? low : code);
}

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
