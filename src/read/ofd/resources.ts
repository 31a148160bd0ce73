// What pages refer to by id: fonts, pictures, colour spaces, drawing parameters and reusable drawings.
import { posix } from 'node:path';
import { NO_BYTES } from '../container/bytes.js';
import type { Package } from '../container/package.js';
import { childOf, childrenOf, textOf, type XmlElement } from '../container/xml.js';
import { describeFace } from '../pdf/page/face.js';
import { GRADIENT_COLOR } from '../pdf/page/paint.js';
import { FontFile } from './font-file.js';
import type { Ink, OfdFont } from './marks.js';
import { isTrue, numberOf, numbersOf, partAt } from './values.js';

const DEEPEST_INHERITANCE = 16;
const OPAQUE = 255;

export const opacityOf = (element: XmlElement): number =>
  Math.max(0, Math.min(1, numberOf(element.attributes.Alpha, OPAQUE) / OPAQUE));

export class Resources {
  /** `folders` are where its files may be: writers disagree on what the places in a list of resources start from. */
  private readonly byId = new Map<string, { element: XmlElement; folders: string[] }>();
  private readonly fonts = new Map<string | undefined, OfdFont>();
  private readonly listed = new Set<string>();

  constructor(
    private readonly parts: Package,
    private readonly defaultColorSpace: string,
  ) {}

  /** Adds the list of resources in a part. Ids are unique within a document. */
  add(part: string): void {
    if (this.listed.has(part)) return;
    this.listed.add(part);
    const [list, folder] = [this.parts.parse(part), posix.dirname(part)];
    const folders = [partAt(folder, list.attributes.BaseLoc), folder, ''];
    for (const element of childrenOf(list).flatMap((group) => childrenOf(group))) {
      this.byId.set(`${element.local} ${element.attributes.ID}`, { element, folders });
    }
  }

  get(kind: string, id: string | undefined): XmlElement | undefined {
    return this.byId.get(`${kind} ${id}`)?.element;
  }

  /** The part that holds a picture. */
  picture(id: string | undefined): string | undefined {
    return this.fileOf(`MultiMedia ${id}`, 'MediaFile');
  }

  font(id: string | undefined): OfdFont {
    const font = this.fonts.get(id) ?? this.loadFont(id);
    this.fonts.set(id, font);
    return font;
  }

  /** The drawing parameters with an id, and then those that they inherit from. */
  drawParams(id: string | undefined): XmlElement[] {
    const chain: XmlElement[] = [];
    let next = this.get('DrawParam', id);
    while (next && chain.push(next) < DEEPEST_INHERITANCE) next = this.get('DrawParam', next.attributes.Relative);
    return chain;
  }

  ink(color: XmlElement): Ink {
    const { Value, Index, ColorSpace = this.defaultColorSpace } = color.attributes;
    const opacity = opacityOf(color);
    if (childrenOf(color).length > 0) return { color: GRADIENT_COLOR, opacity, isExact: false };
    const space = this.get('ColorSpace', ColorSpace);
    const most = 2 ** Math.max(1, numberOf(space?.attributes.BitsPerComponent, 8)) - 1;
    const written = Value ?? textOf(childrenOf(childOf(space, 'Palette'))[numberOf(Index, -1)]);
    const values = numbersOf(written).map((value) => Math.max(0, Math.min(1, value / most)));
    const isCmyk = values.length === 4 && space?.attributes.Type?.toUpperCase() !== 'RGB';
    const [red, green, blue] = [0, 1, 2].map((i) =>
      Math.round(255 * (isCmyk ? (1 - values[i]) * (1 - values[3]) : (values[i] ?? values[0] ?? 0))),
    );
    return { color: (red << 16) | (green << 8) | blue, opacity, isExact: true };
  }

  private fileOf(key: string, local: string): string | undefined {
    const { element, folders = [] } = this.byId.get(key) ?? {};
    const place = textOf(childOf(element, local));
    return place ? folders.map((folder) => partAt(folder, place)).find((part) => this.parts.has(part)) : undefined;
  }

  private loadFont(id: string | undefined): OfdFont {
    const { FontName, FamilyName, Bold, Italic } = this.get('Font', id)?.attributes ?? {};
    const part = this.fileOf(`Font ${id}`, 'FontFile');
    let loaded: FontFile | undefined;
    const file = (): FontFile | undefined => {
      if (part !== undefined) loaded ??= new FontFile(this.parts.read(part) ?? NO_BYTES);
      return loaded;
    };
    const name = Buffer.from(FontName || FamilyName || '');
    const face = describeFace({
      name,
      flags: 0,
      isSlanted: isTrue(Italic, false),
      stemWidth: 0,
      program: () => NO_BYTES,
    });
    return { face: { ...face, bold: face.bold || isTrue(Bold, false) }, file };
  }
}
