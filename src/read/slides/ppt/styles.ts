// Paragraph and character properties. A mask says which are present, and they follow in a fixed order.
import type { Run } from '../../../model/blocks.js';
import type { ArtRecord } from '../../drawing/office-art.js';

export interface ParagraphStyle {
  hasBullet?: boolean;
  bullet?: string;
  bulletFont?: number;
  align?: number;
}

export interface CharacterStyle {
  look: Omit<Run, 'text'>;
  size?: number;
  font?: number;
  /** Red, green and blue from the lowest byte, and an index into the slide's scheme in the highest. */
  color?: number;
  /** A shadow or relief shows the letters whatever their colour. */
  hasShadow?: boolean;
  /** Which of the shape's numbering styles applies. */
  numbering: number;
}

export interface Numbering {
  scheme: number;
  start: number;
}

type Field = [mask: number, size: number];

const PARAGRAPH = {
  bulletFlags: [0xf, 2],
  bullet: [0x80, 2],
  bulletFont: [0x10, 2],
  bulletSize: [0x40, 2],
  bulletColor: [0x20, 4],
  align: [0x800, 2],
  lineSpacing: [0x1000, 2],
  spaceBefore: [0x2000, 2],
  spaceAfter: [0x4000, 2],
  margin: [0x100, 2],
  indent: [0x400, 2],
  tabSize: [0x8000, 2],
  tabCount: [0x100000, 2],
} satisfies Record<string, Field>;
const AFTER_TABS = { fontAlign: [0x10000, 2], wrap: [0xe0000, 2], direction: [0x200000, 2] } satisfies Record<
  string,
  Field
>;
const CHARACTER = {
  flags: [0xffff, 2],
  font: [0x10000, 2],
  asianFont: [0x200000, 2],
  ansiFont: [0x400000, 2],
  symbolFont: [0x800000, 2],
  size: [0x20000, 2],
  color: [0x40000, 4],
  rise: [0x80000, 2],
} satisfies Record<string, Field>;
const NUMBERING = { picture: [0x800000, 2], isOn: [0x2000000, 2], scheme: [0x1000000, 4] } satisfies Record<
  string,
  Field
>;
const LATER_CHARACTER = { extension: [0x100000, 4] } satisfies Record<string, Field>;
const SPECIAL = {
  spelling: [1, 2],
  language: [2, 2],
  otherLanguage: [4, 2],
  bidi: [0x40, 2],
  extension: [0x20, 4],
} satisfies Record<string, Field>;
const FLAGS = { bold: 1, italic: 2, underline: 4 };
const SHADOW_FLAGS = 0x210;
const ARABIC_PERIOD = 3;
/** From this kind of text on, a master's styles say which level each is for. */
const FIRST_DERIVED_KIND = 5;

class StyleCursor {
  private at = 0;

  constructor(private readonly data: Buffer) {}

  get isAtEnd(): boolean {
    return this.at >= this.data.length;
  }

  /** Zero past the end: lost styles are no reason to lose the text. */
  number(size: number): number {
    this.at += size;
    return this.at <= this.data.length ? this.data.readIntLE(this.at - size, size) : 0;
  }

  fields<Name extends string>(table: Record<Name, Field>, mask = this.number(4)): Partial<Record<Name, number>> {
    const present = Object.entries<Field>(table).filter(([, [bits]]) => mask & bits);
    return Object.fromEntries(present.map(([name, [, size]]) => [name, this.number(size)])) as Partial<
      Record<Name, number>
    >;
  }

  paragraph(): ParagraphStyle {
    const mask = this.number(4);
    const { bulletFlags = 0, bullet, bulletFont, align, tabCount = 0 } = this.fields(PARAGRAPH, mask);
    this.at += 4 * Math.max(0, tabCount);
    this.fields(AFTER_TABS, mask);
    return {
      ...(mask & 1 && { hasBullet: (bulletFlags & 1) === 1 }),
      ...(bullet && { bullet: String.fromCharCode(bullet) }),
      ...(bulletFont !== undefined && { bulletFont }),
      ...(align !== undefined && { align }),
    };
  }

  character(): CharacterStyle {
    const mask = this.number(4);
    const { flags = 0, size, font, color, rise } = this.fields(CHARACTER, mask);
    const look: CharacterStyle['look'] = {};
    for (const name of ['bold', 'italic', 'underline'] as const) if (flags & mask & FLAGS[name]) look[name] = true;
    if (rise) look.script = rise > 0 ? 'super' : 'sub';
    return {
      look,
      size,
      font,
      color,
      hasShadow: mask & SHADOW_FLAGS ? (flags & mask & SHADOW_FLAGS) !== 0 : undefined,
      numbering: (flags >> 10) & 15,
    };
  }
}

/** A style that holds up to a character, which is excluded. */
export type Stretch<Style> = Style & { end: number };

export interface TextStyles {
  paragraphs: Stretch<ParagraphStyle & { level: number }>[];
  characters: Stretch<CharacterStyle>[];
}

export function textStylesOf(record: ArtRecord | undefined, length: number): TextStyles {
  const cursor = new StyleCursor(record?.data ?? Buffer.alloc(0));
  const stretches = <Style>(read: () => Style): Stretch<Style>[] => {
    const all: Stretch<Style>[] = [];
    // Styles cover one character more than there is: the last paragraph's end.
    for (let end = 0; end <= length && !cursor.isAtEnd; ) {
      end += Math.max(0, cursor.number(4));
      all.push({ ...read(), end });
    }
    return all;
  };
  return {
    paragraphs: stretches(() => ({ level: cursor.number(2) & 7, ...cursor.paragraph() })),
    characters: stretches(() => cursor.character()),
  };
}

/** A master's style for each level of one kind of text. */
export function levelStylesOf({
  data,
  instance,
}: ArtRecord): (ParagraphStyle & Pick<CharacterStyle, 'size' | 'color' | 'hasShadow'>)[] {
  const cursor = new StyleCursor(data);
  const levels: ReturnType<typeof levelStylesOf> = [];
  for (let count = cursor.number(2) & 7; count > 0; count--) {
    if (instance >= FIRST_DERIVED_KIND) cursor.number(2);
    const [paragraph, { size, color, hasShadow }] = [cursor.paragraph(), cursor.character()];
    levels.push({
      ...levels.at(-1),
      ...paragraph,
      ...(size && { size }),
      ...(color !== undefined && { color }),
      ...(hasShadow !== undefined && { hasShadow }),
    });
  }
  return levels;
}

export function numberingsOf(record: ArtRecord | undefined): (Numbering | undefined)[] {
  const numberings: (Numbering | undefined)[] = [];
  for (const cursor = new StyleCursor(record?.data ?? Buffer.alloc(0)); !cursor.isAtEnd; ) {
    const { isOn, scheme = ARABIC_PERIOD } = cursor.fields(NUMBERING);
    cursor.fields(LATER_CHARACTER);
    cursor.fields(SPECIAL);
    numberings.push(isOn ? { scheme: scheme & 0xffff, start: scheme >> 16 || 1 } : undefined);
  }
  return numberings;
}
