/** A font of the file, as far as layout cares. */
export interface Face {
  name: string;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
}

const FIXED_PITCH = 1;
const ITALIC = 1 << 6;
const FORCE_BOLD = 1 << 18;

const SUBSET_PREFIX = /^(?:[A-Z]{6}\+)+/;
// After the plain words come the abbreviations of Adobe, URW, TeX, Libertine and the Chinese foundries.
const BOLD_NAMES = [
  /bold|black|heavy|demi(?!light)|粗|大黑|大标宋/i,
  /[-,.](?:Bd|Blk|Hv|Sb|Smbd|B|BI|Medi(?:Ital)?)(?:Cn|It|Ex)*(?![a-z])|[a-z]-?W[6-9]\b/,
  /^(?:CM(?:B\d|BX|BSY|MIB|SSBX|SSDC)|(?:SF|EC)(?:B[XIL]|RB|S[XO]|XC)|EU[FRS]B|R?[TP]XB|T1XB)/i,
  /^Lin(?:Libertine|Biolinum)[TO]?[BZ]/,
];
const ITALIC_NAMES = [
  /ital|obli|slant|kursiv/i,
  /(?:It|[-,.]B?I)(?![a-zA-Z])/,
  /^(?:CM(?:TI|MI|SL|BXTI|BXSL|SSI|ITT)|(?:SF|EC)(?:TI|SL|B[IL]|S[IO]|IT)\d|R?[TP]XB?M?I)/i,
  /^Lin(?:Libertine|Biolinum)[TO]?[BZ]?I/,
];
const MONOSPACE_NAMES = [
  /mono(?!type)|courier|consol|menlo|monaco|typewriter|lettergothic|nimbusmon|cursor|(?:source|fira|cascadia) ?code/i,
  /^(?:CM(?:I|SL)?TT|(?:SF|EC)(?:TT|IT|ST)\d|(?:T1|T)XB?TT)/i,
];
/** These set the fixed-pitch flag because their ideographs are all one width, but are used for prose. */
const CJK_NAMES = /sim|song|hei|kai|ming|mincho|gothic|batang|gulim|dotum|cjk|^FZ|[^ -~]/i;

/** `flags` are the font descriptor's. */
export function describeFace(baseName: string, flags: number): Face {
  const name = baseName.replace(SUBSET_PREFIX, '');
  const matches = (pattern: RegExp): boolean => pattern.test(name);
  return {
    name,
    bold: (flags & FORCE_BOLD) !== 0 || BOLD_NAMES.some(matches),
    italic: (flags & ITALIC) !== 0 || ITALIC_NAMES.some(matches),
    monospace: MONOSPACE_NAMES.some(matches) || ((flags & FIXED_PITCH) !== 0 && !CJK_NAMES.test(name)),
  };
}
