// Tags, bookmarks, links and form fields.
import type { OutlineEntry } from '../../../model/document.js';
import type { AltText, Tag } from '../../../model/page.js';
import { MAX_BOOKMARKS, MAX_DEPTH } from '../engine.js';
import { oneLine } from '../page/characters.js';
import type { Drawing } from '../page/drawing.js';
import { NOT_SHOWN, PASSWORD_FIELD, sizeInAppearance, TICKED, UNTICKED } from '../page/fields.js';
import { mapBox } from '../page/matrix.js';
import { newAltText } from '../page/paint.js';
import { tagWithin } from '../page/roles.js';
import type { Library } from './library.js';

const Subtype = { link: 2, freeText: 3, widget: 20 } as const;
const FieldType = { checkBox: 2, radioButton: 3, comboBox: 4, listBox: 5, text: 6 } as const;

export interface Tagging {
  tag: Tag | undefined;
  altText: AltText | undefined;
}

/** The tag and alternative text of each marked-content id on a page. */
export function readTags(library: Library, page: number): Map<number, Tagging> {
  const { calls } = library;
  const tags = new Map<number, Tagging>();
  const seen = new Set<number>();
  const visit = (element: number, outer: Tagging | undefined, depth: number): void => {
    if (!element || depth > MAX_DEPTH || seen.has(element)) return;
    seen.add(element);
    const role = library.text((buffer, length) => calls.FPDF_StructElement_GetType(element, buffer, length));
    const text =
      role === 'Figure'
        ? oneLine(library.text((buffer, length) => calls.FPDF_StructElement_GetAltText(element, buffer, length)))
        : '';
    const tagging = { tag: tagWithin(outer?.tag, role), altText: text ? newAltText(text) : outer?.altText };
    for (let i = 0, count = calls.FPDF_StructElement_CountChildren(element); i < count; i++) {
      const id = calls.FPDF_StructElement_GetChildMarkedContentID(element, i);
      if (id < 0) visit(calls.FPDF_StructElement_GetChildAtIndex(element, i), tagging, depth + 1);
      else tags.set(id, tagging);
    }
  };
  const tree = calls.FPDF_StructTree_GetForPage(page);
  for (let i = 0, count = calls.FPDF_StructTree_CountChildren(tree); i < count; i++) {
    visit(calls.FPDF_StructTree_GetChildAtIndex(tree, i), undefined, 0);
  }
  calls.FPDF_StructTree_Close(tree);
  return tags;
}

export function readOutline(library: Library, document: number): OutlineEntry[] {
  const { calls } = library;
  const entries: OutlineEntry[] = [];
  const seen = new Set<number>();
  const visit = (parent: number, level: number): void => {
    let item = calls.FPDFBookmark_GetFirstChild(document, parent);
    for (
      ;
      item && !seen.has(item) && seen.size < MAX_BOOKMARKS;
      item = calls.FPDFBookmark_GetNextSibling(document, item)
    ) {
      seen.add(item);
      const title = oneLine(library.text((buffer, length) => calls.FPDFBookmark_GetTitle(item, buffer, length)));
      const index = calls.FPDFDest_GetDestPageIndex(document, calls.FPDFBookmark_GetDest(document, item));
      if (title) entries.push(index < 0 ? { title, level } : { title, level, page: index + 1 });
      if (level < MAX_DEPTH) visit(item, level + 1);
    }
  };
  visit(0, 1);
  return entries;
}

function valueOfField(library: Library, form: number, widget: number): string {
  const { calls } = library;
  const type = calls.FPDFAnnot_GetFormFieldType(form, widget);
  if (type === FieldType.checkBox || type === FieldType.radioButton)
    return calls.FPDFAnnot_IsChecked(form, widget) ? TICKED : UNTICKED;
  if (type === FieldType.comboBox || type === FieldType.listBox) {
    const chosen: string[] = [];
    for (let i = 0, count = calls.FPDFAnnot_GetOptionCount(form, widget); i < count; i++) {
      if (!calls.FPDFAnnot_IsOptionSelected(form, widget, i)) continue;
      chosen.push(library.text((buffer, length) => calls.FPDFAnnot_GetOptionLabel(form, widget, i, buffer, length)));
    }
    if (chosen.length > 0) return chosen.join(', ');
  } else if (type !== FieldType.text || calls.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD_FIELD) return '';
  return library.text((buffer, length) => calls.FPDFAnnot_GetFormFieldValue(form, widget, buffer, length));
}

function readAnnotation(library: Library, document: number, form: number, annotation: number, drawing: Drawing): void {
  const { calls } = library;
  const entry = (key: string): string =>
    library.withString(key, (name) =>
      library.text((buffer, length) => calls.FPDFAnnot_GetStringValue(annotation, name, buffer, length)),
    );
  const subtype = calls.FPDFAnnot_GetSubtype(annotation);
  calls.FPDFAnnot_GetRect(annotation, library.out);
  const [left, top, right, bottom] = library.floats;
  const box = mapBox(drawing.view.matrix, left, top, right, bottom);
  if (subtype === Subtype.link) {
    const action = calls.FPDFLink_GetAction(calls.FPDFAnnot_GetLink(annotation));
    const address = library.read((buffer, length) => calls.FPDFAction_GetURIPath(document, action, buffer, length));
    const url = oneLine(address.toString());
    if (url) drawing.links.push({ ...box, url });
  } else if (
    (subtype === Subtype.widget || subtype === Subtype.freeText) &&
    !(calls.FPDFAnnot_GetFlags(annotation) & NOT_SHOWN)
  ) {
    const text = subtype === Subtype.widget ? valueOfField(library, form, annotation) : entry('Contents');
    if (text) drawing.fields.push({ box, text, size: sizeInAppearance(entry('DA')) });
  }
}

export function readAnnotations(
  library: Library,
  document: number,
  form: number,
  page: number,
  drawing: Drawing,
): void {
  const { calls } = library;
  for (let i = 0, count = calls.FPDFPage_GetAnnotCount(page); i < count; i++) {
    const annotation = calls.FPDFPage_GetAnnot(page, i);
    if (annotation) readAnnotation(library, document, form, annotation, drawing);
    calls.FPDFPage_CloseAnnot(annotation);
  }
}
