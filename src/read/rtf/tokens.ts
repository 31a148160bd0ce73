import { DocstitchError } from '../../model/errors.js';

export interface Control {
  word: string;
  value?: number;
  /** What \bin carries, a character for each byte. */
  data?: string;
}

/** A string is text that is not yet decoded, a character for each byte. */
export type Token = Control | string;

export interface Group {
  /** Its first control word, the star aside. */
  name: string;
  children: (Token | Group)[];
}

const DEEPEST_GROUP = 1000;
export const OPEN: Control = { word: '{' };
export const CLOSE: Control = { word: '}' };
const WORD = /\\([a-zA-Z]+)(-?\d+)? ?/y;
const TEXT = /[^\\{}\r\n]+|\\'([\da-fA-F]{2})|\\([\\{}])|[\r\n]+/y;

export function checkDepth(depth: number): void {
  if (depth > DEEPEST_GROUP)
    throw new DocstitchError('limit-exceeded', `its groups are nested more than ${DEEPEST_GROUP} deep`);
}

export class Tokens {
  private at = 0;

  constructor(private readonly source: string) {}

  next(): Token | undefined {
    const text = this.text();
    if (text) return text;
    const { source } = this;
    if (this.at >= source.length) return undefined;
    if (source[this.at] !== '\\') return source[this.at++] === '{' ? OPEN : CLOSE;
    WORD.lastIndex = this.at;
    const match = WORD.exec(source);
    if (!match) {
      const sign = source[this.at + 1] ?? '';
      this.at += 2;
      return { word: sign === '\r' || sign === '\n' ? 'par' : sign };
    }
    this.at = WORD.lastIndex;
    const control: Control = { word: match[1], value: match[2] === undefined ? undefined : Number(match[2]) };
    if (control.word === 'bin') {
      control.data = source.slice(this.at, this.at + Math.max(0, control.value ?? 0));
      this.at += control.data.length;
    }
    return control;
  }

  /** Whether the text just ahead has a control word. */
  soonHas(word: string): boolean {
    return this.source.slice(this.at, this.at + 40).includes(`\\${word}`);
  }

  /** Whether what follows holds no more RTF. */
  get exhausted(): boolean {
    return !/[\\{}]/.test(this.source.slice(this.at, this.at + 200));
  }

  /** Passes over the rest of the open group, and its closing brace. */
  skipGroup(): void {
    for (let depth = 1; depth > 0; ) {
      const token = this.next();
      if (token === undefined) return;
      if (token === OPEN) depth++;
      else if (token === CLOSE) depth--;
    }
  }

  /** The rest of the open group as a tree. */
  readGroup(name = '', depth = 0): Group {
    checkDepth(depth);
    const group: Group = { name, children: [] };
    for (let token = this.next(); token !== undefined && token !== CLOSE; token = this.next()) {
      if (!group.name && typeof token !== 'string' && token !== OPEN && token.word !== '*') group.name = token.word;
      group.children.push(token === OPEN ? this.readGroup('', depth + 1) : token);
    }
    return group;
  }

  private text(): string {
    let text = '';
    for (;;) {
      const first = this.source[this.at];
      if (first === '{' || first === '}') return text;
      TEXT.lastIndex = this.at;
      const match = TEXT.exec(this.source);
      if (!match) return text;
      this.at = TEXT.lastIndex;
      if (match[1]) text += String.fromCharCode(Number.parseInt(match[1], 16));
      else if (first !== '\r' && first !== '\n') text += match[2] ?? match[0];
    }
  }
}

export const isGroup = (node: Token | Group): node is Group => typeof node !== 'string' && 'children' in node;
export const isControl = (node: Token | Group): node is Control => typeof node !== 'string' && 'word' in node;

export const groupsOf = (group: Group | undefined, name?: string): Group[] =>
  (group?.children ?? []).filter(isGroup).filter((child) => name === undefined || child.name === name);

/** The groups of a name at any depth. */
export const findGroups = (group: Group, name: string): Group[] =>
  groupsOf(group).flatMap((child) => (child.name === name ? child : findGroups(child, name)));

/** The value of a control word that stands directly in the group; 1 if it has none. */
export function valueIn(group: Group | undefined, word: string): number | undefined {
  const control = group?.children.filter(isControl).find((child) => child.word === word);
  return control && (control.value ?? 1);
}
