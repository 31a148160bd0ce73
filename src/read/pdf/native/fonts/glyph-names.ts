import { createRequire } from 'node:module';
import { remembering } from '../../../../model/memo.js';
import { textOfTexCode } from '../../page/math-encodings.js';
import { MATH_NAMES, namedCharacters } from './math-names.js';

/** Older names that fonts use, beyond Adobe's list for new fonts. */
const OLDER_NAMES = `onesuperior ¹ twosuperior ² threesuperior ³ nbspace \xa0 nonbreakingspace \xa0 nonmarkingreturn \xa0 sfthyphen - softhyphen -
  dotlessj ȷ visiblespace ␣ Ohm Ω Euro € euro € middot · overscore ¯ hyphenchar - perthousandzero ‰ Germandbls SS`;
/** Marks a larger size or another style of the same character. */
const VARIANT_SUFFIX = /(?:[bB]ig+|text|display|wide(?:r|st)?|oldstyle|small|serif|sans)\d*$/;

let known: Map<string, string> | undefined;

function listedNames(): Map<string, string> {
  if (known) return known;
  const list: { glyphName: string; unicodeValue: string }[] = createRequire(import.meta.url)('aglfn');
  known = new Map(list.map((entry) => [entry.glyphName, String.fromCharCode(Number.parseInt(entry.unicodeValue, 16))]));
  for (const [name, text] of namedCharacters(`${OLDER_NAMES} ${MATH_NAMES}`)) known.set(name, text);
  return known;
}

function textOfPart(name: string): string | undefined {
  if (/^(?:[A-Za-z]|ff?[fil])$/.test(name)) return name;
  const hex = /^uni((?:[\dA-F]{4})+)$/.exec(name)?.[1].match(/.{4}/g) ?? /^u(1?[\dA-F]{4})$/.exec(name)?.slice(1);
  if (hex) return hex.map((code) => String.fromCodePoint(Number.parseInt(code, 16))).join('');
  return listedNames().get(name) ?? listedNames().get(name.replace(VARIANT_SUFFIX, ''));
}

/** By Adobe's rules: a suffix after a full stop is dropped, and underscores join the parts of a ligature. */
export const textOfGlyphName = remembering((name): string | undefined => {
  const parts = name.split('.')[0].split('_').map(textOfPart);
  return parts.includes(undefined) ? undefined : parts.join('');
});

let names: Map<string, string> | undefined;

/** A character's usual name. */
export function glyphNameOf(character: string): string | undefined {
  names ??= new Map([...listedNames()].reverse().map(([name, text]) => [text, name]));
  return names.get(character);
}

/** Whether a name only numbers its glyph, as g17 or C0041 do, so that no list could know it. */
export const isSerialName = (name: string): boolean =>
  !name.startsWith('afii') && /^(?:\.|.?$)|\d|^G[\dA-F]{2}$/.test(name);

/** Journals set with Arbortext (3B2) number the glyphs of TeX's symbol font, and give its signs the names of letters. */
const ARBORTEXT_SYMBOLS = /AdvP4C4E74|CMMathsSymbols|AdvMathSymb/;
const MISNAMED = new Map(
  Object.entries({ onequarter: '=', thorn: '+', eth: '(', Thorn: ')', onehalf: '[', C138: ']' }),
);

export function textOfSymbolName(name: string, fontName: string): string | undefined {
  if (!ARBORTEXT_SYMBOLS.test(fontName)) return undefined;
  return MISNAMED.get(name) ?? textOfTexCode(Number(/^C(\d+)$/.exec(name)?.[1]), 'CMSY');
}
