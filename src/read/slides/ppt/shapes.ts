// A slide's drawing: its shapes, groups and tables.
import type { Box } from '../../../model/geometry.js';
import type { Warn } from '../../../model/warnings.js';
import { checkNesting } from '../../flow/grid.js';
import type { FlowItem } from '../../flow/items.js';
import { EMBEDDED_OBJECT } from '../../flow/pictures.js';
import { mapped, NOWHERE, paragraphOf, type Role, type Shape } from '../slide.js';
import { type PptRecord, RECORD, recordIn, recordsIn, taggedRecords } from './records.js';
import { numberingsOf } from './styles.js';
import { tableOf } from './table.js';
import { paragraphsOf, TEXT_KIND, type TextContext } from './text.js';

export interface SlideContext extends TextContext {
  /** The placeholders' texts, which older versions keep in the list of slides. */
  outline: PptRecord[][];
  warn: Warn;
}

export const UNITS_PER_POINT = 8;
const PROPERTY = { wordArt: 0xc0, picture: 0x104, description: 0x381, table: 0x39f, groupFlags: 0x3bf };
/** The flag, and the bit that says it is in use. */
const HIDDEN_BITS = 0x20002;
const DELETED_FLAG = 8;
const COMPLEX_FLAG = 0x8000;
const PLACEHOLDER_ROLES: Record<number, Role | undefined> = {
  7: 'footer',
  8: 'page-number',
  9: 'footer',
  10: 'header',
};

/** A property's value is a number, or the length of data that follows the table. */
function propertiesOf(shape: PptRecord): Map<number, number | Buffer> {
  const properties = new Map<number, number | Buffer>();
  for (const { type, data, instance: count } of recordsIn(shape)) {
    if (type !== RECORD.properties && type !== RECORD.moreProperties) continue;
    for (let at = 0, extra = 6 * count; at < 6 * count && at + 6 <= data.length; at += 6) {
      const [id, value] = [data.readUInt16LE(at), data.readUInt32LE(at + 2)];
      properties.set(id & 0x3fff, id & COMPLEX_FLAG ? data.subarray(extra, extra + value) : value);
      if (id & COMPLEX_FLAG) extra += value;
    }
  }
  return properties;
}

const textIn = (value: number | Buffer | undefined): string =>
  typeof value === 'object' ? value.toString('utf16le').split('\0')[0] : '';

function boxIn(record: PptRecord | undefined): Box | undefined {
  if (!record) return undefined;
  const size = record.data.length >= 16 ? 4 : 2;
  const [a, b, x1, y1] = [0, 1, 2, 3].map((i) => record.data.readIntLE(i * size, size) / UNITS_PER_POINT);
  return record.type === RECORD.anchor ? { x0: b, y0: a, x1, y1 } : { x0: a, y0: b, x1, y1 };
}

function shapeOf(shape: PptRecord, context: SlideContext): Shape {
  const properties = propertiesOf(shape);
  const client = recordIn(shape, RECORD.clientData);
  const own = recordsIn(recordIn(shape, RECORD.textBox));
  const text = own[0]?.type === RECORD.outlineReference ? (context.outline[own[0].data.readUInt32LE(0)] ?? []) : own;
  const numberings = numberingsOf(taggedRecords(client).find(({ type }) => type === RECORD.numberedStyles));
  const hasText = text[0]?.type === RECORD.textHeader;
  const items: FlowItem[] = hasText
    ? paragraphsOf(text, numberings, context)
    : [paragraphOf(textIn(properties.get(PROPERTY.wordArt)))];
  if (recordIn(client, RECORD.objectReference)) context.warn('skipped-content', EMBEDDED_OBJECT, context.slideNumber);
  else if (properties.has(PROPERTY.picture))
    items.push({ kind: 'figure', description: textIn(properties.get(PROPERTY.description)) });
  const placeholder =
    recordIn(client, RECORD.footerPlaceholder)?.data[0] ?? recordIn(client, RECORD.placeholder)?.data[4];
  const isTitle = hasText && [TEXT_KIND.title, TEXT_KIND.centerTitle].includes(text[0].data[0]);
  return {
    box: boxIn(recordIn(shape, RECORD.childAnchor) ?? recordIn(shape, RECORD.anchor)) ?? NOWHERE,
    items,
    role: isTitle ? 'title' : PLACEHOLDER_ROLES[placeholder ?? 0],
    hidden: (Number(properties.get(PROPERTY.groupFlags)) & HIDDEN_BITS) === HIDDEN_BITS,
  };
}

/** A group's first shape stands for the group itself. */
function shapesInGroup(
  group: PptRecord | undefined,
  context: SlideContext,
  keeps: (shape: PptRecord) => boolean,
  depth: number,
): Shape[] {
  checkNesting(depth);
  const [head, ...children] = recordsIn(group);
  if (!head) return [];
  const members = children.flatMap((child) => {
    if (child.type === RECORD.group) return shapesInGroup(child, context, keeps, depth + 1);
    const isDeleted = (recordIn(child, RECORD.shapeAtom)?.data[4] ?? 0) & DELETED_FLAG;
    return child.type === RECORD.shape && !isDeleted && keeps(child) ? shapeOf(child, context) : [];
  });
  if (depth === 0) return members;
  const { box, hidden } = shapeOf(head, context);
  if (Number(propertiesOf(head).get(PROPERTY.table)) & 1) return [{ box, hidden, items: [tableOf(members)] }];
  const space = boxIn(recordIn(head, RECORD.groupSpace)) ?? box;
  return members.map((member) => ({ ...member, box: mapped(member.box, space, box), hidden: hidden || member.hidden }));
}

const topGroupOf = (slide: PptRecord | undefined): PptRecord | undefined =>
  recordIn(slide, RECORD.drawing, RECORD.drawingContainer, RECORD.group);

export const shapesOn = (slide: PptRecord | undefined, context: SlideContext): Shape[] =>
  shapesInGroup(topGroupOf(slide), context, () => true, 0);

/** The text that a master prints on each of its slides, as footers. */
export function fixedTextOn(master: PptRecord | undefined, context: SlideContext): Shape[] {
  const isFixedText = (shape: PptRecord): boolean =>
    !recordIn(shape, RECORD.clientData, RECORD.placeholder) &&
    recordIn(shape, RECORD.textBox, RECORD.textHeader)?.data[0] === TEXT_KIND.other;
  return shapesInGroup(topGroupOf(master), context, isFixedText, 0).map((shape) => ({ ...shape, role: 'footer' }));
}
