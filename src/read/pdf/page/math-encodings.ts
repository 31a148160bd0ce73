// The characters of TeX's and MathType's fonts by code, for glyphs whose names are lost or unknown.

const GREEK = 'ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ';
const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

const ENCODINGS: [RegExp, string][] = [
  [/^(?:CMMI|LMMathItalic)/, `${GREEK}↼↽⇀⇁↪↩▷◁0123456789.,</>⋆∂${CAPITALS}♭♮♯⌣⌢ℓ${CAPITALS.toLowerCase()}ıȷ℘\u20d7⁀`],
  [
    /^(?:CMB?SY|LMMathSymbols)/,
    `−⋅×∗÷⋄±∓⊕⊖⊗⊘⊙○∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥ℵ${CAPITALS}∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√∐∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠`,
  ],
  [
    /^(?:CMEX|LMMathExtension|AdvP4C4E46)/,
    '()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√⎷⏐⏐‖↑↓⏞⏞⏟⏟⇑⇓',
  ],
];

export const textOfTexCode = (code: number, fontName: string): string | undefined =>
  ENCODINGS.find(([fonts]) => fonts.test(fontName))?.[1][code];

/** Codes and characters by turns. */
const MT_EXTRA =
  'K…L⋯M⋮N⋰O⋱Q∵I∩U∪C∐V△W□P∥a↦e⊙f≻p≺g⋅hℏlℓm∓o∘:∼;≃=≪?≫@≜<◁>▷$ˆ%˜&˙r\u20d7s\u20d6t\u20e1u⎯v\u20d1w\u20d0¡ℝ¢ℤ£ℂ¤ℚ¥ℕÑ○Ò○';

/** MathType's font of further signs, whose codes files give as they are or in the private area. */
export function textInMtExtra(code: number): string | undefined {
  const at = code < 0x100 || code >> 8 === 0xf0 ? MT_EXTRA.indexOf(String.fromCharCode(code & 0xff)) : -1;
  return at % 2 === 0 ? MT_EXTRA[at + 1] : undefined;
}
