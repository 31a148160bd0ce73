import { plainForms } from '../../page/characters.js';
import { Lexer, Token } from '../file/lexer.js';
import { Unsupported } from '../unsupported.js';
import { RangeMap } from './range-map.js';

/** No glyph stands for a longer text. */
const MAX_TEXT_BYTES = 512;

/** Takes the last string read, as a code. */
export function takeCode(lexer: Lexer): number {
  let code = 0;
  for (let i = 0; i < lexer.textLength; i++) code = (code << 8) | lexer.text[i];
  lexer.textLength = 0;
  return code;
}

/** macOS lists all the characters that share a glyph: a tab, a return and a space; or a character and its radical. */
function withoutAliases(text: string): string {
  if (text.trim() === '') return ' ';
  const plain = plainForms(text);
  return text[0] !== text[1] && /^([\u3400-\u9fff])\1+$/.test(plain) ? plain[0] : text;
}

/** Takes the last string read, as UTF-16. */
function takeText(lexer: Lexer): string {
  const { text: bytes, textLength } = lexer;
  let text = textLength === 1 ? String.fromCharCode(bytes[0]) : '';
  for (let i = 1; i < Math.min(textLength, MAX_TEXT_BYTES); i += 2)
    text += String.fromCharCode((bytes[i - 1] << 8) | bytes[i]);
  lexer.textLength = 0;
  return text.length > 1 ? withoutAliases(text) : text;
}

function readCharacters(lexer: Lexer, map: RangeMap<string>): void {
  while (lexer.next() === Token.string) {
    const code = takeCode(lexer);
    if (lexer.next() === Token.string) map.set(code, takeText(lexer));
  }
}

function readRanges(lexer: Lexer, map: RangeMap<string>): void {
  while (lexer.next() === Token.string) {
    const first = takeCode(lexer);
    lexer.next();
    const last = takeCode(lexer);
    if (lexer.next() === Token.openArray) {
      for (let code = first; lexer.next() === Token.string; code++) map.set(code, takeText(lexer));
      continue;
    }
    const text = takeText(lexer);
    const end = text.length - 1;
    if (first === last) map.set(first, text);
    else map.setRange(first, last, (offset) => text.slice(0, end) + String.fromCharCode(text.charCodeAt(end) + offset));
  }
}

/** The text of each character code, from a font's ToUnicode stream. */
export function parseToUnicode(data: Buffer): RangeMap<string> {
  const map = new RangeMap<string>();
  const lexer = new Lexer(data);
  for (let token = lexer.next(); token !== Token.end; token = lexer.next()) {
    lexer.textLength = 0;
    if (token !== Token.keyword) continue;
    const keyword = lexer.source();
    if (keyword === 'beginbfchar') readCharacters(lexer, map);
    else if (keyword === 'beginbfrange') readRanges(lexer, map);
    else if (keyword === 'usecmap') throw new Unsupported('a ToUnicode map that builds on another');
  }
  return map;
}
