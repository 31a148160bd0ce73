import { WHITE } from '../../../model/colors.js';
import { DocstitchError } from '../../../model/errors.js';
import type { Package } from '../../container/package.js';
import {
  mainPartOf,
  metadataOf,
  type Relationships,
  relatedXml,
  relationshipsOf,
  targetsOf,
} from '../../container/package.js';
import { childOf, childrenOf, descendantsOf, prefixedAttribute, textOf, type XmlElement } from '../../container/xml.js';
import { colorIn, type Scheme, schemeOf, statedFill } from '../../drawing/colors.js';
import { EMUS_PER_POINT } from '../../drawing/lengths.js';
import type { Color } from '../../flow/colors.js';
import { hideCovered } from '../../flow/covers.js';
import type { FlowItem } from '../../flow/items.js';
import type { PackageReader, ReadContext } from '../../reader.js';
import { DEFAULT_SIZE, documentOf, readEach, type Shape, type Slide } from '../slide.js';
import type { SlidePart } from './part.js';
import { decorationsOf, placeholderOf, shapesOf, shapeTreeOf } from './shapes.js';

/** A layout, master or theme, which many slides share. */
interface Template {
  root: XmlElement;
  relationships: Relationships;
}

const isOff = (value: string | undefined): boolean => value === '0' || value === 'false';

/** An old comment is plain text. A new one is a text body, which its replies stand before. */
function textOfComment(comment: XmlElement): string {
  const paragraphs = ['txBody', 'replyLst'].flatMap((local) => descendantsOf(childOf(comment, local), 'p'));
  return [...childrenOf(comment, 'text'), ...paragraphs].map(textOf).join('\n');
}

/** A background's reference to the first of the theme's background fills. */
const FIRST_BACKGROUND_FILL = 1001;

/** `roots` are a slide, its layout and its master. The first that has a background gives it. */
function backgroundOf(roots: (XmlElement | undefined)[], theme: XmlElement | undefined, scheme?: Scheme): Color {
  const background = roots.map((root) => childOf(root, 'cSld', 'bg')).find(Boolean);
  if (!background) return scheme?.('bg1') ?? WHITE;
  const reference = childOf(background, 'bgRef');
  const themeFills = childrenOf(childOf(theme, 'themeElements', 'fmtScheme', 'bgFillStyleLst'));
  const themeFill = themeFills[Number(reference?.attributes.idx) - FIRST_BACKGROUND_FILL];
  const isPlain = themeFill?.local === 'solidFill' && childrenOf(childrenOf(themeFill)[0]).length === 0;
  const color = isPlain ? colorIn(reference, scheme) : statedFill(childOf(background, 'bgPr'), scheme);
  return typeof color === 'number' ? color : 'unknown';
}

/** Points, of a title that is typed on a layout or master. */
const SMALLEST_TITLE = 32;

const hasTitle = (shapes: Shape[]): boolean => shapes.some(({ role, items }) => role === 'title' && items.length > 0);

class SlideReader {
  private readonly templates = new Map<string, Template>();
  private readonly shownTemplates = new Set<Template>();

  constructor(
    private readonly parts: Package,
    private readonly context: ReadContext,
  ) {}

  read(name: string, number: number): Slide {
    const { parts, context } = this;
    const root = parts.parse(name);
    if (!shapeTreeOf(root)) throw new DocstitchError('damaged-file', 'it is missing or damaged');
    const relationships = relationshipsOf(parts, name);
    const layout = this.template(relationships, 'slideLayout');
    const master = layout && this.template(layout.relationships, 'slideMaster');
    const [override] = [root, layout?.root].flatMap((one) => childOf(one, 'clrMapOvr', 'overrideClrMapping') ?? []);
    const theme = master && this.template(master.relationships, 'theme');
    const scheme = theme && schemeOf(theme.root, (override ?? childOf(master?.root, 'clrMap'))?.attributes);
    const part: SlidePart = {
      number,
      parts,
      relationships,
      context,
      layout: layout?.root,
      master: master?.root,
      scheme,
    };
    const hidden = isOff(root.attributes.show);
    const shown =
      hidden || isOff(root.attributes.showMasterSp)
        ? []
        : [layout, isOff(layout?.root.attributes.showMasterSp) ? undefined : master];
    const own = shapesOf(shapeTreeOf(root), part);
    // On an animated slide, what is covered may be shown before or after.
    if (descendantsOf(childOf(root, 'timing'), 'spTgt').length === 0) hideCovered(own);
    return {
      hidden,
      shapes: [...shown.flatMap((template) => this.fixedText(template, part, own)), ...own],
      background: backgroundOf([root, layout?.root, master?.root], theme?.root, scheme),
      templateShapes: shown.flatMap((template) => decorationsOf(template?.root)),
      notes: this.notesOf(part),
      comments: descendantsOf(relatedXml(parts, relationships, 'comments'), 'cm').map(textOfComment),
    };
  }

  private template(relationships: Relationships, type: string): Template | undefined {
    const [name] = targetsOf(relationships, type);
    if (name && !this.templates.has(name)) {
      this.templates.set(name, { root: this.parts.parse(name), relationships: relationshipsOf(this.parts, name) });
    }
    return this.templates.get(name);
  }

  /** Text that a template prints on each of its slides, given once as a footer. Large text is the title of a slide that has none. */
  private fixedText(template: Template | undefined, part: SlidePart, own: Shape[]): Shape[] {
    const tree = shapeTreeOf(template?.root);
    if (!template || !tree) return [];
    const isNew = !this.shownTemplates.has(template);
    const lacksTitle = !hasTitle(own);
    if (!isNew && !lacksTitle) return [];
    this.shownTemplates.add(template);
    const children = childrenOf(tree, 'sp').filter((shape) => !placeholderOf(shape));
    const shapes = shapesOf({ ...tree, children }, { ...part, relationships: template.relationships });
    const isLarge = ({ items: [first] }: Shape): boolean =>
      first?.kind === 'paragraph' && Number(first.size) >= SMALLEST_TITLE;
    return shapes.flatMap((shape): Shape[] => {
      if (lacksTitle && isLarge(shape)) return [shape];
      return isNew ? [{ ...shape, role: 'footer', drawn: undefined }] : [];
    });
  }

  private notesOf({ number, parts, relationships, context }: SlidePart): FlowItem[] {
    const [name] = targetsOf(relationships, 'notesSlide');
    if (!name) return [];
    const part = { number, parts, context, relationships: relationshipsOf(parts, name) };
    return shapesOf(shapeTreeOf(parts.parse(name)), part).flatMap((shape) => (shape.role ? [] : shape.items));
  }
}

/** In the order of the show or, where a damaged file has lost that, of their names. */
function slideNames(parts: Package, presentation: XmlElement, related: Relationships): string[] {
  const listed = childrenOf(childOf(presentation, 'sldIdLst'));
  if (related.size > 0 && presentation.name) {
    return listed.map(({ attributes }) => related.get(prefixedAttribute(attributes, 'id') ?? '')?.target ?? '');
  }
  const names = parts.names.filter((name) => /^ppt\/slides\/[^/]+\.xml$/.test(name));
  if (names.length === 0) throw new DocstitchError('damaged-file', 'the presentation is damaged: its slides are lost');
  return names.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

export const readPptx: PackageReader = async (parts, context) => {
  const main = mainPartOf(parts) ?? 'ppt/presentation.xml';
  const presentation = parts.parse(main);
  const { cx, cy } = childOf(presentation, 'sldSz')?.attributes ?? {};
  const size = cx && cy ? { width: Number(cx) / EMUS_PER_POINT, height: Number(cy) / EMUS_PER_POINT } : DEFAULT_SIZE;
  const reader = new SlideReader(parts, context);
  const names = slideNames(parts, presentation, relationshipsOf(parts, main));
  const slides = readEach(names, (name, number) => reader.read(name, number), context);
  return documentOf(metadataOf(parts, context.format), size, slides, context);
};
