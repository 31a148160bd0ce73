// Reads any range of the text as paragraphs and tables.
import type { Picture } from '../../model/blocks.js';
import { type PictureStore, pictureStoreOf } from '../drawing/picture-store.js';
import { checkNesting } from '../flow/grid.js';
import type { FlowFigure, FlowItem } from '../flow/items.js';
import { Notes } from '../flow/notes.js';
import { type ListDefinition, nextMarker } from '../flow/numbering.js';
import { fileOfObject, objectFigure } from '../flow/objects.js';
import { ParagraphWriter } from '../flow/paragraph-writer.js';
import { listLevelOfStyle } from '../flow/style-names.js';
import { isSymbolFont } from '../flow/symbols.js';
import { TableNester } from '../flow/table-nester.js';
import type { ReadContext } from '../reader.js';
import { boxesOf, type NoteAnchor, notesOf, type Range, type ShapeAnchor, shapeAnchorsOf } from './anchors.js';
import { floatingShapesOf, inlinePicture, type Shape } from './drawings.js';
import { Formatting } from './formatting.js';
import { formStateOf } from './forms.js';
import { listsOf } from './lists.js';
import { MARKS, plainOf } from './marks.js';
import { type Piece, textOfPieces } from './pieces.js';
import { type CharacterProperties, characterProperties, paragraphProperties, rowLayout } from './properties.js';
import type { WordStreams } from './streams.js';
import { type Style, Styles } from './styles.js';
import { decodeWord6 } from './word6.js';

/** Before a form field's state in the data stream. */
const DATA_HEADER_SIZE = 68;

export class Stories {
  readonly notes = new Notes();
  private readonly text: string;
  private readonly formatting: Formatting;
  private readonly styles: Styles;
  private readonly lists: ListDefinition[];
  private readonly pictures: PictureStore;
  private readonly unreadShapes: Map<number, Shape[]>;
  private readonly shapeAnchors: Map<number, ShapeAnchor>;
  private readonly unreadNotes: Map<number, NoteAnchor>;
  private readonly unreadBoxes: Map<number, Range>;
  private depth = 0;
  /** Of the embedded object whose field is being read. */
  private objectName?: string;

  constructor(
    private readonly streams: WordStreams,
    pieces: Piece[],
    private readonly context: ReadContext,
  ) {
    this.text = textOfPieces(pieces, streams, context.warn);
    this.formatting = new Formatting(streams, pieces);
    this.styles = new Styles(streams);
    this.lists = listsOf(streams, this.styles.fonts);
    this.pictures = pictureStoreOf(streams.structure('drawings'), streams.main);
    this.unreadShapes = floatingShapesOf(streams.structure('drawings'));
    this.shapeAnchors = shapeAnchorsOf(streams);
    this.unreadNotes = notesOf(streams);
    this.unreadBoxes = boxesOf(streams);
    if (streams.story('body').end > this.text.length) context.warn('cut-short');
  }

  itemsOf(range: Range): FlowItem[] {
    checkNesting(this.depth++);
    const writer = new ParagraphWriter();
    const nester = new TableNester();
    const end = Math.min(range.end, this.text.length);
    let start = range.start;
    for (let at = start; at < end; at++) {
      const character = this.text[at];
      if (character !== MARKS.paragraph && character !== MARKS.cell && at < end - 1) continue;
      this.readParagraph(start, at, writer, nester);
      start = at + 1;
    }
    if (!writer.isEmpty) nester.add(writer.finish({}), 0);
    this.depth--;
    return nester.finish();
  }

  /** The text boxes that no anchor has led to. */
  strayBoxes(): FlowItem[] {
    return [...this.unreadBoxes.keys()].flatMap((id) => this.takeBox(id));
  }

  private readParagraph(start: number, mark: number, writer: ParagraphWriter, nester: TableNester): void {
    const { style: styleId, list } = this.formatting.ofParagraph(mark);
    const style = this.styles.ofParagraph(styleId);
    const format = paragraphProperties(list, style.paragraph);
    const endsCell = format.endsCell || this.text[mark] === MARKS.cell;
    const depth = format.depth || Number(format.inTable === true || this.text[mark] === MARKS.cell);
    const markFormat = this.readRuns(start, mark + 1, style, writer);
    if (format.endsRow && depth) {
      if (markFormat.deleted) nester.dropRowIfEmpty(depth);
      nester.endRow(depth, rowLayout(list));
      return;
    }
    if (markFormat.deleted && !endsCell) return;
    const level = format.listLevel ?? 0;
    const numbering = markFormat.hidden || markFormat.deleted ? undefined : this.lists[(format.listId ?? 0) - 1];
    const marker = numbering && nextMarker(numbering, level);
    if (marker) format.label = { marker, level: level || listLevelOfStyle(style.name) };
    nester.add(writer.finish(format), depth);
    if (endsCell) nester.endCell(depth);
  }

  /** Gives the format of the last character. */
  private readRuns(start: number, end: number, style: Style, writer: ParagraphWriter): CharacterProperties {
    const { styles, text } = this;
    let format: CharacterProperties = style.character;
    for (let at = start; at < end; ) {
      const run = this.formatting.ofCharacter(at);
      const runEnd = Math.min(end, run.end);
      format = characterProperties(run.list, style.character, styles.fonts, (id) =>
        styles.laidOver(style.character, id),
      );
      let plainFrom = at;
      for (; at < runEnd; at++) {
        if (text[at] >= ' ' && !format.symbol && !this.unreadNotes.has(at)) continue;
        writer.text(this.decoded(plainFrom, at, format), format);
        this.readSpecial(at, format, writer);
        plainFrom = at + 1;
      }
      writer.text(this.decoded(plainFrom, runEnd, format), format);
    }
    return format;
  }

  private decoded(start: number, end: number, { font, codePage }: CharacterProperties): string {
    const { isOld, isWide } = this.streams;
    const text = this.text.slice(start, end);
    return isOld && !isSymbolFont(font) ? decodeWord6(text, codePage ?? this.styles.fonts[0]?.codePage, isWide) : text;
  }

  private readSpecial(at: number, format: CharacterProperties, writer: ParagraphWriter): void {
    const character = this.text[at];
    const note = this.unreadNotes.get(at);
    this.unreadNotes.delete(at);
    if (character === MARKS.fieldBegin) writer.beginField();
    else if (character === MARKS.fieldSeparator) writer.separateField();
    else if (character === MARKS.fieldEnd) {
      if (this.objectName) writer.anchor([this.figureOfObject({ kind: 'figure' })]);
      writer.endField(format);
    } else if (format.deleted) this.readShapes(at, new ParagraphWriter());
    else if (note)
      writer.note(
        this.notes.add(note.kind, this.itemsOf(note), character >= ' ' && !format.symbol ? character : undefined),
      );
    else if (character === MARKS.shape) this.readShapes(at, writer);
    // A shape in the line is followed by an empty picture that keeps its place.
    else if (character === MARKS.picture && this.text[at - 1] !== MARKS.shape) this.readData(format, writer);
    else if (format.symbol && character === MARKS.symbol)
      writer.text(format.symbol.text, { ...format, font: format.symbol.font });
    else writer.text(plainOf(character), format);
    if (format.isObject && !format.deleted && character === MARKS.fieldSeparator)
      this.objectName = `_${format.dataOffset}`;
  }

  /** The storage of an object is named for the number at its field's separator. Its preview follows, as the field's result. */
  private figureOfObject(preview: FlowFigure): FlowFigure {
    const name = this.objectName;
    this.objectName = undefined;
    if (!name) return preview;
    return objectFigure(
      () => fileOfObject(this.streams.file.storage('ObjectPool')?.storage(name)),
      this.context,
      preview,
    );
  }

  private readData({ dataOffset, isFormData }: CharacterProperties, writer: ParagraphWriter): void {
    if (dataOffset === undefined) return;
    const record = this.streams.data.subarray(dataOffset);
    if (isFormData) writer.setFormState(formStateOf(record.subarray(DATA_HEADER_SIZE)));
    else {
      const { description, load } = inlinePicture(record);
      writer.anchor([this.figureOfObject(this.figureOf(description, load))]);
    }
  }

  private figureOf(description: string | undefined, load: () => Picture | undefined): FlowFigure {
    const { options, warn } = this.context;
    const image = options.images ? load() : undefined;
    if (options.images && !image) warn('picture-unreadable');
    return { kind: 'figure', description, image };
  }

  private readShapes(at: number, writer: ParagraphWriter): void {
    const anchor = this.shapeAnchors.get(at);
    if (!anchor) return;
    const { id, box, placement, isOverText, heightBehind } = anchor;
    const shapes = this.unreadShapes.get(id) ?? [{ id }];
    this.unreadShapes.delete(id);
    const items = shapes.flatMap((shape) => this.itemsOfShape(shape));
    writer.anchor(items);
    writer.anchorShapeBehind(heightBehind);
    // A group counts as one shape, and its first member stands for it.
    const [{ isOpaque, isTurned, origin, hidden, order = 0 }] = shapes;
    const isSolid = shapes.some((shape) => shape.isSolid);
    // A shape in the line is followed by an empty picture that keeps its place.
    if (this.text[at + 1] === MARKS.picture) return;
    writer.anchorDrawing({
      shapes: [{ box, items, hidden, isSolid, isOpaque, isTurned }],
      origin: origin && `${origin} ${placement}`,
      order,
      isOverText,
    });
  }

  private itemsOfShape({ id, description, picture, wordArt: text }: Shape): FlowItem[] {
    if (text) return [{ kind: 'paragraph', role: 'plain', runs: [{ text }] }];
    return picture ? [this.figureOf(description, () => this.pictures(picture))] : this.takeBox(id);
  }

  private takeBox(id: number): FlowItem[] {
    const box = this.unreadBoxes.get(id);
    this.unreadBoxes.delete(id);
    return box ? this.itemsOf(box) : [];
  }
}
