import { childOf, childrenOf, type XmlElement } from '../container/xml.js';
import { LIST_LEVELS, type ListDefinition, type ListLevel } from '../flow/numbering.js';
import { fontOf, type Styles } from './styles.js';

/** By how a format's sample begins. */
const FORMATS = new Map(
  Object.entries({
    '': 'none',
    a: 'lowerLetter',
    A: 'upperLetter',
    i: 'lowerRoman',
    I: 'upperRoman',
    '01': 'decimalZero',
    '1st': 'ordinal',
    One: 'cardinalText',
    First: 'ordinalText',
    '１': 'decimalFullWidth',
    '①': 'decimalEnclosedCircle',
    一: 'chineseCountingThousand',
    壹: 'chineseLegalSimplified',
    甲: 'ideographTraditional',
    子: 'ideographZodiac',
    ア: 'aiueoFullWidth',
    가: 'ganada',
    а: 'russianLower',
    А: 'russianUpper',
  }),
);

function levelOf(element: XmlElement, index: number): ListLevel {
  const { attributes } = element;
  if (element.local === 'list-level-style-bullet' || element.local === 'list-level-style-image') {
    const properties = childOf(element, 'text-properties')?.attributes;
    const font = fontOf(properties?.['style:font-name'] ?? properties?.['fo:font-family'] ?? '');
    return { format: 'bullet', template: attributes['text:bullet-char'] ?? '•', start: 1, font };
  }
  const shown = Math.min(index + 1, Number(attributes['text:display-levels']) || 1);
  const numbers = Array.from({ length: shown }, (_, each) => `%${index + 2 - shown + each}`).join('.');
  const standard = (attributes['style:num-prefix'] ?? '') + numbers + (attributes['style:num-suffix'] ?? '');
  return {
    format: FORMATS.get((attributes['style:num-format'] ?? '').split(',')[0]) ?? 'decimal',
    template: (attributes['loext:num-list-format']?.replace(/%(\d+)%/g, '%$1') ?? standard).replace('%10', ''),
    start: Number(attributes['text:start-value'] ?? 1),
    legal: attributes['loext:is-legal'] === 'true',
  };
}

/** A document's lists, and where each has got to. */
export class Lists {
  private readonly levelsByStyle = new Map<string | undefined, (ListLevel | undefined)[]>();
  private readonly countsById = new Map<string | undefined, ListDefinition['counts']>();
  private readonly countsByStyle = new Map<string | undefined, ListDefinition['counts']>();

  constructor(private readonly styles: Styles) {}

  /** The numbering of headings that stand in no list. */
  get outline(): ListDefinition {
    const counts = this.countsByStyle.get('') ?? [];
    this.countsByStyle.set('', counts);
    return { counts, levels: this.levelsOf('') };
  }

  /** An outermost text:list, which may go on from an earlier one. */
  begin({ attributes }: XmlElement, style: string | undefined): ListDefinition {
    const { 'xml:id': id, 'text:continue-list': earlier, 'text:continue-numbering': goesOn } = attributes;
    const counts =
      (earlier ? this.countsById.get(earlier) : goesOn === 'true' ? this.countsByStyle.get(style) : undefined) ?? [];
    this.countsById.set(id, counts);
    this.countsByStyle.set(style, counts);
    return { counts, levels: this.levelsOf(style) };
  }

  levelsOf(style: string | undefined): (ListLevel | undefined)[] {
    let levels = this.levelsByStyle.get(style);
    if (levels) return levels;
    levels = [];
    for (const element of childrenOf(this.styles.lists.get(style))) {
      const index = Number(element.attributes['text:level']) - 1;
      if (index >= 0 && index < LIST_LEVELS) levels[index] = levelOf(element, index);
    }
    this.levelsByStyle.set(style, levels);
    return levels;
  }
}
