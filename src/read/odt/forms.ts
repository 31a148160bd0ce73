// What form fields and controls show.

import { childrenOf, type XmlElement } from '../container/xml.js';
import { BLANK } from '../flow/blanks.js';
import { TICKED, UNTICKED } from '../flow/symbols.js';

/** A tick box or drop-down list that came from Word. */
export function textOfFieldMark(mark: XmlElement): string {
  const valuesOf = (name: string): (string | undefined)[] =>
    childrenOf(mark, 'param')
      .filter(({ attributes }) => attributes['field:name'] === name)
      .map(({ attributes }) => attributes['field:value']);
  if (mark.attributes['field:type']?.endsWith('FORMCHECKBOX'))
    return valuesOf('Checkbox_Checked')[0] === 'true' ? TICKED : UNTICKED;
  return valuesOf('Dropdown_ListEntry')[Number(valuesOf('Dropdown_Selected')[0] ?? 0)] ?? '';
}

function textOfControl(control: XmlElement): string {
  const { local, attributes } = control;
  const label = attributes['form:label'] ?? '';
  if (local === 'checkbox' || local === 'radio') {
    const ticked = attributes['form:current-state'] === 'checked' || attributes['form:current-selected'] === 'true';
    return `${ticked ? TICKED : UNTICKED} ${label}`.trim();
  }
  const chosen = childrenOf(control, 'option').find((option) => option.attributes['form:current-selected'] === 'true');
  return (
    attributes['form:current-value'] ??
    chosen?.attributes['form:label'] ??
    (label || (/^(?:text|textarea|date|formatted-text)$/.test(local) ? BLANK : ''))
  );
}

/** By the id with which the text places each control. */
export const textOfControls = (forms: XmlElement): Map<string | undefined, string> =>
  new Map(
    childrenOf(forms)
      .flatMap((form) => childrenOf(form))
      .map((control) => [control.attributes['form:id'] ?? control.attributes['xml:id'], textOfControl(control)]),
  );
