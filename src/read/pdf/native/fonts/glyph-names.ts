import { createRequire } from 'node:module';

/** Names that fonts use beyond Adobe's list for new fonts: older ones, and those of TeX's mathematics. */
const MORE_NAMES = `onesuperior ¹ twosuperior ² threesuperior ³ nbspace \xa0 nonbreakingspace \xa0 sfthyphen - softhyphen -
  dotlessj ȷ visiblespace ␣ Ohm Ω Euro € euro € middot · overscore ¯ hyphenchar - perthousandzero ‰ Germandbls SS
  epsilon1 ϵ rho1 ϱ pi1 ϖ lscript ℓ vector → tie ⁀ star ⋆ flat ♭ natural ♮ sharp ♯ slurbelow ⌣ slurabove ⌢
  prime ′ bardbl ‖ minusplus ∓ circledot ⊙ circleminus ⊖ circledivide ⊘ circlecopyrt ○ diamondmath ⋄ equivasymptotic ≍
  lessmuch ≪ greatermuch ≫ precedes ≺ follows ≻ precedesequal ⪯ followsequal ⪰ similarequal ≃ owner ∋ triangle △
  triangleinv ▽ triangleleft ◁ triangleright ▷ negationslash \u0338 mapsto ↦ latticetop ⊤ unionmulti ⊎ unionsq ⊔
  intersectionsq ⊓ subsetsqequal ⊑ supersetsqequal ⊒ turnstileleft ⊢ turnstileright ⊣ floorleft ⌊ floorright ⌋
  ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨ angbracketright ⟩ wreathproduct ≀ coproduct ∐ nabla ∇ contintegral ∮
  arrownortheast ↗ arrowsoutheast ↘ arrownorthwest ↖ arrowsouthwest ↙ arrowbothv ↕ arrowdblbothv ⇕ arrowhookleft ↪
  arrowhookright ↩ arrowlefttophalf ↼ arrowleftbothalf ↽ arrowrighttophalf ⇀ arrowrightbothalf ⇁ check ✓ square □
  squaresolid ■ lessorequalslant ⩽ greaterorequalslant ⩾ lessorsimilar ≲ greaterorsimilar ≳ defines ≜ planckover2pi ℏ
  planckover2pi1 ℏ circleR ® hat ˆ vextendsingle | vextenddouble ‖ arrowvertex | braceex ⎪ parenlefttp ⎛ parenleftex ⎜
  parenleftbt ⎝ parenrighttp ⎞ parenrightex ⎟ parenrightbt ⎠ bracketlefttp ⎡ bracketleftex ⎢ bracketleftbt ⎣
  bracketrighttp ⎤ bracketrightex ⎥ bracketrightbt ⎦ bracelefttp ⎧ braceleftmid ⎨ braceleftbt ⎩ bracerighttp ⎫
  bracerightmid ⎬ bracerightbt ⎭ bracehtipdownleft ⏞ bracehtipdownright ⏞ bracehtipupleft ⏟ bracehtipupright ⏟`;
/** Marks a larger size or another style of the same character. */
const VARIANT_SUFFIX = /(?:[bB]igg?|text|display|wide(?:r|st)?|oldstyle|small|serif|sans)$/;

let known: Map<string, string> | undefined;

function listedNames(): Map<string, string> {
  if (known) return known;
  const list: { glyphName: string; unicodeValue: string }[] = createRequire(import.meta.url)('aglfn');
  known = new Map(list.map((entry) => [entry.glyphName, String.fromCharCode(Number.parseInt(entry.unicodeValue, 16))]));
  const more = MORE_NAMES.split(/[ \n]+/);
  for (let i = 0; i < more.length; i += 2) known.set(more[i], more[i + 1]);
  return known;
}

function textOfPart(name: string): string | undefined {
  if (/^(?:[A-Za-z]|ff?[fil])$/.test(name)) return name;
  const hex = /^uni((?:[\dA-F]{4})+)$/.exec(name)?.[1].match(/.{4}/g) ?? /^u(1?[\dA-F]{4})$/.exec(name)?.slice(1);
  if (hex) return hex.map((code) => String.fromCodePoint(Number.parseInt(code, 16))).join('');
  return listedNames().get(name) ?? listedNames().get(name.replace(VARIANT_SUFFIX, ''));
}

/** By Adobe's rules: a suffix after a full stop is dropped, and underscores join the parts of a ligature. */
export function textOfGlyphName(name: string): string | undefined {
  const parts = name.split('.')[0].split('_').map(textOfPart);
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** Whether a name only numbers its glyph, as g17 or C0041 do, so that no list could know it. */
export const isSerialName = (name: string): boolean =>
  !name.startsWith('afii') && /^(?:\.|.?$)|\d|^G[\dA-F]{2}$/.test(name);

/** Journals set with Arbortext (3B2) number the glyphs of TeX's symbol font, and give its signs the names of letters. */
const ARBORTEXT_SYMBOLS = /AdvP4C4E74|CMMathsSymbols/;
const TEX_SYMBOLS = '−·×∗÷⋄±∓⊕⊖⊗⊘⊙○°•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻';
const MISNAMED = new Map(
  Object.entries({ onequarter: '=', thorn: '+', eth: '(', Thorn: ')', onehalf: '[', C138: ']' }),
);

export function textOfSymbolName(name: string, fontName: string): string | undefined {
  if (!ARBORTEXT_SYMBOLS.test(fontName)) return undefined;
  return MISNAMED.get(name) ?? TEX_SYMBOLS[Number(/^C(\d+)$/.exec(name)?.[1])];
}
