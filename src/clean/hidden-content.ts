// The `hidden` option: what readers and modules labelled hidden is brought into the body, or warned of.
import type { Block, Cell, Run, Source } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { textOfBlock, textOfRuns } from '../model/text.js';
import type { Warn } from '../model/warnings.js';

const MOST_PLACES_NAMED = 8;

/** Finds hidden content, and shows it if asked to. Each method says whether there was any. */
class HiddenContent {
  constructor(private readonly reveal: boolean) {}

  inBlock(block: Block): boolean {
    let found = block.layer === 'hidden';
    if (found && this.reveal) block.layer = 'body';
    if (block.type === 'list') return block.items.filter((item) => this.inRuns(item.runs)).length > 0 || found;
    if (block.type !== 'table') return this.inRuns(block.runs) || found;
    for (const row of block.rows) {
      if (row.layer === 'hidden') {
        found = true;
        if (this.reveal) delete row.layer;
      }
      for (const cell of row.cells) found = this.inCell(cell) || found;
    }
    return found;
  }

  private inCell(cell: Cell): boolean {
    const whole = cell.hidden === true;
    const part = cell.blocks ? cell.blocks.filter((block) => this.inBlock(block)).length > 0 : this.inRuns(cell.runs);
    if (this.reveal && whole) delete cell.hidden;
    if (this.reveal && part) cell.text = cell.blocks?.map(textOfBlock).join('\n') ?? textOfRuns(cell.runs ?? []);
    return whole || part;
  }

  private inRuns(runs: Run[] | undefined): boolean {
    if (!runs?.some((run) => run.hidden)) return false;
    if (this.reveal) for (const run of runs) delete run.hidden;
    return true;
  }
}

function placeName(source: Source): string {
  if ('page' in source) return `page ${source.page}`;
  return 'sheet' in source ? `sheet ${source.sheet}` : `paragraph ${source.paragraph}`;
}

/** Brings hidden content into the body, or warns of where it was left out. */
export function settleHidden(document: Document, choice: 'skip' | 'include' | undefined, warn: Warn): void {
  const hidden = new HiddenContent(choice === 'include');
  const blocks = document.blocks.filter((block) => hidden.inBlock(block));
  if (choice === 'include' || blocks.length === 0) return;
  const places = [...new Set(blocks.flatMap((block) => block.sources.slice(0, 1).map(placeName)))];
  const more = places.length > MOST_PLACES_NAMED ? ` and ${places.length - MOST_PLACES_NAMED} more` : '';
  warn('hidden-left-out', { places: places.slice(0, MOST_PLACES_NAMED).join(', ') + more || 'in the text' });
}
