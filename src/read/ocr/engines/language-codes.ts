// Tesseract's code for a language, from the other ways in which people spell it.

/** The languages that have a package. A plain code stands before its variants. */
const CODES = (
  'afr amh ara asm aze aze_cyrl bel ben bod bos bre bul cat ceb ces chi_sim chi_sim_vert chi_tra chi_tra_vert chr cos ' +
  'cym dan deu div dzo ell eng enm epo est eus fao fas fil fin fra frk frm fry gla gle glg grc guj hat heb hin hrv hun ' +
  'hye iku ind isl ita ita_old jav jpn jpn_vert kan kat kat_old kaz khm kir kmr kor kor_vert lao lat lav lit ltz mal ' +
  'mar mkd mlt mon mri msa mya nep nld nor oci ori pan pol por pus que ron rus san sin slk slv snd spa spa_old sqi srp ' +
  'srp_latn sun swa swe syr tam tat tel tgk tha tir ton tur uig ukr urd uzb uzb_cyrl vie yid yor'
).split(' ');

/** Spellings that are no language tags: those of other OCR programs, and the codes of countries. */
const ALIASES: [string, RegExp][] = [
  ['chi_sim', /^(?:ch|cn|chs|ch_sim|(?:simplified_)?chinese(?:_simplified)?|中文|简体(?:中文)?|汉语)$/],
  ['chi_tra', /^(?:cht|tw|ch_tra|chinese_(?:cht|traditional)|traditional_chinese|繁[体體](?:中文)?)$/],
  ['jpn', /^(?:jp|japan)$/],
  ['kor', /^kr$/],
  ['nor', /^n[bn](?:_no)?$/],
];

/** Nothing for a text that is no language tag. It makes `de` of `deu` and `ger` too. */
function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.replaceAll('_', '-'));
  } catch {
    return undefined;
  }
}

/** In English, and in Chinese, where 德语 is also called 德文. */
function namesOf(language: string): string[] {
  const [english, chinese] = ['en', 'zh'].map(
    (of) => new Intl.DisplayNames(of, { type: 'language' }).of(language) ?? '',
  );
  return [english.toLowerCase(), chinese, chinese.replace(/语$/, '文')];
}

/** Takes Tesseract's code, a language tag such as `de` or `zh-TW`, or a name, in any case. Nothing if it is none of them. */
export function tesseractCodeOf(spelling: string): string | undefined {
  const typed = spelling.toLowerCase().replace(/[- ]/g, '_');
  const known = CODES.includes(typed) ? typed : ALIASES.find(([, pattern]) => pattern.test(typed))?.[0];
  if (known) return known;
  const locale = localeOf(typed);
  if (locale?.language === 'zh') return locale.maximize().script === 'Hant' ? 'chi_tra' : 'chi_sim';
  return CODES.find((code) => {
    const { language } = new Intl.Locale(code.slice(0, 3));
    return language === locale?.language || namesOf(language).includes(typed);
  });
}
