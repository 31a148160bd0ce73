// A slide's drawing: its shapes, groups and tables.

import { WHITE } from '../../../model/colors.js';
import type { Box } from '../../../model/geometry.js';
import { textOfRuns } from '../../../model/text.js';
import { type Warn, warnInto } from '../../../model/warnings.js';
import { u32 } from '../../container/bytes.js';
import {
  ART,
  type ArtRecord,
  backgroundShapeOf,
  fillOfShape,
  idOfShape,
  isArrow,
  opacityOfShape,
  propertiesOf,
  recordIn,
  recordsIn,
} from '../../drawing/office-art.js';
import type { PictureStore } from '../../drawing/picture-store.js';
import { mapped } from '../../drawing/transform.js';
import type { Color } from '../../flow/colors.js';
import { checkNesting } from '../../flow/grid.js';
import type { EmbeddedObject, FlowFigure, FlowItem } from '../../flow/items.js';
import { objectFigure } from '../../flow/objects.js';
import { NOWHERE, paragraphOf, type Role, type Shape } from '../slide.js';
import { RECORD, taggedRecords } from './records.js';
import { numberingsOf } from './styles.js';
import { tableOf } from './table.js';
import { paragraphsOf, TEXT_KIND, type TextContext } from './text.js';

export interface SlideContext extends TextContext {
  /** The placeholders' texts, which older versions keep in the list of slides. */
  outline: ArtRecord[][];
  /** The shapes that placeholders inherit from, by id. */
  masterShapes: Map<number, ArtRecord>;
  /** Only if they were asked for. */
  pictures?: PictureStore;
  embeddedFile(id: number): Buffer | undefined;
  objects?: EmbeddedObject[];
  warn: Warn;
}

export const UNITS_PER_POINT = 8;
const DELETED_FLAG = 8;
const PLACEHOLDER_ROLES: Record<number, Role | undefined> = {
  7: 'footer',
  8: 'page-number',
  9: 'footer',
  10: 'header',
};

function boxIn(record: ArtRecord | undefined): Box | undefined {
  if (!record || record.data.length < 8) return undefined;
  const size = record.data.length >= 16 ? 4 : 2;
  const [a, b, x1, y1] = [0, 1, 2, 3].map((i) => record.data.readIntLE(i * size, size) / UNITS_PER_POINT);
  return record.type === RECORD.anchor ? { x0: b, y0: a, x1, y1 } : { x0: a, y0: b, x1, y1 };
}

function shapeOf(shape: ArtRecord, context: SlideContext): Shape {
  const { wordArt, picture, description, hidden } = propertiesOf(shape);
  const client = recordIn(shape, RECORD.clientData);
  const own = recordsIn(recordIn(shape, RECORD.textBox));
  const text = own[0]?.type === RECORD.outlineReference ? (context.outline[u32(own[0].data, 0)] ?? []) : own;
  const numberings = numberingsOf(taggedRecords(client).find(({ type }) => type === RECORD.numberedStyles));
  const hasText = text[0]?.type === RECORD.textHeader;
  const items: FlowItem[] = hasText ? paragraphsOf(text, numberings, context) : [paragraphOf(wordArt)];
  const reference = recordIn(client, RECORD.objectReference);
  const figure: FlowFigure = { kind: 'figure', description, image: picture ? context.pictures?.(picture) : undefined };
  if (reference) items.push(objectFigure(() => context.embeddedFile(u32(reference.data, 0)), context, figure));
  else if (picture) items.push(figure);
  const placeholder =
    recordIn(client, RECORD.footerPlaceholder)?.data[0] ?? recordIn(client, RECORD.placeholder)?.data[4];
  const isTitle = hasText && [TEXT_KIND.title, TEXT_KIND.centerTitle].includes(text[0].data[0]);
  // LibreOffice saves the slide number of a page of notes as a plain text box.
  const isNumber =
    text.some(({ type }) => type === RECORD.slideNumberField) &&
    items.every((item) => item.kind === 'paragraph' && textOfRuns(item.runs) === String(context.slideNumber));
  const opacity = opacityOfShape(shape);
  return {
    box: boxIn(recordIn(shape, RECORD.childAnchor) ?? recordIn(shape, RECORD.anchor)) ?? NOWHERE,
    items,
    role: isTitle ? 'title' : isNumber ? 'page-number' : PLACEHOLDER_ROLES[placeholder ?? 0],
    hidden,
    fill: fillOfShape(shape, context.scheme, context.masterShapes),
    drawn: isArrow(shape) ? 'arrow' : opacity.isSolid ? 'panel' : undefined,
    ...opacity,
  };
}

/** A group's first shape stands for the group itself. */
function shapesInGroup(
  group: ArtRecord | undefined,
  context: SlideContext,
  keeps: (shape: ArtRecord) => boolean,
  depth: number,
): Shape[] {
  checkNesting(depth);
  const [head, ...children] = recordsIn(group);
  if (!head) return [];
  const members = children.flatMap((child) => {
    if (child.type === ART.group) return shapesInGroup(child, context, keeps, depth + 1);
    const isDeleted = (recordIn(child, ART.shapeAtom)?.data[4] ?? 0) & DELETED_FLAG;
    return child.type === ART.shape && !isDeleted && keeps(child) ? shapeOf(child, context) : [];
  });
  if (depth === 0) return members;
  const { box, hidden, isTurned } = shapeOf(head, context);
  if (propertiesOf(head).isTable) return [{ box, hidden, items: [tableOf(members)] }];
  const space = boxIn(recordIn(head, RECORD.groupSpace)) ?? box;
  return members.map((member) => ({
    ...member,
    box: mapped(member.box, space, box),
    hidden: hidden || member.hidden,
    isTurned: isTurned || member.isTurned,
  }));
}

const topGroupOf = (slide: ArtRecord | undefined): ArtRecord | undefined =>
  recordIn(slide, RECORD.drawing, ART.drawing, ART.group);

export const shapesById = (masters: (ArtRecord | undefined)[]): Map<number, ArtRecord> =>
  new Map(masters.flatMap((master) => recordsIn(topGroupOf(master), ART.shape)).map((one) => [idOfShape(one), one]));

export const shapesOn = (slide: ArtRecord | undefined, context: SlideContext): Shape[] =>
  shapesInGroup(topGroupOf(slide), context, () => true, 0);

/** Whether a slide holds a record that animates a shape, as PowerPoint 97 or later versions write it. */
export function isAnimated(container: ArtRecord, depth = 0): boolean {
  checkNesting(depth);
  return recordsIn(container).some(
    (record) =>
      record.type === RECORD.animation ||
      record.type === RECORD.animatedShape ||
      ((record.isContainer || record.type === RECORD.tagData) && isAnimated(record, depth + 1)),
  );
}

/** The text that a master prints on each of its slides, as footers. */
export function fixedTextOn(master: ArtRecord | undefined, context: SlideContext): Shape[] {
  const isFixedText = (shape: ArtRecord): boolean =>
    !recordIn(shape, RECORD.clientData, RECORD.placeholder) &&
    recordIn(shape, RECORD.textBox, RECORD.textHeader)?.data[0] === TEXT_KIND.other;
  return shapesInGroup(topGroupOf(master), context, isFixedText, 0).map((shape) => ({ ...shape, role: 'footer' }));
}

/** The shapes that a master draws behind each of its slides. */
export function decorationsOn(master: ArtRecord | undefined, context: SlideContext): Shape[] {
  const isDecoration = (shape: ArtRecord): boolean => !recordIn(shape, RECORD.clientData, RECORD.placeholder);
  return shapesInGroup(
    topGroupOf(master),
    { ...context, pictures: undefined, objects: undefined, warn: warnInto([]) },
    isDecoration,
    0,
  );
}

export function backgroundOf(slide: ArtRecord | undefined, { scheme }: SlideContext): Color | undefined {
  const shape = backgroundShapeOf(recordIn(slide, RECORD.drawing, ART.drawing));
  return shape && (fillOfShape(shape, scheme) ?? WHITE);
}
