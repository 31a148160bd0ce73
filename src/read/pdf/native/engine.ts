// The built-in engine. It throws `Unsupported` at whatever it cannot read exactly.
import type { OutlineEntry } from '../../../model/document.js';
import { DocstitchError } from '../../../model/errors.js';
import type { Box } from '../../../model/geometry.js';
import type { Engine, Hints } from '../engine.js';
import { oneLine } from '../page/characters.js';
import { concealCoveredText } from '../page/covered-text.js';
import { Drawing } from '../page/drawing.js';
import { intersect, mapBox, matrixOf, type View, viewOf } from '../page/matrix.js';
import { readAnnotations } from './annotations.js';
import { type Attachment, attachmentsOf, dynamicXfaOf } from './attachments.js';
import { Interpreter, type Surroundings } from './content/interpreter.js';
import { idsOfType, readByScanning, readIndexed } from './file/cross-reference.js';
import { unlock } from './file/encryption.js';
import type { PdfFile } from './file/file.js';
import { MAX_STREAM_BYTES, tooLarge } from './file/filters.js';
import { asDict, type Dict, Ref } from './file/objects.js';
import { type PageTree, readPageTree } from './file/trees.js';
import type { Font } from './fonts/font.js';
import { loadFont, lostFont } from './fonts/load.js';
import { Layers } from './layers.js';
import { readOutline } from './outline.js';
import { Tags } from './tags.js';
import { Unsupported } from './unsupported.js';

const LETTER: Box = { x0: 0, y0: 0, x1: 612, y1: 792 };
const IDENTITY = matrixOf([1, 0, 0, 1, 0, 0]);
const LINE_FEED = Buffer.from('\n');
export const HEADER_REACH = 1024;
/** Files that were merged page by page repeat their fonts for each. */
const MAX_KEPT_FONTS = 512;

const UNTAGGED = (): undefined => undefined;

const hasArea = (box: Box): boolean => box.x1 > box.x0 && box.y1 > box.y0;

function boxOfPage(page: Dict, key: string): Box | undefined {
  const corners = page.owner(key)?.numbers(key);
  if (!corners) return undefined;
  const box = mapBox(IDENTITY, corners[0], corners[1], corners[2], corners[3]);
  return hasArea(box) ? box : undefined;
}

const unitOf = (page: Dict | undefined): number => Math.max(page?.number('UserUnit') ?? 0, 0) || 1;

function viewOfPage(page: Dict): View {
  const media = boxOfPage(page, 'MediaBox') ?? LETTER;
  const crop = intersect(boxOfPage(page, 'CropBox') ?? media, media);
  return viewOf(hasArea(crop) ? crop : media, (page.owner('Rotate')?.number('Rotate') ?? 0) / 90, unitOf(page));
}

export class NativeEngine implements Engine {
  readonly name = 'native';
  readonly pageCount: number;
  readonly title: string;
  readonly author: string;
  readonly tree: PageTree;
  readonly hints: Hints;
  private readonly file: PdfFile;
  private readonly catalog: Dict | undefined;
  private readonly layers: Layers;
  private readonly fonts = new Map<Dict | undefined, Font>();
  private tags: Tags | undefined;

  constructor(file: PdfFile, tree: PageTree) {
    const info = file.trailer.dict('Info');
    const root = file.trailer.entries.get('Root');
    this.file = file;
    this.tree = tree;
    this.catalog = file.trailer.dict('Root');
    this.pageCount = tree.pages.length;
    this.title = oneLine(info?.text('Title') ?? '');
    this.author = oneLine(info?.text('Author') ?? '');
    this.layers = new Layers(this.catalog);
    this.hints = {
      catalogId: root instanceof Ref ? root.id : undefined,
      hiddenLayers: this.layers.hiddenNames(),
      unitOf: (index) => unitOf(tree.pages[index]),
      annotate: (index, drawing) => {
        const page = tree.pages[index];
        if (page) this.annotate(page, drawing);
      },
    };
  }

  /** Whether its attachments are its content. */
  get isPortfolio(): boolean {
    return this.catalog?.entries.has('Collection') ?? false;
  }

  attachments(): Attachment[] {
    return attachmentsOf(this.file, this.catalog);
  }

  dynamicXfa(): Buffer | undefined {
    return dynamicXfaOf(this.file, this.catalog);
  }

  outline(): OutlineEntry[] {
    return readOutline(this.catalog, this.tree.pages);
  }

  draw(index: number): Drawing {
    const page = this.tree.pages[index];
    if (!page) throw new Unsupported('it is missing from the file', true);
    if (this.fonts.size > MAX_KEPT_FONTS) this.fonts.clear();
    this.tags ??= new Tags(this.file, this.catalog?.dict('StructTreeRoot'));
    const drawing = new Drawing(viewOfPage(page));
    const resources = page.owner('Resources')?.dict('Resources');
    new Interpreter(this.surroundings(this.tags.ofPage(page)), drawing, resources).execute(
      this.contentOf(page, drawing),
    );
    this.annotate(page, drawing);
    concealCoveredText(drawing);
    return drawing;
  }

  private surroundings(taggingOf: Surroundings['taggingOf']): Surroundings {
    const { file, layers } = this;
    return { file, font: (dict) => this.font(dict), isHidden: (layer) => layers.isHidden(layer), taggingOf };
  }

  private annotate(page: Dict, drawing: Drawing): void {
    if (page.entries.has('Annots'))
      readAnnotations(this.surroundings(UNTAGGED), this.catalog?.dict('AcroForm'), page, drawing);
  }

  private contentOf(page: Dict, drawing: Drawing): Buffer {
    const streams = page.list('Contents').map(asDict);
    const parts: Buffer[] = [];
    let length = 0;
    if (page.entries.get('Contents') instanceof Ref && page.get('Contents') === undefined) streams.push(undefined);
    for (const stream of streams) {
      const data = this.file.dataOf(stream);
      if (!stream || stream.isCutShort) drawing.damage = 'its content is missing or cut short';
      length += data.length;
      if (length > MAX_STREAM_BYTES) throw tooLarge();
      parts.push(data, LINE_FEED);
    }
    return streams.length === 1 ? parts[0] : Buffer.concat(parts);
  }

  private font(dict: Dict | undefined): Font {
    let font = this.fonts.get(dict);
    if (!font) {
      font = dict ? loadFont(this.file, dict) : lostFont();
      this.fonts.set(dict, font);
    }
    return font;
  }
}

const pagesOf = (file: PdfFile): PageTree => readPageTree(file.trailer.dict('Root')?.dict('Pages'));
const isEncrypted = (file: PdfFile): boolean => file.trailer.entries.has('Encrypt');

/** The file by its own index, unless that leads to no page. */
function readIfWhole(bytes: Buffer): PdfFile | undefined {
  try {
    const file = readIndexed(bytes);
    return isEncrypted(file) || pagesOf(file).pages.some(Boolean) ? file : undefined;
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
}

export function openNative(input: Uint8Array, passwords: readonly string[] = []): NativeEngine {
  const whole = Buffer.from(input.buffer, input.byteOffset, input.length);
  // Offsets count from the header, which something may have been put before.
  const bytes = whole.subarray(Math.max(0, whole.subarray(0, HEADER_REACH).indexOf('%PDF-')));
  const indexed = readIfWhole(bytes);
  const file = indexed ?? readByScanning(bytes);
  if (isEncrypted(file)) {
    if (!indexed) throw new Unsupported('an encrypted file without its index');
    file.decryption = unlock(file.trailer, passwords);
  }
  const tree = pagesOf(file);
  if (!tree.pages.some(Boolean)) tree.pages = idsOfType(file, 'Page').map((id) => asDict(file.load(id)));
  if (tree.pages.length > 0) return new NativeEngine(file, tree);
  if (tree.hasLoop) throw new DocstitchError('damaged-file', 'the list of pages contains itself');
  throw new Unsupported('no pages');
}
