import { chosenChildren } from '../container/alternatives.js';
import { childOf, type XmlElement } from '../container/xml.js';
import { TWIPS_PER_POINT } from '../drawing/lengths.js';
import type { CharacterFormat, FlowCell, FlowItem, FlowRow } from '../flow/items.js';
import { applyState } from './controls.js';
import type { WordFile } from './part.js';
import { attributeOf, fillOf, isOn, numberAt, shadingOf, valueAt } from './properties.js';

/** Properties, and what tracked changes have removed. */
export const UNREAD = /Pr$|^(?:del|moveFrom|tblGrid|tblPrEx)$/;
const FIRST_ROW_FLAG = 0x20;

/** The rows or cells under a parent, through whatever wraps them, such as content controls. */
function unwrapped(parent: XmlElement, local: string, file: WordFile): XmlElement[] {
  return chosenChildren(parent).flatMap((child) => {
    if (child.local === 'sdt') applyState(child, file.controls.stateOf(child));
    return child.local === local ? child : UNREAD.test(child.local) ? [] : unwrapped(child, local, file);
  });
}

function showsFirstRow(properties: XmlElement | undefined): boolean {
  const look = childOf(properties, 'tblLook');
  const stated = attributeOf(look, 'firstRow');
  return stated
    ? stated === '1' || stated === 'true'
    : (Number.parseInt(attributeOf(look, 'val') ?? '20', 16) & FIRST_ROW_FLAG) !== 0;
}

function layoutOf(cell: XmlElement, inherited: Pick<FlowCell, 'fill' | 'background'>): Omit<FlowCell, 'items'> {
  const properties = childOf(cell, 'tcPr');
  const goesOn = (merge: string): boolean =>
    childOf(properties, merge) !== undefined && valueAt(properties, merge) !== 'restart';
  return {
    columnSpan: numberAt(properties, 'gridSpan'),
    continues: goesOn('hMerge') ? 'left' : goesOn('vMerge') ? 'above' : undefined,
    fill: fillOf(properties) ?? inherited.fill,
    background: shadingOf(properties) ?? inherited.background,
  };
}

/** Points: Word's usual top margin. */
const TOP_MARGIN = 72;

/**
 * Points by which a floating table stands below the place that it has in the text, so that the paragraphs after it are shown
 * above it. An offset from the page or margin tells that only if the table `isFirst` in the document.
 */
export function roomAbove(table: XmlElement, isFirst: boolean): number {
  const position = childOf(table, 'tblPr', 'tblpPr');
  const anchor = attributeOf(position, 'vertAnchor');
  if (attributeOf(position, 'tblpYSpec') || (anchor !== 'text' && !isFirst)) return 0;
  return (Number(attributeOf(position, 'tblpY')) || 0) / TWIPS_PER_POINT - (anchor === 'page' ? TOP_MARGIN : 0);
}

export function rowsOf(
  table: XmlElement,
  file: WordFile,
  readCell: (cell: XmlElement, inherited: CharacterFormat) => FlowItem[],
): FlowRow[] {
  const properties = childOf(table, 'tblPr');
  const style = file.styles.get(valueAt(properties, 'tblStyle'));
  const rows = unwrapped(table, 'tr', file).filter((row) => !childOf(row, 'trPr', 'del'));
  return rows.map((row, index) => {
    const look = index === 0 && showsFirstRow(properties) ? style.firstRow : undefined;
    // A style's bands and columns are not followed, so the colours of a style that has fills are not known.
    const characters: CharacterFormat = {
      ...style.character,
      ...look?.character,
      ...(style.hasFills && { color: 'unknown' }),
    };
    const background = style.hasFills ? 'unknown' : (shadingOf(childOf(row, 'tblPrEx')) ?? shadingOf(properties));
    return {
      cells: unwrapped(row, 'tc', file).map((cell) => ({
        items: readCell(cell, characters),
        ...layoutOf(cell, { fill: look?.fill, background }),
      })),
      header: isOn(childOf(row, 'trPr', 'tblHeader')) || look?.header,
      indent: Math.max(0, numberAt(row, 'trPr', 'gridBefore') ?? 0),
    };
  });
}
