// Links, form fields and notes typed on the page.
import { oneLine } from '../page/characters.js';
import type { Drawing } from '../page/drawing.js';
import { NOT_SHOWN, PASSWORD_FIELD, sizeInAppearance, TICKED, UNTICKED } from '../page/fields.js';
import { mapBox } from '../page/matrix.js';
import type { PdfFile } from './file/file.js';
import { asDict, Dict, textOf, type Value } from './file/objects.js';

const PUSH_BUTTON = 1 << 16;

/** A choice may store one text and show another. */
function labelOfChoice(widget: Dict, stored: string): string {
  for (const option of widget.owner('Opt')?.list('Opt') ?? []) {
    if (Array.isArray(option) && textOf(widget.file.resolve(option[0])) === stored)
      return textOf(widget.file.resolve(option[1]));
  }
  return stored;
}

function valueOfField(file: PdfFile, widget: Dict): string {
  const type = widget.owner('FT')?.name('FT');
  const flags = widget.owner('Ff')?.number('Ff') ?? 0;
  const holder = widget.owner('V');
  if (type === 'Btn') {
    if (flags & PUSH_BUTTON) return '';
    const state = widget.name('AS') || holder?.name('V') || 'Off';
    return state !== 'Off' && widget.dict('AP')?.dict('N')?.entries.has(state) !== false ? TICKED : UNTICKED;
  }
  const read = (value: Value): string => textOf(value instanceof Dict ? file.dataOf(value) : value);
  const values = holder?.list('V').map(read) ?? [];
  if (type === 'Ch') return values.map((value) => labelOfChoice(widget, value)).join(', ');
  return type === 'Tx' && !(flags & PASSWORD_FIELD) ? values.join(' ') : '';
}

export function readAnnotations(file: PdfFile, page: Dict, drawing: Drawing): void {
  for (const item of page.list('Annots')) {
    const annotation = asDict(item);
    const corners = annotation?.numbers('Rect');
    if (!annotation || corners?.length !== 4) continue;
    const box = mapBox(drawing.view.matrix, corners[0], corners[1], corners[2], corners[3]);
    const subtype = annotation.name('Subtype');
    if (subtype === 'Link') {
      const address = annotation.dict('A')?.get('URI');
      const url = Buffer.isBuffer(address) ? oneLine(address.toString()) : '';
      if (url) drawing.links.push({ ...box, url });
    } else if ((subtype === 'Widget' || subtype === 'FreeText') && !(annotation.number('F') & NOT_SHOWN)) {
      const text = subtype === 'Widget' ? valueOfField(file, annotation) : annotation.text('Contents');
      if (text) drawing.fields.push({ box, text, size: sizeInAppearance(annotation.text('DA')) });
    }
  }
}
