// Units of measure and currencies, in English and Chinese.
import { anyOf, COMMON_ANSWERS, ENGLISH_FIELD_NOUNS } from './form-words.js';
import { fold } from './labels.js';

/** A currency's sign, code or name, as the source of a regular expression with the `u` flag. */
export const CURRENCY = anyOf(String.raw`
  (?:人民币|RMB)\s?[¥￥]? [A-Z]{0,3}\s?\p{Sc} USD EUR GBP CNY JPY HKD TWD NTD AUD NZD CAD CHF SGD INR KRW SEK NOK DKK PLN BRL
  MXN ZAR AED VND IDR CZK HUF RUB THB Rs\.? Rp\.? kr\.? zł Kč đ [美欧港日澳加韩]元 港币 新?台币 英镑 [dD]ollars? [eE]uros? yuan yen`);

const MEASURE = anyOf(`
  [%‰℃℉°] [°º]\\s?[CF] [kmµμun]?g [kcmµμn]?m[²³23]? [mdµμ]?[lL] t MT lbs? oz ft in [kMG]?Pa bar psi k?N [km]?V m?A
  [kM]?Wh? [kMG]?Hz dB ppm ppb rpm m?s min h hrs? hours? days? weeks? months? years? pcs sets? units? tons? tonnes?
  [万亿]?[美欧港日]?元 公?[吨斤里顷] [千毫]?[克米升] 厘米 分贝 [平立]方米 千瓦时? 小时 分钟 个?月 [个件台套只张份箱包袋批次人天年岁度亩]`);

const WHOLE_CURRENCY = new RegExp(`^${CURRENCY}$`, 'u');
const UNIT = new RegExp(`^(?:${MEASURE}|(?!\\p{Sc})${CURRENCY})(?:/\\S{1,6})?$`, 'u');
/** Signs that only units have, whatever letters stand with them: %RH, °Brix, µS/cm, kΩ, cd/m², N·m, dB(A). */
const UNIT_SIGN = /^(?=.{1,12}$)(?:[%‰°][ a-z/.()]*|[a-z/]*[µμΩ²³·㎀-㏿][a-z/²³·⁻¹]*|dB\(?[a-z]\)?)$/i;
/** A ratio of abbreviations, one of which is a common unit: CFU/g, mmol/L. */
const RATIO = new RegExp(`^[a-zA-Z]{1,5}/(?:100 ?)?(?!A$|in$)${MEASURE}$`, 'u');

export const isCurrency = (text: string): boolean => WHOLE_CURRENCY.test(text);

/** Whether the text is a common unit, or is spelled as only units are. */
export const isUnit = (text: string): boolean => UNIT.test(text) || UNIT_SIGN.test(text) || RATIO.test(text);

/** An abbreviation, one Chinese character, or a ratio of such: NTU, lx, kVA, 瓶, 转/分. */
const UNIT_SPELLING =
  /^(?:[a-z]{2,4}|[a-z]*[A-Z]{2,4}|[a-z]{1,2}[A-Z][a-z]?|\p{sc=Han}|\p{L}{1,5}\/\p{L}{1,4}[²³23]?)$/u;

/** Whether the text is spelled as units are, and is no common label or answer. Only its place can tell if it is one. */
export const mayBeUnit = (text: string): boolean =>
  UNIT_SPELLING.test(text) && ![COMMON_ANSWERS, ENGLISH_FIELD_NOUNS].some((words) => words.has(fold(text)));
