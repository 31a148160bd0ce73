// Links, form fields, and what people have typed, stamped or drawn on the page.
import type { Box } from '../../../model/geometry.js';
import { isSpace, isUnreadable, oneLine } from '../page/characters.js';
import { addTrait, type Drawing, Trait } from '../page/drawing.js';
import { NOT_SHOWN, sizeInAppearance } from '../page/fields.js';
import { type Matrix, mapBox, matrixOf, snapBox } from '../page/matrix.js';
import { addPainted, coverWithStroke, EVERYWHERE } from '../page/paint.js';
import { Path, Step } from '../page/path.js';
import { deviceColor } from './content/color.js';
import { Interpreter, type Surroundings } from './content/interpreter.js';
import { drawsItsValue, isComb, valueOfField } from './field-values.js';
import type { PdfFile } from './file/file.js';
import { asDict, Dict, textOf } from './file/objects.js';

const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));
const IDENTITY = matrixOf([1, 0, 0, 1, 0, 0]);
/** The annotations whose appearance may hold text, or cover it. */
const DRAWN_SUBTYPES = new Set('Widget FreeText Stamp Square Circle Polygon PolyLine Line Ink Watermark'.split(' '));
/** The annotations whose Contents is a reviewer's comment. */
const COMMENT_SUBTYPES = new Set(
  'Text Highlight Underline Squiggly StrikeOut Caret Ink Line Square Circle Polygon PolyLine Stamp'.split(' '),
);
const MAX_COMMENTS = 2000;

/** Its plain text, or else its rich text less the markup. */
function textOfAnnotation(file: PdfFile, annotation: Dict): string {
  const plain = annotation.text('Contents');
  if (plain.trim()) return plain;
  const rich = annotation.get('RC');
  return textOf(rich instanceof Dict ? file.dataOf(rich) : rich)
    .replace(/<\/p>|<br\s*\/?>/g, '\n')
    .replace(/<[^<>]*>/g, '')
    .replace(/&(?:#(x?[\da-f]+)|(\w+));/gi, (all, code, name) =>
      code ? String.fromCharCode(Number(`0${code}`)) : (ENTITIES.get(name) ?? all),
    )
    .trim();
}

/** An annotation that only sets the review state of another has a made-up text. */
const commentOf = (file: PdfFile, annotation: Dict): string =>
  annotation.entries.has('State') ? '' : oneLine(textOfAnnotation(file, annotation));

/** The boxes of the lines of text that an annotation marks. */
function markedBoxes(annotation: Dict, view: Matrix, whole: Box): Box[] {
  const points = annotation.numbers('QuadPoints');
  const boxes: Box[] = [];
  for (let at = 0; at + 8 <= points.length; at += 8) {
    const [xs, ys] = [0, 1].map((axis) => [0, 2, 4, 6].map((corner) => points[at + corner + axis]));
    boxes.push(mapBox(view, Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)));
  }
  return boxes.length > 0 ? boxes : [whole];
}

/** The colour in an entry such as C, if the annotation is opaque and has one. */
function opaqueColor(annotation: Dict, key: string): number | undefined {
  const parts = annotation.numbers(key);
  if (parts.length === 0 || annotation.number('CA', 1) < 1) return undefined;
  return deviceColor(Float64Array.from(parts), parts.length);
}

/** The strokes of an ink annotation. */
function inkOf(annotation: Dict, view: Matrix): Path {
  const path = new Path();
  for (const stroke of annotation.list('InkList')) {
    const numbers = Array.isArray(stroke) ? stroke.map(Number) : [];
    for (let at = 0; at + 1 < numbers.length; at += 2)
      path.add(at ? Step.line : Step.move, numbers[at], numbers[at + 1], view);
  }
  return path;
}

function appearanceOf(annotation: Dict): Dict | undefined {
  const normal = annotation.dict('AP')?.dict('N');
  return normal && normal.streamStart < 0 ? normal.dict(annotation.name('AS')) : normal;
}

class AnnotationReader {
  private readonly around: Surroundings;
  private readonly acroForm: Dict | undefined;
  private readonly drawing: Drawing;
  /** One for the page, so that all appearances count toward one limit. */
  private interpreter: Interpreter | undefined;

  constructor(around: Surroundings, acroForm: Dict | undefined, drawing: Drawing) {
    this.around = around;
    this.acroForm = acroForm;
    this.drawing = drawing;
  }

  read(annotation: Dict): void {
    const { drawing } = this;
    const corners = annotation.numbers('Rect');
    if (corners.length !== 4) return;
    const box = mapBox(drawing.view.matrix, corners[0], corners[1], corners[2], corners[3]);
    const subtype = annotation.name('Subtype');
    if (subtype === 'Link') {
      const address = annotation.dict('A')?.get('URI');
      const url = Buffer.isBuffer(address) ? oneLine(address.toString()) : '';
      if (url) drawing.links.push({ ...box, url });
      return;
    }
    if (annotation.number('F') & NOT_SHOWN || this.around.isHidden(annotation.dict('OC'))) return;
    const comment = COMMENT_SUBTYPES.has(subtype) ? commentOf(this.around.file, annotation) : '';
    if (comment && drawing.comments.length < MAX_COMMENTS) drawing.comments.push({ ...snapBox(box), text: comment });
    if (DRAWN_SUBTYPES.has(subtype)) this.readShown(annotation, subtype, box);
    else if (subtype === 'StrikeOut') {
      for (const line of markedBoxes(annotation, drawing.view.matrix, box)) drawing.struckAreas.push(line);
    } else if (subtype === 'Highlight' && opaqueColor(annotation, 'C') === 0) {
      // A black highlight leaves nothing to read.
      for (const line of markedBoxes(annotation, drawing.view.matrix, box)) addPainted(drawing, line, 'fill', 0, true);
    }
  }

  /** Reads the text of the annotation's appearance, or its stored text where the appearance does not give that. */
  private readShown(annotation: Dict, subtype: string, box: Box): void {
    const { drawing } = this;
    const isWidget = subtype === 'Widget';
    const typed = subtype === 'FreeText' ? textOfAnnotation(this.around.file, annotation) : '';
    const stored = isWidget ? valueOfField(this.around.file, annotation) : typed;
    const appearance = !isWidget || drawsItsValue(annotation) ? appearanceOf(annotation) : undefined;
    const [first, paintedCount] = [drawing.count, drawing.painted.length];
    const shown = appearance ? this.draw(appearance, annotation) : '';
    if (!appearance) this.paintAsStated(annotation, subtype, box);
    // A highlighter pen states its blend mode here, and may leave it out of its appearance.
    if ((annotation.name('BM') || 'Normal') !== 'Normal' && shown === '') drawing.painted.length = paintedCount;

    // With NeedAppearances a viewer draws the value anew, but it still applies the field's format.
    const isStale =
      isWidget &&
      this.acroForm?.get('NeedAppearances') === true &&
      !annotation.owner('AA')?.dict('AA')?.entries.has('F');
    const isSame = shown === stored.replace(/\s/g, '');
    const isWrong = shown === '' || shown.includes('\ufffd') || (isSame ? isWidget && isComb(annotation) : isStale);
    if (stored && isWrong) {
      drawing.dropGlyphs(first);
      drawing.fields.push({ box, text: stored, size: sizeInAppearance(annotation.owner('DA')?.text('DA') ?? '') });
    } else if (drawing.count > first) {
      const drawn = Array.from({ length: drawing.count - first }, (_, k) => first + k);
      addTrait(drawing, drawn, subtype === 'Watermark' ? Trait.artifact : Trait.field);
      drawing.addGlyph(32, box.x1, box.y1, 0);
    }
  }

  /** What a viewer paints over the page for an annotation that brings no appearance. */
  private paintAsStated(annotation: Dict, subtype: string, box: Box): void {
    const { drawing } = this;
    const color = opaqueColor(annotation, subtype === 'Square' ? 'IC' : 'C');
    if (color === undefined) return;
    if (subtype === 'Square' || subtype === 'FreeText') addPainted(drawing, box, 'fill', color, true);
    else if (subtype === 'Ink') {
      const lineWidth = annotation.dict('BS')?.number('W', 1) ?? 1;
      coverWithStroke(drawing, inkOf(annotation, drawing.view.matrix), { lineWidth, clip: EVERYWHERE });
    }
  }

  /** Returns the characters drawn, less spaces. An appearance's frames and pictures are no part of the page's layout. */
  private draw(appearance: Dict, annotation: Dict): string {
    const { drawing } = this;
    const { count, damage, rules, shapes, images, painted } = drawing;
    const [ruleCount, shapeCount, imageCount, paintedCount] = [rules, shapes, images, painted].map(
      (list) => list.length,
    );
    const roundCount = drawing.roundShapes.length;
    const [x0, y0, x1, y1] = annotation.numbers('Rect');
    this.interpreter ??= new Interpreter(this.around, drawing, this.acroForm?.dict('DR'));
    try {
      this.interpreter.drawAppearance(appearance, mapBox(IDENTITY, x0, y0, x1, y1), annotation.number('CA', 1));
    } catch {
      // The stored text stands in for an appearance that cannot be drawn.
      drawing.dropGlyphs(count);
      painted.length = paintedCount;
    }
    [rules.length, shapes.length, images.length, drawing.damage] = [ruleCount, shapeCount, imageCount, damage];
    drawing.roundShapes.length = roundCount;
    let text = '';
    for (const code of drawing.glyphs.code.subarray(count, drawing.count))
      if (!isSpace(code)) text += isUnreadable(code) ? '\ufffd' : String.fromCodePoint(code);
    // An empty field is often laid carelessly over its label, and viewers differ on whether they paint its background.
    if (text === '' && annotation.name('Subtype') === 'Widget') painted.length = paintedCount;
    return text;
  }
}

export function readAnnotations(around: Surroundings, acroForm: Dict | undefined, page: Dict, drawing: Drawing): void {
  const reader = new AnnotationReader(around, acroForm, drawing);
  drawing.altText = undefined;
  for (const annotation of page.list('Annots').map(asDict)) if (annotation) reader.read(annotation);
}
