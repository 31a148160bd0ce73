import { FLOAT_ZERO, type Matrix } from '../../page/matrix.js';
import { EVERYWHERE } from '../../page/path.js';
import type { Font } from '../fonts/font.js';
import { deviceColor } from './color.js';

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
  fillShows = true;
  strokeShows = true;
  lineWidth = FLOAT_ZERO;
  font: Font | undefined;
  fontSize = FLOAT_ZERO;
  characterSpacing = FLOAT_ZERO;
  wordSpacing = FLOAT_ZERO;
  horizontalScale = FLOAT_ZERO;
  leading = FLOAT_ZERO;
  rise = FLOAT_ZERO;
  textMode = 0;

  constructor(matrix: Matrix) {
    this.matrix = matrix;
    this.lineWidth = 1;
    this.horizontalScale = 1;
  }

  /** Word saves the state around every run of text; making an object each time took 6% of the reading. */
  copyFrom(other: State): this {
    this.matrix = other.matrix;
    this.clip = other.clip;
    this.fill = other.fill;
    this.stroke = other.stroke;
    this.fillSpace = other.fillSpace;
    this.strokeSpace = other.strokeSpace;
    this.fillShows = other.fillShows;
    this.strokeShows = other.strokeShows;
    this.lineWidth = other.lineWidth;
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
