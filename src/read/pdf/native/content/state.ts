import type { Box } from '../../../../model/geometry.js';
import type { Matrix } from '../../page/matrix.js';
import { EVERYWHERE } from '../../page/path.js';
import type { Font } from '../fonts/font.js';
import { type ColorSpace, deviceColor } from './color.js';

/** The graphics state: what `q` saves and `Q` restores. */
export interface State {
  /** To the displayed page. */
  matrix: Matrix;
  /** The bounds of the clipping path, on the displayed page. */
  clip: Box;
  fill: number;
  stroke: number;
  fillSpace: ColorSpace;
  strokeSpace: ColorSpace;
  fillShows: boolean;
  strokeShows: boolean;
  lineWidth: number;
  font: Font | undefined;
  fontSize: number;
  characterSpacing: number;
  wordSpacing: number;
  horizontalScale: number;
  leading: number;
  rise: number;
  textMode: number;
}

export function initialState(matrix: Matrix): State {
  return {
    matrix,
    clip: EVERYWHERE,
    fill: 0,
    stroke: 0,
    fillSpace: deviceColor,
    strokeSpace: deviceColor,
    fillShows: true,
    strokeShows: true,
    lineWidth: 1,
    font: undefined,
    fontSize: 0,
    characterSpacing: 0,
    wordSpacing: 0,
    horizontalScale: 1,
    leading: 0,
    rise: 0,
    textMode: 0,
  };
}
