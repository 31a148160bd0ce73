// What lies over a sheet's cells, in parts of its own: drawings, tick boxes and comments.

import { textOfRuns } from '../../../model/text.js';
import { chosenChildren } from '../../container/alternatives.js';
import type { Package } from '../../container/package.js';
import { type Relationships, relatedXml, relationshipsOf, targetsOf } from '../../container/package.js';
import { childOf, childrenOf, descendantsOf, parseXml, textOf, type XmlElement } from '../../container/xml.js';
import { chartIn, chartTitles, diagramTextIn } from '../../drawing/graphic.js';
import { descriptionOf, figureOf } from '../../drawing/picture.js';
import { isOn, runsOf } from '../../drawing/text.js';
import type { ReadContext } from '../../reader.js';
import { type Drawing, placeOf, type Sheet, tickBox } from '../sheet.js';
import { stringOf } from './strings.js';

type Content = Omit<Drawing, 'row' | 'column'>;

/** A form control is in the legacy drawing. Excel marks its stand-in; LibreOffice's has no size, and its label twice. */
const standsForControl = (shape: XmlElement): boolean =>
  descendantsOf(shape, 'compatExt').length > 0 ||
  (childOf(shape, 'spPr', 'xfrm', 'ext')?.attributes.cx === '0' &&
    childOf(shape, 'nvSpPr', 'cNvPr')?.attributes.descr === textOf(childOf(shape, 'txBody')));

function contentsOf(shape: XmlElement, parts: Package, relationships: Relationships, withImages?: boolean): Content[] {
  const hidden = isOn(descendantsOf(shape, 'cNvPr')[0]?.attributes.hidden);
  switch (shape.local) {
    case 'grpSp':
      return chosenChildren(shape).flatMap((child) => contentsOf(child, parts, relationships, withImages));
    case 'sp':
      if (standsForControl(shape)) return [];
      return [{ hidden, paragraphs: childrenOf(childOf(shape, 'txBody'), 'p').map((p) => runsOf(p, relationships)) }];
    case 'pic':
      return [{ hidden, figure: figureOf(shape, relationships, withImages ? parts : undefined) }];
    case 'graphicFrame': {
      const chart = chartIn(shape, parts, relationships);
      return [
        chart
          ? { hidden, figure: { ...descriptionOf(shape), text: chartTitles(chart) } }
          : { hidden, paragraphs: diagramTextIn(shape, parts, relationships) },
      ];
    }
    default:
      return [];
  }
}

const indexIn = (text: string | undefined): number => Math.max(0, Number.parseInt(text ?? '', 10) || 0);

const TICK_BOX = /^(?:Checkbox|Radio)$/i;

function readTickBoxes(sheet: Sheet, legacyDrawing: XmlElement, controls: XmlElement[]): void {
  const boxes = descendantsOf(legacyDrawing, 'shape').filter((shape) =>
    TICK_BOX.test(childOf(shape, 'ClientData')?.attributes.ObjectType ?? ''),
  );
  const drawn = boxes.map((shape) => textOf(childOf(shape, 'ClientData', 'Checked')).trim() === '1');
  // LibreOffice saves the states only in the controls' own parts, which are in the same order.
  const stated = controls
    .filter(({ attributes }) => TICK_BOX.test(attributes.objectType ?? ''))
    .map(({ attributes }) => attributes.checked === 'Checked');
  const states = drawn.includes(true) || stated.length !== boxes.length ? drawn : stated;
  for (const [i, shape] of boxes.entries()) {
    const [column, , row = 0] = textOf(childOf(shape, 'ClientData', 'Anchor'))
      .split(',')
      .map(indexIn);
    const label = textOf(childOf(shape, 'textbox')).replace(/\s+/g, ' ');
    sheet.drawings.push({ row, column, paragraphs: [tickBox(states[i], label)] });
  }
}

export function readDrawings(
  sheet: Sheet,
  parts: Package,
  related: Relationships,
  { options, warn }: ReadContext,
): void {
  for (const part of targetsOf(related, 'drawing')) {
    const relationships = relationshipsOf(parts, part);
    for (const anchor of chosenChildren(parts.parse(part))) {
      const [row, column] = ['row', 'col'].map((local) => indexIn(textOf(childOf(anchor, 'from', local))));
      const contents = chosenChildren(anchor).flatMap((shape) =>
        contentsOf(shape, parts, relationships, options.images),
      );
      for (const content of contents) sheet.drawings.push({ row, column, ...content });
    }
  }
  for (const part of targetsOf(related, 'vmlDrawing')) {
    // Its line breaks are HTML's, which never close.
    const markup = parts.read(part)?.toString().replaceAll('<br>', ' ') ?? '';
    if (!/"(Checkbox|Radio)"/.test(markup)) continue;
    const controls = targetsOf(related, 'ctrlProp').map((name) => parts.parse(name));
    readTickBoxes(sheet, parseXml(Buffer.from(markup)), controls);
  }
  if (['oleObject', 'package', 'control'].some((type) => targetsOf(related, type).length > 0)) {
    warn('sheet-object-skipped', { sheet: sheet.name });
  }
}

export function readComments(sheet: Sheet, parts: Package, related: Relationships): void {
  const texts = new Map<string, string>();
  for (const comment of childrenOf(relatedXml(parts, related, 'threadedComment'), 'threadedComment')) {
    const { ref = '' } = comment.attributes;
    texts.set(ref, `${texts.get(ref) ?? ''}\n${textOf(childOf(comment, 'text'))}`);
  }
  // A thread is saved as a plain comment too, with a notice for older programs.
  for (const comment of descendantsOf(relatedXml(parts, related, 'comments'), 'comment')) {
    const { ref = '' } = comment.attributes;
    const text = stringOf(childOf(comment, 'text'));
    if (!texts.has(ref)) texts.set(ref, typeof text === 'string' ? text : textOfRuns(text));
  }
  for (const [address, text] of texts) {
    const place = placeOf(address);
    if (place.row >= 0 && place.column >= 0) sheet.comments.push({ ...place, text });
  }
}
