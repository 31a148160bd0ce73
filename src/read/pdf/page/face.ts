import { isUtf8 } from 'node:buffer';
import { isMonospaceName } from '../../../text/code.js';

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
  /[-,.](?:Bd|Blk|Hv|Sb|Smbd|B|BI|Medi(?:Ital)?)(?:Cn|It|Ex|MT)*(?![a-zA-Z])|^E-[HF]Z$|[a-z]-?W[6-9]\b/,
  /^(?:CM(?:B\d|BX|BSY|MIB|SSBX|SSDC)|(?:SF|EC)(?:B[XIL]|RB|S[XO]|XC)|EU[FRS]B|R?[TP]XB|T1XB)/i,
  /^Lin(?:Libertine|Biolinum)[TO]?[BZ]/,
];
const ITALIC_NAMES = [
  /ital|obli|slant|kursiv/i,
  /(?:It|[-,.]B?I)(?![a-zA-Z])/,
  /^(?:CM(?:TI|MI|SL|BXTI|BXSL|SSI|ITT)|(?:SF|EC)(?:TI|SL|B[IL]|S[IO]|IT)\d|R?[TP]XB?M?I)/i,
  /^Lin(?:Libertine|Biolinum)[TO]?[BZ]?I/,
];
/** These set the fixed-pitch flag because their ideographs are all one width, but are used for prose. */
const CJK_NAMES =
  /sim|song|hei|kai|ming|mincho|^gothic|(?:^ms|^yu|^ipa|^hg|^biz|^vl|malgun|nanum|takao|kaku|maru).{0,4}gothic|batang|gulim|dotum|cjk|^FZ|[^ -~]/i;

/** Names that say nothing of the style: numbers given by a printer driver or a typesetter. */
const OPAQUE_NAMES = /^CIDFont\+F\d|^(?:F|Font|T)\d*$|^TT[\dA-F]{2}|^Adv|^MSTT|^$/;
/** In thousandths of an em. Many programs write a made-up width, so it counts only when the name is no help. */
const BOLD_STEM = 125;
const MacStyle = { bold: 1, italic: 2 } as const;

/** What a file says of a font. */
export interface FontFacts {
  name: Buffer;
  /** The descriptor's. */
  flags: number;
  isSlanted: boolean;
  stemWidth: number;
  /** The embedded font, which is costly to unpack. */
  program(): Buffer;
}

export const isCjkFace = (face: Pick<Face, 'name'>): boolean => CJK_NAMES.test(face.name);

/** The style bits in a TrueType font's `head` table. */
function styleOfProgram(program: Buffer): number | undefined {
  if (program.length < 12 || program.readUInt32BE(0) !== 0x10000) return undefined;
  const entry = program.subarray(0, 12 + 16 * program.readUInt16BE(4)).indexOf('head');
  return entry < 0 || entry + 12 > program.length ? undefined : program[program.readUInt32BE(entry + 8) + 45];
}

export function describeFace(facts: FontFacts): Face {
  // A name is UTF-8 by the standard, but GBK from Chinese Windows.
  const written = isUtf8(facts.name) ? facts.name.toString() : new TextDecoder('gbk').decode(facts.name);
  const name = written.replace(SUBSET_PREFIX, '');
  const matches = (pattern: RegExp): boolean => pattern.test(name);
  const byStem = facts.stemWidth >= BOLD_STEM ? MacStyle.bold : 0;
  const style = matches(OPAQUE_NAMES) ? (styleOfProgram(facts.program()) ?? byStem) : 0;
  return {
    name,
    bold: (facts.flags & FORCE_BOLD) !== 0 || (style & MacStyle.bold) !== 0 || BOLD_NAMES.some(matches),
    italic:
      facts.isSlanted || (facts.flags & ITALIC) !== 0 || (style & MacStyle.italic) !== 0 || ITALIC_NAMES.some(matches),
    monospace: isMonospaceName(name) || ((facts.flags & FIXED_PITCH) !== 0 && !isCjkFace({ name })),
  };
}
