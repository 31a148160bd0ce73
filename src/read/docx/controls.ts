// Content controls (w:sdt): what Word shows in one is not always the text that the file has saved in it.
import { type Package, type Relationships, relatedXml, relationshipsOf, targetsOf } from '../container/package.js';
import {
  childOf,
  childrenOf,
  descendantsOf,
  elementNamed,
  localName,
  textOf,
  type XmlElement,
} from '../container/xml.js';
import { formatDate } from '../flow/dates.js';
import { TICKED, UNTICKED } from '../flow/symbols.js';
import { attributeOf, isOn, valueAt } from './properties.js';

/** The stores that every document has, by their ids. */
const PROPERTY_STORES = {
  '{6C3C8BC8-F283-45AE-878A-BAB7291924A1}': 'docProps/core.xml',
  '{6668398D-A668-4E3E-A5EB-62B293D839F1}': 'docProps/app.xml',
};
const PATH_STEP = /^(@)?([^[\]()@]+)(?:\[(\d+)\])?$/;

export interface ControlState {
  /** The saved text is only a prompt, or a value that has since been cleared. */
  isEmpty?: boolean;
  /** What is shown in place of the saved text. */
  text?: string;
}

/** Follows a plain path such as /a:order[1]/a:buyer[1]/@name, by local names. Nothing if it leads nowhere. */
function valueAtPath(root: XmlElement, path: string): string | undefined {
  let element: XmlElement | undefined = elementNamed('', {}, [root]);
  for (const step of path.split('/').slice(1)) {
    const [, isAttribute, name = '', position = '1'] = PATH_STEP.exec(step) ?? [];
    if (isAttribute)
      return Object.entries(element?.attributes ?? {}).find(([key]) => localName(key) === localName(name))?.[1];
    element = childrenOf(element, localName(name))[Number(position) - 1];
  }
  return element && childrenOf(element).length === 0 ? textOf(element) : undefined;
}

/** A bound value as its control displays it. Nothing where the saved text is the better rendering. */
function displayed(value: string, properties: XmlElement | undefined): string | undefined {
  const date = childOf(properties, 'date');
  if (date) {
    const isSaved =
      attributeOf(date, 'fullDate')?.slice(0, 10) === value.slice(0, 10) && !childOf(properties, 'showingPlcHdr');
    return isSaved ? undefined : (formatDate(value, valueAt(date, 'dateFormat'), valueAt(date, 'lid')) ?? value);
  }
  const entries = childrenOf(childOf(properties, 'dropDownList') ?? childOf(properties, 'comboBox'));
  return (
    attributeOf(
      entries.find((entry) => attributeOf(entry, 'value') === value),
      'displayText',
    ) ?? value
  );
}

export class Controls {
  /** The part that holds each store of values, by the store's id. */
  private readonly storeParts = new Map<string | undefined, string>(Object.entries(PROPERTY_STORES));
  private readonly stores = new Map<string, XmlElement>();

  constructor(
    private readonly parts: Package,
    related: Relationships,
  ) {
    for (const name of targetsOf(related, 'customXml')) {
      const properties = relatedXml(parts, relationshipsOf(parts, name), 'customXmlProps');
      this.storeParts.set(attributeOf(properties, 'itemID')?.toUpperCase(), name);
    }
  }

  stateOf(control: XmlElement): ControlState {
    const properties = childOf(control, 'sdtPr');
    const value = this.boundValue(properties)?.trim();
    const box = childOf(properties, 'checkbox');
    if (box) return { text: (value ? /^(?:true|1)$/i.test(value) : isOn(childOf(box, 'checked'))) ? TICKED : UNTICKED };
    if (!value) return { isEmpty: value === '' || isOn(childOf(properties, 'showingPlcHdr')) };
    const text = displayed(value, properties);
    const saved = descendantsOf(childOf(control, 'sdtContent'), 't').map(textOf).join('');
    return text?.replace(/\s/g, '') === saved.replace(/\s/g, '') ? {} : { text };
  }

  /** Pictures and rich text are bound too, to their encoded content, which is not read. */
  private boundValue(properties: XmlElement | undefined): string | undefined {
    const binding = childOf(properties, 'dataBinding');
    if (!binding || binding.name.startsWith('w15:') || childOf(properties, 'picture')) return undefined;
    const name = this.storeParts.get(attributeOf(binding, 'storeItemID')?.toUpperCase() ?? '');
    if (!name) return undefined;
    const store = this.stores.get(name) ?? this.parts.parse(name);
    this.stores.set(name, store);
    const value = valueAtPath(store, attributeOf(binding, 'xpath') ?? '');
    return value?.includes('<pkg:package') ? undefined : value;
  }
}

/** Replaces the text of a control's content, keeping the first run's formatting and the first paragraph or cell. */
function replaceText(content: XmlElement, text: string): void {
  const [first, ...others] = descendantsOf(content, 'r');
  const lines = text.split(/\r?\n/).flatMap((line) => [elementNamed('w:br'), elementNamed('w:t', {}, [line])]);
  const run = first ?? elementNamed('w:r');
  run.children = [...childrenOf(run, 'rPr'), ...lines.slice(1)];
  for (const other of others) other.children = [];
  if (!first) (descendantsOf(content, 'p')[0] ?? content).children.push(run);
}

function hideText(content: XmlElement): void {
  for (const run of descendantsOf(content, 'r')) {
    const properties = childOf(run, 'rPr');
    if (properties) properties.children.push(elementNamed('w:vanish'));
    else run.children.unshift(elementNamed('w:rPr', {}, [elementNamed('w:vanish')]));
  }
}

/** Rewrites a control's content as its state says, whether that is runs, paragraphs or cells. */
export function applyState(control: XmlElement, { isEmpty, text }: ControlState): void {
  const content = childOf(control, 'sdtContent');
  if (content && text !== undefined) replaceText(content, text);
  else if (content && isEmpty) hideText(content);
}
