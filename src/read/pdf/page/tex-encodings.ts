// The characters of TeX's mathematical fonts by code, for glyphs whose names are lost or unknown.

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
