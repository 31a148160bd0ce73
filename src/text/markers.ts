// The bullets and numbers that open list items and headings.
import { remembering } from '../model/memo.js';

export interface Marker {
  /** As printed, without the space after it. */
  text: string;
  /** What the markers of one list share: the bullet itself, or a pattern such as `1.`, `(a)`, `一、` or `1.1`. */
  kind: string;
  /** Its place in the sequence; the last part of 2.3. Absent for a bullet. */
  ordinal?: number;
}

const SURE_BULLETS = '•◦▪▫●○■□◆◇►▶▸▹‣⁃∙➢➣➤➔→⇒✓✔☐☑☒⊠❖★☆※❑❏✦✧♦⚫⬤◼◾▷❍⦁\uE000-\uF8FF';
/** These are bullets only before a space. */
const SPACED_BULLETS = '\\-–—−*+·§∗⋅';
const BULLET = new RegExp(`^(?:[${SURE_BULLETS}]|—{2,3}|[${SPACED_BULLETS}](?=\\s|$))`);
const CHINESE_DIGITS = '〇一二三四五六七八九';
const CHINESE = '[〇零一二三四五六七八九十百]{1,6}';
const COUNTER = `(\\d{1,3}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6}|${CHINESE})`;
/** After a narrow dot or bracket comes a space, or a Chinese character. */
const AFTER_MARKER = '(?=\\s|$|[\\u3000-\\u9fff“])';
const ENUMERATORS = [
  new RegExp(`^（\\s?${COUNTER}\\s?[）)]`),
  new RegExp(`^\\(\\s?${COUNTER}\\s?[)）]${AFTER_MARKER}`),
  new RegExp(`^${COUNTER}\\s?[、）]`),
  new RegExp(`^${COUNTER}．(?!\\d)`),
  new RegExp(`^${COUNTER}[.)]${AFTER_MARKER}`),
  // Typed without its space, as in Chinese text, before an English word.
  /^(\d{1,2})\.(?=[A-Z][a-z]{2})/,
  new RegExp(`^[\\[［](\\d{1,4})[\\]］]${AFTER_MARKER}`),
];
const DOTTED = new RegExp(`^(?:\\d{1,2}|[A-Z])((?:\\.\\d{1,2}){1,5})\\.?${AFTER_MARKER}`);
const DIVISION = new RegExp(`^第\\s?(${CHINESE}|\\d{1,3})\\s?(部分|[编篇卷部章节条款])`);
const CIRCLED = /^[①-⑳]/;
const ROMAN_VALUES: Record<string, number> = { i: 1, v: 5, x: 10 };

/** The value of a Roman numeral below 40, in either case. */
export function romanValue(numeral: string): number {
  const values = [...numeral.toLowerCase()].map((letter) => ROMAN_VALUES[letter]);
  return values.reduce((sum, value, i) => sum + (value < values[i + 1] ? -value : value), 0);
}

function chineseValue(numeral: string): number {
  let total = 0;
  let digit = 0;
  for (const character of numeral) {
    const unit = character === '百' ? 100 : character === '十' ? 10 : 0;
    if (unit) total += (digit || 1) * unit;
    digit = unit ? 0 : Math.max(0, CHINESE_DIGITS.indexOf(character));
  }
  return total + digit;
}

/** A counter's value, and the first counter of its sequence. A lone i, v or x counts as Roman. */
function readCounter(counter: string): [ordinal: number, first: string] {
  if (/^\d/.test(counter)) return [Number(counter), '1'];
  if (/^[ivx]+$/i.test(counter)) return [romanValue(counter), counter < 'a' ? 'I' : 'i'];
  if (/^[a-z]$/i.test(counter)) return [counter.toLowerCase().charCodeAt(0) - 96, counter < 'a' ? 'A' : 'a'];
  return [chineseValue(counter), '一'];
}

/** A list's kind: its first marker, in plain forms and without spaces. */
const kindOf = remembering((firstMarker) => firstMarker.replace(/\s/g, '').normalize('NFKC'));

/** How every marker begins. Most texts fail this one test. */
const MARKER_START = new RegExp(
  `^(?:[${SURE_BULLETS}${SPACED_BULLETS}①-⑳第]|[（([［]\\s?[\\w〇零一二三四五六七八九十百]|${COUNTER}\\s?[、）．.)])`,
);

/** The bullet or number that opens a text, if one does. */
export function readMarker(text: string): Marker | undefined {
  if (!MARKER_START.test(text)) return undefined;
  const bullet = BULLET.exec(text)?.[0];
  if (bullet) return { text: bullet, kind: bullet };
  if (CIRCLED.test(text)) return { text: text[0], kind: '①', ordinal: text.charCodeAt(0) - '①'.charCodeAt(0) + 1 };
  const dotted = DOTTED.exec(text);
  if (dotted) {
    const parts = dotted[1].split('.');
    return { text: dotted[0], kind: `1${'.1'.repeat(parts.length - 1)}`, ordinal: Number(parts.at(-1)) };
  }
  const division = DIVISION.exec(text);
  if (division) return { text: division[0], kind: `第${division[2]}`, ordinal: readCounter(division[1])[0] };
  for (const pattern of ENUMERATORS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const [ordinal, first] = readCounter(match[1]);
    return { text: match[0], kind: kindOf(match[0].replace(match[1], first)), ordinal };
  }
  return undefined;
}

/** Whether `next` is the marker that follows `previous`: 3. after 2., a bullet after its like, or (i) after (h). */
export function countsOn(previous: Marker, next: Marker): boolean {
  if (previous.ordinal === undefined || next.ordinal === undefined) return previous.kind === next.kind;
  if (previous.kind === next.kind) return next.ordinal === previous.ordinal + 1;
  const successor = previous.text.replace(
    /^(\W?)([a-z])(?=\W)/i,
    (_, open, letter) => open + String.fromCharCode(letter.charCodeAt(0) + 1),
  );
  return successor !== previous.text && successor === next.text;
}

export const isBullet = (marker: Marker): boolean => marker.ordinal === undefined;

/** Whether a marker can only be a bullet. A dash or star may as well be a sign or the start of a remark. */
export const isSureBullet = (marker: Marker): boolean => isBullet(marker) && !SPACED_BULLETS.includes(marker.kind[0]);

/** Whether a word is one of the bullets that TeX takes from its mathematical fonts. */
export const isMathFontBullet = (word: string): boolean => /^[•◦▶►▸▷■□◆⋆★]$/.test(word);

/** Whether a printed marker opens a sequence: 1., (a), A), 一、. */
export const isFirstMarker = (marker: string): boolean => /^\W?[1aA一]\W/.test(marker);

/** Whether a raised text is a footnote's mark. */
export const isNoteMark = (text: string): boolean =>
  /^(?:\d{1,3}|[*∗†‡§¶]{1,3}|[①-⑳]|[a-z]|[ivx]{1,4}|\[\d{1,3}\])$/.test(text);

/** The footnote's mark that opens a line without being raised. A letter does not count there. */
export const leadingNoteMark = (text: string): string | undefined =>
  /^(?:\d{1,3}(?=[.)]?\s|[\p{Lu}\u2e80-\u9fff“《])|[*∗†‡§¶]{1,3}|[①-⑳]|\[\d{1,3}\])/u.exec(text)?.[0];
