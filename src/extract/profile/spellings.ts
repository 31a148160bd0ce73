// Finds the key, column or report type that a text is a spelling of, exactly or with one typo.
import { distance } from 'fastest-levenshtein';
import { remembering } from '../../model/memo.js';
import { levelOfWord } from '../../text/english-words.js';
import { CONTRASTING } from '../../text/form-words.js';
import { bareLabel, fold, HAN, LONGEST_LABEL, languagesOf, valueSignOf, withoutAsides } from '../../text/labels.js';

export interface NameMatch {
  name: string;
  /** The profile's spelling, if the text differs from it by one character. */
  meant?: string;
}

/** In shorter texts, one character more often makes another word than a typo. */
const LEAST_FOR_TYPO = { chinese: 3, latin: 6 };

/** The rarest frequency level at which a misspelling counts as another word: alone, and within a longer label. */
const RAREST_WORD = { alone: 50, inPhrase: 10 };
const SHORTEST_WORD = 3;

/** A text as a whole, without its asides, and in each of its two languages. */
function formsOf(text: string): string[] {
  const bare = bareLabel(text);
  const halves = [...languagesOf(bare), ...languagesOf(withoutAsides(bare))];
  // The Chinese half may have letters of its own, as pH值 has.
  const mixed = /^([a-z].*\p{sc=Han})[\s/]+([a-z][^\d\p{sc=Han}]{2,})$/iu.exec(bare)?.slice(1) ?? [];
  return [...new Set([text, bare, withoutAsides(bare), ...halves, ...mixed].map(fold))].filter(Boolean);
}

let segmenter: Intl.Segmenter | undefined;

/** Whether the character at `at` makes a dictionary word just where `meant` has one: 检测 for 检验. */
function makesChineseWord(typed: string, meant: string, at: number): boolean {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  const [word, other] = [typed, meant].map((text) => segmenter?.segment(text).containing(at));
  if (!word || !other || word.segment.length < 2) return false;
  return word.index === other.index && word.segment.length === other.segment.length;
}

/** Whether the English word of `text` that holds its `at`th letter is in the dictionary: Contact, for Contract. */
function makesEnglishWord(text: string, at: number): boolean {
  let letters = 0;
  const words =
    bareLabel(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const word = words.find(({ length }) => {
    letters += length;
    return letters > at;
  });
  if (word === undefined || word.length < SHORTEST_WORD) return false;
  return (levelOfWord(word) ?? Number.POSITIVE_INFINITY) <= RAREST_WORD[words.length > 1 ? 'inPhrase' : 'alone'];
}

/**
 * Whether the folded text `typed`, printed as `text`, is `meant` with one character wrong, and no word
 * in its own right.
 */
export function isTypo(typed: string, meant: string, text: string): boolean {
  const chinese = HAN.test(meant);
  const isLongEnough =
    Math.min(typed.length + Number(!chinese), meant.length) >= LEAST_FOR_TYPO[chinese ? 'chinese' : 'latin'];
  if (!isLongEnough || Math.abs(typed.length - meant.length) > 1 || distance(typed, meant) !== 1) return false;
  let at = 0;
  while (typed[at] === meant[at]) at++;
  if (CONTRASTING.test((typed.length >= meant.length ? typed : meant)[at])) return false;
  if (/\d/.test(typed[at] ?? '') && (typed.length > meant.length || /\d/.test(meant[at]))) return false;
  if (typed.length < meant.length && /\d/.test(meant[at])) return false;
  if (chinese) return typed.length !== meant.length || !makesChineseWord(typed, meant, at);
  const isPlural = typed === `${meant}s` || meant === `${typed}s`;
  // Employer and employee.
  const isOtherParty = [typed, meant].every((word) => /e[er]$/.test(word)) && typed.at(-1) !== meant.at(-1);
  return isPlural || !(isOtherParty || makesEnglishWord(text, at));
}

interface Spelling {
  name: string;
  spelling: string;
  sign: string;
}

/** The spelling with the text's own sign, else one that has no other: `Order $` is not `Order #`. */
function withSign(spellings: Spelling[] | undefined, sign: string): Spelling | undefined {
  const exact = spellings?.find((each) => each.sign === sign);
  return exact ?? spellings?.find((each) => !each.sign || !sign);
}

export class Spellings {
  private readonly byFolded = new Map<string, Spelling[]>();

  /** Where two names share a spelling, the first has it. */
  constructor(entries: Iterable<[name: string, spellings: readonly string[]]>) {
    for (const [name, spellings] of entries) {
      for (const spelling of spellings) {
        const folded = fold(spelling);
        const others = this.byFolded.get(folded) ?? [];
        if (folded) this.byFolded.set(folded, [...others, { name, spelling, sign: valueSignOf(spelling) }]);
      }
    }
  }

  readonly find = remembering((text) => this.search(text));

  /** Whether the text is one of the spellings, with no typo. */
  has(text: string): boolean {
    const match = this.byFolded.size > 0 ? this.find(text) : undefined;
    return match !== undefined && !match.meant;
  }

  private search(text: string): NameMatch | undefined {
    if (this.byFolded.size === 0 || text.length > LONGEST_LABEL) return undefined;
    const [forms, sign] = [formsOf(text), valueSignOf(text)];
    for (const form of forms) {
      const exact = withSign(this.byFolded.get(form), sign);
      if (exact) return { name: exact.name };
    }
    // "Maker/Supplier" is a key that has both, and not one that has either: "Price/Unit" is no unit.
    const sides = text.includes('/')
      ? bareLabel(text)
          .split('/')
          .map((side) => withSign(this.byFolded.get(fold(side)), sign)?.name)
      : [];
    if (sides[0] !== undefined && sides.every((name) => name === sides[0])) return { name: sides[0] };
    const near: NameMatch[] = [];
    for (const form of forms) {
      for (const [folded, spellings] of this.byFolded) {
        // One typo leaves at least one end as it was.
        const mayBe = form[0] === folded[0] || form.at(-1) === folded.at(-1);
        const meant = mayBe && isTypo(form, folded, text) ? withSign(spellings, sign) : undefined;
        if (meant) near.push({ name: meant.name, meant: meant.spelling });
      }
    }
    return near.every(({ name }) => name === near[0].name) ? near[0] : undefined;
  }
}
