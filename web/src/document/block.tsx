// A block's content, for the result of a conversion and for the source of a value alike.
import type { VNode } from 'preact';
import type { Source } from '../../../src/model/blocks.js';
import { slotsOf } from '../../../src/write/inspect/slots.js';
import type { JsonBlock, JsonCell, JsonRow, JsonText } from '../../../src/write/json/form.js';
import { Runs } from './runs.js';

/** Says whether the text from a place is to be lit, and which part of it. */
export type Spotlight = (source: Source | undefined) => { text: string } | undefined;

interface BlockProps {
  block: JsonBlock;
  spotlight?: Spotlight;
}

type Placed = Partial<JsonText> & { marker?: string; depth?: number; sources: Source[] };

function Line({ of, kind, spotlight }: { of: Placed; kind: string; spotlight?: Spotlight }): VNode {
  const light = spotlight?.(of.sources[0]);
  return (
    <div class={light ? `${kind} lit` : kind} style={{ marginLeft: `${(of.depth ?? 0) * 1.5}em` }}>
      {of.marker !== undefined && <span class="marker">{of.marker || '•'} </span>}
      <Runs of={of} marked={light?.text} />
    </div>
  );
}

function Cell({ cell, row, spotlight }: { cell: JsonCell; row: JsonRow; spotlight?: Spotlight }): VNode {
  const Tag = row.header ? 'th' : 'td';
  const light = spotlight?.(cell.sources[0]);
  const classes = [light && 'lit', cell.style?.bold && 'run-bold', (row.layer || cell.hidden) && 'unshown'];
  return (
    <Tag colspan={cell.columnSpan} rowspan={cell.rowSpan} class={classes.filter(Boolean).join(' ')}>
      {cell.blocks?.map((block, i) => <BlockContent key={i} block={block} spotlight={spotlight} />) ?? (
        <Runs of={cell} marked={light?.text} />
      )}
    </Tag>
  );
}

/** The number of the sheet's row in which something begins. */
export const sheetRowOf = ([source]: Source[]): string | undefined =>
  source && 'cell' in source ? /\d+/.exec(source.cell)?.[0] : undefined;

function Table({ rows, spotlight }: { rows: JsonRow[]; spotlight?: Spotlight }): VNode {
  return (
    <table>
      <tbody>
        {slotsOf(rows).map((slots, y) => (
          <tr key={y}>
            {sheetRowOf(rows[y].sources) && <td class="row-number">{sheetRowOf(rows[y].sources)}</td>}
            {slots.map((cell, x) =>
              cell ? <Cell key={x} cell={cell} row={rows[y]} spotlight={spotlight} /> : <td key={x} />,
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function BlockContent({ block, spotlight }: BlockProps): VNode {
  const { type, rows, items, level, align, description } = block;
  if (rows) return <Table rows={rows} spotlight={spotlight} />;
  if (items) {
    return (
      <div>
        {items.map((item, i) => (
          <Line key={i} of={item} kind="text-item" spotlight={spotlight} />
        ))}
      </div>
    );
  }
  const kind = [`text-${type}`, level && `level-${level}`, align && `align-${align}`].filter(Boolean).join(' ');
  return <Line of={block.text ? block : { ...block, text: description }} kind={kind} spotlight={spotlight} />;
}
