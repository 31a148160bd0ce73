import { isWhitespace, type Lexer, packKeyword, Token } from '../file/lexer.js';

const ID = packKeyword('ID');
/** Operators follow the real end, so this many bytes of text tell it from the same letters in the picture. */
const LOOK_AHEAD = 10;

const isText = (byte: number): boolean => byte < 0x7f && (byte >= 32 || byte === 10 || byte === 13 || byte === 9);

/** Moves from after `BI` to after `EI`. */
export function skipInlineImage(lexer: Lexer): void {
  const { bytes } = lexer;
  let token = lexer.next();
  while (token !== Token.end && !(token === Token.keyword && lexer.keyword === ID)) token = lexer.next();
  let at = bytes.indexOf('EI', lexer.at);
  for (; at >= 0; at = bytes.indexOf('EI', at + 2)) {
    const after = bytes.subarray(at + 2, at + 2 + LOOK_AHEAD);
    if (after.length === 0 || (isWhitespace(after[0]) && after.every(isText))) break;
  }
  lexer.at = at < 0 ? bytes.length : at + 2;
}
