// A block's content, for the result of a conversion and for the source of a value alike.
import type { VNode } from 'preact';
import type { Source } from '../../../src/model/blocks.js';
import { slotsOf } from '../../../src/write/inspect/slots.js';
import type { JsonBlock, JsonCell, JsonRow, JsonText } from '../../../src/write/json/form.js';
import { Runs } from './runs.js';

/** Gives the parts to mark of the text from a place, if that is to be lit. */
export type Spotlight = (source: Source | undefined) => string[] | undefined;

interface BlockProps {
  block: JsonBlock;
  spotlight?: Spotlight;
  /** The index of the row or item that is chosen. Each has its own as `data-part`. */
  part?: number;
}

type Placed = Partial<JsonText> & { marker?: string; depth?: number; sources: Source[] };

/** A cell that is not wrapped: a number, or a few characters, which in Chinese would stand one below another. */
const UNBROKEN = /^(?:(?=.*\d)\P{L}{1,30}|.{1,4})$/u;

const classes = (...names: unknown[]): string => names.filter(Boolean).join(' ');

/** The place of the line or cell that a node is in. */
export function sourceAround(node: Node | null): { element: HTMLElement; source: Source } | undefined {
  const element = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('[data-source]');
  return element ? { element, source: JSON.parse(element.dataset.source as string) } : undefined;
}

function Line({
  of,
  kind,
  spotlight,
  index,
}: {
  of: Placed;
  kind: string;
  spotlight?: Spotlight;
  index?: number;
}): VNode {
  const marked = spotlight?.(of.sources[0]);
  return (
    <div
      class={classes(kind, marked && 'lit')}
      style={{ marginLeft: `${(of.depth ?? 0) * 1.5}em` }}
      data-part={index}
      data-source={spotlight && JSON.stringify(of.sources[0])}
    >
      {of.marker !== undefined && <span class="marker">{of.marker || '•'} </span>}
      <Runs of={of} marked={marked} />
    </div>
  );
}

function Cell({ cell, row, spotlight }: { cell: JsonCell; row: JsonRow; spotlight?: Spotlight }): VNode {
  const Tag = row.header ? 'th' : 'td';
  const marked = spotlight?.(cell.sources[0]);
  const isUnshown = row.layer || cell.hidden;
  return (
    <Tag
      colspan={cell.columnSpan}
      rowspan={cell.rowSpan}
      class={classes(
        marked && 'lit',
        cell.style?.bold && 'run-bold',
        isUnshown && 'unshown',
        UNBROKEN.test(cell.text) && 'unbroken',
      )}
      data-source={spotlight && JSON.stringify(cell.sources[0])}
    >
      {cell.blocks?.map((block, i) => <BlockContent key={i} block={block} spotlight={spotlight} />) ?? (
        <Runs of={cell} marked={marked} />
      )}
    </Tag>
  );
}

/** The number of the sheet's row in which something begins. */
export const sheetRowOf = ([source]: Source[]): string | undefined =>
  source && 'cell' in source ? /\d+/.exec(source.cell)?.[0] : undefined;

function Table({ rows, spotlight, part }: Omit<BlockProps, 'block'> & { rows: JsonRow[] }): VNode {
  return (
    <table>
      <tbody>
        {slotsOf(rows).map((slots, y) => (
          <tr key={y} data-part={y} class={classes(y === part && 'chosen')}>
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

export function BlockContent({ block, spotlight, part }: BlockProps): VNode {
  const { type, rows, items, level, align, description } = block;
  if (rows) return <Table rows={rows} spotlight={spotlight} part={part} />;
  if (items) {
    return (
      <div>
        {items.map((item, i) => (
          <Line key={i} of={item} kind={classes('text-item', i === part && 'chosen')} index={i} spotlight={spotlight} />
        ))}
      </div>
    );
  }
  const kind = classes(`text-${type}`, level && `level-${level}`, align && `align-${align}`);
  return <Line of={block.text ? block : { ...block, text: description }} kind={kind} spotlight={spotlight} />;
}
