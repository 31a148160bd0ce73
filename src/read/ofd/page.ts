// Walks a page's templates, layers and annotations, and lists what they paint.
import { posix } from 'node:path';
import { DocstitchError } from '../../model/errors.js';
import { areaOf, type Box, grown, heightOf, sharedArea, widthOf } from '../../model/geometry.js';
import type { Package } from '../container/package.js';
import { childOf, childrenOf, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import { oneLine } from '../pdf/page/characters.js';
import { MAX_GLYPHS } from '../pdf/page/drawing.js';
import { compose, intersect, type Matrix, mapBox, matrixOf } from '../pdf/page/matrix.js';
import { EVERYWHERE } from '../pdf/page/paint.js';
import type { Ink, MarkedPage } from './marks.js';
import { opacityOf, type Resources } from './resources.js';
import { glyphsOf } from './text.js';
import { boxOf, isTrue, numberOf, partAt, segmentsOf, transformOf } from './values.js';

const POINTS_A_MILLIMETRE = 72 / 25.4;
const A4: Box = { x0: 0, y0: 0, x1: 210, y1: 297 };
const LONGEST_SIDE_MILLIMETRES = 10_000;
const USUAL_LINE_MILLIMETRES = 0.353;
/** In points. Writers set an outline's boundary on its very edge, which would clip half of its stroke. */
const BOUNDARY_SLACK = 2;
const LEAST_BOLD_WEIGHT = 600;
/** A path with more segments, in nearly the same box as the glyph before it, is that glyph's outline. */
const MOST_FRAME_SEGMENTS = 6;
const SAME_PLACE_SHARE = 0.7;
const DEEPEST_NESTING = 64;
/** Drawings may use each other, so a small file can ask for any number of these. */
const MOST_OBJECTS = 1_000_000;
const MOST_SEGMENTS = 5_000_000;
const MOST_TEMPLATES = 100;
const BLACK: Ink = { color: 0, opacity: 1, isExact: true };
const LAYER_ORDER = ['Background', 'Body', 'Foreground'];

/** What one document's pages share. */
export interface OfdDocument {
  parts: Package;
  resources: Resources;
  area: XmlElement | undefined;
  /** By id. */
  templates: Map<string | undefined, { part: string; order?: string }>;
}

export interface PageEntry {
  document: OfdDocument;
  part: string;
  annotationParts: string[];
  /** Whether a digital signature shows its seal on the page. */
  hasSeal: boolean;
}

/** What an object gets from those around it. */
interface Scope {
  matrix: Matrix;
  clip: Box;
  opacity: number;
  drawParams: XmlElement[];
  mayShowThrough: boolean;
  /** The type of the annotation that it is part of. */
  annotation?: string;
  depth: number;
}

const tooMany = (limit: number, things: string): DocstitchError =>
  new DocstitchError('limit-exceeded', `it has over ${limit} ${things}`);

const onPage = ({ x0, y0, x1, y1 }: Box, { matrix }: Scope): Box => mapBox(matrix, x0, y0, x1, y1);

const isAround = (box: Box, other: Box | undefined): boolean =>
  !!other && sharedArea(box, other) > SAME_PLACE_SHARE * Math.max(areaOf(box), areaOf(other));

class PageWalker {
  private readonly counts = { objects: 0, glyphs: 0, segments: 0 };
  /** The box of the last text object, if that was one glyph. */
  private lastText?: Box;

  constructor(
    private readonly page: MarkedPage,
    private readonly resources: Resources,
    private readonly onMissing: (what: string) => void,
  ) {}

  /** A layer, a block, a drawing's content or an annotation's appearance. */
  block(block: XmlElement | undefined, outer: Scope): void {
    if (outer.depth > DEEPEST_NESTING) throw tooMany(DEEPEST_NESTING, 'levels of drawings within drawings');
    const drawParams = [...this.resources.drawParams(block?.attributes.DrawParam), ...outer.drawParams];
    const scope = { ...outer, drawParams, depth: outer.depth + 1 };
    for (const child of childrenOf(block)) {
      if (++this.counts.objects > MOST_OBJECTS) throw tooMany(MOST_OBJECTS, 'objects');
      if (child.local === 'PageBlock') this.block(child, scope);
      else this.object(child, scope);
    }
  }

  annotation(annotation: XmlElement, outer: Scope): void {
    const { Type, Visible } = annotation.attributes;
    const appearance = childOf(annotation, 'Appearance');
    if (!appearance || !isTrue(Visible, true)) return;
    const scope = this.scopeOf(appearance, outer);
    const count = this.page.marks.length;
    this.block(appearance, { ...scope, mayShowThrough: true, annotation: Type ?? '' });
    const [text, boundary] = [oneLine(textOf(childOf(annotation, 'Remark'))), boxOf(appearance.attributes.Boundary)];
    // A note typed on the page has its text as its remark too.
    const isShown = this.page.marks.slice(count).some(({ kind }) => kind === 'text');
    if (text && boundary && !isShown) this.page.comments.push({ ...onPage(boundary, outer), text });
  }

  /** An object's space is its own matrix, moved to the corner of its boundary. */
  private scopeOf(object: XmlElement, outer: Scope): Scope {
    const { Boundary, CTM, DrawParam, BlendMode = 'Normal' } = object.attributes;
    const [boundary, own] = [boxOf(Boundary), transformOf(CTM)];
    return {
      ...outer,
      matrix: compose({ ...own, e: own.e + (boundary?.x0 ?? 0), f: own.f + (boundary?.y0 ?? 0) }, outer.matrix),
      clip: boundary ? intersect(outer.clip, grown(onPage(boundary, outer), BOUNDARY_SLACK)) : outer.clip,
      opacity: outer.opacity * opacityOf(object),
      drawParams: [...this.resources.drawParams(DrawParam), ...outer.drawParams],
      mayShowThrough: outer.mayShowThrough || BlendMode !== 'Normal' || childOf(object, 'Clips', 'Clip') !== undefined,
    };
  }

  private object(object: XmlElement, outer: Scope): void {
    const { Visible, ResourceID, Boundary } = object.attributes;
    const isVisible = isTrue(Visible, true);
    const scope = this.scopeOf(object, outer);
    const [url, boundary] = [descendantsOf(childOf(object, 'Actions'), 'URI')[0]?.attributes.URI, boxOf(Boundary)];
    if (url && boundary) this.page.links.push({ ...onPage(boundary, outer), url });
    if (object.local === 'TextObject') this.text(object, scope, isVisible);
    if (!isVisible) return;
    if (object.local === 'PathObject') this.path(object, scope);
    else if (object.local === 'ImageObject') {
      const part = this.resources.picture(ResourceID);
      const { matrix, opacity, clip } = scope;
      if (part) this.page.marks.push({ kind: 'picture', matrix, part, opacity, clip });
      else this.onMissing('a picture');
    } else if (object.local === 'CompositeObject') {
      const drawing = this.resources.get('CompositeGraphicUnit', ResourceID);
      if (!drawing) this.onMissing('a drawing');
      this.block(childOf(drawing, 'Content'), scope);
    }
  }

  private ink(object: XmlElement, local: string, scope: Scope, usual?: Ink): Ink | undefined {
    const color = [object, ...scope.drawParams].map((each) => childOf(each, local)).find(Boolean);
    const ink = color ? this.resources.ink(color) : usual;
    return ink && { ...ink, opacity: ink.opacity * scope.opacity };
  }

  private text(object: XmlElement, scope: Scope, isVisible: boolean): void {
    const { Font, Weight, Italic, Fill, Stroke } = object.attributes;
    const font = this.resources.font(Font);
    const [isFilled, isStroked] = [isTrue(Fill, true), isTrue(Stroke, false)];
    const bold = font.face.bold || numberOf(Weight) >= LEAST_BOLD_WEIGHT || (isFilled && isStroked);
    const italic = font.face.italic || isTrue(Italic, false);
    const face = bold === font.face.bold && italic === font.face.italic ? font.face : { ...font.face, bold, italic };
    const { glyphs, em } = glyphsOf(object, font, face);
    this.lastText = glyphs.length === 1 ? scope.clip : undefined;
    this.counts.glyphs += glyphs.length;
    if (this.counts.glyphs > MAX_GLYPHS) throw tooMany(MAX_GLYPHS, 'characters');
    const isPainted = isVisible && (isFilled || isStroked);
    const ink = isPainted ? this.ink(object, isFilled ? 'FillColor' : 'StrokeColor', scope, BLACK) : undefined;
    this.page.marks.push({
      kind: 'text',
      font,
      face,
      matrix: scope.matrix,
      em,
      glyphs,
      ink,
      isWatermark: scope.annotation === 'Watermark',
    });
  }

  private path(object: XmlElement, scope: Scope): void {
    const { Fill, Stroke, Rule } = object.attributes;
    const segments = segmentsOf(textOf(childOf(object, 'AbbreviatedData')));
    this.counts.segments += segments.length;
    if (this.counts.segments > MOST_SEGMENTS) throw tooMany(MOST_SEGMENTS, 'lines and curves');
    const lineWidth = [object, ...scope.drawParams].map(({ attributes }) => attributes.LineWidth).find(Boolean);
    this.page.marks.push({
      kind: 'path',
      matrix: scope.matrix,
      segments,
      fill: isTrue(Fill, false) ? this.ink(object, 'FillColor', scope) : undefined,
      stroke: isTrue(Stroke, true) ? this.ink(object, 'StrokeColor', scope, BLACK) : undefined,
      lineWidth: numberOf(lineWidth, USUAL_LINE_MILLIMETRES),
      isEvenOdd: Rule === 'Even-Odd',
      clip: scope.clip,
      mayShowThrough: scope.mayShowThrough,
      isOverlay:
        scope.annotation !== undefined ||
        (segments.length > MOST_FRAME_SEGMENTS && isAround(scope.clip, this.lastText)),
    });
  }
}

const isPageSize = (box: Box | undefined): box is Box =>
  !!box && [widthOf(box), heightOf(box)].every((side) => side >= 1 && side <= LONGEST_SIDE_MILLIMETRES);

/** `onMissing` is told of each part or resource that the page needs and the file lacks. */
export function marksOf({ document, part, annotationParts }: PageEntry, onMissing: (what: string) => void): MarkedPage {
  const { parts, resources, templates } = document;
  const open = (name: string): XmlElement => {
    const root = parts.parse(name);
    for (const list of childrenOf(root, 'PageRes')) resources.add(partAt(posix.dirname(name), textOf(list)));
    return root;
  };
  const root = open(part);
  if (root.local !== 'Page') throw new DocstitchError('damaged-file', `its part ${part} is missing or damaged`);
  const layersOf = (page: XmlElement): XmlElement[] => childrenOf(childOf(page, 'Content'), 'Layer');
  const uses = childrenOf(root, 'Template');
  if (uses.length > MOST_TEMPLATES) throw tooMany(MOST_TEMPLATES, 'templates');
  const used = uses.flatMap(({ attributes }) => {
    const template = templates.get(attributes.TemplateID);
    if (template && parts.has(template.part))
      return { page: open(template.part), order: attributes.ZOrder ?? template.order ?? 'Background' };
    onMissing('a template');
    return [];
  });
  const layers = [
    ...used.flatMap(({ page, order }) => layersOf(page).map((layer) => ({ layer, order }))),
    ...layersOf(root).map((layer) => ({ layer, order: layer.attributes.Type ?? 'Body' })),
  ];
  const rankOf = (order: string): number => (LAYER_ORDER.includes(order) ? LAYER_ORDER.indexOf(order) : 1);
  const areas = [childOf(root, 'Area'), ...used.map(({ page }) => childOf(page, 'Area')), document.area];
  const paper = areas.map((area) => boxOf(textOf(childOf(area, 'PhysicalBox')))).find(isPageSize) ?? A4;
  const unit = POINTS_A_MILLIMETRE;
  const page: MarkedPage = {
    width: widthOf(paper) * unit,
    height: heightOf(paper) * unit,
    marks: [],
    links: [],
    comments: [],
  };
  const matrix = matrixOf([unit, 0, 0, unit, 0, 0]);
  const scope = {
    matrix,
    clip: EVERYWHERE,
    opacity: 1,
    drawParams: [],
    mayShowThrough: false,
    depth: 0,
  };
  const walker = new PageWalker(page, resources, onMissing);
  for (const { layer } of layers.sort((a, b) => rankOf(a.order) - rankOf(b.order))) walker.block(layer, scope);
  for (const name of annotationParts) {
    for (const annotation of childrenOf(parts.parse(name), 'Annot')) walker.annotation(annotation, scope);
  }
  return page;
}
