// A CMap that the file embeds: which glyph, by its CID, each character code stands for.
import { Lexer, Token } from '../file/lexer.js';
import { Unsupported } from '../unsupported.js';
import { ONE_BYTE, TWO_BYTES } from './font.js';
import { RangeMap } from './range-map.js';
import { takeCode } from './to-unicode.js';

export interface CidMap {
  leastLead: number;
  cidOf(code: number): number;
}

const rare = (): Unsupported => new Unsupported('a rare CMap');

/** The least byte that begins a code of two bytes. Codes of one byte must all be below it. */
function readCodeSpace(lexer: Lexer): number {
  let leastLead = ONE_BYTE;
  let greatestSingle = -1;
  while (lexer.next() === Token.string) {
    const length = lexer.textLength;
    const first = takeCode(lexer);
    lexer.next();
    const last = takeCode(lexer);
    if (length === 1) greatestSingle = Math.max(greatestSingle, last);
    else if (length === 2) leastLead = Math.min(leastLead, first >> 8);
    else throw rare();
  }
  if (greatestSingle >= leastLead) throw rare();
  return greatestSingle < 0 ? TWO_BYTES : leastLead;
}

function readCids(lexer: Lexer, cids: RangeMap<number>, areRanges: boolean): void {
  while (lexer.next() === Token.string) {
    const first = takeCode(lexer);
    const last = areRanges && lexer.next() === Token.string ? takeCode(lexer) : first;
    const cid = lexer.nextNumber() | 0;
    if (first === last) cids.set(first, cid);
    else cids.setRange(first, last, (offset) => cid + offset);
  }
}

/** Only for horizontal writing, and a map that builds on no other. */
export function parseCidMap(data: Buffer): CidMap {
  const cids = new RangeMap<number>();
  const lexer = new Lexer(data);
  let leastLead: number | undefined;
  for (let token = lexer.next(); token !== Token.end; token = lexer.next()) {
    lexer.textLength = 0;
    if (token === Token.name && lexer.name === 'WMode' && lexer.nextNumber() > 0) throw rare();
    if (token !== Token.keyword) continue;
    const keyword = lexer.source();
    if (keyword === 'begincodespacerange' && leastLead === undefined) leastLead = readCodeSpace(lexer);
    else if (keyword === 'begincodespacerange' || keyword === 'usecmap') throw rare();
    else if (keyword === 'begincidchar' || keyword === 'begincidrange')
      readCids(lexer, cids, keyword === 'begincidrange');
  }
  if (leastLead === undefined) throw rare();
  return { leastLead, cidOf: (code) => cids.get(code) ?? 0 };
}
