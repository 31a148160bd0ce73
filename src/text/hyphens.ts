// What English does with hyphens.
import { levelOfWord } from './english-words.js';

/** First and last parts that English joins with a hyphen far more often than without. */
const COMPOUND_START = /^(?:well|self|half|ill|cross|non|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)$/;
const COMPOUND_END =
  /^(?:based|specific|related|driven|oriented|dependent|known|looking|term|scale|level|free|defined|aware|friendly)$/;
/** Endings and beginnings that are written without a hyphen. */
export const SUFFIX =
  /^(?:ings?|ed|ers?|est|ly|ness|less|able|ments?|tions?|ships?|ages?|wards?|out|selves|self|ever|fore|thing|body|stand(?:ing)?|ground|land|men|man)$/;
export const PREFIX =
  /^(?:a|be|in|im|re|de|un|con|com|dis|per|pro|pre|for|fore|over|under|out|with|there|where|inter|trans|sub|any|some|every|how|can|to|no|an|as|at|on|the|be?ing)$/;
/** A hyphen that stands for the end of a word: pre- and post-war. */
export const CONJUNCTION = /^(?:and|or|und|oder)\s/;

/** Whether two parts, in lower case, are most likely written with a hyphen between them. */
export const looksCompound = (head: string, tail: string): boolean =>
  head.length === 1 || head.includes('-') || COMPOUND_START.test(head) || COMPOUND_END.test(tail);

/** Whether the parts are a word and a participle that make no word together, as in medium-sized. */
export const isParticipleCompound = (head: string, tail: string): boolean =>
  head.length > 3 &&
  /^[a-z]{3,}ed$/.test(tail) &&
  levelOfWord(head) !== undefined &&
  levelOfWord(tail) !== undefined &&
  levelOfWord(head + tail) === undefined;
