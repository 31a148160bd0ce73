// The records of one sheet that give its text boxes, tick boxes, pictures, charts and comments.
import type { Warn } from '../../../model/warnings.js';
import { propertiesOf } from '../../drawing/office-art.js';
import type { FigureContent } from '../../drawing/picture.js';
import { type Place, type Sheet, tickBox } from '../sheet.js';
import type { Globals } from './globals.js';
import { type BiffRecord, Cursor, RECORD } from './records.js';

const KIND = { chart: 5, textBox: 6, picture: 8, tickBox: 11, radioButton: 12, comment: 25 };
/** Fields of a BIFF8 object. */
const FIELD = { embeddedObject: 9, oldTickState: 10, tickState: 18 };
/** The header of the OfficeArt record that ties a shape to its cells. */
const ANCHOR_HEADER = Buffer.from('000010f012000000', 'hex');
/** The type and length of the record that begins a shape, which come after two other bytes. */
const SHAPE_HEADER = Buffer.from('0af008000000', 'hex');
/** In place of a row, it marks a BIFF5 note that continues the last. */
const CONTINUED_NOTE = 0xffff;

function fieldsOf(object: Buffer): Map<number, Buffer> {
  const fields = new Map<number, Buffer>();
  for (let at = 0; at + 4 <= object.length; at += 4 + object.readUInt16LE(at + 2)) {
    fields.set(object.readUInt16LE(at), object.subarray(at + 4));
  }
  return fields;
}

export class ObjectReader {
  private place: Place = { row: 0, column: 0 };
  /** Of the latest shape, which the next object record belongs to. */
  private shape = propertiesOf(undefined);
  private object = { kind: 0, id: 0, isTicked: false };
  private chart: FigureContent | undefined;
  private readonly commentTexts = new Map<number, string>();

  constructor(
    private readonly sheet: Sheet,
    private readonly globals: Globals,
    private readonly warn: Warn,
  ) {}

  read(record: BiffRecord): void {
    const { type, data, more } = record;
    if (type === RECORD.object && this.globals.version === 8) this.readObject(data);
    else if (type === RECORD.object) this.readOldObject(data);
    else if (type === RECORD.objectText) this.readText(record);
    else if (type === RECORD.note) this.readNote(record);
    else if (type === RECORD.chartText) this.readChartText(record);
    else if (type !== RECORD.drawing) return;
    // A long drawing goes on in continuations of whichever record came last.
    for (const part of [data, ...more]) {
      const start = part.lastIndexOf(SHAPE_HEADER) - 2;
      if (start >= 0) this.shape = propertiesOf({ data: part.subarray(start) });
      const at = part.lastIndexOf(ANCHOR_HEADER);
      if (at >= 0) this.place = { column: part.readUInt16LE(at + 10), row: part.readUInt16LE(at + 14) };
    }
  }

  private addFigure(): FigureContent {
    const { description, picture, hidden } = this.shape;
    const image = this.globals.picture(picture);
    const figure = { ...(description && { description }), ...(image && { image }) };
    this.sheet.drawings.push({ ...this.place, hidden, figure });
    return figure;
  }

  private addText(text: string): void {
    this.sheet.drawings.push({
      ...this.place,
      hidden: this.shape.hidden,
      paragraphs: text.split(/\r?\n/).map((line) => [{ text: line }]),
    });
  }

  private readObject(data: Buffer): void {
    const fields = fieldsOf(data);
    const kind = data.readUInt16LE(4);
    const state = fields.get(FIELD.tickState) ?? fields.get(FIELD.oldTickState);
    this.object = { kind, id: data.readUInt16LE(6), isTicked: state?.[0] === 1 };
    if (kind === KIND.chart) this.chart = this.addFigure();
    if (this.shape.wordArt) this.addText(this.shape.wordArt);
    if (kind !== KIND.picture) return;
    if (!fields.has(FIELD.embeddedObject)) this.addFigure();
    else this.warn('sheet-object-skipped', { sheet: this.sheet.name });
  }

  /** Before BIFF8, a text box's text follows its name and macro, each padded to an even length. */
  private readOldObject(data: Buffer): void {
    this.place = { column: data.readUInt16LE(10), row: data.readUInt16LE(14) };
    if (data.readUInt16LE(4) === KIND.chart) this.chart = this.addFigure();
    if (data.readUInt16LE(4) !== KIND.textBox) return;
    const even = (size: number): number => size + (size & 1);
    const nameSize = this.globals.version === 5 && data.readUInt16LE(30) > 0 ? even(1 + data[70]) : 0;
    const start = 70 + nameSize + even(data.readUInt16LE(26));
    this.addText(this.globals.decoder.decode(data.subarray(start, start + data.readUInt16LE(44))));
  }

  private readText(record: BiffRecord): void {
    const length = record.data.readUInt16LE(10);
    const cursor = new Cursor(record, record.data.length);
    const text = length > 0 ? cursor.characters(length, cursor.number(1)) : '';
    const { kind, id, isTicked } = this.object;
    if (kind === KIND.comment) this.commentTexts.set(id, text);
    else if (kind !== KIND.tickBox && kind !== KIND.radioButton) this.addText(text);
    else this.sheet.drawings.push({ ...this.place, paragraphs: [tickBox(isTicked, text)] });
  }

  private readNote(record: BiffRecord): void {
    const { data } = record;
    const { comments } = this.sheet;
    const isOld = this.globals.version < 8;
    const text = isOld ? this.globals.text(record, 4, 2) : (this.commentTexts.get(data.readUInt16LE(6)) ?? '');
    const row = data.readUInt16LE(0);
    if (isOld && row === CONTINUED_NOTE && comments.length > 0) comments[comments.length - 1].text += text;
    else comments.push({ row, column: data.readUInt16LE(2), text });
  }

  /** A title, or the name of a series. */
  private readChartText(record: BiffRecord): void {
    this.chart ??= this.addFigure();
    this.chart.text = `${this.chart.text ?? ''}\n${this.globals.text(record, 2, 1)}`.trim();
  }
}
