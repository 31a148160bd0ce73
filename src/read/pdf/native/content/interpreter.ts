// Runs a page's content streams. What each operator does is in operators.ts.
import { DocstitchError } from '../../../../model/errors.js';
import type { Tag } from '../../../../model/page.js';
import { MAX_DEPTH } from '../../engine.js';
import { type Drawing, Trait } from '../../page/drawing.js';
import { compose, intersect, mapBox, matrixOf } from '../../page/matrix.js';
import { NO_PAINT, Path, paintImage, paintPath } from '../../page/path.js';
import type { PdfFile } from '../file/file.js';
import { MAX_STREAM_BYTES, tooLarge } from '../file/filters.js';
import { Lexer, Token } from '../file/lexer.js';
import { asDict, type Dict, parseValue, type Value } from '../file/objects.js';
import type { Font } from '../fonts/font.js';
import { replaceText } from './actual-text.js';
import { OPERATORS } from './operators.js';
import { initialState, type State } from './state.js';
import { type Run, Typesetter } from './text.js';

const MAX_OPERANDS = 32;
const MAX_SAVED_STATES = 100_000;
/** What drawing a form counts for, besides its length: forms that draw each other can multiply without end. */
const FORM_COST_BYTES = 256;

/** What a page needs of its document. */
export interface Surroundings {
  file: PdfFile;
  font(dict: Dict | undefined): Font;
  isHidden(layer: Dict | undefined): boolean;
  /** By marked-content id. */
  tagOf(id: number): Tag | undefined;
}

/** An open marked-content sequence. */
interface Mark {
  traits: number;
  tag: Tag | undefined;
  actualText: string;
  firstGlyph: number;
  outer: Mark | undefined;
}

export class Interpreter {
  readonly around: Surroundings;
  readonly drawing: Drawing;
  readonly typesetter: Typesetter;
  readonly path = new Path();
  state: State;
  clipsAfterPainting = false;
  lexer = new Lexer(Buffer.alloc(0));
  // The operands of the operator at hand.
  readonly numbers = new Float64Array(MAX_OPERANDS);
  numberCount = 0;
  name = '';
  nameBefore = '';
  properties: Dict | undefined;

  private readonly run: Run = { text: Buffer.alloc(0), length: 0, kerns: [], kernOffsets: [], kernCount: 0 };
  private readonly pageResources: Dict | undefined;
  private resources: Dict | undefined;
  private saved: State[] = [];
  private mark: Mark = { traits: 0, tag: undefined, actualText: '', firstGlyph: 0, outer: undefined };
  private readonly openForms: Dict[] = [];
  private readonly formContents = new Map<Dict, Buffer>();
  private bytesRun = 0;

  constructor(around: Surroundings, drawing: Drawing, resources: Dict | undefined) {
    this.around = around;
    this.drawing = drawing;
    this.typesetter = new Typesetter(drawing);
    this.state = initialState(drawing.view.matrix);
    this.pageResources = resources;
    this.resources = resources;
  }

  execute(content: Buffer): void {
    this.bytesRun += content.length + FORM_COST_BYTES;
    if (this.bytesRun > MAX_STREAM_BYTES) throw tooLarge();
    const lexer = new Lexer(content);
    lexer.text = this.lexer.text;
    this.lexer = lexer;
    this.clearOperands();
    for (let token = lexer.next(); token !== Token.end; token = lexer.next()) {
      if (token === Token.number) {
        if (this.numberCount < MAX_OPERANDS) this.numbers[this.numberCount++] = lexer.number;
      } else if (token === Token.keyword) {
        OPERATORS.get(lexer.keyword)?.(this, this.numbers);
        this.lexer = lexer;
        this.clearOperands();
      } else if (token === Token.name) {
        this.nameBefore = this.name;
        this.name = lexer.name;
      } else if (token === Token.openArray) this.readKernedText(lexer);
      else if (token === Token.openDict) this.properties = asDict(parseValue(lexer, token, this.around.file));
    }
  }

  /** The resource that the last name operand names. */
  resource(kind: string): Value {
    return (this.resources?.dict(kind) ?? this.pageResources?.dict(kind))?.get(this.name);
  }

  save(): void {
    if (this.saved.push({ ...this.state }) > MAX_SAVED_STATES) {
      throw new DocstitchError('limit-exceeded', `its drawing is nested over ${MAX_SAVED_STATES} deep`);
    }
  }

  restore(): void {
    this.state = this.saved.pop() ?? this.state;
  }

  showText(): void {
    const { run, state, mark } = this;
    run.text = this.lexer.text;
    run.length = this.lexer.textLength;
    this.typesetter.show(state, state.font ?? this.around.font(undefined), run, mark.traits, mark.tag);
  }

  get isConcealed(): boolean {
    return (this.mark.traits & Trait.concealed) !== 0;
  }

  paint(fills: boolean, strokes: boolean): void {
    const { state, path } = this;
    if ((fills || strokes) && !this.isConcealed) {
      const { a, b, c, d } = state.matrix;
      paintPath(this.drawing, path, {
        fill: fills && state.fillShows ? state.fill : NO_PAINT,
        stroke: strokes && state.strokeShows ? state.stroke : NO_PAINT,
        lineWidth: state.lineWidth * Math.sqrt(Math.abs(a * d - b * c)),
        clip: state.clip,
      });
    }
    if (this.clipsAfterPainting && path.count > 0) state.clip = intersect(state.clip, path.bounds());
    this.clipsAfterPainting = false;
    path.count = 0;
  }

  paintImage(): void {
    if (!this.isConcealed) paintImage(this.drawing, this.state.matrix, this.state.clip);
  }

  beginMark(kind: string, properties: Dict | undefined): void {
    const outer = this.mark;
    let { traits, tag } = outer;
    if (kind === 'Artifact') traits |= Trait.artifact;
    if (kind === 'OC' && this.around.isHidden(properties)) traits |= Trait.concealed;
    const id = properties?.get('MCID');
    // The ids in a form are its own, not the page's.
    if (typeof id === 'number' && this.openForms.length === 0) tag = this.around.tagOf(id);
    this.mark = {
      traits,
      tag,
      actualText: properties?.text('ActualText') ?? '',
      firstGlyph: this.drawing.count,
      outer,
    };
  }

  endMark(): void {
    const { actualText, firstGlyph, outer } = this.mark;
    if (actualText) replaceText(this.drawing, firstGlyph, actualText);
    this.mark = outer ?? this.mark;
  }

  drawObject(object: Dict | undefined): void {
    const { mark } = this;
    if (!object) return;
    this.beginMark('OC', object.dict('OC'));
    if (object.name('Subtype') === 'Image') this.paintImage();
    else if (this.openForms.includes(object)) this.drawing.damage = 'a part of it draws itself';
    else if (object.name('Subtype') === 'Form') this.drawForm(object);
    this.mark = mark;
  }

  private drawForm(form: Dict): void {
    const { state, saved, resources } = this;
    if (this.openForms.push(form) > MAX_DEPTH)
      throw new DocstitchError('limit-exceeded', `its parts are nested over ${MAX_DEPTH} deep`);
    const own = form.numbers('Matrix');
    const matrix = own.length === 6 ? compose(matrixOf(own), state.matrix) : state.matrix;
    const box = form.numbers('BBox');
    const clip = box.length === 4 ? intersect(state.clip, mapBox(matrix, box[0], box[1], box[2], box[3])) : state.clip;
    const content = this.formContents.get(form) ?? this.around.file.dataOf(form);
    this.formContents.set(form, content);
    this.state = { ...state, matrix, clip };
    this.saved = [];
    this.resources = form.dict('Resources') ?? resources;
    this.execute(content);
    this.openForms.pop();
    this.state = state;
    this.saved = saved;
    this.resources = resources;
  }

  private clearOperands(): void {
    this.numberCount = 0;
    this.lexer.textLength = 0;
    this.run.kernCount = 0;
    this.properties = undefined;
  }

  private readKernedText(lexer: Lexer): void {
    const { run } = this;
    for (let token = lexer.next(); token === Token.string || token === Token.number; token = lexer.next()) {
      if (token === Token.string) continue;
      run.kerns[run.kernCount] = lexer.number;
      run.kernOffsets[run.kernCount++] = lexer.textLength;
    }
  }
}
