// Outlook keeps a message's body as compressed RTF ([MS-OXRTFCP]), which often only wraps the sender's HTML ([MS-OXRTFEX]).
import { u32 } from '../container/bytes.js';
import { codePageOfCharset } from '../flow/code-pages.js';
import { decodeBytes } from '../rtf/decoding.js';
import { CLOSE, type Control, checkDepth, groupsOf, OPEN, Tokens, valueIn } from '../rtf/tokens.js';
import { CHARACTERS } from '../rtf/words.js';

const HEADER_SIZE = 16;
const WINDOW_SIZE = 4096;
/** A reference of two bytes gives at most 17. */
const HIGHEST_RATIO = 9;
/** What the format puts in the window before the first byte. */
const PRESET =
  '{\\rtf1\\ansi\\mac\\deff0\\deftab720{\\fonttbl;}{\\f0\\fnil \\froman \\fswiss \\fmodern \\fscript \\fdecor MS Sans Serif' +
  'SymbolArialTimes New RomanCourier{\\colortbl\\red0\\green0\\blue0\r\n\\par \\pard\\plain\\f0\\fs20\\b\\i\\u\\tab\\tx';

/** Nothing if it is damaged. */
export function unpackRtf(packed: Buffer): Buffer | undefined {
  const [size, method] = [u32(packed, 4), packed.toString('latin1', 8, 12)];
  if (method === 'MELA') return packed.subarray(HEADER_SIZE);
  if (method !== 'LZFu' || size > HIGHEST_RATIO * packed.length) return undefined;
  const out = Buffer.alloc(PRESET.length + size, PRESET, 'latin1');
  let end = PRESET.length;
  for (let at = HEADER_SIZE, flags = 1; at < packed.length && end < out.length; flags >>= 1) {
    // A ninth bit marks when the eight flags are used up.
    if (flags === 1) flags = packed[at++] | 0x100;
    if (!(flags & 1)) {
      out[end++] = packed[at++];
      continue;
    }
    const reference = (packed[at++] << 8) | packed[at++];
    const distance = (end - (reference >> 4) + WINDOW_SIZE) % WINDOW_SIZE;
    if (distance === 0) break;
    for (let left = (reference & 15) + 2; left > 0; left--, end++) out[end] = out[end - distance];
  }
  return end >= out.length ? out.subarray(PRESET.length) : undefined;
}

/** What an RTF body was made from, if it only wraps another. */
export const originOfRtf = (rtf: Buffer): string | undefined =>
  /\\from(html|text)/.exec(rtf.toString('latin1', 0, 200))?.[1];

interface State {
  /** Within what only readers of RTF are to see. */
  isRtfOnly?: boolean;
  isMarkup?: boolean;
  codePage?: number;
  fallbackLength: number;
}

const UNREAD = new Set(['colortbl', 'stylesheet', 'info', 'pict', 'pntext']);
const ESCAPES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

class HtmlUnwrapper {
  private html = '';
  private state: State = { fallbackLength: 1 };
  private readonly outer: State[] = [];
  private readonly fontCodePages = new Map<number | undefined, number | undefined>();
  private codePage = 1252;
  private toSkip = 0;
  private isStarred = false;

  constructor(private readonly tokens: Tokens) {}

  read(): string {
    for (let token = this.tokens.next(); token !== undefined; token = this.tokens.next()) {
      const { state, toSkip } = this;
      this.toSkip = 0;
      if (typeof token === 'string') {
        const text = decodeBytes(token.slice(toSkip), (!state.isMarkup && state.codePage) || this.codePage);
        // Outlook writes a no-break space as its Western byte, whatever the code page.
        this.write(token.includes('\xa0') ? text.replaceAll('\ufffd', '\u00a0') : text);
      } else if (token === OPEN) checkDepth(this.outer.push({ ...state }));
      else if (token === CLOSE) this.closeGroup();
      else this.obey(token);
    }
    return this.html;
  }

  private closeGroup(): void {
    this.state = this.outer.pop() ?? this.state;
  }

  private write(text: string): void {
    const { isRtfOnly, isMarkup } = this.state;
    if (!isRtfOnly) this.html += isMarkup ? text : text.replace(/[<>]|&(?!#?\w{1,32};)/g, (sign) => ESCAPES[sign]);
  }

  private obey({ word, value }: Control): void {
    const { state, tokens, isStarred } = this;
    this.isStarred = word === '*';
    if (word === 'htmltag') Object.assign(state, { isMarkup: true, isRtfOnly: false });
    else if (word === 'fonttbl') {
      for (const font of groupsOf(tokens.readGroup(word))) {
        this.fontCodePages.set(valueIn(font, 'f'), codePageOfCharset(valueIn(font, 'fcharset') ?? 0));
      }
      this.closeGroup();
    } else if (isStarred || UNREAD.has(word)) {
      tokens.skipGroup();
      this.closeGroup();
    } else if (word === 'htmlrtf') state.isRtfOnly = value !== 0;
    else if (word === 'ansicpg') this.codePage = value ?? this.codePage;
    else if (word === 'f') state.codePage = this.fontCodePages.get(value);
    else if (word === 'uc') state.fallbackLength = value ?? 1;
    else if (word === 'u') {
      this.write(String.fromCharCode(value ?? 0));
      this.toSkip = state.fallbackLength;
    } else this.write(word === 'par' ? '\n' : (CHARACTERS.get(word) ?? ''));
  }
}

export const htmlInRtf = (rtf: Buffer): string => new HtmlUnwrapper(new Tokens(rtf.toString('latin1'))).read();
