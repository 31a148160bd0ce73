// Leaders: the dots or rule that lead from a title or label to its page number or value.

/** In characters: enough of a line's end, so that the pattern is not tried from every character. */
const TAIL_LENGTH = 20;
const BEFORE_PAGE_NUMBER = /(?:[.·⋅∙…⋯_．‥]\s?){3}\s?[(（]?(?:\d{1,4}|[ivxlIVXL]{1,6})[)）]?$|[…⋯]\s?\d{1,4}$/;
const IN_ENTRY = /\s*(?:[.·⋅∙…⋯_．‥]\s?){3,}\s*|\s*[…⋯]+\s*(?=\d+$)/g;
const AFTER_LABEL = /(?<=[^\s.·…])(?: ?[.·…]){5,200}$/;

/** Whether a line ends in a leader and a page number. */
export const endsWithLeader = (text: string): boolean => BEFORE_PAGE_NUMBER.test(text.slice(-TAIL_LENGTH));

/** Whether a leader of dots stands anywhere in the text. */
export const hasLeader = (text: string): boolean => /(?:[.·] ?){4}|……/.test(text);

/** Whether a word is a leader, or one dot of a spaced leader. */
export const isLeader = (word: string): boolean => /^[.…·_]{2,}$|^\.$/.test(word);

/** A contents entry with a space in place of each leader. */
export const withoutLeaders = (text: string): string => text.replace(IN_ENTRY, ' ');

/** A cell's text less the dots that lead from it to the next column. */
export const withoutClosingLeader = (text: string): string =>
  '.·…'.includes(text[text.length - 1]) ? text.replace(AFTER_LABEL, '') : text;
