// Numbers written in Chinese characters, alone or mixed with digits, and English scale words.

const DIGIT_FORMS = ['〇零○', '一壹幺', '二贰貳两兩', '三叁參叄', '四肆', '五伍', '六陆陸', '七柒', '八捌', '九玖'];
const DIGITS = new Map(DIGIT_FORMS.flatMap((forms, digit) => [...forms].map((form) => [form, String(digit)] as const)));
/** The power of ten of each place. */
const PLACES: Record<string, number> = { 十: 1, 拾: 1, 百: 2, 佰: 2, 千: 3, 仟: 3, 万: 4, 萬: 4, 亿: 8, 億: 8 };
/** 万 and 亿 multiply all the lower places before them. */
const LEAST_GROUP_POWER = 4;

/** The characters of Chinese numerals, everyday and financial, for use in a regular expression's class. */
export const CHINESE_NUMERALS = `${DIGIT_FORMS.join('')}${Object.keys(PLACES).join('')}廿卅`;

/** Multiplies by a power of ten without the rounding error of 1.1 * 1e4. */
export function shiftDecimal(value: number, power: number): number {
  const [mantissa, exponent = 0] = String(value).split('e');
  return Number(`${mantissa}e${Number(exponent) + power}`);
}

/** The value of a numeral whose digits are already Arabic, such as 3万5千 or 1百05. */
function valueOfPlaces(text: string, above: number): number | undefined {
  const powers = [...text].map((character) => PLACES[character] ?? 0);
  const power = Math.max(0, ...powers);
  if (power === 0) return /^\d+(?:\.\d+)?$/.test(text) ? Number(text) : undefined;
  if (power >= above) return undefined;
  const at = powers.indexOf(power);
  const [head, tail] = [text.slice(0, at), text.slice(at + 1)];
  const isBareTen = power === 1 && /^0?$/.test(head);
  const multiplier = isBareTen ? 1 : valueOfPlaces(head, power >= LEAST_GROUP_POWER ? power : 1);
  // In speech the last place is left out: 三万五 is 35,000, and 三万零五 is 30,005.
  const isClipped = /^[1-9]$/.test(tail);
  const rest = !tail ? 0 : isClipped ? shiftDecimal(Number(tail), power - 1) : valueOfPlaces(tail, power);
  if (multiplier === undefined || rest === undefined || rest >= 10 ** power) return undefined;
  if (power < LEAST_GROUP_POWER && tail && multiplier > 9) return undefined;
  return shiftDecimal(multiplier, power) + rest;
}

/** The value of 二十五, 贰万零伍佰, 3万5千, 1.5亿, 三点一四 or 二〇二四; undefined if the text is no such number. */
export function chineseNumber(numeral: string): number | undefined {
  // Two digits before a place are an estimate: 两三百 is "two or three hundred".
  const isEstimate = /[一二两三四五六七八九]{2}[十百千万亿]/.test(numeral.replace(/[点點].*/, ''));
  const text = [
    ...numeral
      .replace(/廿/g, '二十')
      .replace(/卅/g, '三十')
      .replace(/[点點]/, '.'),
  ]
    .map((character) => DIGITS.get(character) ?? character)
    .join('');
  if (isEstimate) return undefined;
  // Decimals that are spoken after a whole number with places: 十二点五, 十二点五万.
  const [, whole, decimals, place] = /^(.*[十拾百佰千仟]\d*)(\.\d+)([万萬亿億]?)$/.exec(text) ?? [];
  if (!whole) return valueOfPlaces(text, Number.POSITIVE_INFINITY);
  const value = valueOfPlaces(whole, Number.POSITIVE_INFINITY);
  return value === undefined ? undefined : shiftDecimal(Number(value + decimals), PLACES[place] ?? 0);
}

/** The power of ten that each scale word stands for. */
export const SCALE_WORDS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    hundred: 2,
    thousand: 3,
    tsd: 3,
    tausend: 3,
    lakh: 5,
    lac: 5,
    million: 6,
    millionen: 6,
    millone: 6,
    mio: 6,
    mln: 6,
    crore: 7,
    billion: 9,
    bln: 9,
    bn: 9,
    mrd: 9,
    milliard: 9,
    milliarde: 9,
    milliarden: 9,
    trillion: 12,
    trn: 12,
  }),
);

/** Abbreviations that are scales beside a currency, and may be units elsewhere: $5m, but 5 m. */
export const SCALE_LETTERS: ReadonlyMap<string, number> = new Map(
  Object.entries({ k: 3, m: 6, mm: 6, mn: 6, mil: 6, mill: 6, cr: 7, b: 9, bil: 9, t: 12, tn: 12 }),
);
