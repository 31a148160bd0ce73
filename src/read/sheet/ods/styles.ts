import { type Attributes, childOf, childrenOf, textOf, type XmlElement } from '../../container/xml.js';
import { pointsOf } from '../../drawing/lengths.js';
import { colorOf } from '../../flow/colors.js';
import { LONGEST_STYLE_CHAIN } from '../../flow/style-names.js';
import { fontOf } from '../../odt/styles.js';
import type { CellFormat, Sheet } from '../sheet.js';
import { effectsOf, type Look, styleMaker, symbolFont } from '../style.js';

/** Excel's codes for the fields of a header or footer. */
const FIELD_CODES = new Map(
  Object.entries({
    'sheet-name': '&A',
    'page-number': '&P',
    'page-count': '&N',
    date: '&D',
    time: '&T',
    'file-name': '&F',
    title: '&F',
  }),
);

function marginCode(node: XmlElement | string): string {
  if (typeof node === 'string') return node.replaceAll('&', '&&');
  const before = node.local.startsWith('region') ? '&C' : node.local === 's' ? ' ' : '';
  return (
    FIELD_CODES.get(node.local) ??
    before +
      node.children
        .map((child, i) => (i > 0 && typeof child !== 'string' && child.local === 'p' ? '\n' : '') + marginCode(child))
        .join('')
  );
}

/** The styles of cells, rows and sheets. */
export class SheetStyles {
  private readonly definitions = new Map<string, XmlElement>();
  private readonly resolved = new Map<string, Attributes>();
  private readonly formats = new Map<string, CellFormat>();
  private readonly styleOf = styleMaker();
  private readonly pages: XmlElement[];

  constructor(common: XmlElement) {
    this.add(childOf(common, 'styles'));
    this.pages = childrenOf(childOf(common, 'master-styles'));
  }

  add(container: XmlElement | undefined): void {
    for (const style of childrenOf(container)) {
      this.definitions.set(`${style.attributes['style:family']} ${style.attributes['style:name']}`, style);
    }
  }

  /** All the properties that a style has or inherits, in the end from its family's default, which has no name. */
  properties(family: string, name: string | undefined, depth = 0): Attributes {
    const key = `${family} ${name}`;
    let properties = this.resolved.get(key);
    if (!properties) {
      const style = this.definitions.get(key);
      const parent = style?.attributes['style:parent-style-name'];
      properties = {
        ...(name && depth < LONGEST_STYLE_CHAIN && this.properties(family, parent, depth + 1)),
        ...style?.attributes,
      };
      for (const { attributes } of childrenOf(style)) {
        const all = attributes['fo:border'];
        if (all) for (const side of ['top', 'bottom', 'left', 'right']) properties[`fo:border-${side}`] = all;
        Object.assign(properties, attributes);
      }
      this.resolved.set(key, properties);
    }
    return properties;
  }

  format(name = 'Default'): CellFormat {
    let format = this.formats.get(name);
    if (!format) {
      const properties = this.properties('table-cell', name);
      const hasLine = (side: string): boolean => (properties[`fo:border-${side}`] ?? 'none') !== 'none';
      const isAutomatic = properties['style:use-window-font-color'] === 'true';
      const look: Look = {
        strike: (properties['style:text-line-through-style'] ?? 'none') !== 'none',
        color: isAutomatic ? undefined : colorOf(properties['fo:color']),
        // A style with conditions may be replaced by one with another fill.
        isPatterned: properties['style:condition'] !== undefined,
        bold: /bold|[6-9]00/.test(properties['fo:font-weight'] ?? ''),
        size: pointsOf(properties['fo:font-size']),
        fill: colorOf(properties['fo:background-color']),
        align: properties['fo:text-align'],
        top: hasLine('top'),
        bottom: hasLine('bottom'),
        left: hasLine('left'),
        right: hasLine('right'),
      };
      format = {
        style: this.styleOf(look),
        ...effectsOf(look),
        font: symbolFont(fontOf(properties['style:font-name'] ?? '')),
      };
      this.formats.set(name, format);
    }
    return format;
  }

  margins(pageName: string | undefined): Sheet['margins'] {
    const page = this.pages.find(({ attributes }) => attributes['style:name'] === pageName);
    return childrenOf(page).flatMap((part) => {
      const layer = (['header', 'footer'] as const).find((one) => part.local.startsWith(one));
      return layer && part.attributes['style:display'] !== 'false' && textOf(part)
        ? [{ layer, code: marginCode(part) }]
        : [];
    });
  }
}
