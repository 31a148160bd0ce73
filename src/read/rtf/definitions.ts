// The tables at the head of an RTF file, to which its text refers by number.

import type { Metadata } from '../../model/document.js';
import { codePageOfCharset } from '../flow/code-pages.js';
import type { Color } from '../flow/colors.js';
import type { ParagraphFormat } from '../flow/items.js';
import { LIST_LEVELS, type ListDefinition, type ListLevel, templateOfPlaceholders } from '../flow/numbering.js';
import { numberFormatOfCode } from '../flow/numerals.js';
import { LONGEST_STYLE_CHAIN, meaningOfStyle } from '../flow/style-names.js';
import { decodeBytes, textOfGroup } from './decoding.js';
import { type Group, groupsOf, isControl, isGroup, valueIn } from './tokens.js';

interface Font {
  name: string;
  codePage?: number;
}

const WESTERN = 1252;
const CHANNEL_SHIFTS = new Map([
  ['red', 16],
  ['green', 8],
  ['blue', 0],
]);

export class Definitions {
  codePage = WESTERN;
  defaultFont = 0;
  /** The colour of the page. */
  background?: Color;
  readonly fonts = new Map<number, Font>();
  readonly colours: (number | undefined)[] = [];
  readonly lists = new Map<number | undefined, ListDefinition>();
  readonly metadata: Pick<Metadata, 'title' | 'author'> = {};
  private readonly styles = new Map<number | undefined, { name: string; parent?: number }>();
  private readonly listsById = new Map<number | undefined, ListDefinition>();

  /** By the control word that opens each table. */
  readonly readers = new Map<string, (group: Group) => void>([
    ['fonttbl', (group) => this.readFonts(group)],
    ['colortbl', (group) => this.readColours(group)],
    ['stylesheet', (group) => this.readStyles(group)],
    ['listtable', (group) => this.readLists(group)],
    ['listoverridetable', (group) => this.readListUses(group)],
    ['info', (group) => this.readInfo(group)],
  ]);

  styleName(id: number): string | undefined {
    return this.styles.get(id)?.name;
  }

  /** What the name of a style, or of its nearest built-in ancestor, says. */
  meaningOf(id: number): ParagraphFormat | undefined {
    let style = this.styles.get(id);
    for (let depth = 0; style && depth < LONGEST_STYLE_CHAIN; depth++) {
      const meaning = meaningOfStyle(style.name);
      if (meaning) return meaning;
      style = this.styles.get(style.parent);
    }
    return undefined;
  }

  /** Each font is a group of its own, or they all follow each other in one. */
  private readFonts(table: Group): void {
    let font: Font = { name: '' };
    for (const token of table.children.flatMap((child) => (isGroup(child) ? child.children : child))) {
      if (typeof token === 'string')
        font.name += decodeBytes(token, font.codePage ?? this.codePage)
          .split(';')[0]
          .trim();
      else if (!isControl(token)) continue;
      else if (token.word === 'f') {
        font = { name: '' };
        this.fonts.set(token.value ?? 0, font);
      } else if (token.word === 'fcharset')
        font.codePage = token.value === 2 ? WESTERN : codePageOfCharset(token.value ?? 0);
      else if (token.word === 'cpg') font.codePage = token.value;
    }
  }

  private readColours(table: Group): void {
    let colour: number | undefined;
    for (const token of table.children) {
      if (typeof token === 'string') {
        for (const _ of token.matchAll(/;/g)) {
          this.colours.push(colour);
          colour = undefined;
        }
      } else if (isControl(token) && CHANNEL_SHIFTS.has(token.word)) {
        colour = (colour ?? 0) | (((token.value ?? 0) & 0xff) << (CHANNEL_SHIFTS.get(token.word) ?? 0));
      }
    }
  }

  private readStyles(table: Group): void {
    for (const style of groupsOf(table, 's')) {
      this.styles.set(valueIn(style, 's'), {
        name: textOfGroup(style, this.codePage).split(';')[0],
        parent: valueIn(style, 'sbasedon'),
      });
    }
  }

  private levelOf(level: Group): ListLevel {
    const font = this.fonts.get(valueIn(level, 'f') ?? -1);
    // The text's first character is its length.
    const text = textOfGroup(groupsOf(level, 'leveltext')[0], font?.codePage ?? this.codePage);
    return {
      format: numberFormatOfCode(valueIn(level, 'levelnfc') ?? valueIn(level, 'levelnfcn') ?? 0),
      template: templateOfPlaceholders(text.slice(1).replace(/;$/, '')),
      start: valueIn(level, 'levelstartat') ?? 1,
      font: font?.name,
      legal: valueIn(level, 'levellegal') === 1,
      restartedBy: valueIn(level, 'levelnorestart') === 1 ? 0 : undefined,
    };
  }

  private readLists(table: Group): void {
    for (const list of groupsOf(table, 'list')) {
      const levels = groupsOf(list, 'listlevel')
        .slice(0, LIST_LEVELS)
        .map((level) => this.levelOf(level));
      this.listsById.set(valueIn(list, 'listid'), { counts: [], levels });
    }
  }

  private readListUses(table: Group): void {
    for (const use of groupsOf(table, 'listoverride')) {
      const { counts = [], levels = [] } = this.listsById.get(valueIn(use, 'listid')) ?? {};
      const list = { counts, levels: [...levels], restarts: new Map<number, number>() };
      for (const [index, override] of groupsOf(use, 'lfolevel').slice(0, LIST_LEVELS).entries()) {
        const [level] = groupsOf(override, 'listlevel');
        if (level) list.levels[index] = this.levelOf(level);
        if (valueIn(override, 'listoverridestartat'))
          list.restarts.set(index, valueIn(level ?? override, 'levelstartat') ?? 1);
      }
      this.lists.set(valueIn(use, 'ls'), list);
    }
  }

  private readInfo(info: Group): void {
    // A field may stand twice, the second time in Unicode.
    const inUnicode = groupsOf(info, 'upr').flatMap((pair) => groupsOf(groupsOf(pair, 'ud')[0]));
    for (const field of [...groupsOf(info), ...inUnicode]) {
      const text = textOfGroup(field, this.codePage).trim();
      if (text && (field.name === 'title' || field.name === 'author')) this.metadata[field.name] = text;
    }
  }
}
