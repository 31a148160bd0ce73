// Gathers where a shape is and how it is filled, from the words and properties of its group.
import { TWIPS_PER_POINT } from '../drawing/lengths.js';
import { opacityOf } from '../drawing/office-art.js';
import { type FloatingDrawing, type FlowItem, pushAll } from '../flow/items.js';
import type { ParagraphWriter } from '../flow/paragraph-writer.js';

const NO_WRAP = 3;
/** Of the shapes that state no type. */
const RECTANGLE = 1;

/** A shape, or a group of shapes, which counts as one. */
export class OpenShape {
  /** By their names: control words such as shpleft, and properties such as fFilled. */
  private readonly settings = new Map<string, number>();
  private readonly items: FlowItem[] = [];
  private description?: string;
  private hasSolidMember = false;

  constructor(private readonly isGroup: boolean) {}

  set(name: string, value: string | number): void {
    if (name === 'wzDescription') this.description = String(value);
    else this.settings.set(name, Number(value));
  }

  add(items: readonly FlowItem[]): void {
    pushAll(this.items, items);
  }

  /** Hands the shape to its paragraph, or to the group that it is a member of. */
  close(writer: ParagraphWriter, group: OpenShape | undefined): void {
    const figure = this.settings.has('pib') ? this.items.find((item) => item.kind === 'figure') : undefined;
    if (figure) figure.description ||= this.description;
    if (this.isBehindText) writer.anchorShapeBehind();
    const drawing = this.drawing();
    if (group) {
      group.add(this.items);
      group.hasSolidMember ||= drawing?.shapes[0].isSolid === true;
    } else writer.anchorDrawing(drawing);
  }

  private get isBehindText(): boolean {
    return Boolean(this.settings.get('shpfblwtxt') || this.settings.get('fBehindDocument'));
  }

  private drawing(): FloatingDrawing | undefined {
    const { settings, items, isBehindText } = this;
    if (settings.get('fPseudoInline')) return undefined;
    const [x0, y0, x1, y1] = ['left', 'top', 'right', 'bottom'].map(
      (side) => Number(settings.get(`shp${side}`)) / TWIPS_PER_POINT,
    );
    const isFilled = !this.isGroup && !settings.has('pib') && settings.get('fFilled') !== 0;
    const opacity = opacityOf(settings.get('shapeType') ?? RECTANGLE, isFilled, (name) => settings.get(name));
    const origins = [...settings.keys()].filter((name) => /^shpb[xy]/.test(name)).sort();
    const isAligned = settings.get('posh') || settings.get('posv');
    return {
      shapes: [
        {
          box: { x0, y0, x1, y1 },
          items,
          hidden: Boolean(settings.get('fHidden')),
          ...opacity,
          isSolid: opacity.isSolid || this.hasSolidMember,
        },
      ],
      origin: isAligned
        ? undefined
        : `${origins} ${settings.get('posrelh')} ${settings.get('posrelv')} ${isBehindText}`,
      order: settings.get('shpz') ?? 0,
      isOverText: !isBehindText && settings.get('shpwr') === NO_WRAP,
    };
  }
}
