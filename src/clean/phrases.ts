// What the wording of a line says about its place in the text.

const FLOAT_NAME =
  'table|tab\\.|tableau|tabelle|tabla|tabela|таблица|[附续]?表格?|fig(?:ure|ura|\\.)?|abbildung|abb\\.|рис(?:унок|\\.)|' +
  'chart|graph|diagram|exhibit|scheme|plate|photo|map|listing|algorithm|图表|[附插]?[图圖]';
/** 3, 2.1, 4b, S–4, IV, 三. */
const FLOAT_NUMBER = '(?:[A-Z]{1,2}[.\\-–]?)?\\d+(?:\\s?[.\\-–－]\\s?\\d+)*[a-z]?|[IVX]+\\b|[一二三四五六七八九十]+';
const CAPTION_LABEL = new RegExp(
  `^(?:(?:supplement(?:ary|al)|appendix|extended data)\\s)?(?:${FLOAT_NAME})\\s?(?:${FLOAT_NUMBER})|^(?:table|figure|[图表])(?=[:：].)`,
  'i',
);
/** After its label, a sentence about a table goes on in lower case or with a verb; a caption does not. */
const GOES_ON_AS_PROSE =
  /^(?:\s[a-z]{2}|\s?[,，、)）]|\s?\([a-z]\)\s[a-z]|\s?(?:所示|中[，的可]|显示|给出|列出|可[以知见]|是|为))/;
const TABLE_LABEL = /\btab|^табл|^[附续]?表/i;

/** The label that opens a caption: Table 3, Fig. 2, 表 1. */
export function captionLabel(text: string): string | undefined {
  const label = CAPTION_LABEL.exec(text)?.[0];
  return label && !GOES_ON_AS_PROSE.test(text.slice(label.length)) ? label : undefined;
}

export function captionKind(text: string): 'table' | 'figure' | undefined {
  const label = captionLabel(text);
  return label === undefined ? undefined : TABLE_LABEL.test(label) ? 'table' : 'figure';
}

export const isCaptionStart = (text: string): boolean => captionLabel(text) !== undefined;

export const isContinuationNote = (text: string): boolean => /^[(（\s….]*(?:续|cont(?:inued|['’.]?d|\.))/i.test(text);

/** Source: …, Notes. …, 注：…, 资料来源：… */
export const isNoteStart = (text: string): boolean =>
  /^(?:(?:data )?sources?|notes?|abbreviations?|legend|key)\s?[:.：]|^(?:(?:资料|数据)?来源|[备附]?注\s?\d*|说明)\s?[:：]/i.test(
    text,
  );

/** A full stop or the like, perhaps before closing quotes, brackets or a citation. */
const SENTENCE_END =
  /[.!?。！？…؟]["'”’»」』)）\]】]*(?:\s?\[[\d,–\s-]+\]|(?<!\d\.)\d{1,3}(?:[,–-]\d{1,3})*|[*†‡①-⑳])?$/;
const ABBREVIATION =
  /(?:\b(?:Mrs?|Ms|Dr|St|Prof|Rev|Capt|Figs?|Eqs?|Refs?|No|vs|cf|pp?|e\.g|i\.e|et al)|(?:^|\s)[A-Z])\.$/;
/** Enough of a line's end for either pattern, which would otherwise be tried from every character. */
const TAIL_LENGTH = 20;

const isSmallAscii = (code: number): boolean => code >= 0x61 && code <= 0x7a;
const isCommonLetter = (code: number): boolean => isSmallAscii(code) || (code >= 0x4e00 && code <= 0x9fff);

export function endsSentence(text: string): boolean {
  // Asked several times of every line, most of which end in a letter.
  if (isCommonLetter(text.charCodeAt(text.length - 1))) return false;
  const tail = text.slice(-TAIL_LENGTH);
  return SENTENCE_END.test(tail) && !ABBREVIATION.test(tail);
}

export const endsClause = (text: string): boolean => ':;：；'.includes(text[text.length - 1]);

const LEADING_WORD =
  /(?:^|\s)(?:the|an?|of|and|or|in|on|to|for|with|by|from|at|as|that|which|is|are|was|were|be|its|their)$/;

/** A comma, a hyphen, an opening bracket, or a word that no sentence ends with. */
export const endsOpen = (text: string): boolean =>
  ',，、-‐‑\u00ad(（“《'.includes(text[text.length - 1]) || LEADING_WORD.test(text.slice(-8));

export function startsLowerCase(text: string): boolean {
  const code = text.charCodeAt(0);
  return code < 0x80 || isCommonLetter(code) ? isSmallAscii(code) : /^\p{Ll}/u.test(text);
}

/** Dots or a rule that lead to a page number. */
export const endsWithLeader = (text: string): boolean =>
  /(?:[.·⋅∙…⋯_．‥]\s?){3}\s?[(（]?(?:\d{1,4}|[ivxlIVXL]{1,6})[)）]?$|[…⋯]\s?\d{1,4}$/.test(text.slice(-TAIL_LENGTH));
