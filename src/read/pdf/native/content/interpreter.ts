// Runs a page's content streams. What each operator does is in operators.ts.
import { DocstitchError } from '../../../../model/errors.js';
import type { Box } from '../../../../model/geometry.js';
import { MAX_DEPTH } from '../../engine.js';
import { CLEAR, type Drawing, Trait } from '../../page/drawing.js';
import { compose, intersect, mapBox, matrixOf } from '../../page/matrix.js';
import { GRADIENT_COLOR, imageId, NO_PAINT, paintImage, paintPath } from '../../page/paint.js';
import { Path } from '../../page/path.js';
import type { PdfFile } from '../file/file.js';
import { MAX_STREAM_BYTES, tooLarge } from '../file/filters.js';
import { Lexer, Token } from '../file/lexer.js';
import { asDict, type Dict, type Value } from '../file/objects.js';
import { Operands } from '../file/operands.js';
import type { Font } from '../fonts/font.js';
import type { Tagging } from '../tags.js';
import { deviceColor } from './color.js';
import { Mark, type MarkProperties, NO_PROPERTIES, readMarkProperties } from './marks.js';
import { operatorOf } from './operators.js';
import { Resources } from './resources.js';
import { Mixing, State } from './state.js';
import { Typesetter } from './text.js';

const MAX_SAVED_STATES = 100_000;
/** What drawing a form counts for, besides its length: forms that draw each other can multiply without end. */
const FORM_COST_BYTES = 128;
/** The entries that make parts of a picture transparent. */
const IMAGE_MASKS = ['SMask', 'Mask', 'ImageMask', 'SMaskInData'];

const NO_CONTENT = Buffer.alloc(0);

/** What a page needs of its document. */
export interface Surroundings {
  file: PdfFile;
  font(dict: Dict | undefined): Font;
  isHidden(layer: Dict | undefined): boolean;
  /** By marked-content id. */
  taggingOf(id: number): Tagging | undefined;
}

export class Interpreter {
  readonly around: Surroundings;
  readonly drawing: Drawing;
  readonly typesetter: Typesetter;
  readonly path = new Path();
  state: State;
  resources: Resources;
  clipsAfterPainting = false;
  lexer = new Lexer(NO_CONTENT);
  // The operands of the operator at hand.
  private readonly operands = new Operands();
  name = '';
  nameBefore = '';
  properties: MarkProperties | undefined;

  /** Reused: `state` is the one at `savedCount`, and a form may not restore those below `savedFloor`. */
  private readonly states: State[];
  private savedCount = 0;
  private savedFloor = 0;
  private mark = new Mark();
  private readonly openForms: Dict[] = [];
  private readonly formContents = new Map<Dict, Buffer>();
  private bytesRun = 0;

  constructor(around: Surroundings, drawing: Drawing, resources: Dict | undefined) {
    this.around = around;
    this.drawing = drawing;
    this.typesetter = new Typesetter(drawing);
    this.state = new State(drawing.view.matrix);
    this.states = [this.state];
    this.resources = new Resources(resources, around.font, resources);
  }

  execute(content: Buffer): void {
    this.bytesRun += content.length + FORM_COST_BYTES;
    if (this.bytesRun > MAX_STREAM_BYTES) throw tooLarge();
    const lexer = new Lexer(content);
    lexer.text = this.lexer.text;
    this.lexer = lexer;
    this.clearOperands();
    this.runOperators(lexer);
  }

  /** The resource that the last name operand names. */
  resource(kind: string): Value {
    return this.resources.get(kind, this.name);
  }

  save(): void {
    const { states, state } = this;
    if (++this.savedCount === states.length && states.push(new State(state.matrix)) > MAX_SAVED_STATES) {
      throw new DocstitchError('limit-exceeded', `its drawing is nested over ${MAX_SAVED_STATES} deep`);
    }
    this.state = states[this.savedCount].copyFrom(state);
  }

  restore(): void {
    if (this.savedCount > this.savedFloor) this.state = this.states[--this.savedCount];
  }

  showText(): void {
    const { state } = this;
    this.typesetter.show(state, state.font ?? this.around.font(undefined), this.lexer, this.operands, this.mark);
  }

  get isConcealed(): boolean {
    return (this.mark.traits & Trait.concealed) !== 0;
  }

  paint(fills: boolean, strokes: boolean): void {
    const { state, path } = this;
    if (!this.isConcealed) {
      const { a, b, c, d } = state.matrix;
      paintPath(this.drawing, path, {
        fill: fills && state.fillOpacity * state.groupOpacity > CLEAR ? state.fill : NO_PAINT,
        stroke: strokes && state.strokeOpacity * state.groupOpacity > CLEAR ? state.stroke : NO_PAINT,
        lineWidth: state.lineWidth * Math.sqrt(Math.abs(a * d - b * c)),
        clip: state.clip,
        // A pattern may have gaps.
        isOpaque: state.isOpaque && state.fill !== GRADIENT_COLOR,
        isStrokeOpaque: state.isStrokeOpaque && state.stroke !== GRADIENT_COLOR,
        hasCaps: state.hasCaps,
        isExact: state.fillSpace === deviceColor && state.mixing === 0,
      });
    }
    this.endPath();
  }

  endPath(): void {
    const { state, path } = this;
    if (this.clipsAfterPainting && path.count > 0) {
      state.clip = intersect(state.clip, path.bounds());
      state.isClipRectangular &&= path.isRectangle();
    }
    this.clipsAfterPainting = false;
    path.count = 0;
  }

  /** An inline picture has no dictionary. */
  paintImage(image: Dict | undefined): void {
    if (this.isConcealed) return;
    const { matrix, clip, isOpaque } = this.state;
    const id = image && imageId(image.number('Width'), image.number('Height'), image.number('Length'));
    const isMasked = !image || IMAGE_MASKS.some((key) => image.get(key));
    paintImage(this.drawing, matrix, { clip, id, isOpaque: isOpaque && !isMasked });
  }

  beginMark(kind: string, { id, actualText }: MarkProperties, isHidden = false): void {
    this.mark = this.mark.open(kind, isHidden, actualText, this.drawing.count);
    // The ids in a form are its own, not the page's.
    if (id < 0 || this.openForms.length > 0) return;
    const tagging = this.around.taggingOf(id);
    this.mark.tag = tagging?.tag;
    this.mark.altText = tagging?.altText;
    this.drawing.altText = this.mark.altText;
  }

  /** Begins a sequence whose properties are a resource, as a layer's are. */
  beginNamedMark(): void {
    const named = asDict(this.resource('Properties'));
    const properties = named ? { id: named.number('MCID', -1), actualText: named.text('ActualText') } : NO_PROPERTIES;
    this.beginMark(this.nameBefore, properties, this.nameBefore === 'OC' && this.around.isHidden(named));
  }

  endMark(): void {
    this.mark = this.mark.close(this.drawing);
    this.drawing.altText = this.mark.altText;
  }

  drawObject(object: Dict | undefined): void {
    const { mark, drawing } = this;
    this.beginMark('OC', NO_PROPERTIES, this.around.isHidden(object?.dict('OC')));
    if (!object) drawing.damage = 'a part of it is missing from the file';
    else if (object.name('Subtype') === 'Image') this.paintImage(object);
    else if (this.openForms.includes(object)) drawing.damage = 'a part of it draws itself';
    else if (object.name('Subtype') === 'Form') this.drawForm(object);
    this.mark = mark;
  }

  /** Draws an annotation's appearance, fitted to its rectangle in the file's coordinates (ISO 32000-1, 12.5.5). */
  drawAppearance(form: Dict, rectangle: Box, opacity: number): void {
    const [x0, y0, x1, y1] = form.numbers('BBox');
    const own = form.numbers('Matrix');
    const box = mapBox(matrixOf(own.length === 6 ? own : [1, 0, 0, 1, 0, 0]), x0, y0, x1, y1);
    if (!(box.x1 > box.x0 && box.y1 > box.y0)) return;
    const a = (rectangle.x1 - rectangle.x0) / (box.x1 - box.x0);
    const d = (rectangle.y1 - rectangle.y0) / (box.y1 - box.y0);
    const fit = { a, b: 0, c: 0, d, e: rectangle.x0 - a * box.x0, f: rectangle.y0 - d * box.y0 };
    this.state.copyFrom(new State(compose(fit, this.drawing.view.matrix))).groupOpacity = opacity;
    this.openForms.length = 0;
    this.mark = new Mark();
    this.drawForm(form);
  }

  private drawForm(form: Dict): void {
    const { savedFloor, resources, lexer } = this;
    if (this.openForms.push(form) > MAX_DEPTH)
      throw new DocstitchError('limit-exceeded', `its parts are nested over ${MAX_DEPTH} deep`);
    const content = this.formContents.get(form) ?? this.around.file.dataOf(form);
    this.formContents.set(form, content);
    if (form.isCutShort) this.drawing.damage = 'a part of it is cut short';
    this.save();
    this.savedFloor = this.savedCount;
    const { state } = this;
    if (form.entries.has('Group')) state.beginGroup();
    // A form that is no group may still be painted as one, so its content cannot undo these.
    else if (state.mixing || state.fillOpacity < 1) state.mixing |= Mixing.group;
    const matrix = form.numbers('Matrix');
    if (matrix.length === 6) state.matrix = compose(matrixOf(matrix), state.matrix);
    const box = form.numbers('BBox');
    if (box.length === 4) state.clip = intersect(state.clip, mapBox(state.matrix, box[0], box[1], box[2], box[3]));
    this.resources = resources.ofForm(form);
    this.execute(content);
    this.resources = resources;
    this.lexer = lexer;
    this.savedCount = this.savedFloor;
    this.savedFloor = savedFloor;
    this.restore();
    this.openForms.pop();
  }

  private runOperators(lexer: Lexer): void {
    const { operands } = this;
    for (let token = lexer.next(operands); token !== Token.end; token = lexer.next(operands)) {
      if (token === Token.keyword) {
        operatorOf(lexer.keyword)?.(this, operands.numbers, operands.count);
        this.clearOperands();
      } else if (token === Token.name) {
        this.nameBefore = this.name;
        this.name = lexer.name;
      } else if (token === Token.openArray) operands.arrayStart = operands.count;
      else if (token === Token.closeArray) operands.arrayEnd = operands.count;
      else if (token === Token.openDict) this.properties = readMarkProperties(lexer);
    }
  }

  private clearOperands(): void {
    this.operands.clear();
    this.lexer.textLength = 0;
    this.properties = undefined;
  }
}
