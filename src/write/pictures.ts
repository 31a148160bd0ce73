import type { Block, Picture, Pictured } from '../model/blocks.js';
import type { OutputFile } from './options.js';

const EXTENSIONS: Record<string, string> = { jpeg: 'jpg', 'svg+xml': 'svg' };

function extensionOf({ mediaType }: Picture): string {
  const subtype = mediaType.replace(/^image\/(?:x-)?/, '');
  return EXTENSIONS[subtype] ?? (/^(?:png|gif|bmp|tiff|webp|emf|wmf)$/.test(subtype) ? subtype : 'bin');
}

function* picturedAmong(blocks: readonly Block[]): Generator<Pictured> {
  for (const block of blocks) {
    if (block.layer === 'hidden') continue;
    if (block.type === 'figure' || block.type === 'formula') yield block;
    if (block.type !== 'table') continue;
    for (const row of block.rows) for (const cell of row.cells) if (cell.blocks) yield* picturedAmong(cell.blocks);
  }
}

/** Where a result's pictures are saved. Their names owe nothing to the document's text. */
export class Pictures {
  private readonly paths = new Map<Picture, string>();

  constructor(blocks: readonly Block[], nameOf: (number: number, picture: Picture) => string) {
    for (const { image } of picturedAmong(blocks)) {
      if (!image || this.paths.has(image)) continue;
      this.paths.set(image, `${nameOf(this.paths.size + 1, image)}.${extensionOf(image)}`);
    }
  }

  pathOf({ image }: Pictured): string | undefined {
    return image && this.paths.get(image);
  }

  files(): OutputFile[] {
    const byPath = new Map(Array.from(this.paths, ([picture, path]) => [path, picture.data]));
    return Array.from(byPath, ([path, content]) => ({ path, content }));
  }
}

/** The pictures of x.pdf go to x.pdf.images/figure-1.png and so on. */
export const picturesBeside = (blocks: readonly Block[], name: string): Pictures =>
  new Pictures(blocks, (number) => `${name}.images/figure-${number}`);
