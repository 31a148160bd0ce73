import { WHITE } from '../../model/colors.js';
import { createDocument } from '../../model/document.js';
import { DocstitchError } from '../../model/errors.js';
import { metadataOf } from '../container/package.js';
import { childOf, childrenOf, subtrees, type XmlElement } from '../container/xml.js';
import { buildBlocks } from '../flow/build.js';
import type { Color } from '../flow/colors.js';
import type { FlowItem, FlowSection, Furniture } from '../flow/items.js';
import { Notes } from '../flow/notes.js';
import type { PackageReader } from '../reader.js';
import { type OdtFile, Story } from './story.js';
import { backgroundOf, Styles } from './styles.js';

const WRAPPERS = ['office:document-content', 'office:body', 'office:text'];

export const readOdt: PackageReader = async (parts, context) => {
  if (!parts.has('content.xml'))
    throw new DocstitchError('damaged-file', 'the file has lost the part that holds its text');
  const file = { parts, context, notes: new Notes() };
  const common = parts.parse('styles.xml');
  const blocks = buildBlocks({
    body: await bodyOf(file, common),
    notes: file.notes.all,
    background: pageColorOf(common),
    warn: context.warn,
  });
  return createDocument(metadataOf(parts, context.format), { blocks });
};

/** Unknown if any page style has a background other than white. */
function pageColorOf(common: XmlElement): Color {
  const pages = childrenOf(childOf(common, 'automatic-styles')).filter(
    ({ local, attributes }) => local === 'page-layout' || attributes['style:family'] === 'drawing-page',
  );
  const areas = pages.flatMap((page) => [page, ...childrenOf(page)]);
  return areas.every((area) => (backgroundOf(area) ?? WHITE) === WHITE) ? WHITE : 'unknown';
}

async function bodyOf(file: OdtFile, common: XmlElement): Promise<FlowItem[]> {
  const styles = new Styles().add(childOf(common, 'styles'));
  const story = new Story(file, styles);
  const pages = new PageStyles(file, common);
  const items: FlowItem[] = [];
  const take = (element: XmlElement): void => {
    if (element.local === 'automatic-styles') styles.add(element);
    if (!/^(?:text|table|draw):|^office:forms$/.test(element.name)) return;
    const { 'text:style-name': paragraph, 'table:style-name': table } = element.attributes;
    const { masterPage } = table ? styles.get('table', table) : styles.get('paragraph', paragraph);
    if (masterPage || (items.length === 0 && /^(?:p|h|list|table|section|table-of-content)$/.test(element.local))) {
      items.push(pages.sectionOf(masterPage));
    }
    story.addBlock(element, { items, inherited: {} });
  };
  await file.parts.stream(
    'content.xml',
    subtrees((name) => !WRAPPERS.includes(name), take),
  );
  return items;
}

/** Headers and footers belong to page styles ("master pages"). */
class PageStyles {
  private readonly pages: Map<string | undefined, XmlElement>;
  private readonly story: Story;

  constructor(file: OdtFile, common: XmlElement) {
    const pages = childrenOf(childOf(common, 'master-styles'), 'master-page');
    this.pages = new Map(pages.map((page) => [page.attributes['style:name'], page]));
    this.story = new Story(file, new Styles().add(childOf(common, 'styles')).add(childOf(common, 'automatic-styles')));
  }

  /** A style for a first page names the one that follows it. */
  sectionOf(name: string | undefined): FlowSection {
    const first = this.pages.get(name || 'Standard') ?? [...this.pages.values()][0];
    const pages = new Set([first, this.pages.get(first?.attributes['style:next-style-name'])]);
    const furniture = [...pages]
      .flatMap((page) => childrenOf(page))
      .flatMap((part): Furniture[] => {
        const layer = (['header', 'footer'] as const).find((each) => part.local.startsWith(each));
        return layer
          ? [
              {
                layer: part.attributes['style:display'] === 'false' ? 'hidden' : layer,
                items: this.story.itemsOf(part),
              },
            ]
          : [];
      });
    return { kind: 'section', furniture };
  }
}
