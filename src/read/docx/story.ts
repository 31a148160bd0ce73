// The paragraphs and tables of one story: the body, a header, a note or a text box.
import { chosenAlternative } from '../container/alternatives.js';
import { childOf, childrenOf, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import { BLANK } from '../flow/blanks.js';
import type { FormState } from '../flow/fields.js';
import { checkNesting } from '../flow/grid.js';
import { type CharacterFormat, type FlowItem, type FlowParagraph, pushAll } from '../flow/items.js';
import type { NoteKind } from '../flow/notes.js';
import { latexOfOmml } from '../flow/omml.js';
import { ParagraphWriter } from '../flow/paragraph-writer.js';
import { listLevelOfStyle } from '../flow/style-names.js';
import { shapesOf } from '../flow/symbols.js';
import { applyState } from './controls.js';
import { itemsOfDrawing } from './drawings.js';
import { floatingDrawingOf, shapeBehindText } from './floating.js';
import type { Part } from './part.js';
import { attributeOf, characterProperties, isOn, numberAt, paragraphProperties, valueAt } from './properties.js';
import { roomAbove, rowsOf, UNREAD } from './tables.js';

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);
/** In font sizes, and in points. */
const LINE_HEIGHT = 1.5;
const USUAL_SIZE = 11;
const LAST_CODE_POINT = 0x10ffff;

function formStateOf(data: XmlElement): FormState {
  const list = childOf(data, 'ddList');
  const entry = childrenOf(list, 'listEntry')[numberAt(list, 'result') ?? numberAt(list, 'default') ?? 0];
  const ticked = isOn(childOf(data, 'checkBox', 'checked') ?? childOf(data, 'checkBox', 'default'));
  return { ticked, choice: attributeOf(entry, 'val') };
}

export class Story {
  private readonly writer = new ParagraphWriter();
  /** A note whose mark is the text that comes next. */
  private unmarkedNote?: { kind: NoteKind; items: FlowItem[] };
  /** The last table, and the points that are still free above it. */
  private floating?: { table: FlowItem; room: number };

  /** `onSectionEnd` is told of each section's properties, once the section's last paragraph is among the items. */
  constructor(
    private readonly part: Part,
    private depth = 0,
    private readonly onSectionEnd?: (properties: XmlElement) => void,
  ) {}

  itemsOf(container: XmlElement, inherited: CharacterFormat = {}): FlowItem[] {
    checkNesting(this.depth++);
    const items: FlowItem[] = [];
    for (const child of childrenOf(container)) this.addBlock(child, items, inherited);
    this.flush(items);
    this.depth--;
    return items;
  }

  /** Ends a paragraph whose mark was deleted, where no other follows to take its text. */
  flush(items: FlowItem[]): void {
    if (!this.writer.isEmpty) items.push(this.writer.finish({}));
  }

  addBlock(element: XmlElement | undefined, items: FlowItem[], inherited: CharacterFormat = {}): void {
    switch (element?.local) {
      case 'p':
        this.addParagraph(element, items, inherited);
        return;
      case 'tbl':
        this.flush(items);
        items.push({
          kind: 'table',
          rows: rowsOf(element, this.part.file, (cell, format) => this.itemsOf(cell, format)),
        });
        this.floating = {
          table: items[items.length - 1],
          room: roomAbove(element, items.length === 2 && items[0].kind === 'section'),
        };
        return;
      case 'sectPr':
        this.onSectionEnd?.(element);
        return;
      case 'AlternateContent':
        this.addBlock(chosenAlternative(element), items, inherited);
        return;
      case 'altChunk':
        pushAll(items, this.part.file.imports.get(this.targetOf(element) ?? '')?.splice(0) ?? []);
        return;
      case 'r':
      case 'oMath':
      case 'oMathPara':
        this.addInline(element, inherited);
        return;
      default:
        if (element?.local === 'sdt') applyState(element, this.part.file.controls.stateOf(element));
        if (element && !UNREAD.test(element.local))
          for (const child of childrenOf(element)) this.addBlock(child, items, inherited);
    }
  }

  private targetOf(element: XmlElement): string | undefined {
    return this.part.relationships.get(attributeOf(element, 'id') ?? '')?.target;
  }

  private addParagraph(element: XmlElement, items: FlowItem[], inherited: CharacterFormat): void {
    const { styles, numbering } = this.part.file;
    const properties = childOf(element, 'pPr');
    const styleId = valueAt(properties, 'pStyle') ?? styles.defaultParagraph;
    const style = styles.get(styleId);
    const base = { ...styles.defaults, ...inherited, ...style.character };
    for (const child of childrenOf(element)) this.addInline(child, base);
    if (this.unmarkedNote) this.addText('', base);
    const mark = childOf(properties, 'rPr');
    if (!childOf(mark, 'del') && !childOf(mark, 'moveFrom')) {
      const format = { ...style.paragraph, ...paragraphProperties(properties) };
      const section = childOf(properties, 'sectPr');
      const printsLabel = !(this.writer.isEmpty && section) && !isOn(childOf(mark, 'vanish'));
      if (printsLabel) format.label = numbering.next(format.listId, format.listLevel, styleId);
      if (format.label) format.label.level ||= listLevelOfStyle(style.name);
      this.place(this.writer.finish(format), items);
    }
    this.addBlock(childOf(properties, 'sectPr'), items);
  }

  /** Adds a paragraph at the end, or before a floating table that leaves room for it. */
  private place(paragraph: FlowParagraph, items: FlowItem[]): void {
    const { floating } = this;
    if (floating) floating.room -= LINE_HEIGHT * (paragraph.size ?? USUAL_SIZE);
    if (floating && floating.room >= 0 && floating.table === items.at(-1)) items.splice(-1, 0, paragraph);
    else items.push(paragraph);
  }

  private addText(text: string, format: CharacterFormat): void {
    const note = this.unmarkedNote;
    this.unmarkedNote = undefined;
    if (note) this.writer.note(this.part.file.notes.add(note.kind, note.items, shapesOf(text, format.font).trim()));
    else this.writer.text(text, format);
  }

  private addInline(element: XmlElement | undefined, format: CharacterFormat): void {
    if (!element || UNREAD.test(element.local)) return;
    const addChildren = (own: CharacterFormat): void => {
      for (const child of childrenOf(element)) this.addInline(child, own);
    };
    switch (element.local) {
      case 'r': {
        const properties = childOf(element, 'rPr');
        const style = this.part.file.styles.get(valueAt(properties, 'rStyle'));
        addChildren(properties ? { ...format, ...style.character, ...characterProperties(properties) } : format);
        return;
      }
      case 't':
      case 'instrText':
        this.addText(textOf(element).replace(/\r?\n/g, ' '), format);
        return;
      case 'hyperlink': {
        const [target, place] = [this.targetOf(element), attributeOf(element, 'anchor')];
        addChildren({ ...format, link: target && place ? `${target}#${place}` : target });
        return;
      }
      case 'fldSimple':
        this.writer.beginField();
        this.writer.text(attributeOf(element, 'instr') ?? '', {});
        this.writer.separateField();
        addChildren(format);
        this.writer.endField(format);
        return;
      case 'sdt': {
        const state = this.part.file.controls.stateOf(element);
        applyState(element, state);
        if (childOf(element, 'sdtPr', 'checkbox')) this.writer.text(state.text ?? '', format);
        else addChildren(format);
        if (state.isEmpty) this.writer.text(BLANK, format);
        return;
      }
      case 'ruby':
        this.addInline(childOf(element, 'rubyBase'), format);
        this.writer.text(
          `(${descendantsOf(childOf(element, 'rt') ?? element, 't')
            .map(textOf)
            .join('')})`,
          format,
        );
        return;
      case 'AlternateContent':
        this.addInline(chosenAlternative(element), format);
        return;
      default:
        if (!this.addSpecial(element, format)) addChildren(format);
    }
  }

  /** Adds what is neither text nor a wrapper of text, and says whether the element was such. */
  private addSpecial(element: XmlElement, format: CharacterFormat): boolean {
    const { writer, part, depth } = this;
    const { local } = element;
    const character = CHARACTERS.get(local);
    if (local === 'lastRenderedPageBreak' || (local === 'br' && attributeOf(element, 'type') === 'page'))
      writer.notePageBreak();
    if (character) writer.text(character, format);
    else if (local === 'sym') {
      const code = Number.parseInt(attributeOf(element, 'char') ?? '', 16);
      this.addText(String.fromCharCode(code), { ...format, font: attributeOf(element, 'font') });
    } else if (local === 'symEx') {
      const code = Number.parseInt(attributeOf(element, 'char') ?? '', 16);
      if (code > 0 && code <= LAST_CODE_POINT) writer.text(String.fromCodePoint(code), format);
    } else if (local === 'fldChar') this.addFieldMark(element, format);
    else if (local === 'oMath' || local === 'oMathPara') writer.math(latexOfOmml(element));
    else if (local === 'drawing' || local === 'pict' || local === 'object') this.addDrawing(element);
    else if (/^(?:footnote|endnote|comment)Reference$/.test(local)) {
      const kind = local.replace('Reference', '') as NoteKind;
      const note = part.file.takeNote(kind, attributeOf(element, 'id'));
      const items = note && new Story(note.part, depth).itemsOf(note.element);
      if (items && /^(?:1|true|on)$/.test(attributeOf(element, 'customMarkFollows') ?? ''))
        this.unmarkedNote = { kind, items };
      else if (items) writer.note(part.file.notes.add(kind, items));
    } else return false;
    return true;
  }

  private addDrawing(drawing: XmlElement): void {
    const { writer, part, depth } = this;
    const boxes = new Map<XmlElement, FlowItem[]>();
    const readBox = (content: XmlElement): FlowItem[] => {
      const items = new Story(part, depth).itemsOf(content);
      boxes.set(content, items);
      return items;
    };
    writer.anchor(itemsOfDrawing(drawing, part, readBox));
    writer.anchorDrawing(floatingDrawingOf(drawing, boxes));
    const behind = shapeBehindText(drawing, part);
    if (behind) writer.anchorShapeBehind(behind.height, behind.top);
  }

  private addFieldMark(element: XmlElement, format: CharacterFormat): void {
    const type = attributeOf(element, 'fldCharType');
    const form = childOf(element, 'ffData');
    if (type === 'begin') this.writer.beginField();
    else if (type === 'separate') this.writer.separateField();
    else if (type === 'end') this.writer.endField(format);
    if (form) this.writer.setFormState(formStateOf(form));
  }
}
