// The values that form fields store.
import { PASSWORD_FIELD, TICKED, UNTICKED } from '../page/fields.js';
import type { PdfFile } from './file/file.js';
import { Dict, textOf, type Value } from './file/objects.js';

/** Field flags. */
const PUSH_BUTTON = 1 << 16;
const COMBO_BOX = 1 << 17;
const COMB = 1 << 24;

const typeOf = (widget: Dict): string | undefined => widget.owner('FT')?.name('FT');
const flagsOf = (widget: Dict): number => widget.owner('Ff')?.number('Ff') ?? 0;

/** Whether each character is set in a box of its own. */
export const isComb = (widget: Dict): boolean => typeOf(widget) === 'Tx' && (flagsOf(widget) & COMB) !== 0;

/** Whether the text that a widget draws is its value. A button draws a caption or a tick, and a list all its options. */
export function drawsItsValue(widget: Dict): boolean {
  const type = typeOf(widget);
  if (type === 'Ch') return (flagsOf(widget) & COMBO_BOX) !== 0;
  return type !== 'Btn' && !(flagsOf(widget) & PASSWORD_FIELD);
}

/** A choice may store one text and show another. */
function labelOfChoice(widget: Dict, stored: string): string {
  for (const option of widget.owner('Opt')?.list('Opt') ?? []) {
    if (Array.isArray(option) && textOf(widget.file.resolve(option[0])) === stored)
      return textOf(widget.file.resolve(option[1]));
  }
  return stored;
}

export function valueOfField(file: PdfFile, widget: Dict): string {
  const type = typeOf(widget);
  const flags = flagsOf(widget);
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
