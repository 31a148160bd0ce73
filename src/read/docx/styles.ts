import { childOf, childrenOf, descendantsOf, type XmlElement } from '../container/xml.js';
import type { CharacterFormat } from '../flow/items.js';
import { LONGEST_STYLE_CHAIN, meaningOfStyle } from '../flow/style-names.js';
import {
  attributeOf,
  characterProperties,
  fillOf,
  isOn,
  type ParagraphProperties,
  paragraphProperties,
  valueAt,
} from './properties.js';

/** A style with all that it inherits. */
export interface Style {
  name?: string;
  character: CharacterFormat;
  paragraph: ParagraphProperties;
  /** Of a table style: whether it fills any cells. */
  hasFills?: boolean;
  /** Of a table style: how its first row differs. */
  firstRow?: { character: CharacterFormat; fill?: number; header: boolean };
}

const NO_STYLE: Style = { character: {}, paragraph: {} };
/** Word's size where neither the defaults nor a style give one. */
const FALLBACK_SIZE = 10;

export class Styles {
  readonly defaults: CharacterFormat;
  readonly defaultParagraph?: string;
  private readonly definitions = new Map<string, XmlElement>();
  private readonly resolved = new Map<string, Style>();

  constructor(part: XmlElement) {
    this.defaults = { size: FALLBACK_SIZE, ...characterProperties(childOf(part, 'docDefaults', 'rPrDefault', 'rPr')) };
    for (const style of childrenOf(part, 'style')) {
      const id = attributeOf(style, 'styleId') ?? '';
      this.definitions.set(id, style);
      const isDefault = ['1', 'true', 'on'].includes(attributeOf(style, 'default') ?? '');
      if (isDefault && attributeOf(style, 'type') === 'paragraph') this.defaultParagraph = id;
    }
  }

  get(id: string | undefined, depth = 0): Style {
    if (id === undefined || depth > LONGEST_STYLE_CHAIN) return NO_STYLE;
    const known = this.resolved.get(id);
    if (known) return known;
    const definition = this.definitions.get(id);
    const parent = this.get(valueAt(definition, 'basedOn'), depth + 1);
    // Generated files use ids such as Heading1 without defining them.
    const name = valueAt(definition, 'name') ?? id;
    const firstRow = childrenOf(definition, 'tblStylePr').find((part) => attributeOf(part, 'type') === 'firstRow');
    const style: Style = {
      name,
      hasFills: parent.hasFills || descendantsOf(definition, 'shd').length > 0,
      character: { ...parent.character, ...characterProperties(childOf(definition, 'rPr')) },
      paragraph: { ...parent.paragraph, ...paragraphProperties(childOf(definition, 'pPr')), ...meaningOfStyle(name) },
      firstRow: firstRow
        ? {
            character: characterProperties(childOf(firstRow, 'rPr')),
            fill: fillOf(childOf(firstRow, 'tcPr')),
            header: isOn(childOf(firstRow, 'trPr', 'tblHeader')),
          }
        : parent.firstRow,
    };
    this.resolved.set(id, style);
    return style;
  }
}
