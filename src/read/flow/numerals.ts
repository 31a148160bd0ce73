// List numbers as printed. Formats go by their names in Office Open XML.

/** Past this, letters and Roman numerals would only repeat. */
const LARGEST_SPELLED = 9999;

const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});

function roman(value: number): string {
  let text = '';
  let rest = value;
  for (const [letters, worth] of ROMAN) {
    text += letters.repeat(Math.floor(rest / worth));
    rest %= worth;
  }
  return text;
}

type Spell = (value: number) => string;

/** After z come aa, bb, cc. */
const repeating =
  (letters: string): Spell =>
  (value) =>
    letters[(value - 1) % letters.length].repeat(Math.ceil(value / letters.length));
const listed =
  (signs: string): Spell =>
  (value) =>
    signs[value - 1] ?? String(value);
const enclosed =
  (first: number, count: number): Spell =>
  (value) =>
    value <= count ? String.fromCharCode(first + value - 1) : String(value);
const digitByDigit =
  (digits: string): Spell =>
  (value) =>
    String(value).replace(/\d/g, (digit) => digits[Number(digit)]);

const counting =
  (digits: string, units: string): Spell =>
  (value) =>
    [...String(value)]
      .map((digit, index, all) => digits[Number(digit)] + (digit === '0' ? '' : (units[all.length - index - 2] ?? '')))
      .join('')
      .replace(/零+/g, '零')
      .replace(/零$/, '')
      .replace(/^一十/, '十');

const ONES =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const IRREGULAR_ORDINALS: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

function inWords(value: number): string {
  if (value > 99) return String(value);
  if (value < 20) return ONES[value - 1];
  return TENS[Math.floor(value / 10) - 2] + (value % 10 ? `-${ONES[(value % 10) - 1]}` : '');
}

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
const ordinalInWords: Spell = (value) =>
  inWords(value).replace(/\w+$/, (last) => IRREGULAR_ORDINALS[last] ?? `${last.replace(/y$/, 'ie')}th`);
const ordinal: Spell = (value) =>
  value + ((Math.floor(value / 10) % 10 !== 1 && ['', 'st', 'nd', 'rd'][value % 10]) || 'th');

const chinese = counting('零一二三四五六七八九', '十百千');
const chineseDigits = digitByDigit('〇一二三四五六七八九');
const fullWidth = digitByDigit('０１２３４５６７８９');

/** Each format's code in Word's binary format and RTF, its name, and its spelling. */
const FORMATS: [code: number, name: string, spell: Spell][] = [
  [0, 'decimal', String],
  [1, 'upperRoman', roman],
  [2, 'lowerRoman', (value) => roman(value).toLowerCase()],
  [3, 'upperLetter', repeating('ABCDEFGHIJKLMNOPQRSTUVWXYZ')],
  [4, 'lowerLetter', repeating('abcdefghijklmnopqrstuvwxyz')],
  [5, 'ordinal', ordinal],
  [6, 'cardinalText', (value) => capitalised(inWords(value))],
  [7, 'ordinalText', (value) => capitalised(ordinalInWords(value))],
  [9, 'chicago', repeating('*†‡§')],
  [10, 'ideographDigital', chineseDigits],
  [11, 'japaneseCounting', chinese],
  [14, 'decimalFullWidth', fullWidth],
  [18, 'decimalEnclosedCircle', enclosed(0x2460, 20)],
  [19, 'decimalFullWidth2', fullWidth],
  [
    20,
    'aiueoFullWidth',
    listed('アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン'),
  ],
  [22, 'decimalZero', (value) => String(value).padStart(2, '0')],
  [23, 'bullet', () => ''],
  [24, 'ganada', listed('가나다라마바사아자차카타파하')],
  [26, 'decimalEnclosedFullstop', enclosed(0x2488, 20)],
  [27, 'decimalEnclosedParen', enclosed(0x2474, 20)],
  [28, 'decimalEnclosedCircleChinese', enclosed(0x2460, 20)],
  [29, 'ideographEnclosedCircle', enclosed(0x3220, 10)],
  [30, 'ideographTraditional', listed('甲乙丙丁戊己庚辛壬癸')],
  [31, 'ideographZodiac', listed('子丑寅卯辰巳午未申酉戌亥')],
  [33, 'taiwaneseCounting', chinese],
  [34, 'ideographLegalTraditional', counting('零壹貳參肆伍陸柒捌玖', '拾佰仟')],
  [35, 'taiwaneseCountingThousand', chinese],
  [36, 'taiwaneseDigital', chineseDigits],
  [37, 'chineseCounting', (value) => (value < 100 ? chinese(value) : chineseDigits(value))],
  [38, 'chineseLegalSimplified', counting('零壹贰叁肆伍陆柒捌玖', '拾佰仟')],
  [39, 'chineseCountingThousand', chinese],
  [58, 'russianLower', repeating('абвгдежзиклмнопрстуфхцчшщыэюя')],
  [59, 'russianUpper', repeating('АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ')],
  [255, 'none', () => ''],
];

const SPELLINGS = new Map(FORMATS.map(([, name, spell]) => [name, spell]));

export const numberFormatOfCode = (code: number): string => FORMATS.find(([own]) => own === code)?.[1] ?? 'decimal';

export function numeral(value: number, format: string): string {
  const spellable = format === 'none' || format === 'bullet' || (value >= 1 && value <= LARGEST_SPELLED);
  return ((spellable && SPELLINGS.get(format)) || String)(value);
}
