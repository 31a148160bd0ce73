// Walks a page's objects in drawing order.
import type { Box } from '../../../model/geometry.js';
import type { Tag } from '../../../model/page.js';
import { MAX_DEPTH } from '../engine.js';
import { type Drawing, Trait } from '../page/drawing.js';
import { compose, intersect, type Matrix, matrixOf } from '../page/matrix.js';
import { EVERYWHERE, NO_PAINT, Path, paintGradient, paintImage, paintPath, Step } from '../page/path.js';
import type { Library } from './library.js';
import { PageText } from './text.js';

const ObjectType = { text: 1, path: 2, image: 3, shading: 4, form: 5 } as const;
/** By PDFium's segment type. */
const STEPS = [Step.line, Step.curve, Step.move];
const STROKE_ONLY = 1;

/** What an object takes from the forms around it. */
interface Scope {
  matrix: Matrix;
  clip: Box;
  traits: number;
  tag: Tag | undefined;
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
  private readonly tags: Map<number, Tag>;
  private readonly hiddenLayers: Set<string>;
  private readonly path = new Path();

  constructor(library: Library, page: number, drawing: Drawing, tags: Map<number, Tag>, hiddenLayers: Set<string>) {
    this.hiddenLayers = hiddenLayers;
    this.library = library;
    this.drawing = drawing;
    this.tags = tags;
    this.text = new PageText(library, page, drawing);
  }

  walk(page: number): void {
    const { calls } = this.library;
    const scope = { matrix: this.drawing.view.matrix, clip: EVERYWHERE, traits: 0, tag: undefined, depth: 0 };
    try {
      for (let i = 0, count = calls.FPDFPage_CountObjects(page); i < count; i++)
        this.visit(calls.FPDFPage_GetObject(page, i), scope);
    } finally {
      this.text.close();
    }
  }

  private visit(object: number, scope: Scope): void {
    const { calls } = this.library;
    const type = calls.FPDFPageObj_GetType(object);
    const clip = this.clipOf(object, scope);
    const traits = scope.traits | this.traitsOfMarks(object);
    const tag = (scope.depth === 0 && this.tags.get(calls.FPDFPageObj_GetMarkedContentID(object))) || scope.tag;
    if (type === ObjectType.text) {
      const color = this.colorOf(object, calls.FPDFTextObj_GetTextRenderMode(object) === STROKE_ONLY);
      this.text.draw(object, { color: Math.max(0, color), opaque: color !== NO_PAINT, traits, tag, clip });
    } else if (type === ObjectType.form && scope.depth < MAX_DEPTH) {
      const inner = { matrix: this.matrixOf(object, scope), clip, traits, tag, depth: scope.depth + 1 };
      for (let i = 0, count = calls.FPDFFormObj_CountObjects(object); i < count; i++)
        this.visit(calls.FPDFFormObj_GetObject(object, i), inner);
    } else if (traits & Trait.concealed) return;
    else if (type === ObjectType.path) this.drawPath(object, this.matrixOf(object, scope), clip);
    else if (type === ObjectType.image) paintImage(this.drawing, this.matrixOf(object, scope), clip);
    else if (type === ObjectType.shading) paintGradient(this.drawing, clip);
  }

  private matrixOf(object: number, scope: Scope): Matrix {
    this.library.calls.FPDFPageObj_GetMatrix(object, this.library.out);
    return compose(matrixOf(this.library.floats), scope.matrix);
  }

  private colorOf(object: number, stroke: boolean): number {
    const { calls, out } = this.library;
    const get = stroke ? calls.FPDFPageObj_GetStrokeColor : calls.FPDFPageObj_GetFillColor;
    if (!get(object, out, out + 4, out + 8, out + 12)) return 0;
    const rgba = this.library.ints;
    return rgba[3] === 0 ? NO_PAINT : (rgba[0] << 16) | (rgba[1] << 8) | rgba[2];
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

  private clipOf(object: number, scope: Scope): Box {
    const { calls } = this.library;
    const paths = calls.FPDFPageObj_GetClipPath(object);
    let { clip } = scope;
    for (let i = 0, count = calls.FPDFClipPath_CountPaths(paths); i < count; i++) {
      this.path.count = 0;
      for (let j = 0, segments = calls.FPDFClipPath_CountPathSegments(paths, i); j < segments; j++) {
        this.addSegment(calls.FPDFClipPath_GetPathSegment(paths, i, j), scope.matrix);
      }
      if (this.path.count > 0) clip = intersect(clip, this.path.bounds());
    }
    return clip;
  }

  private drawPath(object: number, matrix: Matrix, clip: Box): void {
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
    paintPath(this.drawing, path, { fill, stroke: stroked ? this.colorOf(object, true) : NO_PAINT, lineWidth, clip });
  }
}
