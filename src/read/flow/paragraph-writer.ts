import type { Run } from '../../model/blocks.js';
import { appendRun } from '../../model/text.js';
import { BLANK, isPrompt } from './blanks.js';
import { isTooSmall } from './colors.js';
import { type FormState, fieldName, linkOfField, textOfField } from './fields.js';
import {
  type CharacterFormat,
  type ColoredSpan,
  type FloatingDrawing,
  type FlowItem,
  type FlowNote,
  type FlowParagraph,
  type ParagraphFormat,
  pushAll,
  type ShapeBehind,
} from './items.js';
import { shapesOf, withSymbolShapes } from './symbols.js';

interface Field {
  code: string;
  inResult: boolean;
  hasResult: boolean;
  /** Of a text field, whether its result is more than the spaces that Word saves in an empty one. */
  hasValue?: boolean;
  link?: string;
  form?: FormState;
  /** The nearest field around it that is still in its code, which takes this one's result. */
  within?: Field;
}

/** Control characters but tab and line feed, soft hyphens, and byte-order marks. */
const UNPRINTED = /[^\P{Cc}\t\n]|[\u00ad\ufeff]/gu;

const LONGEST_TYPED_MARK = 4;

const ASIAN = /[\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]/;

const asAsian = (format: CharacterFormat): CharacterFormat => ({
  ...format,
  font: format.asianFont ?? format.font,
  size: format.asianSize ?? format.size,
  bold: format.asianBold ?? format.bold,
});

function runOf(text: string, format: CharacterFormat, link: string | undefined): Run {
  const run: Run = { text };
  if (format.bold) run.bold = true;
  if (format.italic) run.italic = true;
  if (format.underline && !link) run.underline = true;
  if (format.strike) run.strike = true;
  if (format.code) run.code = true;
  if (format.script) run.script = format.script;
  if (link) run.link = link;
  if (format.hidden) run.hidden = true;
  return run;
}

/** Gathers one story's text into paragraphs, and follows its fields, which may span several. */
export class ParagraphWriter {
  private runs: Run[] = [];
  /** Of the text in `runs`. */
  private length = 0;
  private colored: ColoredSpan[] = [];
  private shapesBehind: ShapeBehind[] = [];
  private readonly drawings: FloatingDrawing[] = [];
  private hasPageBreak = false;
  private anchored: FlowItem[] = [];
  private longest: { length: number; size?: number; font?: string } = { length: 0 };
  private readonly fields: Field[] = [];

  get isEmpty(): boolean {
    return this.runs.length === 0 && this.anchored.length === 0;
  }

  text(written: string, format: CharacterFormat): void {
    if (format.deleted || !written) return;
    const field = this.fields.at(-1);
    const reader = this.fieldInCode();
    if (field?.inResult) field.hasResult = true;
    if (reader) {
      // A button's code holds what it shows, such as a tick box.
      reader.code += withSymbolShapes(written, format.font);
      return;
    }
    if (field && !field.hasValue && fieldName(field.code) === 'FORMTEXT') {
      field.hasValue = /\S/.test(written);
      if (!field.hasValue) return;
    }
    const text = shapesOf(written, format.font).replace(UNPRINTED, '');
    const own = ASIAN.test(text) ? asAsian(format) : format;
    const run = runOf(text, own, format.link ?? field?.link);
    const { length } = text.trim();
    const prompts = !run.hidden && isPrompt(text);
    if (prompts || (length > 0 && isTooSmall(own.size))) run.hidden = true;
    if (length > 0) this.noteColors(text, length, format);
    this.append(run);
    if (prompts) this.append({ text: BLANK });
    if (!run.hidden && length > this.longest.length) this.longest = { length, size: own.size, font: own.font };
  }

  /** Takes back the last run if it is short and raised, as a note's mark that the author typed is. */
  takeTypedMark(): string | undefined {
    const last = this.runs.at(-1);
    if (last?.script !== 'super' || last.text.length > LONGEST_TYPED_MARK) return undefined;
    this.runs.pop();
    this.length -= last.text.length;
    this.colored = this.colored.filter(({ end }) => end <= this.length);
    return last.text.trim();
  }

  /** The arguments are those of a `ShapeBehind`. */
  anchorShapeBehind(height = Number.POSITIVE_INFINITY, top?: number): void {
    if (height > 0) this.shapesBehind.push({ height, top });
  }

  /** Tells where the shapes are whose items `anchor` was given. */
  anchorDrawing(drawing: FloatingDrawing | undefined): void {
    if (drawing?.shapes.length) this.drawings.push(drawing);
  }

  notePageBreak(): void {
    this.hasPageBreak = true;
  }

  math(latex: string): void {
    if (latex) this.runs.push({ text: latex, math: true });
    this.length += latex.length;
  }

  note({ reference }: FlowNote): void {
    this.runs.push(reference);
  }

  anchor(items: readonly FlowItem[]): void {
    pushAll(this.anchored, items);
  }

  beginField(): void {
    const link = this.fields.at(-1)?.link;
    this.fields.push({ code: '', inResult: false, hasResult: false, link, within: this.fieldInCode() });
  }

  setFormState(form: FormState): void {
    const field = this.fields.at(-1);
    if (field) field.form = form;
  }

  /** Ends the field's code; its result follows. */
  separateField(): void {
    const field = this.fields.at(-1);
    if (!field) return;
    field.inResult = true;
    field.link = linkOfField(field.code) ?? field.link;
  }

  endField(format: CharacterFormat): void {
    const field = this.fields.pop();
    if (!field) return;
    const name = fieldName(field.code);
    if (name === 'FORMTEXT' ? field.hasValue : field.hasResult && name !== 'FORMCHECKBOX') return;
    this.text(textOfField(field.code, field.form), { ...format, font: undefined });
  }

  finish(format: ParagraphFormat): FlowParagraph {
    // Only a condition's code runs over paragraphs. Any other has lost its end, and must not swallow what follows.
    const open = this.fieldInCode();
    if (open && fieldName(open.code) !== 'IF') this.fields.length = 0;
    const { size, font } = this.longest;
    const { role, level, align, label, fill, hasLineTabs } = format;
    const paragraph: FlowParagraph = {
      kind: 'paragraph',
      runs: this.runs,
      role,
      level,
      align,
      label,
      size,
      font,
      fill,
      hasLineTabs,
    };
    if (this.anchored.length) paragraph.anchored = this.anchored;
    if (this.colored.length) paragraph.colored = this.colored;
    if (this.shapesBehind.length) paragraph.shapesBehind = this.shapesBehind;
    if (this.drawings.length) paragraph.drawings = this.drawings.splice(0);
    if (this.hasPageBreak) paragraph.hasPageBreak = true;
    this.runs = [];
    this.length = 0;
    this.colored = [];
    this.shapesBehind = [];
    this.hasPageBreak = false;
    this.anchored = [];
    this.longest = { length: 0 };
    return paragraph;
  }

  private append(run: Run): void {
    appendRun(this.runs, run);
    this.length += run.text.length;
  }

  /** Leaves out the white space around the text, which separates its neighbours whatever its colour. */
  private noteColors(text: string, trimmedLength: number, format: CharacterFormat): void {
    const { color, shading, highlight, container } = format;
    if (color === undefined && highlight === undefined) return;
    const start = this.length + text.length - text.trimStart().length;
    this.colored.push({ start, end: start + trimmedLength, color, shading, highlight, container });
  }

  private fieldInCode(): Field | undefined {
    const field = this.fields.at(-1);
    return field?.inResult ? field.within : field;
  }
}
