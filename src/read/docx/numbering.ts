import { childOf, childrenOf, descendantsOf, type XmlElement } from '../container/xml.js';
import type { ListLabel } from '../flow/items.js';
import { LIST_LEVELS, type ListDefinition, type ListLevel, nextMarker } from '../flow/numbering.js';
import { attributeOf, characterProperties, isOn, numberAt, valueAt } from './properties.js';

interface Level extends ListLevel {
  /** The paragraph style that uses this level. */
  style?: string;
}

interface Definition extends ListDefinition {
  levels: (Level | undefined)[];
}

function levelOf(element: XmlElement): Level {
  return {
    // The last is the fallback of a custom format, if there is one.
    format: attributeOf(descendantsOf(element, 'numFmt').at(-1), 'val') ?? 'decimal',
    template: valueAt(element, 'lvlText') ?? '',
    start: numberAt(element, 'start') ?? 0,
    font: characterProperties(childOf(element, 'rPr')).font,
    legal: isOn(childOf(element, 'isLgl')),
    restartedBy: numberAt(element, 'lvlRestart'),
    style: valueAt(element, 'pStyle'),
  };
}

const indexOf = (element: XmlElement): number => Math.min(Number(attributeOf(element, 'ilvl') ?? 0), LIST_LEVELS - 1);

function definitionOf(list: XmlElement, base: Definition): Definition {
  const definition = { counts: base.counts, levels: [...base.levels], restarts: new Map<number, number>() };
  for (const override of childrenOf(list, 'lvlOverride')) {
    const level = childOf(override, 'lvl');
    const start = numberAt(override, 'startOverride');
    if (level) definition.levels[indexOf(override)] = levelOf(level);
    if (start !== undefined) definition.restarts.set(indexOf(override), start);
  }
  return definition;
}

/** The lists of numbering.xml, and where each has got to. */
export class Numbering {
  private readonly lists = new Map<string | undefined, Definition>();

  constructor(part: XmlElement) {
    const bases = new Map<string | undefined, Definition>();
    const ofListStyle = new Map<string | undefined, Definition>();
    const abstracts = childrenOf(part, 'abstractNum');
    for (const abstract of abstracts) {
      const base: Definition = { counts: [], levels: [] };
      for (const level of childrenOf(abstract, 'lvl')) base.levels[indexOf(level)] = levelOf(level);
      bases.set(attributeOf(abstract, 'abstractNumId'), base);
      if (childOf(abstract, 'styleLink')) ofListStyle.set(valueAt(abstract, 'styleLink'), base);
    }
    for (const abstract of abstracts) {
      const linked = ofListStyle.get(valueAt(abstract, 'numStyleLink'));
      if (linked) bases.set(attributeOf(abstract, 'abstractNumId'), linked);
    }
    for (const list of childrenOf(part, 'num')) {
      const base = bases.get(valueAt(list, 'abstractNumId'));
      if (base) this.lists.set(attributeOf(list, 'numId'), definitionOf(list, base));
    }
  }

  next(id: string | undefined, stated: number | undefined, style: string | undefined): ListLabel | undefined {
    const list = id === undefined ? undefined : this.lists.get(id);
    if (!list) return undefined;
    const level =
      stated ??
      Math.max(
        0,
        list.levels.findIndex((each) => style !== undefined && each?.style === style),
      );
    const marker = nextMarker(list, level);
    return marker ? { marker, level } : undefined;
  }
}
