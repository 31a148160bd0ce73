import { FLOAT_ZERO, type Matrix } from '../../page/matrix.js';
import { EVERYWHERE } from '../../page/paint.js';
import type { Font } from '../fonts/font.js';
import { deviceColor } from './color.js';

/** Why paint may be mixed with what is behind it, whatever its opacity. */
export enum Mixing {
  blendMode = 1,
  softMask = 2,
  /** A group around it has either of those. */
  group = 4,
}

/** The graphics state: what `q` saves and `Q` restores. */
export class State {
  /** To the displayed page. */
  matrix: Matrix;
  /** The bounds of the clipping path, on the displayed page. */
  clip = EVERYWHERE;
  fill = 0;
  stroke = 0;
  fillSpace = deviceColor;
  strokeSpace = deviceColor;
  /** Whether the clipping path is all of `clip`. */
  isClipRectangular = true;
  fillOpacity = FLOAT_ZERO;
  strokeOpacity = FLOAT_ZERO;
  /** Of the transparency groups that are being drawn. */
  groupOpacity = FLOAT_ZERO;
  /** The `Mixing` bits in force. */
  mixing = 0;
  lineWidth = FLOAT_ZERO;
  /** Whether a stroke has round or square caps, which reach past its end points. */
  hasCaps = false;
  font: Font | undefined = undefined;
  fontSize = FLOAT_ZERO;
  characterSpacing = FLOAT_ZERO;
  wordSpacing = FLOAT_ZERO;
  horizontalScale = FLOAT_ZERO;
  leading = FLOAT_ZERO;
  rise = FLOAT_ZERO;
  textMode = 0;

  constructor(matrix: Matrix) {
    this.matrix = matrix;
    this.fillOpacity = 1;
    this.strokeOpacity = 1;
    this.groupOpacity = 1;
    this.lineWidth = 1;
    this.horizontalScale = 1;
  }

  /** Whether a fill or picture hides what is behind it. */
  get isOpaque(): boolean {
    return this.fillOpacity * this.groupOpacity >= 1 && this.mixing === 0 && this.isClipRectangular;
  }

  get isStrokeOpaque(): boolean {
    return this.strokeOpacity * this.groupOpacity >= 1 && this.mixing === 0 && this.isClipRectangular;
  }

  /** Begins a transparency group, which is painted as a whole with the opacity, blend mode and mask in force. */
  beginGroup(): void {
    this.groupOpacity *= this.fillOpacity;
    this.fillOpacity = 1;
    this.strokeOpacity = 1;
    this.mixing = this.mixing ? Mixing.group : 0;
  }

  /** States are reused, as Word saves one around every run of text. */
  copyFrom(other: State): this {
    this.matrix = other.matrix;
    this.clip = other.clip;
    this.fill = other.fill;
    this.stroke = other.stroke;
    this.fillSpace = other.fillSpace;
    this.strokeSpace = other.strokeSpace;
    this.isClipRectangular = other.isClipRectangular;
    this.fillOpacity = other.fillOpacity;
    this.strokeOpacity = other.strokeOpacity;
    this.groupOpacity = other.groupOpacity;
    this.mixing = other.mixing;
    this.lineWidth = other.lineWidth;
    this.hasCaps = other.hasCaps;
    this.font = other.font;
    this.fontSize = other.fontSize;
    this.characterSpacing = other.characterSpacing;
    this.wordSpacing = other.wordSpacing;
    this.horizontalScale = other.horizontalScale;
    this.leading = other.leading;
    this.rise = other.rise;
    this.textMode = other.textMode;
    return this;
  }
}
