// What the wording of a short text says about its being a title.

const STANDARD_TITLE =
  /^(?:abstract|introduction|background|overview|methods?|materials and methods|results|discussion|conclusions?|summary|references|bibliography|acknowledge?ments?|(?:table of )?contents|appendix|摘要|引言|前言|概述|目录|目次|结论|结语|结束语|参考文献|致谢)[:：]?$/i;
/** In characters. */
const LONGEST_STANDARD_TITLE = 25;
const CONTENTS_TITLE = /^(?:(?:table of )?contents|目\s*[录次])$/i;
const REFERENCES_TITLE = /^[\W\d]*(?:references?|bibliography|works cited|literature cited|参\s*考\s*文\s*献)/i;
const MINOR_WORD = /^(?:an?|and|as|at|by|for|from|in|of|on|or|the|to|vs|with)$/;
const INSTITUTION =
  /\b(?:universi\w+|institute|faculty|department|college|school) of\b|\buniversi(?:ty|tät|té|tà|dade?)(?!\w)|大学|学院|研究[所院]|\b(?:Inc|Ltd)\.$/i;
const MASTHEAD = /\bjournal of\b|\bvol(?:ume|\.) ?\d+\W+(?:no|issue)\b|\bISSN\b|第\s?\d+\s?卷\s?第\s?\d+\s?期/i;

/** Introduction, References, 摘要 and the like. Chinese titles are often spaced out. */
export const isStandardTitle = (text: string): boolean =>
  text.length <= LONGEST_STANDARD_TITLE && STANDARD_TITLE.test(text.replace(/(?<=\p{sc=Han}) /gu, ''));

export const isContentsTitle = (text: string): boolean => CONTENTS_TITLE.test(text);

/** Also the title of an index, or of a list of figures or tables. */
export const isContentsOrIndexTitle = (text: string): boolean =>
  /^(?:(?:table of )?contents|目\s*[录錄次]|index|list of \w+)$/i.test(text);

export const isReferencesTitle = (text: string): boolean => REFERENCES_TITLE.test(text);

/** Whether each word begins with a capital, but for articles and prepositions. True of text in capitals too. */
export const isTitleCase = (text: string): boolean =>
  /^\P{L}*\p{Lu}/u.test(text) && text.split(' ').every((word) => !/^\p{Ll}/u.test(word) || MINOR_WORD.test(word));

export const namesInstitution = (text: string): boolean => INSTITUTION.test(text);

/** A journal's name, volume or ISSN. */
export const isMasthead = (text: string): boolean => MASTHEAD.test(text);

/** Looser than `namesInstitution`, for text that may be cut across cells: an e-mail address or a part of such a name. */
export const mentionsAffiliation = (text: string): boolean =>
  /\w@\w|universi|institut|department|大学|学院/i.test(text);

/** Whether a line lists keywords, or opens with 单位：, which names an organisation or a unit. */
export const isKeywordsOrUnitLine = (text: string): boolean => /^(?:key ?words|关键词)\s?[:：].|^单位[:：]/i.test(text);

/** Whether a text opens with a person's title, such as Prof. or Dr. */
export const opensWithHonorific = (text: string): boolean => /^(?:Prof|Professor|Dr|Mrs?|Ms)\.? \p{Lu}/u.test(text);
