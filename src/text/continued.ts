// The words by which a document says that a table, section or report goes on.
import { comparable } from '../model/text.js';

/** In letters: a longer text says more than "continued" or 续上表. */
const LONGEST_BARE_MARK = { chinese: 4, english: 9 };

const normalized = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

const WORD = "(?:continued|continuation|cont\\.?|cont['’]?d\\.?|续|續|[续續接][上前]?[表页頁])";
const IN_BRACKETS = new RegExp(`[(\\[【〔] ?(?:…|\\.{3})? ?${WORD} ?[\\d一二三四五六七八九十]* ?[)\\]】〕]`);
const AT_END =
  /(?<!\p{L}|\b(?:be|is|was|are|were) )(?:continued|cont['’]?d|cont)\.?$|continued from (?:the )?(?:previous|last) page/u;
const AT_START =
  /^(?:[续續][上前]?表|接上[表页頁]|[续續]$|continuation of table)|(?<!手|连|連|延|持|后|存)[续續]上?表$/;
const GOES_ON_OVERLEAF =
  /^\(?(?:table )?(?:continue[ds] (?:on (?:the )?(?:next|following) page|overleaf)|to be continued|continue[ds]|(?:续|转|接)下[页頁表]|未完待续|待续)\.*\)?$/;

/** Whether a caption says that the table under it began earlier. */
export function saysContinued(text: string): boolean {
  const folded = normalized(text);
  return IN_BRACKETS.test(folded) || AT_END.test(folded) || AT_START.test(folded);
}

/** Whether a line under a table says no more than that the table goes on. */
export const saysContinues = (text: string): boolean => GOES_ON_OVERLEAF.test(normalized(text));

/** The number in a table's title, such as 3 or a.2. */
export const tableNumberOf = (text: string): string | undefined =>
  /^(?:table|tab\.|[续續附]?表) ?([a-z]{0,2}[-.]?\d+(?:[-.–]\d+)*[a-z]?|[ivx]+\b)/.exec(normalized(text))?.[1];

/** Whether the mark stands alone or with a table's number, and so cannot be that of a section. */
export const namesTable = (text: string): boolean =>
  tableNumberOf(text) !== undefined ||
  /表|table/i.test(text.replace(/报表|報表/g, '')) ||
  comparable(text).length <= LONGEST_BARE_MARK[/[续續]/.test(text) ? 'chinese' : 'english'];

/** Whether a line says that a table began earlier, or that it goes on. */
export const isContinuationMark = (text: string): boolean =>
  /[续續接转]|cont/i.test(text) && (saysContinued(text) || saysContinues(text));

/** Whether the text begins with the word "continued". */
export const isContinuationNote = (text: string): boolean => /^[(（\s….]*(?:续|cont(?:inued|['’.]?d|\.))/i.test(text);

const LAST_IN_BRACKETS = /\s*[(（]\s*(?:续|continued|cont['’.]?d\.?|cont\.)\s*[)）]$/i;

/** The text less a closing "(continued)". */
export const withoutContinued = (text: string): string => text.replace(LAST_IN_BRACKETS, '');

/** Whether a line, such as a title, says anywhere that it continues an earlier page. */
export const hasContinuedMark = (text: string): boolean =>
  /[续續附]|cont/i.test(text) && (saysContinued(text) || /[续續附][页頁]|\bcont(?:inued|['’]d)\b/i.test(text));
