import { WHITE } from '../../model/colors.js';
import { DocstitchError } from '../../model/errors.js';
import { metadataOf } from '../container/package.js';
import { childOf, childrenOf, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import { pointsOf } from '../drawing/lengths.js';
import { hideCovered } from '../flow/covers.js';
import type { FlowItem, TextColors } from '../flow/items.js';
import { Notes } from '../flow/notes.js';
import { boxOf, placedShapeOf, styleOfShape } from '../odt/shapes.js';
import { Story } from '../odt/story.js';
import { Styles } from '../odt/styles.js';
import type { PackageReader } from '../reader.js';
import {
  DEFAULT_SIZE,
  documentOf,
  NOWHERE,
  paragraphOf,
  type Role,
  readEach,
  type Shape,
  type Size,
  type Slide,
} from './slide.js';

const ROLES = new Map<string | undefined, Role>([
  ['title', 'title'],
  ['header', 'header'],
  ['footer', 'footer'],
  ['date-time', 'footer'],
  ['page-number', 'page-number'],
]);

const unanchored = (items: FlowItem[]): FlowItem[] =>
  items.flatMap((item) =>
    item.kind === 'paragraph' && item.anchored
      ? [{ ...item, anchored: undefined }, ...unanchored(item.anchored)]
      : item,
  );

/** The colours that a shape's style gives its text. An outline has a style for each level, named for its master. */
function colorsOf(shape: XmlElement, styles: Styles, master: string | undefined): (level: number) => TextColors {
  const own = styleOfShape(shape, styles).character;
  const ofOutline = (level: number): TextColors =>
    styles.get('presentation', `${master}-outline${level + 1}`).character;
  const followsOutline = shape.attributes['presentation:class'] === 'outline' && own.color === ofOutline(0).color;
  return (level) => {
    const { color, shading } = followsOutline && level > 0 ? ofOutline(level) : own;
    return { color, shading };
  };
}

function shapesIn(parent: XmlElement | undefined, story: Story, master?: string): Shape[] {
  const { styles } = story;
  return childrenOf(parent).flatMap((shape): Shape[] => {
    const { name, attributes } = shape;
    if (name === 'draw:g' || name === 'draw:a') return shapesIn(shape, story, master);
    if (!name.startsWith('draw:') || attributes['presentation:placeholder'] === 'true') return [];
    const table = childOf(shape, 'table');
    const text = name === 'draw:frame' || name === 'draw:control' ? childOf(shape, 'text-box') : shape;
    const items = unanchored(
      text
        ? story.itemsOf(text, {}, colorsOf(shape, styles, master))
        : story.itemsOf({ ...shape, children: [table ?? shape] }),
    );
    const [first] = items;
    if (first?.kind === 'table' && first.rows[0] && table?.attributes['table:use-first-row-styles'] === 'true') {
      first.rows[0].header = true;
    }
    const fill = styleOfShape(shape, styles).background;
    const hidden = attributes['drawooo:display'] === 'none' || attributes['draw:display'] === 'none';
    const placed = placedShapeOf(shape, items, styles);
    const drawn = name === 'draw:connector' ? 'arrow' : placed.isSolid ? 'panel' : undefined;
    return [{ ...placed, hidden, fill, drawn, role: ROLES.get(attributes['presentation:class']) }];
  });
}

/** Whether any shape of a slide is animated. A transition names only the slide. */
const isAnimated = (page: XmlElement): boolean =>
  descendantsOf(page, 'seq').some((sequence) => childrenOf(sequence).length > 0);

function sizeOf(common: XmlElement): Size {
  const name = childOf(common, 'master-styles', 'master-page')?.attributes['style:page-layout-name'];
  const layout = childrenOf(childOf(common, 'automatic-styles'), 'page-layout').find(
    (one) => one.attributes['style:name'] === name,
  );
  const [width, height] = ['width', 'height'].map((side) =>
    pointsOf(childOf(layout, 'page-layout-properties')?.attributes[`fo:page-${side}`]),
  );
  return width && height ? { width, height } : DEFAULT_SIZE;
}

const byName = (elements: XmlElement[], attribute: string): Map<string | undefined, XmlElement> =>
  new Map(elements.map((element) => [element.attributes[attribute], element]));

export const readOdp: PackageReader = async (parts, context) => {
  const [common, content] = ['styles.xml', 'content.xml'].map((part) => parts.parse(part));
  const presentation = childOf(content, 'body', 'presentation');
  if (!presentation) throw new DocstitchError('damaged-file', 'the file has lost the part that holds its slides');
  const [masterStory, story] = [common, content].map((part) => {
    const styles = new Styles().add(childOf(common, 'styles')).add(childOf(part, 'automatic-styles'));
    return new Story({ parts, context, notes: new Notes() }, styles);
  });
  const pageStyles = byName(childrenOf(childOf(content, 'automatic-styles')), 'style:name');
  const footers = byName(childrenOf(presentation, 'footer-decl'), 'presentation:name');
  const masters = byName(childrenOf(childOf(common, 'master-styles'), 'master-page'), 'style:name');
  const unshownMasters = new Map(masters);

  /** Text that a master prints on each of its slides, given once as a footer. */
  const fixedText = (name: string | undefined): Shape[] => {
    const shapes = childrenOf(unshownMasters.get(name)).filter(({ attributes }) => !attributes['presentation:class']);
    unshownMasters.delete(name);
    return shapesIn({ ...common, children: shapes }, masterStory).map(({ box, items }) => ({
      box,
      role: 'footer',
      items: items.filter(({ kind }) => kind === 'paragraph'),
    }));
  };

  const readSlide = (page: XmlElement, number: number): Slide => {
    const { attributes } = page;
    const settings = childOf(pageStyles.get(attributes['draw:style-name']), 'drawing-page-properties')?.attributes;
    const hidden = settings?.['presentation:visibility'] === 'hidden';
    const footer =
      settings?.['presentation:display-footer'] === 'false'
        ? ''
        : textOf(footers.get(attributes['presentation:use-footer-name']));
    for (const field of descendantsOf(page, 'page-number')) field.children = [String(number)];
    const master = masters.get(attributes['draw:master-page-name']);
    const decorations = childrenOf(master).filter(
      (shape) => shape.name.startsWith('draw:') && !shape.attributes['presentation:class'],
    );
    const own = shapesIn(page, story, attributes['draw:master-page-name']);
    if (!isAnimated(page)) hideCovered(own);
    return {
      hidden,
      background:
        story.styles.get('drawing-page', attributes['draw:style-name']).background ??
        masterStory.styles.get('drawing-page', master?.attributes['draw:style-name']).background ??
        WHITE,
      templateShapes: decorations.map((shape) => ({
        box: shape.local === 'g' ? NOWHERE : boxOf(shape.attributes),
        items: [],
        fill: 'unknown',
      })),
      shapes: [
        ...(hidden ? [] : fixedText(attributes['draw:master-page-name'])),
        ...own,
        { box: NOWHERE, role: 'footer', items: [paragraphOf(footer)] },
      ],
      notes: shapesIn(childOf(page, 'notes'), story).flatMap((shape) => (shape.role ? [] : shape.items)),
      comments: childrenOf(page, 'annotation').map((comment) => childrenOf(comment, 'p').map(textOf).join('\n')),
    };
  };
  return documentOf(
    metadataOf(parts, context.format),
    sizeOf(common),
    readEach(childrenOf(presentation, 'page'), readSlide, context),
    context,
  );
};
