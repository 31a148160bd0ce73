// How sentences and clauses end and begin.

/** A full stop or the like, perhaps before closing quotes, brackets or a citation. */
const SENTENCE_END =
  /[.!?。！？…؟]["'”’»」』)）\]】]*(?:\s?\[[\d,–\s-]+\]|(?<!\d\.)\d{1,3}(?:[,–-]\d{1,3})*|[*†‡①-⑳])?$/;
const ABBREVIATION =
  /(?:\b(?:Mrs?|Ms|Dr|St|Prof|Rev|Capt|Figs?|Eqs?|Refs?|No|vs|cf|pp?|e\.g|i\.e|et al)|(?:^|\s)[A-Z])\.$/;
/** In characters: enough of a line's end for each pattern, which would otherwise be tried from every character. */
const TAIL_LENGTH = 20;
const ABBREVIATION_LENGTH = 7;
const HYPHEN = 0x2d;
const FULL_STOP = 0x2e;
const CHINESE_FULL_STOP = 0x3002;

const isSmallAscii = (code: number): boolean => code >= 0x61 && code <= 0x7a;
const isComma = (code: number): boolean => code === 0x2c || code === 0xff0c;
const isCommonLetter = (code: number): boolean => isSmallAscii(code) || (code >= 0x4e00 && code <= 0x9fff);

/** Whether the text ends in a small Latin letter, a Chinese character, a hyphen or a comma. */
export function endsInWord(text: string): boolean {
  const last = text.charCodeAt(text.length - 1);
  return isCommonLetter(last) || isComma(last) || last === HYPHEN;
}

export function endsSentence(text: string): boolean {
  // Asked several times of every line, most of which end in a letter.
  if (endsInWord(text)) return false;
  const last = text.charCodeAt(text.length - 1);
  if (last === CHINESE_FULL_STOP) return true;
  return last === FULL_STOP
    ? !ABBREVIATION.test(text.slice(-ABBREVIATION_LENGTH))
    : SENTENCE_END.test(text.slice(-TAIL_LENGTH));
}

/** Whether the text ends in a colon or semicolon. */
export const endsClause = (text: string): boolean => ':;：；'.includes(text[text.length - 1]);

const LEADING_WORD =
  /(?:^|\s)(?:the|an?|of|and|or|in|on|to|for|with|by|from|at|as|that|which|is|are|was|were|be|its|their)$/;

/** Whether the text ends in a comma, a hyphen, an opening bracket, or a word that no sentence ends with. */
export const endsOpen = (text: string): boolean =>
  ',，、-‐‑\u00ad(（“《'.includes(text[text.length - 1]) || LEADING_WORD.test(text.slice(-8));

export function startsLowerCase(text: string): boolean {
  const code = text.charCodeAt(0);
  return code < 0x80 || isCommonLetter(code) ? isSmallAscii(code) : /^\p{Ll}/u.test(text);
}

/** Whether a line begins in mid-sentence by its case. A Chinese sentence may well begin with a Latin term in lower case. */
export const goesOnInLowerCase = (text: string): boolean => startsLowerCase(text) && !/[\u4e00-\u9fff]/.test(text);

/** Whether the text ends in a full stop, comma, semicolon or exclamation mark, as a heading seldom does. */
export const endsWithPunctuation = (text: string): boolean => /[.。,，;；!！]$/.test(text);

/** Whether a sentence points to what comes next: "as follows", "below", 如下. */
export const pointsAhead = (text: string): boolean => /\b(?:follow|below)|[如以]下/.test(text);
