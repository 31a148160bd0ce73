// What is read back of a document's JSON form (schema/document.schema.json). Keys that are not named here are dropped.
import * as z from 'zod';
import type { Block, Cell, Run, Table } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { PARAGRAPH_BREAK } from '../../model/text.js';
import type { WarningCode } from '../../model/warnings.js';

/** No reader makes a wider table, and writers lay out every column. */
const MOST_COLUMNS = 16_384;

const text = z.string();
const index = z.int().min(0);
const position = z.int().min(1);
const mark = z.literal(true).optional();
const align = z.enum(['center', 'right']).optional();
const box = z.object({ x0: z.number(), y0: z.number(), x1: z.number(), y1: z.number() });
const sources = z.array(
  z.union([z.object({ page: position, box }), z.object({ sheet: text, cell: text }), z.object({ paragraph: index })]),
);

const run = z.object({
  text,
  bold: mark,
  italic: mark,
  underline: mark,
  strike: mark,
  code: mark,
  script: z.enum(['super', 'sub']).optional(),
  link: text.optional(),
  math: mark,
  note: text.optional(),
  hidden: mark,
});

/** Plain text is stored without its runs. The break between a list item's paragraphs is a run of its own. */
const PLAIN_RUNS = new RegExp(`(${PARAGRAPH_BREAK})`);
const richText = { text, runs: z.array(run).optional() };
const withRuns = <Rest>({ text, runs, ...rest }: Rest & { text: string; runs?: Run[] }) => ({
  ...rest,
  runs: runs ?? text.split(PLAIN_RUNS).flatMap((part) => (part ? { text: part } : [])),
});

const range = { start: index, end: index };
const placed = {
  layer: z.enum(['body', 'header', 'footer', 'page-number', 'repeat', 'hidden']),
  sources,
  crossPage: mark,
  joins: z
    .array(z.object({ across: z.enum(['page', 'column']), source: index, evidence: z.record(text, z.number()) }))
    .optional(),
  annotations: z
    .array(
      z.object({
        module: text,
        label: text,
        text,
        ...range,
        groups: z.array(text).optional(),
        key: z.object(range).optional(),
      }),
    )
    .optional(),
};

const depth = index.max(1000);
const textBlock = <Type extends string, Own extends z.ZodRawShape>(type: Type, own: Own) =>
  z.object({ type: z.literal(type), ...placed, ...richText, size: z.number().optional(), align, ...own });

const cell: z.ZodType<Cell> = z.object({
  column: index,
  ...richText,
  rowSpan: position.optional(),
  columnSpan: position.optional(),
  raw: z.union([z.number(), z.boolean(), text]).optional(),
  style: z
    .object({ bold: mark, fill: index.optional(), border: mark, underlined: mark, size: z.number().optional(), align })
    .optional(),
  hidden: mark,
  sources,
  blocks: z.array(z.lazy(() => block)).optional(),
});

const holdsItsCells = ({ rows, columnCount }: Table): boolean =>
  rows.every(({ cells }) => cells.every(({ column, columnSpan = 1 }) => column + columnSpan <= columnCount));

const table = z
  .object({
    type: z.literal('table'),
    ...placed,
    id: text.optional(),
    columnCount: index.max(MOST_COLUMNS),
    rows: z.array(
      z.object({ header: mark, layer: z.enum(['repeat', 'hidden']).optional(), sources, cells: z.array(cell) }),
    ),
  })
  .refine(holdsItsCells, 'a cell lies outside its table');

const block: z.ZodType<Block> = z
  .discriminatedUnion('type', [
    textBlock('heading', { level: depth.min(1) }),
    textBlock('paragraph', {}),
    textBlock('contents-entry', { depth }),
    textBlock('caption', { role: z.enum(['title', 'note']), target: text.optional() }),
    textBlock('code', { language: text.optional() }),
    textBlock('formula', {}),
    textBlock('footnote', { id: text, marker: text }),
    textBlock('figure', { id: text.optional(), description: text.optional() }),
    z.object({
      type: z.literal('list'),
      ...placed,
      items: z.array(z.object({ marker: text, depth, ...richText, sources }).transform(withRuns)).min(1),
    }),
    table,
  ])
  .transform((stored) => ('text' in stored ? (withRuns(stored) as Block) : stored));

export const STORED_DOCUMENT: z.ZodType<Document> = z.object({
  metadata: z.object({ format: text, name: text.optional(), title: text.optional(), author: text.optional() }),
  pages: z.array(
    z.object({
      number: position.max(1_000_000),
      kind: z.enum(['page', 'sheet', 'slide']),
      name: text.optional(),
      width: z.number(),
      height: z.number(),
      turn: z.literal([0, 1, 2, 3]).optional(),
      engine: text.optional(),
    }),
  ),
  outline: z.array(z.object({ title: text, level: position, page: position.optional() })),
  warnings: z.array(
    z.object({
      // A plugin may have its own codes.
      code: text.transform((code) => code as WarningCode),
      message: text,
      page: position.optional(),
      box: box.optional(),
      reason: text.optional(),
      params: z.record(text, z.union([text, z.number()])).optional(),
    }),
  ),
  blocks: z.array(block),
});
