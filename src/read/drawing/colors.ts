// Colours and fills in DrawingML.

import { BLACK, WHITE } from '../../model/colors.js';
import { childOf, childrenOf, type XmlElement } from '../container/xml.js';
import { type Color, colorOf, FAINTEST_OPACITY, type TextColor } from '../flow/colors.js';

/** A theme's colour by the name with which shapes refer to it, such as bg1 or accent2. */
export type Scheme = (name: string) => number | undefined;

const USUAL_SLOTS: Record<string, string | undefined> = { bg1: 'lt1', tx1: 'dk1', bg2: 'lt2', tx2: 'dk2' };
const PRESETS: Record<string, number | undefined> = { white: WHITE, black: BLACK };
const FULLY_OPAQUE = 100_000;

/** `slots` is a slide master's map from those names to the theme's own. */
export function schemeOf(theme: XmlElement, slots = USUAL_SLOTS): Scheme {
  const colors = childOf(theme, 'themeElements', 'clrScheme');
  return (name) => {
    const { val, lastClr } = childrenOf(childOf(colors, slots[name] ?? name))[0]?.attributes ?? {};
    return colorOf(lastClr ?? val);
  };
}

/** The colour in an element such as solidFill. One that is tinted, shaded or partly transparent is unknown. */
export function colorIn(parent: XmlElement | undefined, scheme?: Scheme): TextColor {
  const [color] = childrenOf(parent);
  if (Number(childOf(color, 'alpha')?.attributes.val) <= FAINTEST_OPACITY * FULLY_OPAQUE) return 'transparent';
  const isModified = ({ local, attributes }: XmlElement): boolean =>
    local !== 'alpha' || Number(attributes.val) !== FULLY_OPAQUE;
  if (!color || childrenOf(color).some(isModified)) return 'unknown';
  const { val = '', lastClr } = color.attributes;
  return (color.local === 'schemeClr' ? scheme?.(val) : (PRESETS[val] ?? colorOf(lastClr ?? val))) ?? 'unknown';
}

/** The fill that the properties of a shape, cell or run state; nothing if they state none. */
export function statedFill(properties: XmlElement | undefined, scheme?: Scheme): TextColor | undefined {
  const fill = childrenOf(properties).find(({ local }) => local.endsWith('Fill'));
  if (fill?.local === 'solidFill') return colorIn(fill, scheme);
  return fill && (fill.local === 'noFill' ? 'transparent' : 'unknown');
}

/** Whether a shape is filled with one colour through which nothing shows. */
export function hasOpaqueFill(shape: XmlElement): boolean {
  const stated = childrenOf(childOf(shape, 'spPr')).find(({ local }) => local.endsWith('Fill'));
  const fromStyle = childOf(shape, 'style', 'fillRef');
  // A theme's first fill is its plain one.
  if (stated ? stated.local !== 'solidFill' : fromStyle?.attributes.idx !== '1') return false;
  return childrenOf(childrenOf(stated ?? fromStyle)[0]).every(
    ({ local, attributes }) => !local.startsWith('alpha') || Number(attributes.val) === FULLY_OPAQUE,
  );
}

/** A shape's fill; nothing if what lies behind it shows through. */
export function fillOfShape(shape: XmlElement, scheme?: Scheme): Color | undefined {
  const fromStyle = Number(childOf(shape, 'style', 'fillRef')?.attributes.idx) > 0 ? 'unknown' : undefined;
  const fill = statedFill(childOf(shape, 'spPr'), scheme) ?? fromStyle;
  return fill === 'transparent' ? undefined : fill;
}
