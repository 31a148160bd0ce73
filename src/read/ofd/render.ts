// Draws a page by writing its marks as a PDF of one page, for PDFium. No Chinese font comes with that, so Chinese in a font
// that the file does not embed is drawn in one of the system's, or else left out.
import { existsSync, readFileSync } from 'node:fs';
import type { Box } from '../../model/geometry.js';
import type { Bitmap } from '../../model/page.js';
import type { Package } from '../container/package.js';
import { standardWidths } from '../pdf/native/fonts/standard.js';
import { compose, type Matrix } from '../pdf/page/matrix.js';
import { openWithPdfium } from '../pdf/pdfium/engine.js';
import { FontFile } from './font-file.js';
import type { Glyph, Ink, MarkedPage, PathMark, PictureMark, TextMark } from './marks.js';
import { type PdfImage, pdfImageOf } from './pictures.js';
import { substituteFor } from './text.js';

const numbers = (...values: number[]): string => values.map((value) => value.toFixed(5)).join(' ');
const matrixText = ({ a, b, c, d, e, f }: Matrix): string => numbers(a, b, c, d, e, f);
const hex = (code: number, digits: number): string => `<${code.toString(16).padStart(digits, '0')}>`;

/** Where Windows, macOS and the commonest Linux packages put a Chinese font. */
const SYSTEM_FONTS = [
  'C:/Windows/Fonts/simsun.ttc',
  '/System/Library/Fonts/Hiragino Sans GB.ttc',
  '/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc',
  '/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc',
  '/usr/share/fonts/truetype/wqy/wqy-microhei.ttc',
];
let systemFonts: FontFile[] | undefined;

function systemFont(): FontFile | undefined {
  systemFonts ??= SYSTEM_FONTS.filter(existsSync)
    .slice(0, 1)
    .map((path) => new FontFile(readFileSync(path)));
  return systemFonts[0];
}

class PageWriter {
  private readonly objects: Uint8Array[] = [];
  private readonly content: string[] = [];
  /** The number of each object that is used again, by what it was made of. */
  private readonly shared = new Map<unknown, number>();
  /** The page's resources. Each is named for its object's number, and listed under every kind. */
  private readonly resources = new Set<number>();

  constructor(
    private readonly page: MarkedPage,
    private readonly parts: Package,
  ) {}

  async write(): Promise<Buffer> {
    const { width, height, marks } = this.page;
    this.content.push(`1 0 0 -1 0 ${numbers(height)} cm`);
    for (const mark of marks) {
      this.content.push('q');
      if (mark.kind === 'text') this.text(mark);
      else if (mark.kind === 'path') this.path(mark);
      else await this.picture(mark);
      this.content.push('Q');
    }
    const contents = this.add('', Buffer.from(this.content.join('\n')));
    const all = this.add(Array.from(this.resources, (number) => `/R${number} ${number} 0 R`).join(''));
    const resources = ['Font', 'XObject', 'ExtGState'].map((kind) => `/${kind} ${all} 0 R`).join('');
    const page = this.add(
      `/Type/Page/MediaBox[0 0 ${numbers(width, height)}]/Resources<<${resources}>>/Contents ${contents} 0 R`,
    );
    const catalog = this.add(`/Type/Catalog/Pages ${this.add(`/Type/Pages/Count 1/Kids[${page} 0 R]`)} 0 R`);
    const header = Buffer.from('%PDF-1.7\n');
    let [table, offset] = [`xref\n0 ${catalog + 1}\n0000000000 65535 f \n`, header.length];
    for (const object of this.objects) {
      table += `${String(offset).padStart(10, '0')} 00000 n \n`;
      offset += object.length;
    }
    const trailer = `trailer<</Size ${catalog + 1}/Root ${catalog} 0 R>>\nstartxref\n${offset}\n%%EOF`;
    return Buffer.concat([header, ...this.objects, Buffer.from(table + trailer)]);
  }

  private add(entries: string, stream?: Uint8Array): number {
    const start = `${this.objects.length + 1} 0 obj<<${entries}`;
    const pieces = stream ? [`${start}/Length ${stream.length}>>stream\n`, stream, '\nendstream'] : [`${start}>>`];
    return this.objects.push(Buffer.concat([...pieces, '\nendobj\n'].map((piece) => Buffer.from(piece))));
  }

  private once(key: unknown, make: () => number): number {
    const number = this.shared.get(key) ?? make();
    this.shared.set(key, number);
    return number;
  }

  private resource(entries: string): string {
    const number = this.once(entries, () => this.add(entries));
    this.resources.add(number);
    return `/R${number}`;
  }

  private setInk({ color, opacity }: Ink, isStroke = false): void {
    const channels = numbers(...[16, 8, 0].map((shift) => ((color >> shift) & 255) / 255));
    const state = this.resource(`/${isStroke ? 'CA' : 'ca'} ${numbers(opacity)}`);
    this.content.push(`${channels} ${isStroke ? 'RG' : 'rg'} ${state} gs`);
  }

  private clipTo({ x0, y0, x1, y1 }: Box): void {
    const [left, top] = [Math.max(0, x0), Math.max(0, y0)];
    const [width, height] = [Math.min(x1, this.page.width) - left, Math.min(y1, this.page.height) - top];
    this.content.push(`${numbers(left, top, Math.max(0, width), Math.max(0, height))} re W n`);
  }

  /** A font whose codes are the numbers of its glyphs. */
  private embeddedFont({ bytes }: FontFile): string {
    const file = this.once(bytes, () => this.add('', bytes));
    const system = '/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/CIDToGIDMap/Identity';
    const font = `/Type/Font/Subtype/CIDFontType2/BaseFont/F${file}${system}/FontDescriptor<</Flags 4/FontFile2 ${file} 0 R>>`;
    return this.resource(`/Type/Font/Subtype/Type0/BaseFont/F${file}/Encoding/Identity-H/DescendantFonts[<<${font}>>]`);
  }

  /** The font and code that draw a glyph, and how much it must be narrowed. */
  private shapeOf(
    { text, id, width }: Glyph,
    { font, face }: TextMark,
  ): [font: string, code: string, narrowing: number] | undefined {
    const [file, code] = [font.file(), text.charCodeAt(0)];
    if (file && id !== undefined) return [this.embeddedFont(file), hex(id, 4), 1];
    if (code > 0xff) {
      const system = systemFont();
      const glyph = system?.glyphOf(code);
      return system && glyph ? [this.embeddedFont(system), hex(glyph, 4), 1] : undefined;
    }
    const name = substituteFor(face);
    const ownWidth = standardWidths(name).get(text);
    if (!ownWidth) return undefined;
    const substitute = this.resource(`/Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding`);
    return [substitute, hex(code, 2), Math.min(1, (1000 * width) / ownWidth)];
  }

  private text(mark: TextMark): void {
    const { ink, em, matrix, glyphs } = mark;
    if (!ink) return;
    this.setInk(ink);
    for (const glyph of glyphs) {
      const [font, code, narrowing = 1] = this.shapeOf(glyph, mark) ?? [];
      const place = compose({ ...em, a: em.a * narrowing, b: em.b * narrowing, e: glyph.x, f: glyph.y }, matrix);
      if (font) this.content.push(`BT ${font} 1 Tf ${matrixText(place)} Tm ${code} Tj ET`);
    }
  }

  private path({ matrix, segments, fill: stated, stroke, lineWidth, isEvenOdd, clip }: PathMark): void {
    // A pattern is mostly clear, so a stand-in colour would cover the page.
    const fill = stated?.isExact ? stated : undefined;
    if (!fill && !stroke) return;
    this.clipTo(clip);
    if (fill) this.setInk(fill);
    if (stroke) this.setInk(stroke, true);
    this.content.push(`${matrixText(matrix)} cm ${numbers(lineWidth)} w`);
    for (const [operator, ...values] of segments) this.content.push(`${numbers(...values)} ${operator}`);
    this.content.push(fill ? (stroke ? 'B' : 'f') + (isEvenOdd ? '*' : '') : 'S');
  }

  private addImage({ entries, data, mask }: PdfImage): number {
    return this.add(entries + (mask ? `/SMask ${this.addImage(mask)} 0 R` : ''), data);
  }

  private async picture({ matrix, part, opacity, clip }: PictureMark): Promise<void> {
    const bytes = this.shared.has(part) ? undefined : this.parts.read(part);
    const image = bytes && (await pdfImageOf(bytes));
    const number = this.once(part, () => (image ? this.addImage(image) : 0));
    if (number === 0) return;
    this.resources.add(number);
    this.clipTo(clip);
    // Darkening lets text show through a seal whose picture has a white ground.
    const state = this.resource(`/ca ${numbers(opacity)}/BM/Darken`);
    this.content.push(`${state} gs ${matrixText(matrix)} cm 1 0 0 -1 0 1 cm /R${number} Do`);
  }
}

export async function renderMarks(page: MarkedPage, parts: Package, scale: number): Promise<Bitmap> {
  const engine = await openWithPdfium(await new PageWriter(page, parts).write(), [], undefined);
  try {
    return engine.render(0, scale);
  } finally {
    engine.close();
  }
}
