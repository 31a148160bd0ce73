// Founder's typesetting system, used for most Chinese standards and journals, stores Latin letters and signs under the
// codes of rare Chinese characters. This gives them their own codes.
import type { Drawing } from './drawing.js';
import type { Face } from './face.js';

/** Its Latin and symbol fonts, such as E-BZ, and as CNKI's converters rename them. */
const FOUNDER_NAMES = /^E-[A-Z][A-Z\d]|^DY\d+\+|^DLF-327\d\d-/;
/** Its bitmap fonts state any size. Their glyphs are all one em wide. */
const BITMAP_NAMES = /-PK[\da-f]{4}/;
/** In font sizes. No real Chinese character is narrower. */
const NARROW = 0.6;
const FULL_WIDTH_A = 0xff21;
const FULL_WIDTH_SMALL_A = 0xff41;

/** Bold and italic letters stand in row A0 of GBK, at the places that full-width letters have in row A3. */
const CAPITALS = '犃犅犆犇犈犉犌犎犐犑犓犔犕犖犗犘犙犚犛犜犝犞犠犡犢犣';
const SMALL_LETTERS = '犪犫犮犱犲犳犵犺犻犼犽犾犿狀狅狆狇狉狊狋狌狏狑狓狔狕';
/** Pairs of a stored character and the sign that it shows. */
const SIGNS =
  '鄄-郾.蛐/摇\u3000袁，遥。尧、院：曰；渊（冤）野“冶”叶《曳》咱［暂］揖【铱】依±伊×益℃毅°耀～逸≥臆≤滋μ\ue010．\ue011－';

const SHOWN = new Map<number, number>();
for (let i = 0; i < CAPITALS.length; i++) {
  SHOWN.set(CAPITALS.charCodeAt(i), FULL_WIDTH_A + i);
  SHOWN.set(SMALL_LETTERS.charCodeAt(i), FULL_WIDTH_SMALL_A + i);
}
for (let i = 0; i < SIGNS.length; i += 2) SHOWN.set(SIGNS.charCodeAt(i), SIGNS.charCodeAt(i + 1));

const isHan = (code: number): boolean => code >= 0x4e00 && code <= 0x9fff;

/** Returns whether any glyph was given another code. */
export function mendFounderFonts({ glyphs: { code, advance, style }, count, styles }: Drawing): boolean {
  const sized = new Set<number>();
  /** Faces that draw real Chinese, in which a character of the table is real too. */
  const chinese = new Set<Face>();
  const suspects: number[] = [];
  for (let i = 0; i < count; i++) {
    if (code[i] < 0x3000) continue;
    const own = styles[style[i]];
    if (!sized.has(style[i]) && advance[i] > 0) {
      if (BITMAP_NAMES.test(own.face.name)) own.size = Math.round(advance[i] * 100) / 100;
      sized.add(style[i]);
    }
    if (SHOWN.has(code[i])) suspects.push(i);
    else if (isHan(code[i])) chinese.add(own.face);
  }
  let isMended = false;
  for (const i of suspects) {
    const { face, size } = styles[style[i]];
    const isNarrow = isHan(code[i]) && advance[i] > 0 && advance[i] < NARROW * size;
    if (chinese.has(face) || !(isNarrow || FOUNDER_NAMES.test(face.name))) continue;
    code[i] = SHOWN.get(code[i]) ?? code[i];
    isMended = true;
  }
  return isMended;
}
