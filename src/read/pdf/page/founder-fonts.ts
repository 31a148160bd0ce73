// Founder's typesetting system, used for most Chinese standards and journals, stores Latin letters and signs under the
// codes of rare Chinese characters. This gives them their own codes.
import { Kind } from './characters.js';
import type { Drawing } from './drawing.js';
import type { Usage } from './usage.js';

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

/** Gives each style of a bitmap font the width of its first Chinese character as its size. */
function resize({ glyphs: { code, advance, style }, styles }: Drawing, usage: Usage): void {
  const sized = new Set<number>();
  for (const i of usage.indexes(Kind.high)) {
    if (code[i] < 0x3000 || !(advance[i] > 0) || sized.has(style[i])) continue;
    styles[style[i]].size = Math.round(advance[i] * 100) / 100;
    sized.add(style[i]);
  }
}

/** In a face that draws real Chinese, a character of the table is real too. */
function drawsChinese({ glyphs: { code } }: Drawing, { runs }: Usage): boolean {
  for (const { from, to } of runs)
    for (let i = from; i < to; i++) if (isHan(code[i]) && !SHOWN.has(code[i])) return true;
  return false;
}

/** Mends the glyphs of one face. Returns whether any was given another code. */
export function mendFounderFont(drawing: Drawing, usage: Usage): boolean {
  const { code, advance, style } = drawing.glyphs;
  const { name } = usage.face;
  if (BITMAP_NAMES.test(name)) resize(drawing, usage);
  if (drawsChinese(drawing, usage)) return false;
  const isFounders = FOUNDER_NAMES.test(name);
  let isMended = false;
  for (const i of usage.indexes(Kind.high)) {
    const shown = SHOWN.get(code[i]);
    if (shown === undefined) continue;
    const isNarrow = isHan(code[i]) && advance[i] > 0 && advance[i] < NARROW * drawing.styles[style[i]].size;
    if (!isNarrow && !isFounders) continue;
    code[i] = shown;
    isMended = true;
  }
  return isMended;
}
