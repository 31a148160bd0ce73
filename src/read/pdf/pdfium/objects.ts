// Walks a page's objects in drawing order.
import type { Box } from '../../../model/geometry.js';
import type { AltText, Tag } from '../../../model/page.js';
import { MAX_DEPTH } from '../engine.js';
import { CLEAR, type Drawing, faded, TextMode, Trait } from '../page/drawing.js';
import { compose, intersect, type Matrix, matrixOf } from '../page/matrix.js';
import { EVERYWHERE, GRADIENT_COLOR, imageId, NO_PAINT, paintGradient, paintImage, paintPath } from '../page/paint.js';
import { Path, Step } from '../page/path.js';
import type { Library } from './library.js';
import type { Tagging } from './structure.js';
import { PageText } from './text.js';

const ObjectType = { text: 1, path: 2, image: 3, shading: 4, form: 5 } as const;
/** By PDFium's segment type. */
const STEPS = [Step.line, Step.curve, Step.move];
const BITMAP_WITH_ALPHA = 4;
/** A larger picture is not decoded to learn whether it covers text. */
export const MAX_PROBED_PIXELS = 25_000_000;

/** What an object takes from the forms around it. */
interface Scope {
  matrix: Matrix;
  clip: Box;
  isClipRectangular: boolean;
  /** Whether a form around it is a transparency group, or is painted with transparency. */
  isMixed: boolean;
  traits: number;
  tag: Tag | undefined;
  altText: AltText | undefined;
  depth: number;
}

/** The pixels of the largest picture on a page, as it claims them: nothing is decoded. */
export function largestImage(library: Library, page: number): number {
  const { calls, out } = library;
  const objects = Array.from({ length: calls.FPDFPage_CountObjects(page) }, (_, i) =>
    calls.FPDFPage_GetObject(page, i),
  );
  let largest = 0;
  for (const object of objects) {
    if (calls.FPDFImageObj_GetImagePixelSize(object, out, out + 4))
      largest = Math.max(largest, library.ints[0] * library.ints[1]);
    for (let i = 0, count = calls.FPDFFormObj_CountObjects(object); i < count; i++)
      objects.push(calls.FPDFFormObj_GetObject(object, i));
  }
  return largest;
}

export class ObjectWalker {
  private readonly library: Library;
  private readonly drawing: Drawing;
  private readonly text: PageText;
  private readonly tags: Map<number, Tagging>;
  private readonly hiddenLayers: Set<string>;
  private readonly document: number;
  private readonly page: number;
  private readonly path = new Path();

  constructor(
    library: Library,
    document: number,
    page: number,
    drawing: Drawing,
    tags: Map<number, Tagging>,
    hiddenLayers: Set<string>,
  ) {
    this.hiddenLayers = hiddenLayers;
    this.library = library;
    this.document = document;
    this.page = page;
    this.drawing = drawing;
    this.tags = tags;
    this.text = new PageText(library, page, drawing);
  }

  walk(): void {
    const { page } = this;
    const { calls } = this.library;
    const scope = {
      matrix: this.drawing.view.matrix,
      clip: EVERYWHERE,
      isClipRectangular: true,
      isMixed: false,
      traits: 0,
      tag: undefined,
      altText: undefined,
      depth: 0,
    };
    try {
      for (let i = 0, count = calls.FPDFPage_CountObjects(page); i < count; i++)
        this.visit(calls.FPDFPage_GetObject(page, i), scope);
    } finally {
      this.text.close();
    }
  }

  private visit(object: number, outer: Scope): void {
    const { calls } = this.library;
    const type = calls.FPDFPageObj_GetType(object);
    const scope = this.scopeOf(object, outer);
    this.drawing.altText = scope.altText;
    if (type === ObjectType.text) this.drawText(object, scope);
    else if (type === ObjectType.form && scope.depth <= MAX_DEPTH) {
      scope.matrix = this.matrixOf(object, scope);
      for (let i = 0, count = calls.FPDFFormObj_CountObjects(object); i < count; i++)
        this.visit(calls.FPDFFormObj_GetObject(object, i), scope);
    } else if (scope.traits & Trait.concealed) return;
    else if (type === ObjectType.path) this.drawPath(object, scope);
    else if (type === ObjectType.image) this.drawImage(object, scope);
    else if (type === ObjectType.shading) paintGradient(this.drawing, scope.clip);
  }

  /** The scope around an object, with the object's own clip, marks and transparency added. */
  private scopeOf(object: number, outer: Scope): Scope {
    const { calls } = this.library;
    const tagging = outer.depth === 0 ? this.tags.get(calls.FPDFPageObj_GetMarkedContentID(object)) : outer;
    const scope = {
      matrix: outer.matrix,
      clip: outer.clip,
      isClipRectangular: outer.isClipRectangular,
      isMixed: outer.isMixed || calls.FPDFPageObj_HasTransparency(object) === 1,
      traits: outer.traits | this.traitsOfMarks(object),
      tag: tagging?.tag,
      altText: tagging?.altText,
      depth: outer.depth + 1,
    };
    const paths = calls.FPDFPageObj_GetClipPath(object);
    for (let i = 0, count = calls.FPDFClipPath_CountPaths(paths); i < count; i++) {
      this.path.count = 0;
      for (let j = 0, segments = calls.FPDFClipPath_CountPathSegments(paths, i); j < segments; j++) {
        this.addSegment(calls.FPDFClipPath_GetPathSegment(paths, i, j), scope.matrix);
      }
      if (this.path.count === 0) continue;
      scope.clip = intersect(scope.clip, this.path.bounds());
      scope.isClipRectangular &&= this.path.isRectangle();
    }
    return scope;
  }

  private drawText(object: number, { matrix, clip, traits, tag }: Scope): void {
    const { library, drawing } = this;
    const mode = library.calls.FPDFTextObj_GetTextRenderMode(object);
    const strokeOpacity = mode === TextMode.fillAndStroke ? this.paintOf(object, true).opacity : 0;
    const paint = this.paintOf(object, mode === TextMode.stroke);
    const opacity = Math.max(paint.opacity, strokeOpacity);
    if (mode >= TextMode.fillAndClip) drawing.hasTextClip = true;
    this.text.draw(object, matrix, { color: faded(paint.color, opacity), opacity, traits, tag, clip });
  }

  private drawImage(object: number, scope: Scope): void {
    const { library } = this;
    const { calls, out } = library;
    const matrix = this.matrixOf(object, scope);
    const bytes = calls.FPDFImageObj_GetImageDataRaw(object, 0, 0);
    calls.FPDFImageObj_GetImagePixelSize(object, out, out + 4);
    const [width, height] = library.ints;
    paintImage(this.drawing, matrix, {
      clip: scope.clip,
      id: imageId(width, height, bytes),
      isOpaque: scope.isClipRectangular && !scope.isMixed && width * height <= MAX_PROBED_PIXELS,
      confirmOpaque: () => this.rendersOpaque(object),
    });
  }

  /** PDFium does not say whether a picture has a mask, so the picture is rendered. Its outermost pixels may be partly clear. */
  private rendersOpaque(image: number): boolean {
    const { library } = this;
    const { calls } = library;
    const bitmap = calls.FPDFImageObj_GetRenderedBitmap(this.document, this.page, image);
    if (!bitmap) return false;
    const [width, height] = [calls.FPDFBitmap_GetWidth(bitmap), calls.FPDFBitmap_GetHeight(bitmap)];
    const stride = calls.FPDFBitmap_GetStride(bitmap);
    const pixels = library.bytes(calls.FPDFBitmap_GetBuffer(bitmap), stride * height);
    let isOpaque = calls.FPDFBitmap_GetFormat(bitmap) === BITMAP_WITH_ALPHA;
    for (let y = 1; isOpaque && y < height - 1; y++)
      for (let x = 1; isOpaque && x < width - 1; x++) isOpaque = pixels[y * stride + 4 * x + 3] === 255;
    calls.FPDFBitmap_Destroy(bitmap);
    return isOpaque;
  }

  private matrixOf(object: number, scope: Scope): Matrix {
    this.library.calls.FPDFPageObj_GetMatrix(object, this.library.out);
    return compose(matrixOf(this.library.floats), scope.matrix);
  }

  private paintOf(object: number, stroke: boolean): { color: number; opacity: number } {
    const { calls, out } = this.library;
    const get = stroke ? calls.FPDFPageObj_GetStrokeColor : calls.FPDFPageObj_GetFillColor;
    if (!get(object, out, out + 4, out + 8, out + 12)) return { color: 0, opacity: 1 };
    const rgba = this.library.ints;
    return { color: (rgba[0] << 16) | (rgba[1] << 8) | rgba[2], opacity: rgba[3] / 255 };
  }

  private colorOf(object: number, stroke: boolean): number {
    const { color, opacity } = this.paintOf(object, stroke);
    return opacity > CLEAR ? color : NO_PAINT;
  }

  private traitsOfMarks(object: number): number {
    const { library } = this;
    const { calls, out } = library;
    let traits = 0;
    for (let i = 0, count = calls.FPDFPageObj_CountMarks(object); i < count; i++) {
      const mark = calls.FPDFPageObj_GetMark(object, i);
      const name = library.text(
        (buffer, length) => calls.FPDFPageObjMark_GetName(mark, buffer, length, out) && library.ints[0],
      );
      if (name === 'Artifact') traits |= Trait.artifact;
      if (name === 'OC' && this.hiddenLayers.size > 0 && this.hiddenLayers.has(this.layerOf(mark)))
        traits |= Trait.concealed;
    }
    return traits;
  }

  private layerOf(mark: number): string {
    const { library } = this;
    const { calls, out } = library;
    return library.withString('Name', (key) =>
      library.text(
        (buffer, length) =>
          calls.FPDFPageObjMark_GetParamStringValue(mark, key, buffer, length, out) && library.ints[0],
      ),
    );
  }

  private addSegment(segment: number, matrix: Matrix): void {
    const { calls, out } = this.library;
    calls.FPDFPathSegment_GetPoint(segment, out, out + 4);
    const point = this.library.floats;
    this.path.add(STEPS[calls.FPDFPathSegment_GetType(segment)], point[0], point[1], matrix);
    if (calls.FPDFPathSegment_GetClose(segment)) this.path.close();
  }

  private drawPath(object: number, scope: Scope): void {
    const matrix = this.matrixOf(object, scope);
    const { library, path } = this;
    const { calls, out } = library;
    path.count = 0;
    for (let i = 0, count = calls.FPDFPath_CountSegments(object); i < count; i++) {
      this.addSegment(calls.FPDFPath_GetPathSegment(object, i), matrix);
    }
    calls.FPDFPath_GetDrawMode(object, out, out + 4);
    const [filled, stroked] = library.ints;
    calls.FPDFPageObj_GetStrokeWidth(object, out);
    const lineWidth = library.floats[0] * Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    const fill = filled ? this.colorOf(object, false) : NO_PAINT;
    const stroke = stroked ? this.colorOf(object, true) : NO_PAINT;
    const isPlain = scope.isClipRectangular && !scope.isMixed;
    paintPath(this.drawing, path, {
      fill,
      stroke,
      lineWidth,
      clip: scope.clip,
      isOpaque: isPlain && fill !== GRADIENT_COLOR,
      isStrokeOpaque: isPlain && stroke !== GRADIENT_COLOR,
      hasCaps: stroke !== NO_PAINT && calls.FPDFPageObj_GetLineCap(object) > 0,
      isExact: true,
    });
  }
}
