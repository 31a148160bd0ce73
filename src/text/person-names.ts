// What a person's name looks like, and what is written around it.
import { levelOfWord } from './english-words.js';

export const HONORIFIC = /^(?:mrs?|ms|miss|dr|prof|professor|sir|rev|hon)$/i;
const DEGREE = String.raw`(?:Ph\.? ?D\b|M\.D\.|Esq\b|MBA\b)`;
export const OPENS_WITH_DEGREE = new RegExp(`^,? ?${DEGREE}`);
/** A title before a name, or a degree after it. */
export const NAME_AFFIX = new RegExp(
  String.raw`\b(?:(?:Mrs?|Ms|Miss|Dr|Prof|Professor)\b|${DEGREE})|(?:女士|博士|先生|教授)$`,
);

const NAME_WORD = String.raw`(?:\p{Lu}['’]|Ma?c)?\p{Lu}\p{Ll}+(?:-\p{L}+)?`;
const FULL_NAME = new RegExp(
  String.raw`^(?:${NAME_WORD} |\p{Lu}\. ?)(?:${NAME_WORD} |\p{Lu}\.? |(?:van|von|de[lr]?|da|di|la|bin) ){0,2}${NAME_WORD}$`,
  'u',
);
/** The rarest frequency level at which a word counts as an ordinary one. Many first names are rare words too. */
const RAREST_WORD = 35;

/** Whether the text is two to four capitalised words or initials, and half or more are no ordinary words. */
export function isFullName(text: string): boolean {
  if (!FULL_NAME.test(text)) return false;
  const words = text.toLowerCase().split(/[ .]+/);
  const ordinary = words.filter((word) => word.length > 1 && (levelOfWord(word) ?? Infinity) <= RAREST_WORD);
  return 2 * ordinary.length <= words.length && !HONORIFIC.test(words[0]);
}

/** Surnames beyond the commonest, which `PERSON` has. Many of them also begin ordinary words. */
const RARE_SURNAME = new RegExp(
  `^(?:[${[
    '高任金付傅方白石毛万覃武向常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕',
    '单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷',
    '晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原',
    '栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻厉伊仝郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈阎',
  ].join('')}]|欧阳|司马|上官|诸葛)\\p{sc=Han}{1,2}$`,
  'u',
);

let segmenter: Intl.Segmenter | undefined;

/** Whether the text is a Chinese name with one of the rarer surnames, which makes no word with the next character. */
export function hasRareSurname(text: string): boolean {
  if (!RARE_SURNAME.test(text)) return false;
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  return /^(?:欧阳|司马|上官|诸葛)./.test(text) || segmenter.segment(text).containing(0)?.segment.length === 1;
}
