// Escapes only what a GFM parser would take for markup, so that prose such as "2 * 3" or "a_b [1]" stays as it is.

const MAY_BE_MARKUP = /[\\*_~`$<&[\]|]/;
const DELIMITERS = /\*+|_+|~+|`+|\$+/g;
const CANDIDATES = new RegExp(`${DELIMITERS.source}|[\\\\<&[\\]]`, 'g');
const ALPHANUMERIC = /[\p{L}\p{N}]/u;
const TAG_OR_ADDRESS = /[A-Za-z/!?]|[^\s<>@]*@/y;
const LAST_WORD = /[^\s<>]*$/y;
const ENTITY = /#?[A-Za-z0-9]+;/y;
const WEB_ADDRESS = /https?(?=:\/\/)|www(?=\.)/gi;
const BLOCK_START =
  /^(?:#{1,6}(?:[ \t]|$)|>|[-+*](?:[ \t]|$)|[-=|: \t]+$|\*[* \t]+$|_[_ \t]+$|\[(?:[ xX\t]\]|(?:\\.|[^\]\\])*(?:\]:|$)))/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const NUMBERED = /^(\d{1,9})(?=[.)](?:[ \t]|$))/;

const isBlank = (character: string | undefined): boolean => character === ' ' || character === '\t';

const follows = (pattern: RegExp, text: string, at: number): boolean => {
  pattern.lastIndex = at;
  return pattern.test(text);
};

const isInsideWord = (text: string, start: number, end: number): boolean =>
  ALPHANUMERIC.test(text[start - 1] ?? '') && ALPHANUMERIC.test(text[end] ?? '');

/**
 * The delimiters that could pair up in a block's text. One alone is harmless, and so, where no markup of ours can come
 * to stand beside it, is one between spaces.
 */
export function pairingDelimiters(text: string, styled: boolean): string {
  let [seen, pairing] = ['', ''];
  if (!MAY_BE_MARKUP.test(text)) return pairing;
  for (const { 0: run, index } of text.matchAll(DELIMITERS)) {
    const [character, end] = [run[0], index + run.length];
    const spaced = isBlank(text[index - 1]) && isBlank(text[end]);
    if (
      !styled &&
      (character === '_' ? spaced || isInsideWord(text, index, end) : spaced && '*~'.includes(character))
    ) {
      continue;
    }
    // Two dollar signs together open a formula that a later paragraph may close.
    if (!seen.includes(character) && !run.startsWith('$$')) seen += character;
    else if (!pairing.includes(character)) pairing += character;
  }
  return pairing;
}

export interface EscapeContext {
  /** The delimiters to escape. With `[` among them, as in a link's text, every bracket is. */
  delimiters: string;
  /** Whether markup may follow the text directly. */
  beforeMarkup?: boolean;
}

/** Escapes a stretch of one line. */
export function escapeInline(text: string, { delimiters, beforeMarkup }: EscapeContext): string {
  if (!beforeMarkup && !MAY_BE_MARKUP.test(text)) return text;
  const isMarkup = (run: string, start: number): boolean => {
    const end = start + run.length;
    switch (run[0]) {
      case '\\':
        return !ALPHANUMERIC.test(text[end] ?? '');
      case '<':
        return follows(TAG_OR_ADDRESS, text, end) || (beforeMarkup === true && follows(LAST_WORD, text, end));
      case '&':
        return follows(ENTITY, text, end);
      case '[':
        return delimiters.includes('[') || text[end] === '^';
      case ']':
        return delimiters.includes('[') || text[end] === '(';
      case '_':
        return delimiters.includes('_') && !isInsideWord(text, start, end);
      default:
        return delimiters.includes(run[0]);
    }
  };
  const escaped = text.replace(CANDIDATES, (run, start) =>
    isMarkup(run, start) ? `\\${run[0]}`.repeat(run.length) : run,
  );
  // GFM makes a link of a bare address, which would swallow the backslashes or markup that touch it.
  if (escaped.search(WEB_ADDRESS) < 0) return escaped;
  return escaped.replace(/\S+/g, (word, at) =>
    /[\\|]/.test(word) || (beforeMarkup && at + word.length === escaped.length)
      ? word.replace(WEB_ADDRESS, '$&\\')
      : word,
  );
}

/** Keeps a finished line from opening a heading, list, quotation, table, rule, fence or definition. */
export function escapeLineStart(line: string): string {
  if (BLOCK_START.test(line)) return `\\${line}`;
  return line.replace(NUMBERED, '$1\\').replace(FENCE, (fence) => `\\${fence[0]}`.repeat(fence.length));
}

/** A fence of backticks longer than any run of them in the text. */
export function fenceFor(text: string, shortest: number): string {
  let length = shortest;
  for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}
