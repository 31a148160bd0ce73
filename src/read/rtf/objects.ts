// What stands in the text as a group of its own: pictures, equations, and the states of form fields.
import type { XmlElement } from '../container/xml.js';
import type { FormState } from '../flow/fields.js';
import type { FlowFigure } from '../flow/items.js';
import { latexOfOmml } from '../flow/omml.js';
import { textOfGroup } from './decoding.js';
import { findGroups, type Group, groupsOf, isControl, valueIn } from './tokens.js';

const MEDIA_TYPES = {
  pngblip: 'image/png',
  jpegblip: 'image/jpeg',
  emfblip: 'image/emf',
  wmetafile: 'image/wmf',
  macpict: 'image/pict',
};
const AS_DEFAULT = 25;

/** The name and value of a shape's property. */
export function shapeProperty(property: Group, codePage: number): [name: string, value: string] {
  const [name, value] = ['sn', 'sv'].map((part) => textOfGroup(groupsOf(property, part)[0], codePage).trim());
  return [name, value];
}

function bytesOfGroup(group: Group): Buffer {
  const binary = group.children.filter(isControl).find((control) => control.data)?.data;
  const hex = (): string => group.children.filter((child) => typeof child === 'string').join('');
  return binary ? Buffer.from(binary, 'latin1') : Buffer.from(hex().replace(/\s/g, ''), 'hex');
}

export function figureOf(picture: Group, codePage: number, withImage: boolean | undefined): FlowFigure {
  const properties = new Map(findGroups(picture, 'sp').map((property) => shapeProperty(property, codePage)));
  const figure: FlowFigure = { kind: 'figure', description: properties.get('wzDescription') };
  const mediaType = Object.entries(MEDIA_TYPES).find(([word]) => valueIn(picture, word) !== undefined)?.[1];
  if (!withImage || !mediaType) return figure;
  return { ...figure, image: { mediaType, data: bytesOfGroup(picture) } };
}

/** An object's data is a header that names its program, and then a compound file. */
export function fileInObjectData(data: Group): Buffer | undefined {
  const bytes = bytesOfGroup(data);
  const start = bytes.indexOf('d0cf11e0a1b11ae1', 0, 'hex');
  return start < 0 ? undefined : bytes.subarray(start);
}

export function formStateOf(field: Group, codePage: number): FormState {
  const [settings = field] = groupsOf(field).filter((group) => valueIn(group, 'fftype') !== undefined);
  const stated = valueIn(settings, 'ffres') ?? AS_DEFAULT;
  const result = stated === AS_DEFAULT ? (valueIn(settings, 'ffdefres') ?? 0) : stated;
  return { ticked: result === 1, choice: textOfGroup(findGroups(field, 'ffl')[result], codePage) };
}

/** An equation is OMML in other clothes: the group \mf is the element m:f. */
export function latexOfMath(math: Group, codePage: number): string {
  const elementOf = (group: Group): XmlElement => {
    const isRun = valueIn(group, 'mr') !== undefined;
    const local = isRun ? 't' : group.name.startsWith('m') ? group.name.slice(1) : '';
    const text = textOfGroup(group, codePage, isRun);
    const children = isRun
      ? [text]
      : groupsOf(group)
          .filter((child) => child.name !== 'mmathPict')
          .map(elementOf);
    return { name: local, local, attributes: { 'm:val': text.trim() }, children };
  };
  return latexOfOmml(elementOf(math));
}
