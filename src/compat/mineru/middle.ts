import type { Block, Figure, List, RichText, Table, TextBlock } from '../../model/blocks.js';
import type { Box } from '../../model/geometry.js';
import type { Line, PageContent } from '../../model/page.js';
import { textOfRuns } from '../../model/text.js';
import { partsOfLine } from '../../write/formulas.js';
import { rounded } from '../../write/geometry.js';
import type { Pictures } from '../../write/pictures.js';
import { boxOfBlock, discardedType, type Entry, type EntryPage, htmlOfTable, isFloat } from './entries.js';

interface MiddleLine {
  bbox?: number[];
  spans: object[];
  is_list_start_line?: true;
  is_list_end_line?: true;
}

const LEAF_TYPES: Partial<Record<Block['type'], string>> = {
  heading: 'title',
  list: 'list',
  'contents-entry': 'index',
};
const DELETED = { lines: [], lines_deleted: true };

const bboxOf = (box: Box | undefined): number[] | undefined => box && [box.x0, box.y0, box.x1, box.y1].map(rounded);

const isLatex = (block: Block): boolean => block.type === 'formula' && block.runs.every((run) => run.math);

/** Makes the blocks of one page. Whatever was moved here from another is marked `cross_page`. */
class PageBlocks {
  constructor(
    private readonly page: number,
    private readonly pictures: Pictures,
    private readonly contents: Map<number, PageContent>,
  ) {}

  /** As it stood on the page. */
  unjoined({ fragment, captions }: Entry, index: number): object {
    return this.block(fragment, { fragment, captions }, index);
  }

  joined(entry: Entry, index: number): object {
    return this.block(entry.whole, entry, index);
  }

  private block(content: Block | undefined, { fragment, captions }: Entry, index: number): object {
    const place = { bbox: bboxOf(boxOfBlock(fragment)), index };
    const lines = content ? { lines: this.linesOf(content) } : DELETED;
    if (!isFloat(fragment) && fragment.type !== 'code') {
      const type = discardedType(fragment) ?? (isLatex(fragment) ? 'interline_equation' : LEAF_TYPES[fragment.type]);
      return {
        type: type ?? 'text',
        ...place,
        level: fragment.type === 'heading' ? fragment.level : undefined,
        ...lines,
      };
    }
    const type = fragment.type === 'figure' ? 'image' : fragment.type;
    const children = (role: string, suffix: string): object[] =>
      captions
        .filter((caption) => caption.role === role)
        .map((caption) => ({
          type: `${type}_${suffix}`,
          bbox: bboxOf(boxOfBlock(caption)),
          index,
          lines: this.linesOf(caption),
          cross_page: caption.sources.some((source) => 'page' in source && source.page !== this.page) || undefined,
        }));
    const body = { type: `${type}_body`, ...place, ...lines };
    return { type, ...place, blocks: [...children('title', 'caption'), body, ...children('note', 'footnote')] };
  }

  private linesOf(block: Block): MiddleLine[] {
    if (isFloat(block)) return [this.floatLine(block)];
    if (block.type === 'list') return this.listLines(block);
    return this.textLines(block, block, 'marker' in block ? block.marker : '');
  }

  private floatLine(block: Table | Figure): MiddleLine {
    const bbox = bboxOf(boxOfBlock(block));
    if (block.type === 'table')
      return { bbox, spans: [{ bbox, type: 'table', html: htmlOfTable(block, this.pictures) }] };
    const image_path = this.pictures.pathOf(block)?.split('/').at(-1);
    return { bbox, spans: [{ bbox, type: 'image', image_path, content: textOfRuns(block.runs) || undefined }] };
  }

  private listLines(list: List): MiddleLine[] {
    return list.items.flatMap((item) => {
      const lines = this.textLines(item, list, item.marker);
      if (lines.length > 0) [lines[0].is_list_start_line, lines[lines.length - 1].is_list_end_line] = [true, true];
      return lines;
    });
  }

  private printedLine(line: Line, isDisplayed: boolean): MiddleLine {
    const spans = partsOfLine(line, this.contents.get(line.page)).map(({ text, x0, x1, formula }) => ({
      bbox: bboxOf(formula?.box ?? { x0, y0: line.y0, x1, y1: line.y1 }),
      type: !formula ? 'text' : isDisplayed ? 'interline_equation' : 'inline_equation',
      content: formula?.latex ?? text,
      cross_page: line.page !== this.page || undefined,
    }));
    return { bbox: isDisplayed ? spans[0]?.bbox : bboxOf(line), spans };
  }

  private textLines({ lines, runs }: RichText, block: TextBlock | List, marker: string): MiddleLine[] {
    const type = isLatex(block) ? 'interline_equation' : 'text';
    const lineOf = (box: Box | undefined, content: string): MiddleLine => {
      const bbox = bboxOf(box);
      return { bbox, spans: [{ bbox, type, content }] };
    };
    if (lines?.length) return lines.map((line) => this.printedLine(line, isLatex(block)));
    const text = `${marker} ${textOfRuns(runs)}`.trim();
    return text ? [lineOf(boxOfBlock(block), text)] : [];
  }
}

export function middlePage(
  { page, body, discarded }: EntryPage,
  pictures: Pictures,
  contents: Map<number, PageContent>,
): object {
  const blocks = new PageBlocks(page.number, pictures, contents);
  return {
    page_idx: page.number - 1,
    page_size: [page.width, page.height].map(rounded),
    preproc_blocks: body.map((entry, index) => blocks.unjoined(entry, index)),
    para_blocks: body.map((entry, index) => blocks.joined(entry, index)),
    discarded_blocks: discarded.map((entry, index) => blocks.unjoined(entry, body.length + index)),
  };
}
